<?php

declare(strict_types=1);

namespace Actium\Tests\Conformance;

use Actium\Actor;
use Actium\ChildFailed;
use Actium\Context;
use Actium\PreRestart;
use Actium\ReceiveTimeout;
use Actium\Signal;
use Actium\Terminated;

final class ScriptedActor extends Actor
{
    public int $count = 0;
    public Context $ctx;

    public function __construct(private Scenario $scenario, private string $label, private string $behavior)
    {
    }

    public function onStart(Context $ctx): void
    {
        $this->ctx = $ctx;
        $this->scenario->bind($this->label, $ctx->self());
        $this->run($this->behavior, '@start', []);
    }

    public function receive(Context $ctx, mixed $message): void
    {
        $this->ctx = $ctx;
        $this->receiveAs($this->behavior, $message);
    }

    public function receiveAs(string $behavior, string $message): void
    {
        ++$this->count;
        $key = isset($this->scenario->data['behaviors'][$behavior][$message]) ? $message : '*';
        $this->run($behavior, $key, ['log got $message'], $message);
    }

    public function onSignal(Context $ctx, Signal $signal): void
    {
        $this->ctx = $ctx;
        $this->run($this->behavior, ...match ($signal::class) {
            PreRestart::class => ['@pre_restart', []],
            Terminated::class => ['@terminated', ['log terminated $message'], $this->scenario->label($signal->ref)],
            ChildFailed::class => [
                '@child_failed',
                ['log child_failed $message $detail'],
                $this->scenario->label($signal->ref),
                $signal->error->getMessage(),
            ],
            ReceiveTimeout::class => ['@receive_timeout', ['log receive_timeout']],
        });
    }

    public function onStop(Context $ctx): void
    {
        $this->ctx = $ctx;
        $this->run($this->behavior, '@stop', []);
    }

    private function run(string $behavior, string $key, array $fallback, string ...$words): void
    {
        $script = $this->scenario->data['behaviors'][$behavior][$key] ?? $fallback;
        (new Script($this->scenario, $this->label, $this, ...$words))->run($key, $script);
    }
}
