<?php

declare(strict_types=1);

namespace Actium;

use Throwable;

/** This instance is about to be replaced, because of that error. */
final readonly class PreRestart implements Signal
{
    public function __construct(public Throwable $error)
    {
    }
}
