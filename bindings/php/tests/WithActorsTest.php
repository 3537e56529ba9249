<?php

declare(strict_types=1);

namespace Actium\Tests;

use Actium\Context;
use Actium\Duration;
use Actium\Testing\WithActors;
use AssertionError;
use PHPUnit\Framework\TestCase;

final class WithActorsTest extends TestCase
{
    use WithActors;

    public function testAProbeExpectsMessagesAndSilenceUnderVirtualTime(): void
    {
        $probe = $this->probe('probe');
        $ref = $this->system()->spawn(function (Context $ctx, int $number) use ($probe): void {
            $ctx->runtime()->sleep(Duration::seconds(2));
            $probe->ref()->tell([$number, Duration::nanos($number)]);
        });
        $ref->tell(1);
        $probe->expectSilence(Duration::seconds(1));
        $probe->expectMessage([1, Duration::nanos(1)]);
        self::assertSame([$ref, '/user/probe'], [$probe->sender(), $probe->ref()->path()]);
    }

    public function testAProbeCanAnswerAnAsk(): void
    {
        $probe = $this->probe();
        $answer = $probe->ref()->ask('question');
        self::assertSame('question', $probe->nextMessage());
        $probe->sender()->tell('answer');
        $this->runtime()->drain();
        self::assertSame('answer', $answer->result());
    }

    /** @dataProvider disappointments */
    public function testAnUnmetExpectationSaysWhatCame(array $messages, callable $expect, string $text): void
    {
        $probe = $this->probe('probe');
        array_map($probe->ref()->tell(...), $messages);
        try {
            $expect($probe);
        } catch (AssertionError $error) {
            $said = $error->getMessage();
        }
        self::assertSame("/user/probe got $text", $said ?? null);
    }

    public static function disappointments(): array
    {
        return [
            [[], fn ($probe) => $probe->nextMessage(), 'no message within 5 s'],
            [['1'], fn ($probe) => $probe->expectMessage(1), '"1", and expected 1'],
            [[[0]], fn ($probe) => $probe->expectSilence(), '[0], and expected silence'],
        ];
    }

    public function testMailboxesHaveTheReactorsCapacity(): void
    {
        $ref = $this->system()->spawn(fn () => null);
        array_map($ref->tell(...), range(1, 1000));
        self::assertFalse($ref->tryTell(1001));
        self::assertSame(1000, $this->runtime()->drain());
    }

    public function testAnUnexpectedFailureFailsTheTest(): void
    {
        self::assertSame('boom', (new Careless('testNothing'))->run()->errors()[0]->exceptionMessage());
    }
}
