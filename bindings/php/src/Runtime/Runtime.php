<?php

declare(strict_types=1);

namespace Actium\Runtime;

use Actium\Deadlock;
use Actium\Deferred;
use Actium\Duration;
use Actium\Future;
use Actium\Internal\Engine;
use Actium\Io\Listener;
use Actium\Io\Socket;
use Actium\Timeout;
use Actium\Timer;
use Psr\Clock\ClockInterface;

/** Decides which turn runs next, what time it is, and how to wait. */
interface Runtime extends Observable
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

    /**
     * @param bool $external whether an outer loop settles it, so that waiting for it is no deadlock
     * @return Deferred<mixed>
     */
    public function deferred(bool $external = false): Deferred;

    /**
     * Gives every value under its key, or the first error.
     *
     * @template K of array-key
     * @template T
     * @param array<K, Future<T>|Deferred<T>> $futures
     * @return Future<array<K, T>>
     */
    public function all(array $futures): Future;

    /**
     * Gives the result of the first to be done. The others go on.
     *
     * @template T
     * @param non-empty-array<Future<T>|Deferred<T>> $futures
     * @return Future<T>
     */
    public function first(array $futures): Future;

    /**
     * Gives the future's result, or else cancels it and fails with Timeout.
     *
     * @template T
     * @param Future<T>|Deferred<T> $future
     * @return Future<T>
     */
    public function timeout(Future|Deferred $future, Duration $timeout): Future;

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

    /** At an address such as "127.0.0.1:80", "[::1]:80" or "unix:/path". Port 0 takes a free one. */
    public function listen(string $address): Listener;

    public function connect(string $address, ?Duration $timeout = null): Socket;

    /** @return list<string> the host's addresses */
    public function lookup(string $host): array;

    /** Gives $most bytes from $offset, or fewer at the end, or with null all the rest. */
    public function readFile(string $path, int $offset = 0, ?int $most = null): string;

    public function writeFile(string $path, string $data, bool $append = false): void;

    /**
     * Settles at the next such signal. The runtime catches that signal from now until it closes.
     *
     * @return Future<null>
     */
    public function signal(int $number): Future;

    /**
     * For a program that has an event loop already.
     *
     * @return resource a stream that is readable when poll() is due; watch it, and do not read it
     */
    public function embed(): mixed;

    /** Runs what is ready, for about a millisecond at most, and never blocks. False once the goal is reached. */
    public function poll(Goal $goal = Goal::Serve): bool;

    /** @internal */
    public function engine(): Engine;
}
