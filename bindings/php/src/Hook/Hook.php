<?php

declare(strict_types=1);

namespace Actium\Hook;

use Actium\Deadlock;
use Actium\Internal\Dispatcher;
use Actium\Internal\Engine;
use Actium\Internal\Fibers;
use Actium\Internal\Signals;
use Actium\Internal\Unwinding;
use Actium\Raw\Abi;
use Actium\Raw\Word;
use FFI\CData;
use Fiber;
use Throwable;
use WeakReference;

/**
 * @internal Answers the library from inside hooked calls. This is the only PHP that runs above C frames, where an
 * exception would be fatal. So the library throws for it, once the hooked function has returned.
 */
final class Hook
{
    public readonly Transactions $transactions;

    /** @var array<int, WeakReference<self>> by context */
    private static array $all = [];
    /** Each conversion of a closure to a C function leaks, so there is one. */
    private static ?CData $callback = null;
    private static bool $hasCrashed = false;

    private readonly Obstacles $obstacles;
    /** @var array<int, true> the actors and tasks that are parked in a hooked call */
    private array $parked = [];

    private function __construct(private readonly Engine $engine)
    {
        $this->transactions = new Transactions();
        $this->obstacles = new Obstacles();
    }

    public function __destruct()
    {
        unset(self::$all[spl_object_id($this)]);
    }

    /** False where the hook cannot be safe, and calls block. */
    public static function install(Engine $engine): bool
    {
        if (!Zend::isSuitable()) {
            return false;
        }
        $hook = new self($engine);
        $callback = self::$callback ??= self::prepare($engine);
        if ($engine->port->attempt('actium_hook_php', $callback[0], spl_object_id($hook)) < 0) {
            return false;
        }
        self::$all[spl_object_id($hook)] = WeakReference::create($hook);
        $engine->turn->hook = $hook;
        Gates::install($engine->port);

        return true;
    }

    /** A run begins. */
    public function begin(): void
    {
        $this->obstacles->takeBearings();
    }

    private static function prepare(Engine $engine): CData
    {
        // Nothing may have to load in the middle of another autoload, or with an exception under way.
        array_map(class_exists(...), [Unwinding::class, Deadlock::class, Fibers::class, Signals::class]);
        register_shutdown_function(self::shutDown(...));
        $callback = $engine->port->ffi->new('actium_callback[1]');
        $callback[0] = self::receive(...);

        return $callback;
    }

    /** The user's own shutdown functions go first, as they may close the system in good order. */
    private static function shutDown(): void
    {
        $fatal = E_ERROR | E_CORE_ERROR | E_COMPILE_ERROR | E_USER_ERROR;
        self::$hasCrashed = ((error_get_last()['type'] ?? 0) & $fatal) !== 0;
        if (!self::$hasCrashed) {
            register_shutdown_function(self::leave(...));
            return;
        }
        ini_set('memory_limit', '-1');
        self::leave();
    }

    /**
     * PHP frees connections and Fibers in any order, and its callbacks before the last of them. After a fatal error
     * it unwinds no Fiber, and would free clients in the middle of a call. So those calls are run to their end.
     */
    private static function leave(): void
    {
        foreach (self::$all as $reference) {
            $hook = $reference->get();
            foreach (array_keys($hook->parked ?? []) as $self) {
                $fiber = $hook->engine->dispatcher->take($self);
                self::$hasCrashed && $fiber?->resume();
                $fiber = null;
            }
            $hook?->engine->port->attempt('actium_hook_php', null, 0);
        }
    }

    /** A Fiber that is destroyed unwinds with what no catch sees. Only a return in a finally stops that. */
    private static function receive(CData $runtime, CData $event): int
    {
        $answer = Abi::HOOK_ABANDONED;
        try {
            $hook = (self::$all[$event->context] ?? null)?->get();
            $answer = $hook?->answer($event->detail, $event->subject, $event->message->value) ?? Abi::HOOK_NOT_NOW;
        } catch (Throwable $error) {
            $answer = Abi::HOOK_NOT_NOW;
            $hook?->engine->turn->report('a destructor failed during a blocking call', $error);
        } finally {
            $isAsynchronous = \function_exists('pcntl_async_signals') && pcntl_async_signals();

            return $answer | ($isAsynchronous ? Abi::HOOK_SIGNALS : 0);
        }
    }

