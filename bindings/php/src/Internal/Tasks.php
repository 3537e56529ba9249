<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\Raw\Abi;
use Closure;
use Fiber;
use Throwable;

/** @internal Tasks before their first turn. Their contexts are negative, which tells them from actors. */
final class Tasks
{
    /** @var array<int, Closure|array{Fiber, int}> by context: the code, or a suspended timer's Fiber and future */
    private array $waiting = [];
    private int $context = 0;

    public function __construct(private readonly Engine $engine)
    {
    }

    public function spawn(Closure $task): Promise
    {
        $handle = $this->engine->port->call('actium_spawn_task', null, $context = --$this->context, 0);
        $this->waiting[$context] = $task;

        return new Promise($this->engine, $handle);
    }

    public function defer(Closure $callback): void
    {
        $this->engine->port->call('actium_defer', null, $context = --$this->context);
        $this->waiting[$context] = $callback;
    }

    /** The library's timers cannot wait, so a callback that does goes on as a task. Gives the timer's outcome. */
    public function adopt(Fiber $fiber, int $future): int
    {
        try {
            $this->engine->port->call('actium_defer', null, $context = --$this->context);
        } catch (Throwable $error) {
            return $this->engine->turn->fail($error);
        }
        $this->waiting[$context] = [$fiber, $future];

        return Abi::DONE;
    }

    /** Takes a task's first turn, and gives its outcome. */
    public function start(int $context, int $self): int
    {
        $task = $this->waiting[$context];
        unset($this->waiting[$context]);
        if (\is_array($task)) {
            return $this->engine->dispatcher->park($task[0], $self, $task[1]);
        }
        $result = $this->engine->turn->perform($self, $task);
        if ($result !== null) {
            $port = $this->engine->port;
            $token = $port->keep($result);
            $port->give($token, 'actium_set_result', $port->message($token));
        }

        return Abi::DONE;
    }

    public function drop(int $context): void
    {
        unset($this->waiting[$context]);
    }
}
