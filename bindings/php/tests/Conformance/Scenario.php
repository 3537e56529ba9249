<?php

declare(strict_types=1);

namespace Actium\Tests\Conformance;

use Actium\ActorRef;
use Actium\ActorSystem;
use Actium\Runtime\FiberRuntime;
use Actium\Runtime\ReactorConfig;
use Actium\Runtime\ReactorRuntime;
use Actium\Runtime\Runtime;
use Actium\Runtime\StepRuntime;
use Psr\Log\NullLogger;
use SplObjectStorage;

/** One run of a scenario, and what its scripts share. */
final class Scenario
{
    public readonly ActorSystem $system;
    public array $trace = [];
    public array $actors = [];
    /** Futures, deferreds and timers, by name. */
    public array $named = [];
    public array $kept = [];
    public array $runs = [];
    public ?ActorRef $sender = null;
    public bool $closed = false;
    private SplObjectStorage $labels;

    public function __construct(public readonly array $data, public readonly Runtime $runtime)
    {
        $this->system = ActorSystem::create('conformance', $runtime, logger: new NullLogger());
        $this->labels = new SplObjectStorage();
    }

    public static function on(string $runtime, array $data): self
    {
        $options = $data['options'] ?? [];
        $capacity = $options['default_mailbox_capacity'] ?? null;

        return new self($data, match ($runtime) {
            'step' => new StepRuntime($options['timed_sleep'] ?? false, $capacity),
            'fiber' => new FiberRuntime(),
            'reactor' => new ReactorRuntime(new ReactorConfig(...array_filter([
                'defaultMailboxCapacity' => $capacity,
                'maxCoroutines' => $options['max_coroutines'] ?? null,
            ]))),
        });
    }

    public function play(): array
    {
        (new Script($this, 'main'))->run('main', $this->data['main']);
        $trace = $this->trace;
        if (!$this->closed) {
            $this->system->close();
        }

        return $trace;
    }

    public function runScript(string $name, string $fallback = 'log ran', string ...$words): string
    {
        (new Script($this, $name, null, ...$words))->run($name, $this->data['scripts'][$name] ?? [$fallback]);

        return $name;
    }

    public function bind(string $label, ActorRef $ref): void
    {
        $this->actors[$label] = $ref;
        $this->labels[$ref] = $label;
    }

    public function label(?ActorRef $ref): string
    {
        return $ref === null ? 'none' : ($ref->path() === '/ask' ? 'ask' : $this->labels[$ref]);
    }

    public function keep(string $name, object $value): void
    {
        $this->kept[] = $this->named[$name] = $value;
    }
}
