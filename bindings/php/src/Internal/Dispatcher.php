<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\ActiumError;
use Actium\Raw\Abi;
use Actium\Raw\Word;
use FFI;
use Fiber;
use FiberError;
use Throwable;

/**
 * @internal Runs the user's code for the events that the port shows, with no C frame beneath it.
 *
 * The loop runs inside a pooled Fiber and calls handlers directly, so one that does not wait costs no
 * switch. When one waits, its Fiber is parked with it, and another takes up the loop. A parked Fiber
 * that is resumed finishes its handler and then carries on as the loop.
 *
 * A parked Fiber is abandoned by dropping it. So no Fiber is ever in a variable of its own frames, or an
 * argument that a trace could keep.
 */
final class Dispatcher
{
    /** The size of the port's event, in bytes. */
    private const EVENT = 8 * Word::OUTCOME;

    /** @var int how many calls that run the user's code are open */
    public $depth = 0;
    /** @var array<int, Fiber> by the handle of the actor or task */
    private $parked = [];
    /** @var bool whether the loop runs on top of another, which resumed it */
    private $stacked = false;
    /** @var int passes to and from a pooled Fiber */
    private $status = 0;
    /** @var int */
    private $errorLevel = 0;

    public function __construct(
        private readonly Port $port,
        private readonly Turn $turn,
        private readonly Delivery $delivery,
        private readonly Events $events,
        private readonly Tasks $tasks,
    ) {
    }

    /** Calls a function of the library that runs callbacks, and runs them. */
    public function call(string $function, mixed ...$arguments): int
    {
        $turn = $this->turn;
        $this->depth === 0 && $function !== 'actium_spawn' && $turn->hook?->begin();
        $held = $turn->holdsSignals;
        $turn->holdsSignals = Signals::hold();
        $handling = $turn->handling;
        $message = $turn->message;
        $self = $turn->self;
        $stacked = $this->stacked;
        // A destructor or a signal handler can get here before the loop has read its event.
        $unread = $this->depth++ > 0 && !$handling && !$self ? FFI::string($this->port->words, self::EVENT) : null;
        $turn->handling = $turn->self = 0;
        $this->stacked = false;
        try {
            return $this->conclude($this->drive($this->port->attempt($function, ...$arguments)));
        } finally {
            --$this->depth;
            $this->port->quiet = false;
            if ($unread !== null) {
                FFI::memcpy($this->port->words, $unread, self::EVENT);
            }
            $this->stacked = $stacked;
            $turn->self = $self;
            $turn->message = $message;
            $turn->handling = $handling;
            $allows = $turn->holdsSignals;
            $turn->holdsSignals = $held;
            if ($allows) {
                Signals::allow();
                Signals::dispatch();
            }
        }
    }

    /** exit() unwinds past open calls and runs no finally. This ends them, so a shutdown function can close. */
    public function recoverFromExit(): void
    {
        $turn = $this->turn;
        if ($this->depth === 0 || !$turn->fiber?->isTerminated()) {
            return;
        }
        $turn->fiber = null;
        $turn->handling = $turn->self = 0;
        $this->stacked = false;
        for (; $this->depth > 0; --$this->depth) {
            $this->drive($this->port->proceed(Abi::ABORTED));
        }
    }

    /** One job of a pooled Fiber. False when that Fiber has to end. */
    public function work(): bool
    {
        // Each Fiber has an error level of its own, which would stay as it was when the Fiber began.
        if (\error_reporting() !== $this->errorLevel) {
            \error_reporting($this->errorLevel);
        }
        $status = $this->serve($this->status);
        if ($status === Turn::DISCARDED) {
            return false;
        }
        $this->status = $status;

        return true;
    }

    /** Gives a task the Fiber of the timer's callback that it carries on. */
    public function park(Fiber $fiber, int $task, int $future): int
    {
        $this->parked[$task] = $fiber;
        $this->port->post(Abi::POST_AWAIT, $future);

        return Abi::PENDING;
    }

    /** Gives up a parked Fiber, which runs its finally blocks when it is dropped. */
    public function take(int $self): ?Fiber
    {
        $fiber = $this->parked[$self] ?? null;
        unset($this->parked[$self]);

        return $fiber;
    }

