<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\DeadLetter;
use Actium\Failure;
use Actium\History;
use Actium\Reason;
use Closure;
use FFI\CData;

/** @internal Dead letters and failures: their observers and the recent ones. */
final class Records
{
    /** Any context but 0 says that the host observes. */
    private const OBSERVING = 1;

    private ?Closure $onDeadLetter = null;
    private ?Closure $onFailure = null;

    public function __construct(
        private readonly Port $port,
        private readonly Actors $actors,
        private readonly Turn $turn,
    ) {
        // Always, since only PHP can say how large a letter is.
        $port->call('actium_on_dead_letter', null, self::OBSERVING);
    }

    public function onDeadLetter(?callable $observer): void
    {
        $this->port->call('actium_on_dead_letter', null, self::OBSERVING);
        $this->onDeadLetter = $observer === null ? null : $observer(...);
    }

    public function onFailure(?callable $observer): void
    {
        $this->port->call('actium_on_failure', null, $observer === null ? 0 : self::OBSERVING);
        $this->onFailure = $observer === null ? null : $observer(...);
    }

    public function showDeadLetter(): void
    {
        $letter = $this->onDeadLetter === null ? null : $this->deadLetter($this->port->event);
        $this->port->attempt('actium_weigh', Weight::estimate($this->message($this->port->event)));
        if ($letter !== null) {
            $this->turn->perform(0, $this->onDeadLetter, $letter);
        }
    }

    public function showFailure(): void
    {
        if ($this->onFailure !== null) {
            $this->turn->perform(0, $this->onFailure, $this->failure($this->port->event));
        }
    }

    /** @return History<DeadLetter> */
    public function deadLetters(): History
    {
        $recent = $this->recent('actium_dead_letter_at', $this->deadLetter(...));

        return new History($this->port->call('actium_dead_letter_count'), $recent);
    }

    /** @return History<Failure> */
    public function failures(): History
    {
        $recent = $this->recent('actium_failure_at', $this->failure(...));

        return new History($this->port->call('actium_failure_count'), $recent);
    }

    public function forget(): void
    {
        $this->onDeadLetter = $this->onFailure = null;
    }

    /** @return list<DeadLetter|Failure> */
    private function recent(string $function, Closure $convert): array
    {
        $recent = [];
        $event = $this->port->ffi->new('actium_event[1]');
        while ($this->port->call($function, \count($recent), $event) === 1) {
            $recent[] = $convert($event[0]);
        }

        return $recent;
    }

    private function message(CData $event): mixed
    {
        return $event->message->tag < 0 ? $this->port->peek($event->message->value) : null;
    }

    private function deadLetter(CData $event): DeadLetter
    {
        $isActor = $this->port->ffi->actium_is_actor($event->subject) === 1;
        $recipient = $isActor ? $this->actors->reference($event->subject, Port::text($event->path)) : null;

        return new DeadLetter($this->message($event), $recipient, Reason::from($event->detail));
    }

    private function failure(CData $event): Failure
    {
        // An escalated error is the parent's failure too, but the message was the child's.
        $fault = $this->port->objects[$event->error] ?? null;
        $message = $fault?->actor === $event->subject ? $fault->message : null;

        return new Failure(Port::text($event->path), $message, $this->port->cause($event));
    }
}
