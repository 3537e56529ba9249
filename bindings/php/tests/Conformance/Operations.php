<?php

declare(strict_types=1);

namespace Actium\Tests\Conformance;

use Actium\ActorRef;
use Actium\Context;
use Actium\DeadLetter;
use Actium\Deferred;
use Actium\Directive;
use Actium\Duration;
use Actium\Failure;
use Actium\Mailbox;
use Actium\Overflow;
use Actium\Scope;
use Actium\Supervision;
use DateTimeImmutable;
use LogicException;
use Throwable;

/** What each word of a script means in PHP. */
final class Operations
{
    private const EPOCH = 1_767_225_600;
    private const WITH_RESULT = [
        'try_tell', 'alive', 'path', 'result', 'now', 'pending', 'idle', 'dead_letters', 'failures', 'step',
        'await', 'await_all', 'await_first', 'await_within', 'sender', 'parent', 'children', 'count',
    ];

    public function __construct(private Scenario $scenario, private ?ScriptedActor $actor)
    {
    }

    public function perform(string $verb, array $words): string|int|bool|null
    {
        $result = $this->onMail($verb, $words);

        return in_array($verb, self::WITH_RESULT, true) ? $result : null;
    }

    private function onMail(string $verb, array $words): mixed
    {
        $scenario = $this->scenario;
        $ref = fn (): ActorRef => $scenario->actors[$words[0]];

        return match ($verb) {
            'spawn' => $this->spawn($words[0], array_slice($words, 1)),
            'stop' => ($this->actor->ctx ?? $scenario->system)->stop($ref()),
            'stop_after_drain' => ($this->actor->ctx ?? $scenario->system)->stop($ref(), drain: true),
            'tell' => $ref()->tell($words[1]),
            'try_tell' => $ref()->tryTell($words[1]),
            'send' => $ref()->send($words[1]),
            'ask' => $scenario->keep(
                $words[0],
                $scenario->actors[$words[1]]->ask($words[2], ...array_map(self::timeout(...), array_slice($words, 3))),
            ),
            'answer' => $scenario->sender->tell($words[0]),
            'alive' => $ref()->isAlive(),
            'path' => $ref()->path(),
            default => $this->onFutures($verb, $words),
        };
    }

    private function onFutures(string $verb, array $words): mixed
    {
        $scenario = $this->scenario;
        $runtime = $scenario->runtime;
        $script = fn (): string => $scenario->runScript($words[0]);

        return match ($verb) {
            'task' => $scenario->keep($words[0], $runtime->spawn($script)),
            'defer' => $runtime->defer($script),
            'schedule' => $scenario->keep($words[0], isset($words[2])
                ? $runtime->scheduleRepeatedly(self::time($words[1]), self::time($words[2]), $script)
                : $runtime->scheduleOnce(self::time($words[1]), $script)),
            'deferred' => $scenario->keep($words[0], $runtime->deferred()),
            'resolve' => $scenario->named[$words[0]]->resolve($words[1]),
            'reject' => $scenario->named[$words[0]]->reject(new UserError($words[1])),
            'cancel' => $this->named($words[0])->cancel(),
            'result' => $this->named($words[0])->done() ? $this->named($words[0])->result() : 'pending',
            'sleep' => $runtime->sleep(self::time($words[0])),
            'yield' => $runtime->yield(),
            'await' => $this->named($words[0])->await(),
            'await_all' => implode(' ', $runtime->all(array_map($this->named(...), $words))->await()),
            'await_first' => $runtime->first(array_map($this->named(...), $words))->await(),
            'await_within' => $runtime->timeout($this->named($words[1]), self::time($words[0]))->await(),
            default => $this->onRuntime($verb, $words),
        };
    }

    private function onRuntime(string $verb, array $words): mixed
    {
        $runtime = $this->scenario->runtime;

        return match ($verb) {
            'now' => (int) $runtime->clock()->now()->format('Uv') - self::EPOCH * 1000,
            'pending' => $runtime->pendingMessageCount(),
            'idle' => $runtime->isIdle(),
            'shutdown' => $runtime->shutdown(...array_map(self::timeout(...), $words)),
            'run' => $runtime->run(),
            'run_for' => $runtime->runFor(self::time($words[0])),
            'serve' => $runtime->serve(),
            'step' => $runtime->step(),
            'drain' => $runtime->drain(...array_map(intval(...), $words)),
            'advance_time' => $runtime->advanceTime(self::time($words[0])),
            'clock_advance' => $runtime->clock()->advance(self::time($words[0])),
            'clock_set' => $runtime->clock()->set((new DateTimeImmutable('@' . self::EPOCH))->modify("$words[0] msec")),
            default => $this->onSystem($verb, $words),
        };
    }

