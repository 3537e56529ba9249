<?php

declare(strict_types=1);

namespace Actium\Testing;

use Actium\ActorRef;
use Actium\Duration;
use Actium\Internal\Description;
use Actium\Internal\Engine;
use Actium\Internal\Equality;
use Actium\Internal\Reference;
use Actium\Runtime\Runtime;
use AssertionError;

/** An actor that keeps its messages for a test. Its expectations run the runtime, so they are for outside any turn. */
final class Probe
{
    private readonly Engine $engine;
    private readonly Reference $ref;
    private ?ActorRef $sender = null;

    public function __construct(private readonly Runtime $runtime, ?string $name = null)
    {
        $this->engine = $this->runtime->engine();
        $handle = $this->engine->port->call('actium_probe', $name, \strlen($name ?? ''));
        $this->ref = $this->engine->actors->reference($handle);
    }

    public function ref(): ActorRef
    {
        return $this->ref;
    }

    /** Of the message that was taken last. Telling it answers an ask. */
    public function sender(): ?ActorRef
    {
        return $this->sender;
    }

    /** Runs until a message has come, and gives it. */
    public function nextMessage(Duration $within = new Duration(5_000_000_000)): mixed
    {
        return $this->hears($within)
            ? $this->take()
            : throw new AssertionError("{$this->ref->path()} got no message within {$within->toSeconds()} s");
    }

    /** Arrays and objects of one class are compared part by part, and other values must be identical. */
    public function expectMessage(mixed $expected, Duration $within = new Duration(5_000_000_000)): void
    {
        $message = $this->nextMessage($within);
        if (!Equality::holds($message, $expected)) {
            [$got, $wanted] = [Description::brief($message), Description::brief($expected)];
            throw new AssertionError("{$this->ref->path()} got $got, and expected $wanted");
        }
    }

    public function expectSilence(Duration $duration = new Duration(1_000_000_000)): void
    {
        if ($this->hears($duration)) {
            $got = Description::brief($this->take());
            throw new AssertionError("{$this->ref->path()} got $got, and expected silence");
        }
    }

    /** @return array{ref: ActorRef} */
    public function __debugInfo(): array
    {
        return ['ref' => $this->ref];
    }

    private function hears(Duration $within): bool
    {
        return $this->engine->dispatcher->call('actium_expect', $this->ref->handle, $within->nanoseconds) === 1;
    }

    private function take(): mixed
    {
        $port = $this->engine->port;
        $event = $port->ffi->new('actium_event[1]');
        $port->call('actium_take', $this->ref->handle, $event);
        $this->sender = $this->engine->actors->sender($event[0]->sender);

        return $port->take($event[0]->message->value);
    }
}
