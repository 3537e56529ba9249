<?php

declare(strict_types=1);

namespace Actium;

/**
 * The address of an actor, or of an ask that waits for its answer.
 *
 * An actor has one reference object, so `===`, SplObjectStorage and WeakMap all work on them.
 */
interface ActorRef
{
    /**
     * Queues a message. It never runs a handler and never waits.
     *
     * @throws MailboxFull
     */
    public function tell(mixed $message): void;

    /** Like tell(), but answers false when there is no room. */
    public function tryTell(mixed $message): bool;

    /**
     * Waits for room in the mailbox, and queues the message.
     *
     * @throws ActorStopped
     */
    public function send(mixed $message): void;

    /**
     * Queues a message and gives the future of its answer. A null timeout means none.
     *
     * @throws MailboxFull
     */
    public function ask(mixed $message, ?Duration $timeout = new Duration(5_000_000_000)): Future;

    /** Such as "/user/orders/42", also after the actor has stopped. An ask's is "/ask". */
    public function path(): string;

    public function isAlive(): bool;
}
