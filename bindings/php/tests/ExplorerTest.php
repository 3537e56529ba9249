<?php

declare(strict_types=1);

namespace Actium\Tests;

use Actium\ActorSystem;
use Actium\Context;
use Actium\Deadlock;
use Actium\Duration;
use Actium\Interrupted;
use Actium\Runtime\StepRuntime;
use Actium\Testing\ExplorationFailed;
use Actium\Testing\Explorer;
use Actium\Testing\Faults;
use Actium\Testing\ScheduleMismatch;
use AssertionError;
use PHPUnit\Framework\ExpectationFailedException;
use RuntimeException;
use ValueError;

final class ExplorerTest extends SystemTestCase
{
    /** The first actor is older, so in the default order it always wins. */
    public static function race(StepRuntime $runtime): void
    {
        $system = ActorSystem::create('race', $runtime);
        $seen = [];
        foreach (['first', 'second'] as $name) {
            $system->spawn(function (Context $ctx, string $word) use (&$seen): void {
                $ctx->runtime()->yield();
                $seen[] = $word;
            }, $name)->tell($name);
        }
        $runtime->run();
        self::assertSame(['first', 'second'], $seen);
    }

    public function testAnOrderingBugIsFoundShrunkAndReplayed(): void
    {
        self::race(new StepRuntime(timedSleep: true));
        foreach (range(1, 10) as $seed) {
            $failed = self::thrown(fn () => Explorer::explore(self::race(...), seed: $seed), ExplorationFailed::class);
            self::assertSame([$seed, 1], [$failed->seed, $failed->departures]);
            self::assertInstanceOf(ExpectationFailedException::class, $failed->getPrevious());
            self::assertStringContainsString(__FILE__, $failed->getMessage());
            self::assertStringMatchesFormat('sequenceDiagram%A/user/second%Asecond%A', $failed->diagram);
            $replay = fn () => Explorer::replay(self::race(...), $failed->schedule);
            self::thrown($replay, ExpectationFailedException::class, 'identical');
        }
    }

    public function testASmallScenarioCanBeTriedInEveryOrder(): void
    {
        $orders = [];
        $exploration = Explorer::explore(function (StepRuntime $runtime) use (&$orders): void {
            $system = ActorSystem::create('orders', $runtime);
            $order = '';
            foreach (['a', 'b', 'c'] as $name) {
                $system->spawn(function () use (&$order, $name): void {
                    $order .= $name;
                })->tell(1);
            }
            $runtime->run();
            $orders[$order] = true;
        }, exhaustive: true);
        self::assertSame([true, 6, 6], [$exploration->exhaustive, $exploration->runs, count($orders)]);
    }

    public function testAFailureThatOnlyClosingThrowsFailsTheRun(): void
    {
        $scenario = function (StepRuntime $runtime): void {
            ActorSystem::create('quiet', $runtime)->spawn(fn () => throw new RuntimeException())->tell(1);
            $runtime->drain();
        };
        self::assertInstanceOf(RuntimeException::class, self::failure($scenario)->getPrevious());
    }

    public function testADeadlockAndABrokenInvariantFailTheRun(): void
    {
        $stuck = fn (StepRuntime $runtime) => [$runtime->spawn($runtime->deferred()->await(...)), $runtime->run()];
        self::assertInstanceOf(Deadlock::class, self::failure($stuck)->getPrevious());
        $unlucky = function (StepRuntime $runtime): void {
            $number = 0;
            $runtime->addInvariant(function () use (&$number): bool {
                return $number !== 7;
            });
            $runtime->defer(function () use ($runtime, &$number): void {
                $number = $runtime->random(10);
            });
            $runtime->run();
        };
        self::thrown(fn () => Explorer::replay($unlucky, self::failure($unlucky)->schedule), AssertionError::class);
    }

    public function testFaultsComeOnlyWhenAskedFor(): void
    {
        $scenario = function (StepRuntime $runtime): void {
            $echo = ActorSystem::create('faults', $runtime)->spawn(fn (Context $ctx, int $mail) => $ctx->reply($mail));
            $answer = $echo->ask(1, Duration::seconds(1));
            $runtime->run();
            $answer->result();
        };
        self::assertSame(20, Explorer::explore($scenario, runs: 20)->runs);
        self::failure($scenario, new Faults(fail: true));
        self::failure($scenario, new Faults(time: true));
    }

    public function testAScheduleThatNoLongerFitsSaysWhere(): void
    {
        $schedule = self::failure(self::race(...))->schedule;
        $changed = fn (StepRuntime $runtime) => [$runtime->defer('time'), $runtime->run()];
        $mismatch = self::thrown(fn () => Explorer::replay($changed, $schedule), ScheduleMismatch::class);
        self::assertGreaterThan(0, $mismatch->turn);
    }

    public function testBadRequestsAreRefused(): void
    {
        self::thrown(fn () => Explorer::replay(self::race(...), 'nonsense'), ValueError::class, 'schedule');
        self::thrown(fn () => Explorer::explore(fn () => null), ValueError::class, 'no turn');
        self::thrown(fn () => Explorer::explore(self::race(...), runs: 0), ValueError::class, 'runs');
        $both = fn () => Explorer::explore(self::race(...), faults: new Faults(cut: true), exhaustive: true);
        self::thrown($both, ValueError::class, 'faults');
    }

    public function testInterruptedAndExitEndTheExploration(): void
    {
        $scenario = fn (StepRuntime $runtime) => [$runtime->defer(fn () => throw new Interrupted()), $runtime->run()];
        self::thrown(fn () => Explorer::explore($scenario), Interrupted::class);
        Program::start('Actium\Testing\Explorer::explore(function ($runtime) {
            $runtime->defer(fn () => exit(3));
            $runtime->run();
        });')->expect('', 3);
    }

    private static function failure(callable $scenario, Faults $faults = new Faults()): ExplorationFailed
    {
        return self::thrown(fn () => Explorer::explore($scenario, seed: 1, faults: $faults), ExplorationFailed::class);
    }
}
