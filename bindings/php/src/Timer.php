<?php

declare(strict_types=1);

namespace Actium;

use Actium\Internal\Timers;

/** A scheduled callback. Dropping this object leaves it scheduled. */
final class Timer
{
    /**
     * @internal
     * @param Timers $timers
     * @param int $handle
     */
    public function __construct(private $timers, private $handle)
    {
    }

    /** Cancelling twice, or after the firing, is harmless. */
    public function cancel(): void
    {
        $this->timers->cancel($this->handle);
    }

    /** @return array{} */
    public function __debugInfo(): array
    {
        return [];
    }
}
