<?php

declare(strict_types=1);

namespace Actium;

/** A message that was accepted and will never be handled. */
final readonly class DeadLetter
{
    /** @param ActorRef|null $recipient null for a reply to an ask or to nobody */
    public function __construct(public mixed $message, public ?ActorRef $recipient, public Reason $reason)
    {
    }
}
