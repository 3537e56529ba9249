<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\Raw\Abi;
use Actium\Timer;
use Closure;

/** @internal The callbacks of scheduled timers. */
final class Timers
{
    private const ONCE = 0;
    private const REPEATING = 1;

    /** @var array<int, Closure> by handle */
    private array $callbacks = [];

    public function __construct(private readonly Port $port, private readonly Turn $turn)
    {
    }

    public function once(int $delay, Closure $callback): Timer
    {
        $port = $this->port;
        $port->posted = 0;
        $port->quiet = false;
        $handle = $port->ffi->actium_schedule_once($port->runtime, $delay, null, self::ONCE);
        if ($handle < 0) {
            throw $port->error($handle);
        }
        $this->callbacks[$handle] = $callback;

        return new Timer($this, $handle);
    }

    public function repeatedly(int $first, int $period, Closure $callback): Timer
    {
        $handle = $this->port->call('actium_schedule_repeatedly', $first, $period, null, self::REPEATING);
        $this->callbacks[$handle] = $callback;

        return new Timer($this, $handle);
    }

    public function cancel(int $handle): void
    {
        if (isset($this->callbacks[$handle])) {
            $this->port->post(Abi::POST_CANCEL, $handle);
            unset($this->callbacks[$handle]);
        }
    }

    public function fire(int $handle, int $context): void
    {
        $callback = $this->callbacks[$handle] ?? null;
        if ($context === self::ONCE) {
            unset($this->callbacks[$handle]);
        }
        if ($callback !== null) {
            $this->turn->perform(Turn::TIMER, $callback);
        }
    }

    /** A shutdown cancels timers, and the library does not report each one. */
    public function forget(): void
    {
        $this->callbacks = [];
    }
}
