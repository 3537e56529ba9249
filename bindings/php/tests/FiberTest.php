<?php

declare(strict_types=1);

namespace Actium\Tests;

use Actium\ActiumError;
use Actium\Context;
use Actium\Duration;
use Actium\Runtime\FiberRuntime;
use Fiber;
use RuntimeException;

final class FiberTest extends SystemTestCase
{
    public function testHandlersThatDoNotWaitShareOneFiber(): void
    {
        $ref = $this->system->spawn(fn () => $this->seen[spl_object_id(Fiber::getCurrent())] = Fiber::getCurrent());
        array_map($ref->tell(...), range(1, 100));
        $this->runtime->drain();
        self::assertCount(1, $this->seen);
    }

    public function testARuntimeRunsInsideTheUsersFiber(): void
    {
        $fiber = new Fiber(fn () => $this->inTask(function (): int {
            $this->runtime->sleep(Duration::seconds(1));

            return 42;
        }));
        $fiber->start();
        self::assertSame(42, $fiber->getReturn());
    }

    public function testAHandlersOwnFiberWorksButCannotWait(): void
    {
        $this->inTask(function (): void {
            $fiber = new Fiber(function (): void {
                Fiber::suspend('mine');
                $this->runtime->yield();
            });
            self::assertSame('mine', $fiber->start());
            $this->runtime->yield();
            self::thrown($fiber->resume(...), ActiumError::class, 'did not start');
        });
    }

    public function testSuspendingTheRuntimesFiberIsAnError(): void
    {
        $this->inTask(function (): void {
            self::thrown(Fiber::suspend(...), ActiumError::class, 'Fiber::suspend()');
            $this->runtime->yield();
        });
    }

    public function testOnlyTheRuntimeCanWakeAWaitingHandler(): void
    {
        $deferred = $this->runtime->deferred();
        $task = $this->runtime->spawn(function () use ($deferred): mixed {
            $this->seen[] = Fiber::getCurrent();

            return $deferred->await();
        });
        $this->runtime->drain();
        $this->seen[0]->resume('forged');
        $this->seen[0]->throw(new RuntimeException());
        $deferred->resolve('real');
        $this->runtime->drain();
        $this->seen[0]->resume('forged');
        self::assertSame(['real', 1], [$task->result(), $this->inTask(fn () => 1)]);
    }

    public function testHandlersFollowTheErrorLevel(): void
    {
        $level = error_reporting();
        $this->inTask(fn () => null);
        error_reporting(E_ERROR);
        $seen = $this->inTask(error_reporting(...));
        error_reporting($level);
        self::assertSame([E_ERROR, $level], [$seen, $this->inTask(error_reporting(...))]);
    }

    public function testADestructorMayTellSpawnAndStop(): void
    {
        $recorder = $this->recorder();
        $this->system->spawn(fn () => null)->tell(new OnDestruct(function () use ($recorder): void {
            $this->system->stop($this->system->spawn(Hooks::class, args: [
                'start' => fn () => $recorder->tell('started'),
                'stop' => fn () => $recorder->tell('stopped'),
            ]));
        }));
        $this->runtime->drain();
        self::assertSame(['started', 'stopped'], $this->seen);
    }

    public function testWaitingInADestructorIsAClearErrorWherePhpForbidsIt(): void
    {
        $outcome = $this->inTask(function (): string {
            try {
                new OnDestruct($this->runtime->yield(...));
            } catch (ActiumError $error) {
                $this->runtime->yield();

                return $error->getMessage();
            }

            return 'waited';
        });
        self::assertStringContainsString(PHP_VERSION_ID < 80400 ? 'inside a destructor' : 'waited', $outcome);
    }

    public function testStoppingAWaitingActorFromADestructorRunsItsCleanUp(): void
    {
        $ref = $this->system->spawn(function (): void {
            try {
                $this->runtime->sleep(Duration::hours(1));
            } finally {
                $this->seen[] = 'cleaned';
            }
        });
        $ref->tell('go');
        $this->runtime->drain();
        new OnDestruct(fn () => $this->system->stop($ref));
        self::assertSame([['cleaned'], false], [$this->seen, $ref->isAlive()]);
    }

    public function testADestructorThatThrowsFailsItsHandlerOrIsLogged(): void
    {
        $bomb = fn (): OnDestruct => new OnDestruct(fn () => throw new RuntimeException('boom'));
        $this->system->spawn(fn () => null)->tell($bomb());
        self::thrown($this->runtime->run(...), RuntimeException::class, 'boom');
        $this->runtime->spawn($bomb);
        $this->runtime->run();
        self::assertStringContainsString('destructor', end($this->journal->entries)['message']);
    }

    /** The collector may start anywhere, also between the library's showing an event and its reading. */
    public function testDestructorsRunByTheCollectorLoseNoMail(): void
    {
        $this->useRuntime(new FiberRuntime());
        $collected = $total = 0;
        $echo = $this->system->spawn(fn (Context $ctx, array $mail) => $ctx->reply($mail[0]));
        $this->inTask(function () use ($echo, &$collected, &$total): void {
            for ($number = 1; $number <= 30_000; ++$number) {
                $garbage = new OnDestruct(function () use (&$collected): void {
                    $this->system->stop($this->system->spawn(Hooks::class));
                    ++$collected;
                });
                $garbage->cycle = $garbage;
                $total += $echo->ask([$number])->await();
            }
        });
        self::assertGreaterThan(0, $collected);
        unset($garbage);
        gc_collect_cycles();
        self::assertSame([450_015_000, 30_000], [$total, $collected]);
    }
}
