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
    /** In place of an outcome or a status: this Fiber is being destroyed, and must touch nothing more. */
    private const DISCARDED = PHP_INT_MIN;
    private const NO_SWITCH = 'cannot wait inside a destructor or a signal handler, where PHP cannot switch Fibers: '
        . 'use defer() or a task';

    /** How many calls that run the user's code are open. */
    public int $depth = 0;
    /** Where the loop runs. Null when it runs in its caller, for the reason in $obstacle. */
    private ?Fiber $fiber = null;
    private string $obstacle = '';
    /** Whether the loop runs on top of another, which resumed it. */
    private bool $stacked = false;
    /** @var array<int, Fiber> by the handle of the actor or task */
    private array $parked = [];
    /** These pass between Fibers. */
    private int $status = 0;
    private int $waiter = 0;
    private int $awaited = 0;
    private int $errorLevel = 0;

    public function __construct(
        private readonly Port $port,
        private readonly Turn $turn,
        private readonly Actors $actors,
        private readonly Tasks $tasks,
        private readonly Events $events,
    ) {
    }

    /** Calls a function of the library that runs callbacks, and runs them. */
    public function call(string $function, mixed ...$arguments): int
    {
        $turn = $this->turn;
        $outer = [$turn->holdsSignals, $turn->handling, $turn->message, $turn->self, $this->stacked, $this->obstacle];
        $turn->holdsSignals = Signals::hold();
        // A destructor or signal handler can get here before the loop has read its event.
        $unread = $this->depth++ > 0 ? FFI::string($this->port->words, 8 * Word::OUTCOME) : null;
        $turn->handling = $turn->self = 0;
        $this->stacked = false;
        try {
            return $this->conclude($this->drive($this->port->attempt($function, ...$arguments)));
        } finally {
            --$this->depth;
            $this->port->quiet = false;
            if ($unread !== null) {
                FFI::memcpy($this->port->words, $unread, 8 * Word::OUTCOME);
            }
            $held = $turn->holdsSignals;
            [$turn->holdsSignals, $turn->handling, $turn->message, $turn->self, $this->stacked, $this->obstacle] = $outer;
            if ($held) {
                Signals::allow();
                Signals::dispatch();
            }
        }
    }

    /** exit() unwinds past open calls and runs no finally. This ends them, so a shutdown function can close. */
    public function recoverFromExit(): void
    {
        if ($this->depth === 0 || !$this->fiber?->isTerminated()) {
            return;
        }
        $this->fiber = null;
        $this->stacked = false;
        $this->turn->handling = $this->turn->self = 0;
        for (; $this->depth > 0; --$this->depth) {
            $this->port->ffi->actium_interrupt($this->port->runtime);
            $this->drive($this->port->proceed(Abi::ABORTED));
        }
    }

    /** Suspends the running code until the future is done. */
    public function wait(Promise $promise): void
    {
        $turn = $this->turn;
        $handling = $turn->handling;
        $this->waiter = $handling ?: $turn->self;
        if (($this->waiter <= 0 || !$this->isInOwnFiber()) && $this->needNotWait($promise)) {
            return;
        }
        $message = $turn->message;
        if ($turn->holdsSignals) {
            Signals::hold();
        }
        $this->awaited = $promise->handle;
        $error = $this->pause($promise);
        $this->port->quiet = false;
        $turn->message = $message;
        $turn->handling = $handling;
        $turn->self = $handling ? 0 : $this->waiter;
        if ($turn->holdsSignals) {
            $turn->allowSignals();
        }
        if ($error !== null) {
            throw $error;
        }
    }

    /** One job of a pooled Fiber. False when that Fiber has to end. */
    public function work(): bool
    {
        // Each Fiber has an error level of its own, which would stay as it was when the Fiber began.
        if (error_reporting() !== $this->errorLevel) {
            error_reporting($this->errorLevel);
        }
        $status = $this->serve($this->status);
        if ($status === self::DISCARDED) {
            return false;
        }
        $this->status = $status;

        return true;
    }

    /** Gives what the wait is to throw, if that is not the future's own error. */
    private function pause(Promise $promise): ?Throwable
    {
        // Code that got hold of this Fiber may resume it or throw into it. Only the dispatcher counts.
        for ($resumer = null; $resumer !== $this;) {
            try {
                $resumer = Fiber::suspend(Pause::Waiting);
            } catch (Throwable $error) {
                if ($this->isInOwnFiber()) {
                    return new ActiumError(self::NO_SWITCH, 0, $error);
                }
            }
        }

        return $this->port->words[Word::TYPE] === Abi::EVENT_RESUME
            ? $promise->resume()
            : new Unwinding('the waiting handler, hook or task was cancelled');
    }

    private function isInOwnFiber(): bool
    {
        return $this->fiber !== null && $this->fiber === Fiber::getCurrent();
    }

    /** True when the future is done already. Otherwise it throws, unless this is a timer's callback. */
    private function needNotWait(Promise $promise): bool
    {
        if ($promise->poll()) {
            return true;
        }
        $obstacle = match (true) {
            ($this->turn->handling ?: $this->turn->self) === 0 => 'only a handler, a hook, a task or a timer of this '
                . 'runtime can wait: start a task with spawn(), or run the runtime and then read result()',
            $this->fiber === null && $this->obstacle === self::NO_SWITCH => self::NO_SWITCH,
            $this->fiber === null => throw Headroom::error($this->obstacle),
            $this->fiber !== Fiber::getCurrent() => 'cannot wait inside a Fiber that this runtime did not start: '
                . 'use spawn() in place of new Fiber()',
            default => null,
        };

        return $obstacle === null ? false : throw new ActiumError($obstacle);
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
        $outer = $this->fiber;
        while ($status < 0 && $status >= Abi::CONTINUE_BATCH) {
            try {
                $status = $this->enter($status);
            } catch (Throwable $error) {
                // Only a destructor that the collector ran in the middle of the loop can throw this far.
                $this->turn->interruption ??= $error;
                $status = $this->port->proceed(Abi::ABORTED);
            }
            $this->fiber = $outer;
        }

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
                $this->errorLevel = error_reporting();
                $this->fiber = $fiber;

                return $this->resume();
            }
            $this->obstacle = $fiber;
        } catch (FiberError) {
            $fiber === null || Fibers::give($fiber);
            $this->obstacle = self::NO_SWITCH;
        }
        $this->fiber = null;

        return $this->serve($status);
    }

    /** Runs $this->fiber until its loop ends or its handler waits, and gives the next status. */
    private function resume(): int
    {
        $fiber = $this->fiber;
        $pause = $fiber->resume($this);
        while (!$pause instanceof Pause) {
            $pause = $fiber->throw(new ActiumError(
                'Fiber::suspend() would stop the whole runtime: wait with await(), sleep() or waitForRead()',
            ));
        }
        if ($pause === Pause::Idle) {
            Fibers::give($fiber);

            return $this->status;
        }
        $turn = $this->turn;
        $turn->handling = $turn->self = 0;
        $turn->message = null;

        return $this->port->proceed($this->park($fiber, $this->waiter, $this->awaited));
    }

    public function park(Fiber $fiber, int $waiter, int $future): int
    {
        if ($waiter === Turn::TIMER) {
            return $this->tasks->adopt($fiber, $future);
        }
        $this->parked[$waiter] = $fiber;
        $this->port->post(Abi::POST_AWAIT, $future);

        return Abi::PENDING;
    }

    /** The loop. With no Fiber for lack of room, it returns after each event, to try for one again. */
    private function serve(int $status): int
    {
        $words = $this->port->words;
        $once = $this->fiber === null && $this->obstacle !== self::NO_SWITCH;
        do {
            if ($status === Abi::CONTINUE_MAIL) {
                $status = $this->deliver($words[Word::SELF], $words[Word::VALUE], 1);
            } elseif ($status === Abi::CONTINUE_BATCH) {
                $words[Word::BATCH_AT] = 0;
                $status = $this->deliver($words[Word::SELF], $words[Word::BATCH], $words[Word::BATCH_SIZE]);
            } elseif (!isset($this->parked[$self = $words[Word::SELF]]) || !self::wakes($type = $words[Word::TYPE])) {
                $status = $this->handle($words[Word::TYPE], $self);
            } elseif ($this->stacked) {
                // The loop beneath does it, or Fibers would pile up.
                break;
            } else {
                $status = $this->wake($self, $type);
            }
        } while ($status < 0 && $status >= Abi::CONTINUE_BATCH && !$once);

        return $status;
    }

    private static function wakes(int $type): bool
    {
        return $type === Abi::EVENT_RESUME || $type === Abi::EVENT_CANCEL || $type === Abi::EVENT_ABANDON;
    }

    /** Handles one message, or a batch that begins with it, and gives the next status. */
    private function deliver(int $self, int $token, int $size): int
    {
        $port = $this->port;
        $turn = $this->turn;
        $cell = $this->actors->cells[$self];
        $turn->handling = $self;
        $index = 0;
        $outcome = Abi::DONE;
        try {
            while (true) {
                $turn->message = $token >= 0 ? $token : $port->take($token);
                if ($turn->holdsSignals) {
                    $turn->perform(0, $cell->handler ?? $cell->instance->receive(...), $cell, $turn->message);
                } elseif ($cell->handler !== null) {
                    ($cell->handler)($cell, $turn->message);
                } else {
                    $cell->instance->receive($cell, $turn->message);
                }
                if ($turn->handling !== $self) {
                    return self::DISCARDED;
                }
                $turn->message = null;
                if (++$index === $size || !$port->quiet) {
                    break;
                }
                $port->words[Word::BATCH_AT] = $index;
                $token = $port->words[Word::BATCH + $index];
            }
        } catch (Throwable $error) {
            if ($turn->handling !== $self) {
                return $this->discarded($error);
            }
            $outcome = $turn->fail($error, $self, $turn->message);
            $turn->message = $error = null;
        }
        $turn->handling = 0;

        return $port->proceed($outcome);
    }

    /** Handles any other event, and gives the next status. */
    private function handle(int $type, int $self): int
    {
        if ($type === Abi::EVENT_MESSAGE) {
            // A repeating timer only lends its message.
            $token = $this->port->words[Word::VALUE];
            $lent = $this->port->words[Word::DETAIL] === 1;

            return $this->deliver($self, $lent ? $this->port->keep($this->port->peek($token)) : $token, 1);
        }
        $inFiber = $this->fiber !== null;
        try {
            $outcome = $this->events->handle($type, $self);
        } catch (Throwable $error) {
            if ($inFiber && $this->fiber !== Fiber::getCurrent()) {
                return $this->discarded($error);
            }
            $outcome = $this->turn->fail($error);
            $error = null;
        }

        return $inFiber && $this->fiber !== Fiber::getCurrent() ? self::DISCARDED : $this->port->proceed($outcome);
    }

    private function discarded(Throwable $error): int
    {
        $this->turn->report('the clean-up of an abandoned handler, hook or task failed', $error);

        return self::DISCARDED;
    }

    /** Resumes a parked Fiber, and gives the next status. Where it cannot, dropping it runs its finally blocks. */
    private function wake(int $self, int $type): int
    {
        $outer = $this->fiber;
        $this->fiber = $this->parked[$self];
        unset($this->parked[$self]);
        $this->waiter = $self;
        $this->stacked = true;
        try {
            $status = $type === Abi::EVENT_ABANDON ? null : $this->resume();
        } catch (FiberError) {
            $status = null;
        }
        $this->stacked = false;
        $this->fiber = $outer;

        return $status ?? $this->port->proceed(
            $type === Abi::EVENT_RESUME ? $this->turn->fail(new ActiumError(self::NO_SWITCH)) : Abi::DONE,
        );
    }
}
