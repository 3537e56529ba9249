<?php

declare(strict_types=1);

namespace Actium;

use Actium\Runtime\Runtime;
use Closure;
use ValueError;

/**
 * Connections that handlers and tasks borrow, so that up to `$size` of them can wait at once.
 *
 * @template T
 */
final class Pool
{
    private readonly Closure $connect;
    /** @var list<T> */
    private array $idle = [];
    private int $borrowers = 0;
    /** @var array<int, Deferred<null>> those that wait for a place, in order */
    private array $queue = [];

    /** @param callable(): T $connect called when a connection is needed and none is idle */
    public function __construct(private readonly Runtime $runtime, callable $connect, private readonly int $size = 10)
    {
        if ($size < 1) {
            throw new ValueError("a pool's size must be at least 1, not $size");
        }
        $this->connect = $connect(...);
    }

    /**
     * Lends a connection to `$work`, and gives its result. Borrowers wait in order. If `$work` throws, the
     * connection is dropped, as it may be broken or inside a transaction.
     *
     * This awaits, so shared connections that the caller has used become free for others.
     *
     * @template R
     * @param callable(T): R $work
     * @return R
     */
    public function use(callable $work): mixed
    {
        $this->enter();
        try {
            $connection = $this->idle ? array_pop($this->idle) : ($this->connect)();
            $result = $work($connection);
            // Until its user awaits, the hook would make the next borrower wait for it.
            $this->runtime->yield();
            $this->idle[] = $connection;

            return $result;
        } finally {
            $this->leave();
        }
    }

    private function enter(): void
    {
        if ($this->borrowers < $this->size) {
            ++$this->borrowers;
            return;
        }
        $place = $this->runtime->deferred();
        $this->queue[$key = spl_object_id($place)] = $place;
        $entered = false;
        try {
            $place->await();
            $entered = true;
        } finally {
            // One that is cancelled after it was given a place passes that on.
            $entered || isset($this->queue[$key]) || $this->leave();
            unset($this->queue[$key]);
        }
    }

    private function leave(): void
    {
        $key = array_key_first($this->queue);
        if ($key === null) {
            --$this->borrowers;
            return;
        }
        $place = $this->queue[$key];
        unset($this->queue[$key]);
        $place->resolve();
    }
}
