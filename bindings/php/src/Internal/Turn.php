<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\ActiumError;
use Actium\Hook\Hook;
use Actium\Interrupted;
use Actium\Raw\Abi;
use Closure;
use Fiber;
use Generator;
use ReflectionFunction;
use Throwable;
use TypeError;

/** @internal Whose code is running, and how it ends. */
final class Turn
{
    /** In place of a handle: a timer's callback, which becomes a task if it waits. */
    public const TIMER = -1;

    /** In place of a status: this Fiber is being destroyed, and must touch nothing more. */
    public const DISCARDED = PHP_INT_MIN;
    public const NO_SWITCH = 'cannot wait inside a destructor or a signal handler, where PHP cannot switch Fibers: '
        . 'use defer() or a task';

    /** @var int the actor whose message handler is running, or 0 */
    public $handling = 0;
    /** @var mixed */
    public $message = null;
    /** @var int the actor or task whose other code is running, or 0 for code that cannot wait */
    public $self = 0;
    /** @var ?Fiber where the code runs; null when it runs in its caller, for the reason in $obstacle */
    public $fiber = null;
    /** @var string */
    public $obstacle = '';
    /** @var int the future for which the Fiber has just suspended */
    public $awaited = 0;
    /** @var int the actor or task whose Fiber is being resumed; negated when that is to cancel it */
    public $woken = 0;
    /**
     * Whether the user has asynchronous signals on. A handler that threw between a call and the reading
     * of its result would lose that result, so they are held back except while the user's code runs.
     *
     * @var bool
     */
    public $holdsSignals = false;
    /** What the running call throws when it ends. */
    public ?Throwable $interruption = null;
    public ?Hook $hook = null;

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

            $result = $code(...$arguments);
            $result instanceof Generator && self::refuseGenerator($code);

            return $result;
        } finally {
            $this->holdsSignals = Signals::hold();
            $this->self = 0;
        }
    }

    /** Calling a generator function runs none of it, so its work would vanish. */
    public static function refuseGenerator(Closure $code): void
    {
        $function = new ReflectionFunction($code);
        if ($function->isGenerator()) {
            throw new TypeError(
                "the function at {$function->getFileName()}:{$function->getStartLine()} is a generator, so its body "
                . 'has not run: wait with await(), sleep() or $runtime->yield(), and not with the keyword yield',
            );
        }
    }

    /** Suspends the running code until the future is done. */
    public function wait(Promise $promise): void
    {
        $handling = $this->handling;
        $mayNot = ($handling ?: $this->self) <= 0 || !$this->fiber || $this->fiber !== Fiber::getCurrent();
        if ($mayNot && $this->needNotWait($promise)) {
            return;
        }
        $message = $this->message;
        $this->holdsSignals && Signals::hold();
        $this->awaited = $promise->handle;
        // Code that got hold of this Fiber may resume it or throw into it. Only the dispatcher counts.
        do {
            try {
                $resumed = Fiber::suspend($this) instanceof Dispatcher;
            } catch (Throwable $error) {
                $resumed = $this->fiber === Fiber::getCurrent() && throw $this->refuseSwitch($error);
            }
        } while (!$resumed);
        $error = $this->woken > 0 ? $promise->resume() : new Unwinding('the waiting code was cancelled');
        $this->port->quiet = false;
        $this->message = $message;
        $handling ? $this->handling = $handling : $this->self = \abs($this->woken);
        $this->holdsSignals && $this->allowSignals();
        if ($error) {
            throw $error;
        }
    }

    private function allowSignals(): void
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
            $this->hook?->transactions->tidy();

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
    public function report(string $text, Throwable $error): void
    {
        $this->log->write(Abi::LEVEL_ERROR, "$text: " . Errors::line($error), $error);
    }

    /** For code that threw while its Fiber was being destroyed. */
    public function discard(Throwable $error): int
    {
        $this->report('the clean-up of an abandoned handler, hook or task failed', $error);

        return self::DISCARDED;
    }

    /** True when the future is done already. Otherwise it throws, unless this is a timer's callback. */
    private function needNotWait(Promise $promise): bool
    {
        return $promise->poll() || match (true) {
            ($this->handling ?: $this->self) === 0 => throw new ActiumError(
                'only a handler, a hook, a task or a timer of this runtime can wait: '
                . 'start a task with spawn(), or run the runtime and then read result()',
            ),
            $this->fiber === null && $this->obstacle === self::NO_SWITCH => throw new ActiumError(self::NO_SWITCH),
            $this->fiber === null => throw Headroom::error($this->obstacle),
            $this->fiber !== Fiber::getCurrent() => throw new ActiumError(
                'cannot wait inside a Fiber that this runtime did not start: use spawn() in place of new Fiber()',
            ),
            default => false,
        };
    }

    private function refuseSwitch(Throwable $cause): ActiumError
    {
        $this->holdsSignals && $this->allowSignals();

        return new ActiumError(self::NO_SWITCH, 0, $cause);
    }
}
