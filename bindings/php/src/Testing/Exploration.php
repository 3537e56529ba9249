<?php

declare(strict_types=1);

namespace Actium\Testing;

/** An exploration that found nothing wrong. */
final readonly class Exploration
{
    /** @param bool $exhaustive whether every possible order was tried */
    public function __construct(public int $runs, public int $seed, public bool $exhaustive)
    {
    }
}
