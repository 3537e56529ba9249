<?php

declare(strict_types=1);

namespace Actium\Io;

use Actium\ActiumError;
use Actium\ActorRef;
use Actium\Internal\Engine;
use Actium\Internal\Reference;
use Actium\Raw\Abi;
use FFI;

/**
 * A connection or a listener. Each has one object, so `===` works on them.
 *
 * It closes with the actor that made it or was given it, or else with the system, and not with this object.
 */
abstract class Endpoint
{
    private int $receiver = 0;

    /** @internal */
    final public function __construct(protected readonly Engine $engine, protected readonly int $handle)
    {
    }

    /** Such as "127.0.0.1:8000" or "unix:/run/app.sock". */
    public function address(): string
    {
        return $this->addressOf(peer: false);
    }

    /** False once it has been closed on this side. */
    public function isOpen(): bool
    {
        try {
            $this->address();
        } catch (ActiumError) {
            return false;
        }

        return true;
    }

    /** The actor owns it, and gets Data or Accepted at its own pace, and then Closed. */
    public function deliverTo(ActorRef $ref): void
    {
        $actor = Reference::handleOf($ref, $this->engine);
        $this->engine->port->call('actium_deliver', $this->handle, $actor);
        $this->entrust($actor);
    }

    /** The actor owns it, or with null nobody does. This ends a delivery. */
    public function giveTo(?ActorRef $ref): void
    {
        $actor = $ref === null ? 0 : Reference::handleOf($ref, $this->engine);
        $this->engine->port->call('actium_own', $this->handle, $actor);
        $this->entrust(0);
    }

    /** What has been written still goes out. Closing twice is harmless. */
    public function close(): void
    {
        $this->engine->port->call('actium_close_socket', $this->handle);
    }

    /** @return array{} */
    public function __debugInfo(): array
    {
        return [];
    }

    protected function addressOf(bool $peer): string
    {
        $address = $this->engine->port->ffi->new('char[' . Abi::MAX_ADDRESS . ']');

        return FFI::string($address, $this->engine->port->call('actium_address', $this->handle, (int) $peer, $address));
    }

    /** The actor that it is delivered to keeps this object, for its mail. */
    private function entrust(int $receiver): void
    {
        $actors = $this->engine->actors;
        if (isset($actors->cells[$this->receiver])) {
            unset($actors->cells[$this->receiver]->kept[$this->handle]);
        }
        if (isset($actors->cells[$this->receiver = $receiver])) {
            $actors->cells[$receiver]->kept[$this->handle] = $this;
        }
    }

    private function __clone()
    {
    }
}
