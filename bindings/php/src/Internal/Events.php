<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\ChildFailed;
use Actium\Io\Accepted;
use Actium\Io\Closed;
use Actium\Io\Data;
use Actium\Io\Socket;
use Actium\PreRestart;
use Actium\Raw\Abi;
use Actium\Raw\Word;
use Actium\ReceiveTimeout;
use Actium\Terminated;
use FFI;
use Fiber;
use Throwable;

/** @internal Routes each event that is not mail to the part that owns it. */
final readonly class Events
{
    private Port $port;

    public function __construct(private Engine $engine)
    {
        $this->port = $engine->port;
    }

    /** Gives the next status. */
    public function handle(int $type, int $self): int
    {
        if ($type === Abi::EVENT_FREE) {
            $this->free($self);

            return $this->port->proceed(Abi::DONE);
        }
        if ($type >= Abi::EVENT_DATA && $type <= Abi::EVENT_CLOSED) {
            // Only the table may hold the message, so that it is released when its handler ends.
            $token = $this->port->keep($this->socketMail($type, $this->engine->actors->cells[$self]));

            return $this->engine->delivery->deliverToken($token);
        }
        if ($type === Abi::EVENT_MESSAGE) {
            return $this->engine->delivery->deliverLent();
        }
        if ($type === Abi::EVENT_IDLE) {
            return $this->idle();
        }
        $turn = $this->engine->turn;
        $inFiber = $turn->fiber !== null;
        try {
            $outcome = $this->route($type, $self);
        } catch (Throwable $error) {
            if ($inFiber && $turn->fiber !== Fiber::getCurrent()) {
                return $turn->discard($error);
            }
            $outcome = $turn->fail($error);
            $error = null;
        }

        return $inFiber && $turn->fiber !== Fiber::getCurrent() ? Turn::DISCARDED : $this->port->proceed($outcome);
    }

    /** Gives the outcome, or throws what the user's code threw. */
    private function route(int $type, int $self): int
    {
        $engine = $this->engine;
        $words = $this->port->words;
        if ($type === Abi::EVENT_START && $words[Word::CONTEXT] < 0) {
            return $engine->tasks->start($words[Word::CONTEXT], $self);
        }
        match ($type) {
            Abi::EVENT_START => $this->start($self, $words[Word::CONTEXT], $words[Word::DETAIL] === 1),
            Abi::EVENT_STOP => $engine->actors->cells[$self]->finish(),
            Abi::EVENT_DECIDE => $engine->actors->cells[$self]->decide($this->port->cause($this->port->event)),
            Abi::EVENT_PRE_RESTART,
            Abi::EVENT_TERMINATED,
            Abi::EVENT_CHILD_FAILED,
            Abi::EVENT_RECEIVE_TIMEOUT => $this->signal($engine->actors->cells[$self], $type),
            Abi::EVENT_CANCEL, Abi::EVENT_ABANDON => $engine->tasks->drop($words[Word::CONTEXT]),
            Abi::EVENT_TIMER => $engine->timers->fire($words[Word::SUBJECT], $words[Word::CONTEXT]),
            Abi::EVENT_DEAD_LETTER => $engine->records->showDeadLetter(),
            Abi::EVENT_FAILURE => $engine->records->showFailure(),
            Abi::EVENT_TRACE => $engine->monitor->showEvent(),
            Abi::EVENT_DESCRIBE => $engine->monitor->describe(),
            Abi::EVENT_CHECK => $engine->monitor->check($words[Word::CONTEXT]),
            Abi::EVENT_LOG => $this->log(),
            Abi::EVENT_RELEASE => $this->release($words[Word::VALUE]),
            default => null,
        };

        return Abi::DONE;
    }

    private function start(int $self, int $context, bool $again): void
    {
        $cell = $again ? $this->engine->actors->cells[$self] : $this->engine->spawner->admit($context, $self);
        $cell->start();
    }

    private function signal(Cell $cell, int $type): void
    {
        $event = $this->port->event;
        $actors = $this->engine->actors;
        $cell->signal(match ($type) {
            Abi::EVENT_PRE_RESTART => new PreRestart($this->port->cause($event)),
            Abi::EVENT_TERMINATED => new Terminated($cell->takeWatched($event->subject)),
            Abi::EVENT_CHILD_FAILED => new ChildFailed(
                $actors->reference($event->subject, Port::text($event->path)),
                $this->port->cause($event),
            ),
            Abi::EVENT_RECEIVE_TIMEOUT => new ReceiveTimeout(),
        });
    }

    private function socketMail(int $type, Cell $cell): Data|Accepted|Closed
    {
        $port = $this->port;
        $words = $port->words;
        $source = $cell->kept[$handle = $words[Word::SUBJECT]] ?? new Socket($this->engine, $handle);
        if ($type === Abi::EVENT_DATA) {
            return new Data($source, FFI::string($port->event->message->data, $words[Word::SIZE]));
        }
        if ($type === Abi::EVENT_ACCEPTED) {
            return new Accepted($source, new Socket($this->engine, $words[Word::VALUE]));
        }
        unset($cell->kept[$handle]);

        return new Closed($source, $words[Word::DETAIL] === Abi::SYSTEM_ERROR ? $port->rejection($port->event) : null);
    }

    private function free(int $self): void
    {
        try {
            $this->engine->actors->free($self);
        } catch (Throwable $error) {
            $this->engine->turn->report("the destructor of a stopped actor's state failed", $error);
        }
    }

    private function release(int $token): void
    {
        try {
            unset($this->port->objects[$token]);
        } catch (Throwable $error) {
            $this->engine->turn->report('the destructor of a message failed', $error);
        }
    }

    private function log(): void
    {
        $event = $this->port->event;
        $error = $this->port->objects[$event->error]->error ?? null;
        $this->engine->log->write($event->detail, Port::text($event->text), $error);
    }

    /** A signal ends the wait and brings us here again, so pcntl handlers run however they were set up. */
    private function idle(): int
    {
        $turn = $this->engine->turn;
        $turn->holdsSignals = Signals::hold() || $turn->holdsSignals;
        $turn->dispatchSignals();
        $this->engine->readiness->endClosed();
        if (!Signals::areHandled()) {
            return $this->port->proceed(Abi::DONE);
        }
        // pcntl only notes a signal, so one that came between the last look and the wait would not end the wait.
        $this->port->attempt('actium_hold_signals', 1);
        $turn->dispatchSignals();
        $status = $this->port->proceed(Abi::DONE);
        $this->port->attempt('actium_hold_signals', 0);

        return $status;
    }
}
