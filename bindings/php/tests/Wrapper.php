<?php

declare(strict_types=1);

namespace Actium\Tests;

/** A stream of the user's over a socket. PHP chooses the names of its methods. */
final class Wrapper
{
    public static $inner;
    public $context;

    public function __call(string $method, array $arguments): mixed
    {
        return match ($method) {
            'stream_open' => true,
            'stream_cast' => self::$inner,
            'stream_read' => fread(self::$inner, ...$arguments),
            default => false,
        };
    }
}
