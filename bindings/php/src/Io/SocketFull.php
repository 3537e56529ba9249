<?php

declare(strict_types=1);

namespace Actium\Io;

/** Too many bytes are waiting to be written to a peer that does not read. */
final class SocketFull extends IoError
{
}
