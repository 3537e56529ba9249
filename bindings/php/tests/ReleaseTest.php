<?php

declare(strict_types=1);

namespace Actium\Tests;

use Actium\ActorFailed;
use Actium\ActorSystem;
use Actium\Context;
use Actium\Directive;
use Actium\Duration;
use Actium\Mailbox;
use Actium\MailboxFull;
use Actium\Runtime\StepRuntime;
use Actium\Supervision;
use RuntimeException;
use stdClass;
use WeakReference;

/** The collector is off here, so whatever is freed is freed at once. */
final class ReleaseTest extends SystemTestCase
{
    protected function setUp(): void
    {
        parent::setUp();
        gc_disable();
    }

    protected function tearDown(): void
    {
        gc_enable();
        parent::tearDown();
    }

    public function testAMessageIsReleasedWhenItsHandlerEnds(): void
    {
        $ref = $this->system->spawn(fn () => $this->runtime->yield());
        $ref->tell($this->tracked('a'));
        $ref->tell($this->tracked('b'));
        $this->runtime->step();
        self::assertSame([], $this->seen);
        $this->runtime->step();
        self::assertSame(['a'], $this->seen);
    }

    public function testAStoppedActorReleasesItsStateArgumentsAndTimers(): void
    {
        $state = $this->tracked('state');
        $function = $this->system->spawn(fn () => $state);
        $argument = $this->tracked('argument');
        $instance = $this->system->spawn(Hooks::class, args: ['start' => function (Context $ctx) use ($argument) {
            $ctx->startTimer('key', $this->tracked('tick'), Duration::seconds(1), Duration::seconds(1));
            $ctx->become(fn () => [$ctx, $argument]);
        }]);
        unset($state, $argument);
        $this->system->stop($function);
        $this->system->stop($instance);
        self::assertEqualsCanonicalizing(['state', 'argument', 'tick'], $this->seen);
    }

    public function testARefusedMessageStaysTheSenders(): void
    {
        $ref = $this->system->spawn(fn () => null, mailbox: new Mailbox(1));
        $ref->tell(1);
        self::assertFalse($ref->tryTell($this->tracked('tried')));
        self::thrown(fn () => $ref->tell($this->tracked('told')), MailboxFull::class);
        self::thrown(fn () => $ref->ask($this->tracked('asked')), MailboxFull::class);
        self::assertSame(['tried', 'told', 'asked'], $this->seen);
    }

    public function testResultsThatNobodyReadsAreReleased(): void
    {
        $this->runtime->spawn(fn () => $this->tracked('result'));
        $this->runtime->deferred()->resolve($this->tracked('resolved'));
        $this->runtime->drain();
        self::assertEqualsCanonicalizing(['result', 'resolved'], $this->seen);
    }

    public function testCallbacksThatWillNotRunAgainAreReleased(): void
    {
        $holding = fn (object $value): callable => fn () => $value;
        $timer = $this->runtime->scheduleOnce(Duration::seconds(1), $holding($this->tracked('cancelled')));
        $this->runtime->scheduleOnce(Duration::seconds(1), $holding($this->tracked('fired')));
        $timer->cancel();
        $this->runtime->spawn($holding($this->tracked('task')))->cancel();
        $this->runtime->run();
        $this->runtime->scheduleOnce(Duration::seconds(1), $holding($this->tracked('shut down')));
        $this->runtime->shutdown();
        self::assertSame(['cancelled', 'task', 'fired', 'shut down'], $this->seen);
    }

    public function testOnlyTheLastHundredDeadLettersAndFailuresAreKept(): void
    {
        $dead = $this->recorder();
        $this->system->stop($dead);
        $failing = $this->system->spawn(
            fn () => throw new RuntimeException(),
            supervision: new Supervision(Directive::Resume),
        );
        foreach (range(1, 101) as $number) {
            $dead->tell($this->tracked("letter $number"));
            $failing->tell($this->tracked("failure $number"));
        }
        $this->runtime->drain();
        $this->journal->entries = [];
        self::assertEqualsCanonicalizing(['letter 1', 'failure 1'], $this->seen);
    }

    public function testFewerLargeDeadLettersAreKept(): void
    {
        $dead = $this->recorder();
        $this->system->stop($dead);
        foreach (range(1, 20) as $number) {
            $dead->tell((object) ['body' => [str_repeat('x', 300_000), $number, $dead]]);
        }
        $this->runtime->drain();
        self::assertSame([20, 3], [$this->system->deadLetters()->count, count($this->system->deadLetters()->recent)]);
    }

    public function testARuntimeInACycleWithASuspendedHandlerIsCollected(): void
    {
        $runtime = new StepRuntime(timedSleep: true);
        $state = $this->tracked('state');
        ActorSystem::create('cycle', $runtime, logger: $this->journal)
            ->spawn(fn () => [$state, $runtime->sleep(Duration::hours(1))])
            ->tell(new stdClass());
        $runtime->drain();
        $weak = WeakReference::create($runtime);
        unset($runtime, $state);
        gc_collect_cycles();
        self::assertSame([null, ['state']], [$weak->get(), $this->seen]);
    }

    private function tracked(string $name): OnDestruct
    {
        return new OnDestruct(fn () => $this->seen[] = $name);
    }

    public function testARejectedDeferredIsReleasedThoughItsErrorLeadsBackToIt(): void
    {
        $deferred = $this->runtime->deferred();
        $deferred->reject(new class ($deferred) extends RuntimeException {
            public function __construct(public readonly object $job)
            {
            }
        });
        $weak = WeakReference::create($deferred);
        unset($deferred);
        gc_collect_cycles();
        self::assertNull($weak->get());
    }

    public function testAFailedTaskIsReleasedThoughItsErrorLeadsBackToItsFuture(): void
    {
        $runtime = $this->runtime;
        $weak = $this->inTask(function () use ($runtime): WeakReference {
            $job = new stdClass();
            $job->task = $runtime->spawn(fn () => throw new class ($job) extends RuntimeException {
                public function __construct(public readonly object $job)
                {
                }
            });
            $job->all = $runtime->all([$job->task]);
            $error = self::thrown($job->all->await(...));
            self::assertSame($error, self::thrown($runtime->first([$job->all, $job->task])->await(...)));

            return WeakReference::create($job);
        });
        gc_collect_cycles();
        self::assertNull($weak->get());
    }

    public function testAJobThatHoldsItsFailedAskIsReleased(): void
    {
        $worker = $this->system->spawn(
            fn () => throw new RuntimeException(),
            supervision: new Supervision(Directive::Resume),
        );
        $job = new stdClass();
        $job->answer = $worker->ask($job);
        $this->runtime->drain();
        self::thrown($job->answer->result(...), ActorFailed::class);
        self::thrown($this->runtime->all([$job->answer])->result(...), ActorFailed::class);
        $weak = WeakReference::create($job);
        unset($job);
        array_map($worker->tell(...), range(1, 100));
        $this->runtime->drain();
        $this->journal->entries = [];
        gc_collect_cycles();
        self::assertNull($weak->get());
    }
}