    /** @SuppressWarnings(PHPMD.UnusedPrivateMethod) */
    private function answer(int $request, int $subject, int $interrupts): int
    {
        if ($request === Abi::HOOK_SUSPEND || $request === Abi::HOOK_HURRY) {
            return $this->letOthersRun($request, $subject, $interrupts);
        }
        if ($request === Abi::HOOK_REVIEW) {
            return $this->transactions->review($this->running()) ? Abi::HOOK_GO_ON : Abi::HOOK_NOT_NOW;
        }
        $request === Abi::HOOK_CUT ? set_error_handler(static fn (): bool => true) : restore_error_handler();
        // None of the user's code may run after a fatal error.
        $request === Abi::HOOK_UNWIND && self::$hasCrashed && Fiber::suspend();

        return Abi::HOOK_GO_ON;
    }

    /** Signal handlers must run for the others, but not here. */
    private function letOthersRun(int $request, int $subject, int $interrupts): int
    {
        if ($request === Abi::HOOK_SUSPEND && !$this->maySuspend()) {
            return Abi::HOOK_NOT_NOW;
        }
        $held = Signals::hold();
        Zend::setInterrupts($interrupts);
        try {
            return $request === Abi::HOOK_SUSPEND ? $this->suspend($subject) : $this->hurry($subject);
        } finally {
            Zend::setInterrupts(0);
            $held && Signals::allow();
        }
    }

    private function running(): int
    {
        return $this->engine->turn->handling ?: $this->engine->turn->self;
    }

    private function maySuspend(): bool
    {
        $turn = $this->engine->turn;
        if ($this->running() <= 0 || !$turn->fiber || $turn->fiber !== Fiber::getCurrent() || $this->obstacles->any()) {
            return false;
        }
        // Another Fiber has to take up the loop.
        $spare = Fibers::take();
        $spare instanceof Fiber && Fibers::give($spare);

        return $spare instanceof Fiber;
    }

    private function suspend(int $future): int
    {
        $turn = $this->engine->turn;
        [$self, $handling, $message] = [$this->running(), $turn->handling, $turn->message];
        $turn->awaited = $future;
        $this->parked[$self] = true;
        try {
            self::awaitDispatcher($turn);
        } finally {
            unset($this->parked[$self]);
        }
        if (self::$hasCrashed) {
            return Abi::HOOK_ABANDONED;
        }
        $port = $this->engine->port;
        $port->quiet = false;
        $turn->message = $message;
        $handling ? $turn->handling = $handling : $turn->self = $self;
        if ($turn->woken < 0) {
            $this->transactions->doom($self);

            return Abi::HOOK_CANCELLED;
        }
        $isRefused = $port->words[Word::SUBJECT] === 0 && $port->words[Word::DETAIL] < 0;

        return $isRefused ? Abi::HOOK_NOT_NOW : Abi::HOOK_GO_ON;
    }

    /** Code that got hold of this Fiber may resume it or throw into it. Only the dispatcher counts. */
    private static function awaitDispatcher(object $turn): void
    {
        do {
            try {
                $resumed = Fiber::suspend($turn) instanceof Dispatcher || self::$hasCrashed;
            } catch (Throwable $error) {
                $resumed = $turn->fiber === Fiber::getCurrent() && throw $error;
            }
        } while (!$resumed);
    }

    /** The owner's output and warnings are its own, whatever the code that hurries it has set up. */
    private function hurry(int $owner): int
    {
        if (!isset($this->parked[$owner])) {
            return Abi::HOOK_NOT_NOW;
        }
        $isBuffered = ob_get_level() > 0 && ob_start();
        $this->obstacles->useRunsErrorHandler();
        try {
            Zend::whileSwitching(fn (): int => $this->engine->dispatcher->call('actium_hook_hurry', $owner));
        } catch (Throwable $error) {
            $this->engine->turn->interruption ??= $error;
        } finally {
            restore_error_handler();
            $isBuffered && file_put_contents('php://stdout', ob_get_clean());
        }

        return isset($this->parked[$owner]) ? Abi::HOOK_NOT_NOW : Abi::HOOK_GO_ON;
    }
}
