<?php

declare(strict_types=1);

namespace Actium;

use Throwable;

/** An exception that left a handler, hook, task or callback. */
final readonly class Failure
{
    /** @param mixed $message what was being handled, or null */
    public function __construct(public string $path, public mixed $message, public Throwable $error)
    {
    }
}
