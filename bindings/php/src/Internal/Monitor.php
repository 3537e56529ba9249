<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\Duration;
use Actium\Observing\Entry;
use Actium\Observing\Event;
use Actium\Observing\EventKind;
use Actium\Observing\Snapshot;
use Actium\Raw\Abi;
use AssertionError;
use Closure;
use FFI;

/** @internal The event hook, invariants and reports. */
final class Monitor
{
    private ?Closure $hook = null;
    /** @var list<Closure> by context, less one */
    private array $invariants = [];

    public function __construct(
        private readonly Port $port,
        private readonly Actors $actors,
        private readonly Turn $turn,
    ) {
    }

    public function onEvent(?callable $hook): void
    {
        $this->port->call('actium_on_event', null, $hook === null ? 0 : 1);
        $this->hook = $hook === null ? null : $hook(...);
    }

    public function addInvariant(Closure $invariant): void
    {
        $this->port->call('actium_add_invariant', null, \count($this->invariants) + 1);
        $this->invariants[] = $invariant;
    }

    public function check(int $context): void
    {
        if ($this->turn->perform(0, $this->invariants[$context - 1]) === false) {
            throw new AssertionError("invariant $context does not hold");
        }
    }

    public function showEvent(): void
    {
        $event = $this->port->event;
        $kind = EventKind::tryFrom($event->detail);
        if ($kind === null || $this->hook === null) {
            return;
        }
        [$path, $message, $time] = [Port::text($event->path), $this->message(), new Duration($event->time)];
        $sender = $this->port->ffi->actium_is_actor($event->sender) ? $this->actors->reference($event->sender) : null;
        $this->turn->perform(0, $this->hook, new Event($kind, $path, $message, $sender, $time));
    }

    public function describe(): void
    {
        $this->port->call('actium_describe', Description::brief($this->message()));
    }

    public function report(int $kind): string
    {
        $text = $this->port->ffi->new('char *[1]');
        $length = $this->port->call('actium_report', $kind, $text);

        return $length === 0 ? '' : FFI::string($text[0], $length);
    }

    public function snapshot(): Snapshot
    {
        $entry = static fn (object $row): Entry
            => new Entry($row->name, $row->depth, $row->kind, $row->state, $row->mailbox, $row->stash, $row->waits_for);
        $rows = json_decode($this->report(Abi::REPORT_SNAPSHOT_JSON), flags: JSON_THROW_ON_ERROR);

        return new Snapshot(array_map($entry, $rows), $this->report(Abi::REPORT_SNAPSHOT));
    }

    public function forget(): void
    {
        $this->hook = null;
        $this->invariants = [];
    }

    /** A future's value is gone from the table once its first reader has it. */
    private function message(): mixed
    {
        $message = $this->port->event->message;

        return match (true) {
            $message->tag >= 0 => null,
            $message->value >= 0 => $message->value,
            default => $this->port->objects[$message->value] ?? null,
        };
    }
}
