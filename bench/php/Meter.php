<?php

declare(strict_types=1);

namespace Actium\Bench;

use Closure;
use UnexpectedValueException;

/** The growth of some reading, from when this was made. */
final readonly class Meter
{
    private int $start;

    private function __construct(private Closure $read)
    {
        $this->start = $read();
    }

    public static function time(): self
    {
        return new self(static fn (): int => hrtime(true));
    }

    public static function processorTime(): self
    {
        return new self(static function (): int {
            $usage = getrusage();
            $seconds = $usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec'];

            return ($seconds * 1_000_000 + $usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec']) * 1_000;
        });
    }

    public static function residentBytes(): self
    {
        return new self(static function (): int {
            preg_match('/^VmRSS:\s+(\d+) kB/m', file_get_contents('/proc/self/status'), $match);

            return (int) $match[1] * 1024;
        });
    }

    public function each(int $count, mixed $got, mixed $expected): float
    {
        $figure = (($this->read)() - $this->start) / $count;
        if ($got !== $expected) {
            throw new UnexpectedValueException(sprintf('got %s, not %s', json_encode($got), json_encode($expected)));
        }

        return $figure;
    }
}