    private function onSystem(string $verb, array $words): mixed
    {
        $scenario = $this->scenario;
        $system = $scenario->system;
        $letter = fn (DeadLetter $letter): array => [$letter->message, Script::word($letter->reason->name)];
        $failure = fn (Failure $failure): array => [$failure->path, $failure->error->getMessage()];
        $observer = fn (callable $parts): callable
            => fn (object $seen) => $scenario->runScript($words[0], 'log saw $message $detail', ...$parts($seen));
        $list = fn (object $history, callable $parts): string => implode(' ', [
            $history->count,
            ...array_map(fn (object $seen): string => implode(':', $parts($seen)), $history->recent),
        ]);
        $scenario->closed = $scenario->closed || $verb === 'close';

        return match ($verb) {
            'dead_letters' => $list($system->deadLetters(), $letter),
            'failures' => $list($system->failures(), $failure),
            'on_dead_letter' => $system->onDeadLetter($observer($letter)),
            'on_failure' => $system->onFailure($observer($failure)),
            'close' => $system->close(),
            default => $this->onContext($verb, $words, $this->actor->ctx),
        };
    }

    private function onContext(string $verb, array $words, Context $ctx): mixed
    {
        $scenario = $this->scenario;

        return match ($verb) {
            'reply' => $ctx->reply($words[0]),
            'forward' => $ctx->forward($scenario->actors[$words[0]], $words[1]),
            'sender' => $scenario->label($scenario->sender = $ctx->sender()),
            'parent' => $scenario->label($ctx->parent()),
            'children' => implode(' ', array_map($scenario->label(...), $ctx->children() ?: [null])),
            'count' => $this->actor->count,
            'become' => $ctx->become(fn (Context $ctx, string $mail) => $this->actor->receiveAs($words[0], $mail)),
            'stash' => $ctx->stash(),
            'unstash_all' => $ctx->unstashAll(),
            'unhandled' => $ctx->unhandled(),
            'watch' => $ctx->watch($scenario->actors[$words[0]]),
            'unwatch' => $ctx->unwatch($scenario->actors[$words[0]]),
            'start_timer'
                => $ctx->startTimer($words[0], $words[1], ...array_map(self::time(...), array_slice($words, 2))),
            'cancel_timer' => $ctx->cancelTimer($words[0]),
            'set_receive_timeout' => $ctx->setReceiveTimeout(self::timeout($words[0])),
            default => throw new LogicException("unknown operation $verb"),
        };
    }

    private function spawn(string $label, array $settings): ActorRef
    {
        $options = array_column(array_map(fn (string $setting): array => explode('=', $setting, 2), $settings), 1, 0);
        $capacity = $options['capacity'] ?? null;

        return ($this->actor->ctx ?? $this->scenario->system)->spawn(
            ScriptedActor::class,
            name: isset($options['unnamed']) ? null : $options['name'] ?? $label,
            args: [$this->scenario, $label, $options['behavior'] ?? $label],
            mailbox: new Mailbox(
                $capacity === 'unbounded' ? Mailbox::UNBOUNDED : json_decode($capacity ?? 'null'),
                self::choice(Overflow::class, $options['overflow'] ?? 'fail'),
            ),
            supervision: self::supervision($options),
        );
    }

    private static function supervision(array $options): ?Supervision
    {
        $arguments = [];
        $others = array_flip(['behavior', 'name', 'unnamed', 'capacity', 'overflow']);
        foreach (array_diff_key($options, $others) as $key => $value) {
            $arguments[lcfirst(self::pascal($key))] = match ($key) {
                'directive' => $value === 'decide'
                    ? fn (Throwable $error): Directive => self::choice(Directive::class, $error->getMessage())
                    : self::choice(Directive::class, $value),
                'scope' => self::choice(Scope::class, $value),
                'max_restarts' => (int) $value,
                'within', 'backoff', 'max_backoff' => self::time($value),
            };
        }

        return $arguments === [] ? null : new Supervision(...$arguments);
    }

    private function named(string $name): object
    {
        $value = $this->scenario->named[$name];

        return $value instanceof Deferred ? $value->future() : $value;
    }

    private static function choice(string $enum, string $word): object
    {
        return constant("$enum::" . self::pascal($word));
    }

    private static function pascal(string $word): string
    {
        return str_replace('_', '', ucwords($word, '_'));
    }

    private static function time(string $word): Duration
    {
        return self::timeout($word) ?? Duration::never();
    }

    private static function timeout(string $word): ?Duration
    {
        return $word === 'never' ? null : Duration::millis((int) $word);
    }
}
