<?php

declare(strict_types=1);

namespace Actium\Observing;

use Stringable;

/** The actor tree and the tasks at one moment. It prints as indented text. */
final readonly class Snapshot implements Stringable
{
    /** @param list<Entry> $entries parents first */
    public function __construct(public array $entries, private string $text)
    {
    }

    public function __toString(): string
    {
        return $this->text;
    }
}
