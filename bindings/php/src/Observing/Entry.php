<?php

declare(strict_types=1);

namespace Actium\Observing;

/** One actor or task in a Snapshot. */
final readonly class Entry
{
    /**
     * @param int $depth 0 at the top
     * @param string $kind "actor" or "task"
     * @param int $mailbox how many messages are queued
     */
    public function __construct(
        public string $name,
        public int $depth,
        public string $kind,
        public string $state,
        public int $mailbox,
        public int $stash,
        public ?string $waitsFor,
    ) {
    }
}
