<?php

declare(strict_types=1);

namespace Actium\Io;

/** The socket has been closed on this side. */
final class SocketClosed extends IoError
{
}
