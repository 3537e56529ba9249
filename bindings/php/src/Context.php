<?php

declare(strict_types=1);

namespace Actium;

use Actium\Runtime\Runtime;
use Closure;

/**
 * What an actor can do besides telling others.
 *
 * sender(), reply(), forward(), stash() and unhandled() are for the actor's own handler only.
 */
interface Context
{
    public function self(): ActorRef;

    public function runtime(): Runtime;

    /** Null for a top-level actor. */
    public function parent(): ?ActorRef;

    /** The ask, the telling actor, or null. It can be kept and told later. */
    public function sender(): ?ActorRef;

    /** @return list<ActorRef> oldest first */
    public function children(): array;

    /** Answers the sender. A reply needs no room, and one to nobody is a dead letter. */
    public function reply(mixed $value): void;

    /** Tells in the sender's name. */
    public function forward(ActorRef $ref, mixed $message): void;

    /**
     * Starts a child, as ActorSystem::spawn() starts a top-level actor.
     *
     * @param class-string<Actor>|callable(Context, mixed): void $behavior
     * @param array<mixed> $args
     */
    public function spawn(
        Closure|string|callable $behavior,
        ?string $name = null,
        array $args = [],
        ?Mailbox $mailbox = null,
        ?Supervision $supervision = null,
    ): ActorRef;

    /** Stops that actor, or else this one once its handler has returned. With $drain, after what is queued. */
    public function stop(?ActorRef $ref = null, bool $drain = false): void;

    /** Asks for Terminated when that actor has stopped, or if it already has. */
    public function watch(ActorRef $ref): void;

    public function unwatch(ActorRef $ref): void;

    /**
     * Changes the handler from the next message on, until a restart.
     *
     * @param callable(Context, mixed): void $handler
     */
    public function become(callable $handler): void;

    /** Makes the message being handled a dead letter. */
    public function unhandled(): void;

    /** Sets the message being handled aside, with its sender. */
    public function stash(): void;

    /** Puts the stash before all other mail, in its first order. */
    public function unstashAll(): void;

    /** Gives this actor the message after the delay, and then each period. It replaces the key's timer. */
    public function startTimer(string $key, mixed $message, Duration $delay, ?Duration $period = null): void;

    public function cancelTimer(string $key): void;

    /** Asks for ReceiveTimeout after this much silence. Null switches it off. */
    public function setReceiveTimeout(?Duration $timeout): void;
}
