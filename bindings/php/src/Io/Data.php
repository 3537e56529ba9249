<?php

declare(strict_types=1);

namespace Actium\Io;

/** Mail from a socket: from 1 byte to 64 KiB, cut anywhere. */
final readonly class Data
{
    public function __construct(public Socket $socket, public string $data)
    {
    }
}
