<?php

declare(strict_types=1);

namespace Actium;

use Countable;

/**
 * A snapshot of the dead letters or the failures.
 *
 * @template T
 */
final readonly class History implements Countable
{
    /**
     * @param int $count how many there have been
     * @param list<T> $recent the last 100, or fewer when they are large, oldest first
     */
    public function __construct(public int $count, public array $recent)
    {
    }

    public function count(): int
    {
        return $this->count;
    }
}
