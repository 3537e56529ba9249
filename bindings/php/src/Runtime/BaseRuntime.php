<?php

declare(strict_types=1);

namespace Actium\Runtime;

use Actium\Deferred;
use Actium\Duration;
use Actium\Future;
use Actium\Internal\Combination;
use Actium\Internal\Engine;
use Actium\Internal\Promise;
use Actium\Internal\Stream;
use Actium\Raw\Abi;
use Actium\Timer;
use Psr\Clock\ClockInterface;

/** What the three runtimes share. A runtime ends with its last reference. */
abstract class BaseRuntime implements Runtime
{
    protected function __construct(protected readonly Engine $engine)
    {
    }

    public function __destruct()
    {
        $this->engine->destroy();
    }

    public function run(): void
    {
        $this->engine->dispatcher->call('actium_run');
    }

    public function runFor(Duration $duration): void
    {
        $this->engine->dispatcher->call('actium_run_for', $duration->nanoseconds);
    }

    public function serve(): void
    {
        $this->engine->dispatcher->call('actium_serve');
    }

    public function shutdown(?Duration $deadline = new Duration(5_000_000_000)): void
    {
        $this->engine->port->call('actium_shutdown', $deadline->nanoseconds ?? Abi::NEVER);
        $this->engine->timers->forget();
    }

    public function clock(): ClockInterface
    {
        return new Clock($this);
    }

    public function pendingMessageCount(): int
    {
        return $this->engine->port->call('actium_pending_message_count');
    }

    public function isIdle(): bool
    {
        return $this->engine->port->call('actium_is_idle') === 1;
    }

    public function defer(callable $callback): void
    {
        $this->engine->tasks->defer($callback(...));
    }

    public function scheduleOnce(Duration $delay, callable $callback): Timer
    {
        return $this->engine->timers->once($delay->nanoseconds, $callback(...));
    }

    public function scheduleRepeatedly(Duration $first, Duration $period, callable $callback): Timer
    {
        return $this->engine->timers->repeatedly($first->nanoseconds, $period->nanoseconds, $callback(...));
    }

    public function spawn(callable $task): Future
    {
        return $this->engine->tasks->spawn($task(...));
    }

    public function deferred(): Deferred
    {
        return new Deferred($this->future('actium_deferred'));
    }

    public function all(array $futures): Future
    {
        return Combination::all($this->engine, $futures);
    }

    public function first(array $futures): Future
    {
        return Combination::first($this->engine, $futures);
    }

    public function timeout(Future $future, Duration $timeout): Future
    {
        return Combination::timeout($this->engine, $future, $timeout);
    }

    public function sleep(Duration $duration): void
    {
        $this->future('actium_sleep', $duration->nanoseconds)->await();
    }

    public function yield(): void
    {
        $this->future('actium_yield')->await();
    }

    public function waitForRead(mixed $stream, ?Duration $timeout = null): void
    {
        $this->waitFor('actium_readable', Stream::descriptorToRead($stream), $timeout);
    }

    public function waitForWrite(mixed $stream, ?Duration $timeout = null): void
    {
        $this->waitFor('actium_writable', Stream::descriptor($stream), $timeout);
    }

    public function engine(): Engine
    {
        return $this->engine;
    }

    private function waitFor(string $readiness, ?int $descriptor, ?Duration $timeout): void
    {
        if ($descriptor === null) {
            // Ready, but a loop that leaves half a line in the buffer must not starve the rest.
            $this->yield();
            return;
        }
        $ready = $this->future($readiness, $descriptor);
        ($timeout === null ? $ready : $this->timeout($ready, $timeout))->await();
    }

    private function future(string $function, int ...$arguments): Promise
    {
        return new Promise($this->engine, $this->engine->port->call($function, ...$arguments));
    }

    private function __clone()
    {
    }
}
