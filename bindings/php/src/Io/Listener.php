<?php

declare(strict_types=1);

namespace Actium\Io;

use Actium\Duration;
use Actium\Internal\Operation;
use Actium\Raw\Abi;

/** Takes connections. */
final class Listener extends Endpoint
{
    /** Waits for the next connection. */
    public function accept(?Duration $timeout = null): Socket
    {
        $limit = $timeout->nanoseconds ?? Abi::NEVER;

        return new Socket($this->engine, Operation::number($this->engine, 'actium_accept', $this->handle, $limit));
    }
}
