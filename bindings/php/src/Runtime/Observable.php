<?php

declare(strict_types=1);

namespace Actium\Runtime;

use Actium\Duration;
use Actium\Future;
use Actium\Observing\Event;
use Actium\Observing\Snapshot;
use Actium\Observing\Trace;

/** Seeing and checking what a runtime does. All of it is free while it is off. */
interface Observable
{
    /** @param (callable(Event): void)|null $hook runs before each handler, hook, task and timer, and cannot wait */
    public function onEvent(?callable $hook): void;

    /** Starts a new trace, which keeps the last $capacity events. 0 drops the trace. */
    public function startTrace(int $capacity = 10_000): void;

    public function trace(): Trace;

    public function snapshot(): Snapshot;

    /** Counters, in Prometheus's text format. */
    public function metrics(): string;

    /** Logs a warning that names each handler which holds a real runtime for longer. Null switches it off. */
    public function warnWhenSlow(?Duration $threshold = new Duration(100_000_000)): void;

    /** Runs after each turn. If it throws or answers false, the running step, drain or run fails. */
    public function addInvariant(callable $invariant): void;

    /**
     * Runs until the future is done. False when nothing is left to do, or after the timeout.
     *
     * @param Future<mixed> $future
     */
    public function runUntil(Future $future, ?Duration $timeout = null): bool;

    /** From 0 to $bound - 1. The explorer seeds and replays these. They are not fit for secrets. */
    public function random(int $bound): int;
}
