<?php

declare(strict_types=1);

namespace Actium\Io;

/** Mail from a listener: a new connection, which the actor owns. */
final readonly class Accepted
{
    public function __construct(public Listener $listener, public Socket $socket)
    {
    }
}
