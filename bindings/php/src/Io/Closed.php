<?php

declare(strict_types=1);

namespace Actium\Io;

/** The last mail of a socket. After the peer has finished, the handler can still write. */
final readonly class Closed
{
    /** @param IoError|null $error null when the peer has finished or this side closed */
    public function __construct(public Socket|Listener $socket, public ?IoError $error)
    {
    }
}