    private function conclude(int $result): int
    {
        $interruption = $this->turn->interruption;
        if ($interruption !== null && ($result === Abi::INTERRUPTED || ($result >= 0 && $this->depth === 1))) {
            $this->turn->interruption = null;
            throw $interruption;
        }

        return $result >= 0 ? $result : throw $this->port->error($result);
    }

    private function drive(int $status): int
    {
        $turn = $this->turn;
        $outer = $turn->fiber;
        $obstacle = $turn->obstacle;
        while ($status < 0 && $status >= Abi::CONTINUE_BATCH) {
            try {
                $status = $this->enter($status);
            } catch (Throwable $error) {
                // Only a destructor that the collector ran in the middle of the loop can throw this far.
                $turn->interruption ??= $error;
                $status = $this->port->proceed(Abi::ABORTED);
            }
            $turn->fiber = $outer;
        }
        $turn->obstacle = $obstacle;

        return $status;
    }

    /** Runs the loop in a Fiber if there is one to be had, and otherwise here. */
    private function enter(int $status): int
    {
        $fiber = null;
        try {
            $fiber = Fibers::take();
            if ($fiber instanceof Fiber) {
                $this->status = $status;
                $this->errorLevel = \error_reporting();
                $this->turn->fiber = $fiber;

                return $this->resume();
            }
            $this->turn->obstacle = $fiber;
        } catch (FiberError) {
            $fiber === null || Fibers::give($fiber);
            $this->turn->obstacle = Turn::NO_SWITCH;
        }
        $this->turn->fiber = null;

        return $this->serve($status);
    }

    /** Runs the turn's Fiber until its loop ends or its code waits, and gives the next status. */
    private function resume(): int
    {
        $turn = $this->turn;
        $fiber = $turn->fiber;
        $pause = $fiber->resume($this);
        while ($pause !== $turn) {
            if ($pause === Fibers::IDLE) {
                Fibers::give($fiber);

                return $this->status;
            }
            $pause = $fiber->throw(new ActiumError(
                'Fiber::suspend() would stop the whole runtime: wait with await(), sleep() or waitForRead()',
            ));
        }
        $waiter = $turn->handling ?: $turn->self;
        $turn->handling = $turn->self = 0;
        $turn->message = null;
        if ($waiter === Turn::TIMER) {
            return $this->port->proceed($this->tasks->adopt($fiber, $turn->awaited));
        }
        $this->parked[$waiter] = $fiber;

        return $this->port->suspend($turn->awaited);
    }

    /** The loop. With no Fiber for lack of room, it returns after each event, to try for one again. */
    private function serve(int $status): int
    {
        $words = $this->port->words;
        $goesOn = $this->turn->fiber !== null || $this->turn->obstacle === Turn::NO_SWITCH;
        do {
            if ($status !== Abi::CONTINUE) {
                $status = $this->delivery->deliver($status);
                continue;
            }
            $type = $words[Word::TYPE];
            $self = $words[Word::SELF];
            if ($type < Abi::EVENT_RESUME || $type > Abi::EVENT_ABANDON || !isset($this->parked[$self])) {
                $status = $this->events->handle($type, $self);
            } elseif ($this->stacked) {
                // The loop beneath does it, or Fibers would pile up.
                break;
            } else {
                $status = $this->wake($self, $type);
            }
        } while ($status < 0 && $status >= Abi::CONTINUE_BATCH && $goesOn);

        return $status;
    }

    /** Resumes a parked Fiber, and gives the next status. Where it cannot, dropping it runs its finally blocks. */
    private function wake(int $self, int $type): int
    {
        $turn = $this->turn;
        $outer = $turn->fiber;
        $turn->fiber = $this->parked[$self];
        unset($this->parked[$self]);
        $turn->woken = $type === Abi::EVENT_RESUME ? $self : -$self;
        $this->stacked = true;
        try {
            $status = $type === Abi::EVENT_ABANDON ? null : $this->resume();
        } catch (FiberError) {
            $status = null;
        }
        $this->stacked = false;
        $turn->fiber = $outer;

        return $status ?? $this->port->proceed(
            $type === Abi::EVENT_RESUME ? $turn->fail(new ActiumError(Turn::NO_SWITCH)) : Abi::DONE,
        );
    }
}
