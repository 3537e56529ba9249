<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\Interrupted;
use Actium\Raw\Abi;
use Closure;
use Throwable;

/** @internal Whose code is running, and how it ends. */
final class Turn
{
    /** In place of a handle: a timer's callback, which becomes a task if it waits. */
    public const TIMER = -1;

    /** The actor whose message handler is running, or 0. */
    public int $handling = 0;
    public mixed $message = null;
    /** The actor or task whose other code is running, or 0 for code that cannot wait. */
    public int $self = 0;
    /**
     * Whether the user has asynchronous signals on. A handler that threw between a call and the reading
     * of its result would lose that result, so they are held back except while the user's code runs.
     */
    public bool $holdsSignals = false;
    /** What the running call throws when it ends. */
    public ?Throwable $interruption = null;

    public function __construct(private readonly Port $port, private readonly Log $log)
    {
    }

    /** Runs the user's code. The event must have been read, since that code may make calls. */
    public function perform(int $self, Closure $code, mixed ...$arguments): mixed
    {
        $this->self = $self;
        try {
            if ($this->holdsSignals) {
                $this->allowSignals();
            }

            return $code(...$arguments);
        } finally {
            $this->holdsSignals = Signals::hold();
            $this->self = 0;
        }
    }

    public function allowSignals(): void
    {
        $this->dispatchSignals();
        Signals::allow();
    }

    /** Runs the handlers of signals that came between turns. What they throw ends the run. */
    public function dispatchSignals(): void
    {
        try {
            Signals::dispatch();
        } catch (Throwable $error) {
            $this->interruption ??= $error;
            $this->port->ffi->actium_interrupt($this->port->runtime);
        }
    }

    /** The outcome of code that threw. */
    public function fail(Throwable $error, int $actor = 0, mixed $message = null): int
    {
        if ($error instanceof Unwinding) {
            return Abi::DONE;
        }
        if ($error instanceof Interrupted) {
            $this->interruption ??= $error;

            return Abi::ABORTED;
        }
        $token = $this->port->keep(new Fault($error, $actor, $message));
        $this->port->attempt('actium_fail', $token, Errors::line($error));
        $this->port->attempt('actium_weigh', Weight::estimate($message) + \strlen($error->getMessage()));

        return Abi::FAILED;
    }

    /** For an error that belongs to no turn, such as a destructor's. */
    public function report(string $text, Throwable $error): int
    {
        $this->log->write(Abi::LEVEL_ERROR, "$text: " . Errors::line($error), $error);

        return Abi::DONE;
    }
}
