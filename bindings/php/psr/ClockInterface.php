<?php

declare(strict_types=1);

namespace Psr\Clock;

use DateTimeImmutable;

interface ClockInterface
{
    public function now(): DateTimeImmutable;
}
