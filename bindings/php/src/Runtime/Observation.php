<?php

declare(strict_types=1);

namespace Actium\Runtime;

use Actium\Duration;
use Actium\Future;
use Actium\Internal\Promise;
use Actium\Observing\Snapshot;
use Actium\Observing\Trace;
use Actium\Raw\Abi;

/** @internal BaseRuntime's share of Observable. */
trait Observation
{
    public function onEvent(?callable $hook): void
    {
        $this->engine->monitor->onEvent($hook);
    }

    public function startTrace(int $capacity = 10_000): void
    {
        $this->engine->port->call('actium_trace', $capacity);
    }

    public function trace(): Trace
    {
        return new Trace($this);
    }

    public function snapshot(): Snapshot
    {
        return $this->engine->monitor->snapshot();
    }

    public function metrics(): string
    {
        return $this->engine->monitor->report(Abi::REPORT_METRICS);
    }

    public function warnWhenSlow(?Duration $threshold = new Duration(100_000_000)): void
    {
        $this->engine->port->call('actium_warn_when_slow', $threshold->nanoseconds ?? Abi::NEVER);
    }

    public function addInvariant(callable $invariant): void
    {
        $this->engine->monitor->addInvariant($invariant(...));
    }

    public function runUntil(Future $future, ?Duration $timeout = null): bool
    {
        $handle = Promise::handleOf($future, $this->engine);

        return $this->engine->dispatcher->call('actium_run_until', $handle, $timeout->nanoseconds ?? Abi::NEVER) === 1;
    }

    public function random(int $bound): int
    {
        return $this->engine->port->call('actium_random', $bound);
    }
}
