<?php

declare(strict_types=1);

namespace Actium\Testing;

use ValueError;

/** What the explorer may make go wrong. */
final readonly class Faults
{
    /**
     * @param bool $fail fail an actor in place of handling a message
     * @param bool $time let time pass to the next timer while mail waits
     * @param bool $delay delay a connection's data by 100 ms
     * @param bool $split have a reader get a write in two parts
     * @param bool $cut reset a connection
     * @param int $max in one run
     */
    public function __construct(
        public bool $fail = false,
        public bool $time = false,
        public bool $delay = false,
        public bool $split = false,
        public bool $cut = false,
        public int $max = 2,
    ) {
        if ($max < 1) {
            throw new ValueError("max must be at least 1, not $max");
        }
    }
}
