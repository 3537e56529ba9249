<?php

declare(strict_types=1);

namespace Actium\Runtime;

use Actium\Deadlock;
use Actium\Deferred;
use Actium\Duration;
use Actium\Future;
use Actium\Internal\Engine;
use Actium\Timeout;
use Actium\Timer;
use Psr\Clock\ClockInterface;

/** Decides which turn runs next, what time it is, and how to wait. */
interface Runtime
{
    /**
     * Runs until no mail, timer, task or I/O is left, and then throws a failure that nobody has read.
     *
     * @throws Deadlock
     */
    public function run(): void;

    public function runFor(Duration $duration): void;

    /** Runs until shutdown(), SIGINT or SIGTERM. */
    public function serve(): void;

    /** Begins a graceful shutdown, which a run or a close completes. A null deadline means none. */
    public function shutdown(?Duration $deadline = new Duration(5_000_000_000)): void;

    public function clock(): ClockInterface;

    /** Queued messages and signals in all mailboxes, without stashes. */
    public function pendingMessageCount(): int;

    public function isIdle(): bool;

    /** Runs the callback as a turn of its own, in order, and never inside this call. */
    public function defer(callable $callback): void;

    public function scheduleOnce(Duration $delay, callable $callback): Timer;

    /** Calls back at $first, and then on the grid of $period. */
    public function scheduleRepeatedly(Duration $first, Duration $period, callable $callback): Timer;

    /**
     * Starts a task.
     *
     * @template T
     * @param callable(): T $task
     * @return Future<T>
     */
    public function spawn(callable $task): Future;

    /** @return Deferred<mixed> */
    public function deferred(): Deferred;

    /**
     * Gives every value under its key, or the first error.
     *
     * @template K of array-key
     * @template T
     * @param array<K, Future<T>> $futures
     * @return Future<array<K, T>>
     */
    public function all(array $futures): Future;

    /**
     * Gives the result of the first to be done. The others go on.
     *
     * @template T
     * @param non-empty-array<Future<T>> $futures
     * @return Future<T>
     */
    public function first(array $futures): Future;

    /**
     * Gives the future's result, or else cancels it and fails with Timeout.
     *
     * @template T
     * @param Future<T> $future
     * @return Future<T>
     */
    public function timeout(Future $future, Duration $timeout): Future;

    public function sleep(Duration $duration): void;

    /** Goes behind everything that is ready. */
    public function yield(): void;

    /**
     * Waits until the stream has data, a connection to accept, or has ended.
     *
     * @param resource $stream
     * @throws Timeout
     */
    public function waitForRead(mixed $stream, ?Duration $timeout = null): void;

    /**
     * @param resource $stream
     * @throws Timeout
     */
    public function waitForWrite(mixed $stream, ?Duration $timeout = null): void;

    /** @internal */
    public function engine(): Engine;
}
