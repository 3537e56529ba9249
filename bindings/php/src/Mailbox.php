<?php

declare(strict_types=1);

namespace Actium;

use Actium\Raw\Abi;
use ValueError;

/** How much mail may wait for an actor. */
final readonly class Mailbox
{
    public const UNBOUNDED = Abi::UNBOUNDED;

    /** @param int|null $capacity null for the runtime's default, or UNBOUNDED */
    public function __construct(public ?int $capacity = null, public Overflow $overflow = Overflow::Fail)
    {
        if ($capacity !== null && $capacity < 1 && $capacity !== self::UNBOUNDED) {
            throw new ValueError("a mailbox's capacity is at least 1, or Mailbox::UNBOUNDED, not $capacity");
        }
    }
}
