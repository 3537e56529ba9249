<?php

declare(strict_types=1);

namespace Actium;

use Actium\Internal\Engine;
use Actium\Internal\Reference;
use Actium\Runtime\Runtime;
use Closure;
use Psr\Clock\ClockInterface;
use Psr\Log\LoggerInterface;

/** The tree of actors on one runtime. */
final readonly class ActorSystem
{
    private Engine $engine;

    private function __construct(private string $name, private Runtime $runtime, private ClockInterface $clock)
    {
        $this->engine = $runtime->engine();
    }

    /**
     * @param ClockInterface|null $clock what clock() gives; timers always follow the runtime's
     * @param LoggerInterface|null $logger in place of error_log()
     */
    public static function create(
        string $name,
        Runtime $runtime,
        ?ClockInterface $clock = null,
        ?LoggerInterface $logger = null,
    ): self {
        $runtime->engine()->log->claim($name, $logger);

        return new self($name, $runtime, $clock ?? $runtime->clock());
    }

    public function name(): string
    {
        return $this->name;
    }

    public function runtime(): Runtime
    {
        return $this->runtime;
    }

    public function clock(): ClockInterface
    {
        return $this->clock;
    }

    /**
     * Starts a top-level actor. What its constructor or start hook throws before it waits is thrown here.
     *
     * @param class-string<Actor>|callable(Context, mixed): void $behavior
     * @param array<mixed> $args for the constructor of an Actor
     * @throws InvalidName
     * @throws NameTaken
     */
    public function spawn(
        Closure|string|callable $behavior,
        ?string $name = null,
        array $args = [],
        ?Mailbox $mailbox = null,
        ?Supervision $supervision = null,
    ): ActorRef {
        return $this->engine->spawner->spawn(null, $behavior, $name, $args, $mailbox, $supervision);
    }

    /** Stops an actor and its children ahead of their mail, or with $drain after what is queued. */
    public function stop(ActorRef $ref, bool $drain = false): void
    {
        $function = $drain ? 'actium_stop_after_drain' : 'actium_stop';
        $this->engine->dispatcher->call($function, Reference::handleOf($ref, $this->engine));
    }

    /** Shuts down and runs that to its end. It throws an error that no run has thrown. */
    public function close(): void
    {
        $this->engine->close();
    }

    /** @param (callable(DeadLetter): void)|null $observer sees each one between turns, and cannot wait */
    public function onDeadLetter(?callable $observer): void
    {
        $this->engine->records->onDeadLetter($observer);
    }

    /**
     * With an observer, runs no longer throw the failures that nobody has read.
     *
     * @param (callable(Failure): void)|null $observer sees each one between turns, and cannot wait
     */
    public function onFailure(?callable $observer): void
    {
        $this->engine->records->onFailure($observer);
    }

    /** @return History<DeadLetter> */
    public function deadLetters(): History
    {
        return $this->engine->records->deadLetters();
    }

    /** @return History<Failure> */
    public function failures(): History
    {
        return $this->engine->records->failures();
    }

    /** @return array{name: string} */
    public function __debugInfo(): array
    {
        return ['name' => $this->name];
    }
}
