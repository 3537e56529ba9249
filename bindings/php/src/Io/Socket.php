<?php

declare(strict_types=1);

namespace Actium\Io;

use Actium\Duration;
use Actium\Internal\Operation;
use Actium\Raw\Abi;

/** A connection. A write takes all of its bytes or none, and writes go out in order. */
final class Socket extends Endpoint
{
    public function peerAddress(): string
    {
        return $this->addressOf(peer: true);
    }

    /** Waits for 1 to $most bytes, or gives '' once the peer has finished. */
    public function read(int $most = Abi::MAX_READ, ?Duration $timeout = null): string
    {
        $limit = $timeout->nanoseconds ?? Abi::NEVER;

        return Operation::bytes($this->engine, 'actium_read', $this->handle, $most, $limit);
    }

    /** Waits only if the peer lags. */
    public function write(string $data, ?Duration $timeout = null): void
    {
        if (!$this->tryWrite($data)) {
            $limit = $timeout->nanoseconds ?? Abi::NEVER;
            Operation::number($this->engine, 'actium_write', $this->handle, $data, \strlen($data), $limit);
        }
    }

    /** Answers false, and writes nothing, where write() would wait. */
    public function tryWrite(string $data): bool
    {
        $port = $this->engine->port;
        $port->posted = 0;
        $port->quiet = false;
        $status = $port->ffi->actium_try_write($port->runtime, $this->handle, $data, \strlen($data));

        return $status >= 0 || ($status === Abi::SOCKET_FULL ? false : throw $port->error($status));
    }
}
