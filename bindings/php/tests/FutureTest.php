<?php

declare(strict_types=1);

namespace Actium\Tests;

use Actium\ActiumError;
use Actium\ActorFailed;
use Actium\AskTimeout;
use Actium\Cancelled;
use Actium\Context;
use Actium\Duration;
use Actium\Future;
use Actium\Mailbox;
use Actium\Runtime\StepRuntime;
use Actium\Timeout;
use Exception;
use RuntimeException;
use stdClass;
use TypeError;
use ValueError;

final class FutureTest extends SystemTestCase
{
    public function testAResultCanBeReadAgain(): void
    {
        $value = new stdClass();
        $future = $this->runtime->spawn(fn () => $value);
        self::thrown($future->result(...), ActiumError::class, 'not done');
        self::thrown($future->await(...), ActiumError::class, 'start a task');
        $this->runtime->drain();
        self::assertSame([$value, $value, false], [$future->await(), $future->result(), $future->cancel()]);
    }

    public function testAllKeepsKeysAndOrder(): void
    {
        $all = $this->runtime->all(['slow' => $this->after(2, 'a'), 7 => $this->after(1, null)]);
        self::assertSame(['slow' => 'a', 7 => null], $this->inTask($all->await(...)));
        self::assertSame([], $this->runtime->all([])->result());
    }

    public function testFirstLeavesTheOthersRunningAndReadable(): void
    {
        $futures = ['slow' => $this->after(2, 'a'), 'fast' => $this->after(1, 'b')];
        self::assertSame('b', $this->inTask($this->runtime->first($futures)->await(...)));
        self::assertSame(['a', 'b'], [$futures['slow']->result(), $futures['fast']->result()]);
    }

    public function testATimeoutCancelsItsFutureAndIsNoAskTimeout(): void
    {
        $slow = $this->after(2, 'a');
        $limited = $this->runtime->timeout($slow, Duration::seconds(1));
        $ask = $this->recorder()->ask('hello');
        $patient = $this->runtime->timeout($ask, Duration::seconds(9));
        $this->runtime->run();
        self::assertSame(Timeout::class, self::thrown($limited->result(...))::class);
        self::thrown($slow->result(...), Cancelled::class);
        self::thrown($patient->result(...), AskTimeout::class, '/user/$1');
    }

    public function testCombiningWhatIsNoFutureOfThisRuntimeIsRefused(): void
    {
        $other = new StepRuntime();
        self::thrown(fn () => $this->runtime->all([1]), TypeError::class, 'int');
        self::thrown(fn () => $this->runtime->first([]), ValueError::class);
        self::thrown(fn () => $this->runtime->all([$other->deferred()->future()]), ValueError::class, 'another');
    }

    public function testAFailedAskCarriesTheVeryException(): void
    {
        $error = new RuntimeException();
        $ask = $this->system->spawn(fn () => throw $error)->ask('hello');
        $this->runtime->drain();
        self::assertSame($error, self::thrown($ask->result(...), ActorFailed::class)->getPrevious());
    }

    public function testASendThatCannotWaitIsWithdrawn(): void
    {
        $ref = $this->system->spawn(fn ($ctx, $message) => $this->seen[] = $message, mailbox: new Mailbox(1));
        $ref->send('a');
        self::thrown(fn () => $ref->send('b'), ActiumError::class, 'start a task');
        $this->runtime->run();
        self::assertSame(['a'], $this->seen);
    }

    public function testCancellationPassesCatchExceptionAndCleanUpMayWait(): void
    {
        $ref = $this->system->spawn(Hooks::class, args: ['receive' => function (): void {
            try {
                $this->runtime->sleep(Duration::hours(1));
            } catch (Exception) {
                $this->seen[] = 'swallowed';
            } finally {
                $this->runtime->sleep(Duration::seconds(1));
                $this->seen[] = 'cleaned';
            }
        }, 'stop' => fn () => $this->seen[] = 'stopped']);
        $ref->tell('go');
        $this->runtime->drain();
        $this->system->stop($ref);
        self::assertSame([], $this->seen);
        $this->runtime->run();
        self::assertSame(['cleaned', 'stopped'], $this->seen);
        self::assertCount(0, $this->system->failures());
    }

    public function testAwaitingACancelledFutureIsAFailure(): void
    {
        $future = $this->runtime->deferred()->future();
        $this->system->spawn($future->await(...))->tell('go');
        $this->runtime->drain();
        $future->cancel();
        self::thrown($this->runtime->run(...), Cancelled::class);
    }

    /** @dataProvider stubbornEndings */
    public function testCleanUpThatOutlastsTheDeadlineIsAbandoned(callable $ending): void
    {
        $stubborn = function () use ($ending): void {
            try {
                self::thrown($this->runtime->deferred()->await(...), Cancelled::class);
                $ending(fn () => $this->runtime->sleep(Duration::hours(1)));
            } finally {
                $this->seen[] = 'unwound';
            }
        };
        $this->system->spawn($stubborn)->tell('go');
        $this->runtime->spawn($stubborn);
        $this->runtime->shutdown();
        $this->runtime->run();
        self::assertSame(['unwound', 'unwound'], $this->seen);
        self::assertStringContainsString('abandoned', $this->journal->entries[0]['message']);
    }

    public static function stubbornEndings(): iterable
    {
        yield 'plain' => [fn (callable $wait) => $wait()];
        yield 'finally waits' => [function (callable $wait): void {
            try {
                $wait();
            } finally {
                $wait();
            }
        }];
        yield 'finally returns' => [function (callable $wait): void {
            try {
                $wait();
            } finally {
                return;
            }
        }];
    }

    public function testAStartHookThatWaitsDoesNotHoldUpItsSpawner(): void
    {
        $answer = $this->system->spawn(function (Context $ctx, string $message): void {
            $ctx->spawn(Hooks::class, args: ['start' => function (): void {
                $this->runtime->sleep(Duration::seconds(1));
                $this->seen[] = 'started';
            }]);
            $this->seen[] = 'spawned';
            $ctx->reply($message);
        })->ask('hello');
        $this->runtime->run();
        self::assertSame([['spawned', 'started'], 'hello'], [$this->seen, $answer->result()]);
    }

    private function after(int $seconds, mixed $value): Future
    {
        return $this->runtime->spawn(function () use ($seconds, $value): mixed {
            $this->runtime->sleep(Duration::seconds($seconds));

            return $value;
        });
    }

    public function testADeferredStandsForItsFutureInACombination(): void
    {
        $runtime = $this->runtime;
        $deferred = $runtime->deferred();
        $futures = [$runtime->all([$deferred]), $runtime->first([$deferred])];
        $futures[] = $runtime->timeout($deferred, Duration::seconds(1));
        $deferred->resolve(7);
        self::assertSame([[7], 7, 7], $this->inTask($runtime->all($futures)->await(...)));
    }
}
