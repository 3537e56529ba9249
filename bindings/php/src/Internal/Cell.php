<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\Actor;
use Actium\ActorRef;
use Actium\Context;
use Actium\Directive;
use Actium\Duration;
use Actium\Io\Endpoint;
use Actium\Mailbox;
use Actium\Raw\Abi;
use Actium\Raw\Word;
use Actium\Runtime\Runtime;
use Actium\Signal;
use Actium\Supervision;
use Closure;
use Throwable;
use TypeError;
use ValueError;

/** @internal PHP's half of an actor: its behaviour, and the Context that this is given. */
final class Cell implements Context
{
    /** @var Reference */
    public $self;
    /** @var ?Closure what takes messages, unless the instance does */
    public $handler = null;
    /** @var ?Actor */
    public $instance = null;
    /** @var array<mixed> */
    public $args = [];
    /** @var ?Closure */
    public $decider = null;
    /** @var array<int, Reference|Endpoint> by handle: watched actors and delivered sockets, for their mail */
    public $kept = [];

    /**
     * @param Engine $engine
     * @param Closure|class-string<Actor>|null $behavior null once the actor has stopped
     */
    public function __construct(private $engine, public $behavior)
    {
    }

    public function self(): ActorRef
    {
        return $this->self;
    }

    public function runtime(): Runtime
    {
        return $this->engine->runtime->get() ?? throw $this->engine->port->error(Abi::CLOSED);
    }

    public function parent(): ?ActorRef
    {
        return $this->self->parent;
    }

    public function sender(): ?ActorRef
    {
        return $this->engine->actors->sender($this->engine->port->call('actium_sender', $this->self->handle));
    }

    public function children(): array
    {
        $port = $this->engine->port;
        $count = $port->call('actium_children', $this->self->handle, null, 0);
        if ($count === 0) {
            return [];
        }
        $handles = $port->ffi->new("actium_actor[$count]");
        $port->call('actium_children', $this->self->handle, $handles, $count);
        $children = [];
        foreach ($handles as $handle) {
            $children[] = $this->engine->actors->reference($handle);
        }

        return $children;
    }

    public function reply(mixed $value): void
    {
        $port = $this->engine->port;
        $token = \is_int($value) && $value >= 0 ? $value : $port->keep($value);
        $words = $port->words;
        if ($this->engine->turn->handling === $this->self->handle && $port->posted < $words[Word::CREDIT]) {
            $port->quiet = false;
            $words[($slot = Word::POSTS + 2 * $port->posted++) + 1] = $token;
            $words[$slot] = Abi::POST_REPLY;
            return;
        }
        $port->give($token, 'actium_reply', $this->self->handle, Abi::OBJECT, $token);
    }

    public function forward(ActorRef $ref, mixed $message): void
    {
        $target = Reference::handleOf($ref, $this->engine);
        $port = $this->engine->port;
        $token = $port->keep($message);
        $port->give($token, 'actium_forward', $this->self->handle, $target, $port->message($token));
    }

    public function spawn(
        Closure|string|callable $behavior,
        ?string $name = null,
        array $args = [],
        ?Mailbox $mailbox = null,
        ?Supervision $supervision = null,
    ): ActorRef {
        return $this->engine->spawner->spawn($this->self, $behavior, $name, $args, $mailbox, $supervision);
    }

    public function stop(?ActorRef $ref = null, bool $drain = false): void
    {
        $engine = $this->engine;
        $handle = $ref === null ? $this->self->handle : Reference::handleOf($ref, $engine);
        if (!$drain && $handle === ($engine->turn->handling ?: $engine->turn->self)) {
            $engine->port->post(Abi::POST_STOP_SELF, $handle);
            return;
        }
        $engine->dispatcher->call($drain ? 'actium_stop_after_drain' : 'actium_stop', $handle);
    }

    public function watch(ActorRef $ref): void
    {
        $target = Reference::handleOf($ref, $this->engine);
        $this->engine->port->call('actium_watch', $this->self->handle, $target);
        $this->kept[$target] = $ref;
    }

