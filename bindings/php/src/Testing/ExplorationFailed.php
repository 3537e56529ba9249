<?php

declare(strict_types=1);

namespace Actium\Testing;

use Actium\ActiumError;
use Throwable;

/** A run failed. The message has the turns that matter, and getPrevious() is the run's error. */
final class ExplorationFailed extends ActiumError
{
    /**
     * @param string $schedule for Explorer::replay()
     * @param int $departures from the default order
     * @param string $diagram the run, for Mermaid
     */
    public function __construct(
        string $message,
        public readonly int $seed,
        public readonly string $schedule,
        public readonly int $departures,
        public readonly string $diagram,
        ?Throwable $previous,
    ) {
        parent::__construct($message, 0, $previous);
    }
}
