<?php

declare(strict_types=1);

namespace Actium\Tests;

use Actium\ActiumError;
use Actium\ActorSystem;
use Actium\Duration;
use Actium\Mailbox;
use Actium\MailboxFull;
use Actium\Runtime\FiberRuntime;
use Actium\Runtime\ReactorConfig;
use Actium\Runtime\ReactorRuntime;
use Actium\Runtime\StepRuntime;
use Actium\Supervision;
use DateTimeImmutable;
use Psr\Clock\ClockInterface;
use RuntimeException;
use ValueError;

final class RuntimeTest extends SystemTestCase
{
    public function testDecimalDurationsAddUpExactly(): void
    {
        for ($count = 0; $count < 10; ++$count) {
            $this->runtime->advanceTime(Duration::seconds(0.1));
        }
        self::assertEquals(new DateTimeImmutable('2026-01-01T00:00:01Z'), $this->runtime->clock()->now());
        self::assertEquals(Duration::hours(1.5), Duration::minutes(90));
        self::assertEquals(Duration::micros(1.5), Duration::nanos(1500));
        self::assertSame([1500, 1.5], [Duration::seconds(1.5)->toMillis(), Duration::millis(1500)->toSeconds()]);
    }

    public function testADurationTooLongToCountMeansNever(): void
    {
        self::assertEquals(Duration::never(), Duration::seconds(PHP_INT_MAX));
        $this->runtime->scheduleOnce(Duration::hours(INF), fn () => $this->seen[] = 'fired');
        $this->runtime->run();
        self::assertSame([], $this->seen);
    }

    public function testBadSettingsAreRefusedByName(): void
    {
        self::thrown(fn () => Duration::millis(-1), ValueError::class, 'negative');
        self::thrown(fn () => Duration::seconds(NAN), ValueError::class, 'NAN');
        self::thrown(fn () => new Mailbox(0), ValueError::class, 'capacity');
        self::thrown(fn () => new Supervision(maxRestarts: -1), ValueError::class, 'maxRestarts');
        self::thrown(fn () => new Supervision(within: Duration::zero()), ValueError::class, 'within');
        self::thrown(fn () => new ReactorConfig(defaultMailboxCapacity: 0), ValueError::class, 'defaultMailbox');
        self::thrown(fn () => new ReactorConfig(maxCoroutines: 0), ValueError::class, 'maxCoroutines');
        self::thrown(fn () => $this->runtime->drain(0), ValueError::class, 'maxSteps');
        $never = fn () => $this->runtime->scheduleRepeatedly(Duration::zero(), Duration::zero(), 'time');
        self::thrown($never, ValueError::class, 'period');
    }

    public function testTheVirtualClockKeepsMicrosecondsOnBothSidesOf1970(): void
    {
        $clock = $this->runtime->clock();
        self::assertInstanceOf(ClockInterface::class, $clock);
        foreach (['1969-12-31T23:59:58.250001Z', '2040-02-29T12:00:00.999999+02:00'] as $date) {
            $clock->set(new DateTimeImmutable($date));
            self::assertEquals(new DateTimeImmutable($date), $clock->now());
        }
        self::thrown(fn () => $clock->set(new DateTimeImmutable('3000-01-01')), ValueError::class, '3000');
    }

    public function testARealClockTellsTheDate(): void
    {
        $before = time();
        $now = (new FiberRuntime())->clock()->now()->getTimestamp();
        self::assertTrue($before <= $now && $now <= time() + 1);
    }

    public function testASystemKeepsTheClockThatItIsGiven(): void
    {
        $runtime = new StepRuntime();
        $clock = $runtime->clock();
        $system = ActorSystem::create('other', $runtime, clock: $clock);
        self::assertSame(['other', $runtime, $clock], [$system->name(), $system->runtime(), $system->clock()]);
    }

    public function testARuntimeHasOneSystem(): void
    {
        self::thrown(fn () => ActorSystem::create('second', $this->runtime), ActiumError::class, '"test"');
    }

    public function testEachWithMethodChangesOneSettingOfACopy(): void
    {
        $config = new ReactorConfig();
        self::assertEquals(new ReactorConfig(5, true, 100_000), $config->withDefaultMailboxCapacity(5));
        self::assertEquals(new ReactorConfig(1000, false, 100_000), $config->withEnableCoroutineHook(false));
        self::assertEquals(new ReactorConfig(1000, true, 7), $config->withMaxCoroutines(7));
        self::assertSame($config, (new ReactorRuntime($config))->config());
    }

    public function testPostedTellsStopExactlyAtTheReactorsCapacity(): void
    {
        $this->useRuntime(new ReactorRuntime());
        $ref = $this->recorder();
        array_map($ref->tell(...), range(1, 1000));
        self::thrown(fn () => $ref->tell(1001), MailboxFull::class, $ref->path());
        $this->runtime->run();
        self::assertSame(range(1, 1000), $this->seen);
    }

    public function testATimersCallbackMayWait(): void
    {
        $this->runtime->scheduleOnce(Duration::seconds(1), function (): void {
            $this->runtime->sleep(Duration::seconds(1));
            $this->runtime->sleep(Duration::seconds(1));
            throw new RuntimeException($this->runtime->clock()->now()->format('s'));
        });
        self::thrown($this->runtime->run(...), RuntimeException::class, '03');
    }

    public function testAHandlerMayDriveAnotherRuntimeButNotWaitOnIt(): void
    {
        $inner = new StepRuntime(timedSleep: true);
        $this->inTask(function () use ($inner): void {
            $task = $inner->spawn(function () use ($inner): int {
                self::thrown($this->runtime->yield(...), ActiumError::class, 'did not start');
                $inner->sleep(Duration::seconds(1));

                return 42;
            });
            self::thrown($task->await(...), ActiumError::class, 'of this runtime');
            $inner->run();
            $this->runtime->yield();
            self::assertSame(42, $task->await());
        });
    }

    public function testADroppedSystemStopsItsActorsAndLogsPendingMail(): void
    {
        $system = ActorSystem::create('dropped', new StepRuntime(), logger: $this->journal);
        $ref = $system->spawn(Hooks::class, 'worker', ['stop' => fn () => $this->seen[] = 'stopped']);
        $future = $ref->ask('hello');
        unset($system);
        self::assertSame(['stopped'], $this->seen);
        self::assertStringContainsString('1 message pending', $this->journal->entries[0]['message']);
        self::assertSame(['/user/worker', false], [$ref->path(), $ref->isAlive()]);
        foreach ([$ref->tell(...), $ref->ask(...), $ref->send(...), $ref->tryTell(...), $future->await(...)] as $call) {
            self::thrown(fn () => $call('late'), ActiumError::class, 'the runtime is gone');
        }
    }
}
