<?php

declare(strict_types=1);

namespace Actium\Runtime;

use Actium\ActiumError;
use Actium\Deferred;
use Actium\Duration;
use Actium\Future;
use Actium\Internal\Combination;
use Actium\Internal\Engine;
use Actium\Internal\Operation;
use Actium\Internal\Port;
use Actium\Internal\Promise;
use Actium\Internal\Stream;
use Actium\Io\Listener;
use Actium\Io\Socket;
use Actium\Raw\Abi;
use Actium\Raw\Word;
use Actium\Timer;
use Psr\Clock\ClockInterface;
use ReflectionClass;
use ValueError;
use WeakReference;

/** What the three runtimes share. A runtime ends with its last reference. */
abstract class BaseRuntime implements Runtime
{
    use Observation;

    protected readonly Engine $engine;

    protected function __construct(int $kind, int $flags = 0, int $mailboxCapacity = 0, int $maxCoroutines = 0)
    {
        // PHP folds the constants of a class that is loaded into the code that it compiles next.
        class_exists(Word::class);
        $port = Port::open($kind, $flags, $mailboxCapacity, $maxCoroutines);
        $this->engine = new Engine(WeakReference::create($this), $port);
    }

    /** @internal For a runtime that the explorer has made. */
    public static function adopt(Port $port): static
    {
        $runtime = (new ReflectionClass(static::class))->newInstanceWithoutConstructor();
        $runtime->engine = new Engine(WeakReference::create($runtime), $port);

        return $runtime;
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

    public function deferred(bool $external = false): Deferred
    {
        return new Deferred($this->future($external ? 'actium_host_deferred' : 'actium_deferred'));
    }

    public function all(array $futures): Future
    {
        return Combination::all($this->engine, $futures);
    }

    public function first(array $futures): Future
    {
        return Combination::first($this->engine, $futures);
    }

    public function timeout(Future|Deferred $future, Duration $timeout): Future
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
        $this->engine->readiness->wait('actium_readable', $stream, Stream::descriptorToRead($stream), $timeout);
    }

    public function waitForWrite(mixed $stream, ?Duration $timeout = null): void
    {
        $this->engine->readiness->wait('actium_writable', $stream, Stream::descriptor($stream), $timeout);
    }

    public function listen(string $address): Listener
    {
        $handle = $this->engine->port->call('actium_listen', Operation::text($address, 'an address'));

        return new Listener($this->engine, $handle);
    }

    public function connect(string $address, ?Duration $timeout = null): Socket
    {
        $arguments = [Operation::text($address, 'an address'), $timeout->nanoseconds ?? Abi::NEVER];

        return new Socket($this->engine, Operation::number($this->engine, 'actium_connect', ...$arguments));
    }

    public function lookup(string $host): array
    {
        return explode("\n", rtrim(Operation::bytes($this->engine, 'actium_lookup', Operation::text($host, 'a host'))));
    }

    public function readFile(string $path, int $offset = 0, ?int $most = null): string
    {
        if (($most ?? 0) < 0) {
            throw new ValueError("most cannot be negative, and it is $most");
        }
        $path = Operation::text($path, 'a path');

        return Operation::bytes($this->engine, 'actium_read_file', $path, $offset, $most ?? -1);
    }

    public function writeFile(string $path, string $data, bool $append = false): void
    {
        $path = Operation::text($path, 'a path');
        Operation::number($this->engine, 'actium_write_file', $path, $data, \strlen($data), (int) $append);
    }

    public function signal(int $number): Future
    {
        // FFI would cut it to 32 bits.
        return $number === ($number & 0xffff)
            ? $this->future('actium_signal', $number)
            : throw new ValueError("there is no signal $number");
    }

    public function embed(): mixed
    {
        $descriptor = $this->engine->port->call('actium_embed', 0);

        return @fopen("php://fd/$descriptor", 'r')
            ?: throw new ActiumError('cannot embed the runtime: ' . (error_get_last()['message'] ?? 'php://fd failed'));
    }

    public function poll(Goal $goal = Goal::Serve): bool
    {
        $this->engine->readiness->endClosed();

        return $this->engine->dispatcher->call('actium_poll', $goal->value, Abi::NEVER) !== Abi::POLL_DONE;
    }

    public function engine(): Engine
    {
        return $this->engine;
    }

    /** @return array{} nothing, since the engine's dump would fill megabytes */
    public function __debugInfo(): array
    {
        return [];
    }

    private function future(string $function, int ...$arguments): Promise
    {
        return new Promise($this->engine, $this->engine->port->call($function, ...$arguments));
    }

    private function __clone()
    {
    }
}
