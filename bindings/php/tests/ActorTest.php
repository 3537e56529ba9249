<?php

declare(strict_types=1);

namespace Actium\Tests;

use Actium\ActiumError;
use Actium\Actor;
use Actium\ActorSystem;
use Actium\ChildFailed;
use Actium\Context;
use Actium\Directive;
use Actium\Duration;
use Actium\InvalidName;
use Actium\ReceiveTimeout;
use Actium\Runtime\FiberRuntime;
use Actium\Runtime\StepRuntime;
use Actium\Supervision;
use Actium\Terminated;
use Random\Engine\Mt19937;
use Random\Randomizer;
use RuntimeException;
use stdClass;
use TypeError;
use ValueError;

final class ActorTest extends SystemTestCase
{
    public function testEveryKindOfValueArrivesAsItWasSent(): void
    {
        $values = [0, 1, -1, PHP_INT_MAX, PHP_INT_MIN, null, false, 1.5, '', "a\0b", [1], new stdClass(), STDIN];
        $echo = $this->system->spawn(fn (Context $ctx, mixed $message) => $ctx->reply($message));
        array_map($this->recorder()->tell(...), $values);
        $answers = $this->inTask(fn () => array_map(fn ($value) => $echo->ask($value)->await(), $values));
        self::assertSame($values, $this->seen);
        self::assertSame($values, $answers);
    }

    public function testAnyCallableIsABehavior(): void
    {
        $this->expectOutputString('string(2) "hi"' . "\n");
        $this->system->spawn([new Hooks(receive: fn ($ctx, $message) => var_dump($message)), 'receive'])->tell('hi');
        $this->runtime->drain();
    }

    public function testWhatIsNoBehaviorIsRefused(): void
    {
        foreach ([stdClass::class, Actor::class, 'missing'] as $behavior) {
            self::thrown(fn () => $this->system->spawn($behavior), TypeError::class, $behavior);
        }
        self::thrown(fn () => $this->system->spawn(fn () => null, args: [1]), ValueError::class, 'args');
        self::thrown(fn () => $this->system->spawn(Hooks::class, args: [1]), TypeError::class, '__construct');
    }

    public function testANameIsCheckedToItsLastByte(): void
    {
        foreach (['', "a\0b", "\xff", str_repeat('a', 256)] as $name) {
            self::thrown(fn () => $this->system->spawn(fn () => null, $name), InvalidName::class);
        }
        self::assertSame('/user/é', $this->system->spawn(fn () => null, 'é')->path());
    }

    public function testAFunctionGetsSignalsAsMessages(): void
    {
        $error = new RuntimeException();
        $child = null;
        $this->system->spawn(function (Context $ctx, mixed $message) use ($error, &$child): void {
            $child = $ctx->spawn(fn () => throw $error, supervision: new Supervision(Directive::Stop));
            $child->tell($message);
            $ctx->watch($child);
            $ctx->setReceiveTimeout(Duration::seconds(1));
            $ctx->become(function (Context $ctx, object $signal): void {
                $this->seen[$signal::class] = array_values((array) $signal);
                $ctx->unhandled();
            });
        })->tell('go');
        $this->runtime->run();
        self::assertSame(
            [ChildFailed::class => [$child, $error], Terminated::class => [$child], ReceiveTimeout::class => []],
            $this->seen,
        );
        self::assertCount(0, $this->system->deadLetters());
    }

    public function testARestartUndoesAFunctionsBecome(): void
    {
        $ref = $this->system->spawn(function (Context $ctx, string $message): void {
            $this->seen[] = $message;
            $ctx->become(fn () => throw new RuntimeException());
        }, supervision: new Supervision());
        array_map($ref->tell(...), ['a', 'b', 'c']);
        $this->runtime->drain();
        self::assertSame(['a', 'c'], $this->seen);
    }

