<?php

declare(strict_types=1);

namespace Actium\Internal;

use Throwable;

/** @internal What an error's token stands for. The library no longer has the message, so this keeps it. */
final readonly class Fault
{
    public function __construct(public Throwable $error, public int $actor = 0, public mixed $message = null)
    {
    }
}
