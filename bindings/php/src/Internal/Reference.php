<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\ActorRef;
use Actium\Duration;
use Actium\Future;
use Actium\Raw\Abi;
use Actium\Raw\Word;
use JsonSerializable;
use LogicException;
use ValueError;

/** @internal An actor of this process. */
class Reference implements ActorRef, JsonSerializable
{
    private const ASK_TIMEOUT = 5_000_000_000;

    /** @var Port */
    protected $port;

    /**
     * @param Engine $engine
     * @param int $handle
     * @param ?Reference $parent
     * @param string|int $name a name, the serial of a generated one, or a whole path
     */
    public function __construct(private $engine, public $handle, public $parent, private $name)
    {
        $this->port = $engine->port;
    }

    public static function handleOf(ActorRef $ref, Engine $engine): int
    {
        if (!$ref instanceof self || $ref->engine !== $engine) {
            throw new ValueError("{$ref->path()} belongs to another runtime");
        }

        return $ref->handle;
    }

    public function tell(mixed $message): void
    {
        $port = $this->port;
        if (!\is_int($message) || $message < 0) {
            $port->objects[--$port->token] = $message;
            $message = $port->token;
        }
        $words = $port->words;
        // No jump lies between the check and the writes, so no signal handler can run there.
        if ($port->posted < $words[Word::CREDIT]) {
            $words[($slot = Word::POSTS + 2 * $port->posted++) + 1] = $message;
            $words[$slot] = $this->handle;
            return;
        }
        $port->give($message, 'actium_tell', $this->handle, Abi::OBJECT, $message);
    }

    public function tryTell(mixed $message): bool
    {
        $port = $this->port;
        $token = $port->keep($message);
        if ($port->give($token, 'actium_try_tell', $this->handle, $port->message($token)) === 1) {
            return true;
        }
        $port->take($token);

        return false;
    }

    public function send(mixed $message): void
    {
        $port = $this->port;
        $token = $port->keep($message);
        $sent = $port->give($token, 'actium_send', $this->handle, $port->message($token));
        (new Promise($this->engine, $sent))->complete();
    }

    /** False stands for the interface's default, which would cost an object for each call. */
    public function ask(mixed $message, Duration|false|null $timeout = false): Future
    {
        $port = $this->port;
        $token = \is_int($message) && $message >= 0 ? $message : $port->keep($message);
        $nanoseconds = $timeout === false ? self::ASK_TIMEOUT : $timeout->nanoseconds ?? Abi::NEVER;
        $port->posted = 0;
        $port->quiet = false;
        $future = $port->ffi->actium_ask($port->runtime, $this->handle, Abi::OBJECT, $token, $nanoseconds);

        return $future > 0 ? new Promise($this->engine, $future) : throw $port->refusal($future, $token);
    }

    public function path(): string
    {
        $names = [];
        for ($actor = $this; $actor !== null; $actor = $actor->parent) {
            $names[] = \is_int($actor->name) ? "\$$actor->name" : $actor->name;
        }
        $path = implode('/', array_reverse($names));

        return $path[0] === '/' ? $path : "/user/$path";
    }

    public function isAlive(): bool
    {
        $alive = $this->port->attempt('actium_is_alive', $this->handle);

        return $alive >= 0 || $alive === Abi::CLOSED ? $alive === 1 : throw $this->port->error($alive);
    }

    public function __toString(): string
    {
        return $this->path();
    }

    public function jsonSerialize(): string
    {
        return $this->path();
    }

    /** @return array{path: string} */
    public function __debugInfo(): array
    {
        return ['path' => $this->path()];
    }

    public function __serialize(): array
    {
        throw new LogicException("the reference to {$this->path()} cannot be serialized");
    }

    private function __clone()
    {
    }
}
