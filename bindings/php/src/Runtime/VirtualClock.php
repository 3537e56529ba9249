<?php

declare(strict_types=1);

namespace Actium\Runtime;

use Actium\Duration;
use DateTimeInterface;
use ValueError;

/** The step runtime's clock. It starts at 2026-01-01T00:00:00Z and moves only when told. */
final readonly class VirtualClock extends Clock
{
    /** Moves time and fires nothing. What is overdue fires at the next advanceTime(). */
    public function advance(Duration $duration): void
    {
        $this->port->call('actium_clock_advance', $duration->nanoseconds);
    }

    /** Changes the date, and moves no timer. */
    public function set(DateTimeInterface $date): void
    {
        $nanoseconds = $date->getTimestamp() * 1_000_000_000 + (int) $date->format('u') * 1_000;
        if (!\is_int($nanoseconds)) {
            throw new ValueError("the clock holds dates from 1678 to 2261, not {$date->format(DATE_ATOM)}");
        }
        $this->port->call('actium_clock_set', $nanoseconds);
    }
}
