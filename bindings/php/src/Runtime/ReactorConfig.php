<?php

declare(strict_types=1);

namespace Actium\Runtime;

use Actium\Mailbox;
use ValueError;

/** The settings of a ReactorRuntime. */
final readonly class ReactorConfig
{
    /**
     * @param int $defaultMailboxCapacity or Mailbox::UNBOUNDED
     * @param int $maxCoroutines how many tasks and suspended handlers may be alive at one time
     */
    public function __construct(
        public int $defaultMailboxCapacity = 1000,
        public bool $enableCoroutineHook = true,
        public int $maxCoroutines = 100_000,
    ) {
        if ($defaultMailboxCapacity < 1 && $defaultMailboxCapacity !== Mailbox::UNBOUNDED) {
            throw new ValueError(
                "defaultMailboxCapacity is at least 1, or Mailbox::UNBOUNDED, not $defaultMailboxCapacity",
            );
        }
        if ($maxCoroutines < 1) {
            throw new ValueError("maxCoroutines must be at least 1, not $maxCoroutines");
        }
    }

    public function withDefaultMailboxCapacity(int $capacity): self
    {
        return new self($capacity, $this->enableCoroutineHook, $this->maxCoroutines);
    }

    public function withEnableCoroutineHook(bool $enable): self
    {
        return new self($this->defaultMailboxCapacity, $enable, $this->maxCoroutines);
    }

    public function withMaxCoroutines(int $maximum): self
    {
        return new self($this->defaultMailboxCapacity, $this->enableCoroutineHook, $maximum);
    }
}
