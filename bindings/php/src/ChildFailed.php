<?php

declare(strict_types=1);

namespace Actium;

use Throwable;

/** A failure has stopped a child. */
final readonly class ChildFailed implements Signal
{
    public function __construct(public ActorRef $ref, public Throwable $error)
    {
    }
}