    public function unwatch(ActorRef $ref): void
    {
        $target = Reference::handleOf($ref, $this->engine);
        $this->engine->port->call('actium_unwatch', $this->self->handle, $target);
        unset($this->kept[$target]);
    }

    public function become(callable $handler): void
    {
        $this->handler = $handler(...);
    }

    public function unhandled(): void
    {
        $this->setAside('actium_unhandled');
    }

    public function stash(): void
    {
        $this->setAside('actium_stash');
    }

    public function unstashAll(): void
    {
        $this->engine->port->call('actium_unstash_all', $this->self->handle);
    }

    public function startTimer(string $key, mixed $message, Duration $delay, ?Duration $period = null): void
    {
        if ($period?->nanoseconds === 0) {
            throw new ValueError("the period of the timer \"$key\" must be at least 1 ns");
        }
        $port = $this->engine->port;
        $token = $port->keep($message);
        $arguments = [$key, \strlen($key), $port->message($token), $delay->nanoseconds, $period->nanoseconds ?? 0];
        $port->give($token, 'actium_start_timer', $this->self->handle, ...$arguments);
    }

    public function cancelTimer(string $key): void
    {
        $this->engine->port->call('actium_cancel_timer', $this->self->handle, $key, \strlen($key));
    }

    public function setReceiveTimeout(?Duration $timeout): void
    {
        $nanoseconds = $timeout->nanoseconds ?? Abi::NEVER;
        $this->engine->port->call('actium_set_receive_timeout', $this->self->handle, $nanoseconds);
    }

    /** Makes a fresh instance, at the first start and at each restart. */
    public function start(): void
    {
        if ($this->kept) {
            // The old instance's watches and sockets have ended, but a socket may have come since.
            $this->kept = array_filter($this->kept, fn ($one): bool => $one instanceof Endpoint && $one->isOpen());
        }
        $this->instance = null;
        $this->handler = \is_string($this->behavior) ? null : $this->behavior;
        if ($this->handler === null) {
            $this->engine->turn->perform($this->self->handle, $this->instantiate(...));
        }
    }

    public function finish(): void
    {
        try {
            $this->engine->turn->perform($this->self->handle, $this->instance->onStop(...), $this);
        } finally {
            $this->instance = null;
        }
    }

    public function signal(Signal $signal): void
    {
        $hook = \is_string($this->behavior) ? $this->instance->onSignal(...) : $this->handler;
        $this->engine->turn->perform($this->self->handle, $hook, $this, $signal);
    }

    public function decide(Throwable $error): void
    {
        $directive = $this->engine->turn->perform(0, $this->decider, $error);
        if (!$directive instanceof Directive) {
            throw new TypeError('a supervision function must return a Directive, not ' . get_debug_type($directive));
        }
        $this->engine->port->call('actium_decide', $directive->value);
    }

    public function takeWatched(int $handle): Reference
    {
        $reference = $this->kept[$handle] ?? $this->engine->actors->reference($handle);
        unset($this->kept[$handle]);

        return $reference;
    }

    /** An instance that keeps its context forms a cycle, which would wait for the collector. */
    public function clear(): void
    {
        $this->kept = $this->args = [];
        $this->behavior = $this->handler = $this->instance = $this->decider = null;
    }

    /** @return array{self: ActorRef} */
    public function __debugInfo(): array
    {
        return ['self' => $this->self];
    }

    private function instantiate(): void
    {
        $class = $this->behavior;
        $this->instance = new $class(...$this->args);
        $this->instance->onStart($this);
    }

    private function setAside(string $function): void
    {
        $port = $this->engine->port;
        $handle = $this->self->handle;
        if ($this->engine->turn->handling !== $handle) {
            // A signal, or a misuse for the library to name.
            $port->call($function, $handle, null);
            return;
        }
        $token = $port->keep($this->engine->turn->message);
        $port->give($token, $function, $handle, $port->message($token));
    }
}
