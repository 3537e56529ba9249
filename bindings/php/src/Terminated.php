<?php

declare(strict_types=1);

namespace Actium;

/** A watched actor has stopped. */
final readonly class Terminated implements Signal
{
    public function __construct(public ActorRef $ref)
    {
    }
}
