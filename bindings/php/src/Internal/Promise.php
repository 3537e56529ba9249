<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\ActiumError;
use Actium\Future;
use Actium\Raw\Abi;
use Actium\Raw\Word;
use FFI\CData;
use Throwable;
use TypeError;
use ValueError;

/** @internal One reference to a future of the library's. The result is handed over once, so this keeps it. */
class Promise implements Future
{
    /** @var bool */
    protected $read = false;
    /** @var mixed */
    protected $value = null;
    protected ?Throwable $error = null;

    /**
     * @param Engine $engine
     * @param int $handle
     */
    public function __construct(public $engine, public $handle)
    {
    }

    public function __destruct()
    {
        $this->engine->port->post(Abi::POST_RELEASE, $this->handle);
    }

    public static function handleOf(mixed $future, Engine $engine): int
    {
        if (!$future instanceof self) {
            throw new TypeError("expected one of Actium's futures, not " . get_debug_type($future));
        }
        if ($future->engine !== $engine) {
            throw new ValueError('a future belongs to another runtime');
        }

        return $future->handle;
    }

    public function await(): mixed
    {
        if (!$this->read) {
            $this->engine->turn->wait($this);
        }

        return $this->error === null ? $this->value : throw $this->error;
    }

    /** Like await(), for a future that nobody else has. A caller that cannot wait leaves nothing under way. */
    public function complete(): mixed
    {
        try {
            $this->poll();

            return $this->await();
        } finally {
            $this->cancel();
        }
    }

    public function done(): bool
    {
        return $this->read || $this->settled(null);
    }

    public function result(): mixed
    {
        return $this->poll()
            ? $this->await()
            : throw new ActiumError('the future is not done: await() it in a handler or task, or run the runtime');
    }

    public function cancel(): bool
    {
        return !$this->read && $this->engine->port->call('actium_cancel', $this->handle) === 1;
    }

    public function resolve(mixed $value): void
    {
        $port = $this->engine->port;
        $token = $port->keep($value);
        $port->give($token, 'actium_resolve', $this->handle, $port->message($token));
    }

    public function reject(Throwable $error): void
    {
        $this->engine->port->call('actium_reject', $this->handle, 0, Errors::line($error));
        // Not in the port's table: the error's trace may hold this future, which would then never be released.
        $this->error = $error;
    }

    /** Reads the result if there is one. */
    public function poll(): bool
    {
        if (!$this->read) {
            $result = $this->engine->port->ffi->new('actium_event[1]');
            if ($this->settled($result)) {
                $this->accept($result[0]);
                $result[0]->error !== 0 && $this->disownFault();
            }
        }

        return $this->read;
    }

    /** Reads the RESUME that the port shows. Gives the error of a wait that was refused, as at max_coroutines. */
    public function resume(): ?Throwable
    {
        $port = $this->engine->port;
        $words = $port->words;
        if ($words[Word::DETAIL] !== Abi::OK) {
            return $this->resumeInFull();
        }
        if (!$this->read) {
            $this->read = true;
            if ($words[Word::TAG] < 0) {
                $this->value = ($token = $words[Word::VALUE]) >= 0 ? $token : $port->take($token);
            }
        }

        return null;
    }

    protected function accept(CData $result): void
    {
        $port = $this->engine->port;
        $this->read = true;
        if ($result->detail !== Abi::OK) {
            $isOurs = $result->detail === Abi::USER_ERROR && $this->error !== null;
            $this->error = $isOurs ? $this->error : $port->rejection($result);
        } elseif ($result->message->tag < 0) {
            $this->value = $port->take($result->message->value);
        }
    }

    protected function resumeInFull(): ?Throwable
    {
        $port = $this->engine->port;
        if ($port->event->subject === 0) {
            return $port->rejection($port->event);
        }
        $this->poll();

        return null;
    }

    /**
     * The port's table holds an error for as long as the library's future lives, and the error's trace may hold this
     * object. The collector cannot see that circle, so a future with no token takes the other's place.
     */
    private function disownFault(): void
    {
        $port = $this->engine->port;
        $standIn = $port->attempt('actium_deferred');
        if ($standIn > 0) {
            $port->call('actium_reject', $standIn, 0, Errors::line($this->error));
            $port->post(Abi::POST_RELEASE, $this->handle);
            $this->handle = $standIn;
        }
    }

    private function settled(?CData $result): bool
    {
        $port = $this->engine->port;
        $status = $port->attempt('actium_result', $this->handle, 0, $result);

        return $status === Abi::OK || ($status === Abi::NOT_SETTLED ? false : throw $port->error($status));
    }

    /** @return array{done: bool} */
    public function __debugInfo(): array
    {
        return ['done' => $this->done()];
    }

    private function __clone()
    {
    }
}
