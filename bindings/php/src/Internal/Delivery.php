<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\Raw\Abi;
use Actium\Raw\Word;
use Generator;
use Throwable;

/** @internal Hands mail to handlers. */
final readonly class Delivery
{
    public function __construct(private Port $port, private Turn $turn, private Actors $actors)
    {
    }

    /**
     * Handles mail for as long as the port shows mail, and gives the next status.
     *
     * Every message comes through here, and a PHP call would add a tenth to its cost. So Port::take() and
     * Port::proceed() are written out, and the whole is one function.
     *
     * @SuppressWarnings(PHPMD.CyclomaticComplexity)
     */
    public function deliver(int $status): int
    {
        $port = $this->port;
        $turn = $this->turn;
        $words = $port->words;
        $actors = $this->actors;
        $index = 0;
        try {
            do {
                $token = $words[Word::VALUE];
                $cell = $actors->cells[$turn->handling = $self = $words[Word::SELF]];
                while (true) {
                    if ($token >= 0) {
                        $turn->message = $token;
                    } else {
                        $turn->message = $port->objects[$token];
                        unset($port->objects[$token]);
                    }
                    if ($turn->holdsSignals) {
                        $turn->perform(0, $cell->handler ?? $cell->instance->receive(...), $cell, $turn->message);
                    } elseif ($cell->handler) {
                        if (($cell->handler)($cell, $turn->message) instanceof Generator && $cell->handler) {
                            Turn::refuseGenerator($cell->handler);
                        }
                    } else {
                        $cell->instance->receive($cell, $turn->message);
                    }
                    if ($turn->handling !== $self) {
                        return Turn::DISCARDED;
                    }
                    $turn->message = null;
                    if ($status === Abi::CONTINUE_MAIL) {
                        break;
                    }
                    if (!$port->quiet || ++$index === $words[Word::BATCH_SIZE]) {
                        $index = 0;
                        break;
                    }
                    $token = $words[Word::BATCH + ($words[Word::BATCH_AT] = $index)];
                }
                $port->posted = 0;
                $port->quiet = true;
                $status = ($port->continue)($port->runtime);
            } while ($status === Abi::CONTINUE_MAIL || $status === Abi::CONTINUE_BATCH);
            $turn->handling = 0;

            return $status;
        } catch (Throwable $error) {
            return $turn->handling === $self ? $this->fail($error) : $turn->discard($error);
        }
    }

    /** A repeating timer only lends its message, so the handler gets a token of its own. */
    public function deliverLent(): int
    {
        $port = $this->port;
        $token = $port->words[Word::VALUE];

        return $this->deliverToken($port->words[Word::DETAIL] === 1 ? $port->keep($port->peek($token)) : $token);
    }

    /** Handles the event that the port shows as if it were mail with this token. */
    public function deliverToken(int $token): int
    {
        $this->port->words[Word::VALUE] = $token;

        return $this->deliver(Abi::CONTINUE_MAIL);
    }

    private function fail(Throwable &$error): int
    {
        $turn = $this->turn;
        $outcome = $turn->fail($error, $turn->handling, $turn->message);
        // Their destructors belong to this turn, and not between the next event and its reading.
        $error = $turn->message = null;
        $turn->handling = 0;

        return $this->port->proceed($outcome);
    }
}
