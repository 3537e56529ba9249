<?php

declare(strict_types=1);

namespace Actium;

use ValueError;

/** A length of time, exact to the nanosecond. One too long to count means never. */
final readonly class Duration
{
    public function __construct(public int $nanoseconds)
    {
        if ($nanoseconds < 0) {
            throw new ValueError("a duration cannot be negative, and this one is $nanoseconds ns");
        }
    }

    public static function nanos(int $nanoseconds): self
    {
        return new self($nanoseconds);
    }

    public static function micros(int|float $microseconds): self
    {
        return self::rounded($microseconds * 1_000);
    }

    public static function millis(int|float $milliseconds): self
    {
        return self::rounded($milliseconds * 1_000_000);
    }

    public static function seconds(int|float $seconds): self
    {
        return self::rounded($seconds * 1_000_000_000);
    }

    public static function minutes(int|float $minutes): self
    {
        return self::seconds($minutes * 60);
    }

    public static function hours(int|float $hours): self
    {
        return self::seconds($hours * 3_600);
    }

    public static function zero(): self
    {
        return new self(0);
    }

    public static function never(): self
    {
        return new self(PHP_INT_MAX);
    }

    public function toMillis(): int
    {
        return intdiv($this->nanoseconds, 1_000_000);
    }

    public function toSeconds(): float
    {
        return $this->nanoseconds / 1e9;
    }

    private static function rounded(int|float $nanoseconds): self
    {
        if (\is_int($nanoseconds)) {
            return new self($nanoseconds);
        }
        if (is_nan($nanoseconds) || $nanoseconds < 0) {
            throw new ValueError("a duration must be zero or more, and this one is $nanoseconds ns");
        }

        return $nanoseconds >= PHP_INT_MAX ? self::never() : new self((int) round($nanoseconds));
    }
}
