<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\Raw\Abi;

/** @internal The sender of a message that was an ask. Telling it answers that ask. */
final class Asker extends Reference
{
    public function tell(mixed $message): void
    {
        $token = $this->port->keep($message);
        $this->port->give($token, 'actium_tell', $this->handle, Abi::OBJECT, $token);
    }

    public function send(mixed $message): void
    {
        $this->tell($message);
    }

    public function isAlive(): bool
    {
        return $this->port->attempt('actium_result', $this->handle, 0, null) === Abi::NOT_SETTLED;
    }
}