    public function testAReferenceKeepsItsIdentityAndPathLongAfterItsActorStopped(): void
    {
        $child = null;
        $parent = $this->system->spawn(Hooks::class, 'orders', ['start' => function (Context $ctx) use (&$child) {
            $child = $ctx->spawn(fn () => null);
        }]);
        $this->system->stop($parent);
        for ($count = 0; $count < 3000; ++$count) {
            $this->system->stop($this->recorder());
        }
        $child->tell('late');
        self::assertSame($child, $this->system->deadLetters()->recent[0]->recipient);
        self::assertSame('/user/orders/$2', $child->path());
    }

    public function testAReferenceOfAnotherRuntimeIsRefused(): void
    {
        $other = ActorSystem::create('other', new StepRuntime());
        $foreign = $other->spawn(fn () => null, 'foreign');
        self::thrown(fn () => $this->system->stop($foreign), ValueError::class, '/user/foreign');
    }

    public function testAContextCannotReplyForAnotherActorsHandler(): void
    {
        $thief = $this->system->spawn(function (Context $ctx, Context $stolen): void {
            self::thrown(fn () => $stolen->reply(1), ActiumError::class, 'handler');
            self::thrown($stolen->stash(...), ActiumError::class, 'handler');
        });
        $this->system->spawn(fn (Context $ctx) => $thief->tell($ctx))->tell('go');
        $this->runtime->run();
    }

    public function testARepeatingTimersMessageCanBeStashed(): void
    {
        $tick = new stdClass();
        $this->system->spawn(function (Context $ctx, mixed $message) use ($tick): void {
            $ctx->startTimer('tick', $tick, Duration::seconds(1), Duration::seconds(1));
            $ctx->become(function (Context $ctx, object $message): void {
                $this->seen[] = $message;
                match (count($this->seen)) {
                    1, 2 => $ctx->stash(),
                    3 => [$ctx->cancelTimer('tick'), $ctx->unstashAll()],
                    default => null,
                };
            });
        })->tell('go');
        $this->runtime->run();
        self::assertSame(array_fill(0, 5, $tick), $this->seen);
    }

    /** Mail comes in batches, which each of these actions may cut short. */
    public function testMailKeepsItsOrderAndSenderWhateverHandlersDo(): void
    {
        $this->useRuntime(new FiberRuntime());
        $random = new Randomizer(new Mt19937(7));
        $sink = $this->system->spawn(fn (Context $ctx) => $ctx->reply('ok'));
        $sender = null;
        $ref = $this->system->spawn(function (Context $ctx, array|string $mail) use ($random, $sink, &$sender): void {
            if ($mail === 'ok') {
                return;
            }
            $this->seen[] = $mail[0];
            match ($random->getInt(0, 60)) {
                0 => $this->runtime->yield(),
                1 => throw new RuntimeException(),
                2 => $this->system->stop($ctx->spawn(Hooks::class)),
                3 => $sink->ask(1)->await(),
                4 => $this->runtime->deferred(),
                5 => self::assertSame($sender, $ctx->sender()),
                6, 7, 8 => $sink->tell(1),
                default => null,
            };
        }, supervision: new Supervision(fn ($error) => $error::class === RuntimeException::class
            ? Directive::Resume
            : Directive::Escalate));
        $sender = $this->system->spawn(fn () => array_map(fn (int $number) => $ref->tell([$number]), range(1, 20_000)));
        $sender->tell('go');
        $this->runtime->run();
        self::assertSame(range(1, 20_000), $this->seen);
    }

    public function testAGeneratorInPlaceOfAFunctionIsAnErrorAndNotLostWork(): void
    {
        $generator = fn () => yield;
        $uses = [
            fn () => $this->system->spawn($generator)->tell(1),
            fn () => $this->runtime->spawn($generator),
            fn () => $this->runtime->defer($generator),
            fn () => $this->runtime->scheduleOnce(Duration::zero(), $generator),
        ];
        foreach ($uses as $use) {
            $use();
            self::thrown($this->runtime->run(...), TypeError::class, 'is a generator');
        }
        self::assertSame([null], [...$this->inTask(fn () => $generator())]);
    }
}
