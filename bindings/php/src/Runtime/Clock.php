<?php

declare(strict_types=1);

namespace Actium\Runtime;

use Actium\Internal\Port;
use DateTimeImmutable;
use DateTimeZone;
use Psr\Clock\ClockInterface;

/** A runtime's date, in UTC. */
readonly class Clock implements ClockInterface
{
    protected Port $port;

    /** @internal The clock keeps its runtime alive. */
    public function __construct(protected Runtime $runtime)
    {
        $this->port = $runtime->engine()->port;
    }

    public function now(): DateTimeImmutable
    {
        $date = $this->port->ffi->new('int64_t[1]');
        $this->port->call('actium_date', $date);
        $fraction = ($date[0] % 1_000_000_000 + 1_000_000_000) % 1_000_000_000;
        $text = sprintf('%d.%06d', intdiv($date[0] - $fraction, 1_000_000_000), intdiv($fraction, 1_000));

        return DateTimeImmutable::createFromFormat('U.u', $text)->setTimezone(new DateTimeZone('UTC'));
    }

    /** @return array{now: DateTimeImmutable} */
    public function __debugInfo(): array
    {
        return ['now' => $this->now()];
    }
}
