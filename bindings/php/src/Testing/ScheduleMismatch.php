<?php

declare(strict_types=1);

namespace Actium\Testing;

use Actium\ActiumError;
use Throwable;

/** The schedule does not fit the scenario, or the scenario is not deterministic. */
final class ScheduleMismatch extends ActiumError
{
    public function __construct(string $message, public readonly int $turn, ?Throwable $previous)
    {
        parent::__construct($message, 0, $previous);
    }
}
