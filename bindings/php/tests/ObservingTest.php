<?php

declare(strict_types=1);

namespace Actium\Tests;

use Actium\Context;
use Actium\Directive;
use Actium\Duration;
use Actium\Observing\Event;
use Actium\Observing\EventKind;
use Actium\Runtime\FiberRuntime;
use ArrayObject;

final class ObservingTest extends SystemTestCase
{
    public function testTheHookSeesEachEventBeforeItsHandler(): void
    {
        $echo = $this->system->spawn(fn (Context $ctx, array $mail) => $ctx->reply($mail[0]), 'echo');
        $asker = $this->system->spawn(fn (Context $ctx, int $mail) => $echo->ask(["a$mail"])->await(), 'asker');
        $this->runtime->onEvent(fn (Event $event) => $this->seen[] = array_values((array) $event));
        $this->runtime->advanceTime(Duration::seconds(2));
        $asker->tell(1);
        $this->runtime->drain();
        $this->runtime->onEvent(null);
        $asker->tell(2);
        $this->runtime->drain();
        self::assertSame([
            [EventKind::Message, '/user/asker', 1, null],
            [EventKind::Message, '/user/echo', ['a1'], $asker],
            [EventKind::Resume, '/user/asker', 'a1', $echo],
        ], array_map(fn (array $event): array => array_slice($event, 0, 4), $this->seen));
        self::assertEquals(Duration::seconds(2), $this->seen[0][4]);
    }

    public function testATraceDescribesMessagesWithoutChangingTheirDelivery(): void
    {
        $this->useRuntime(new FiberRuntime());
        $this->runtime->startTrace();
        $ref = $this->recorder();
        $cycle = (object) [];
        $cycle->self = $cycle;
        $messages = [7, "a\0\xff", ['to' => $ref, 1.5], Directive::Stop, Duration::nanos(3), $cycle, new ArrayObject()];
        array_map($ref->tell(...), $messages);
        $this->runtime->run();
        self::assertSame($messages, $this->seen);
        $trace = $this->runtime->trace();
        self::assertStringMatchesFormat(
            '%A7%A[to: /user/$1, 1.5]%ADirective::Stop%ADuration(nanoseconds: 3)%AstdClass(...)))%AArrayObject()%A',
            (string) $trace,
        );
        self::assertStringStartsWith('sequenceDiagram', $trace->mermaid());
        self::assertIsArray(json_decode($trace->perfetto(), true, flags: JSON_THROW_ON_ERROR));
    }

    public function testASnapshotShowsMailboxesAndWaits(): void
    {
        $ref = $this->system->spawn(fn () => $this->runtime->sleep(Duration::seconds(1)), 'sleeper');
        array_map($ref->tell(...), [1, 2, 3]);
        $this->runtime->drain();
        $snapshot = $this->runtime->snapshot();
        [$entry] = $snapshot->entries;
        self::assertSame(['sleeper', 0, 'actor', 2], [$entry->name, $entry->depth, $entry->kind, $entry->mailbox]);
        self::assertStringContainsString($entry->waitsFor, (string) $snapshot);
        self::assertStringContainsString('# TYPE actium_', $this->runtime->metrics());
    }

    public function testASlowHandlerIsNamed(): void
    {
        $this->useRuntime(new FiberRuntime());
        $this->runtime->warnWhenSlow(Duration::millis(1));
        $this->system->spawn(function (): void {
            for ($until = hrtime(true) + 2_000_000; hrtime(true) < $until;) {
                $this->seen = [];
            }
        }, 'hog')->tell(1);
        $this->runtime->run();
        self::assertStringContainsString('/user/hog', $this->journal->entries[0]['message']);
    }

    public function testRunUntilStopsAtItsFutureOrItsTimeout(): void
    {
        $this->runtime->scheduleRepeatedly(Duration::seconds(1), Duration::seconds(1), fn () => $this->seen[] = 1);
        $task = $this->runtime->spawn(fn () => $this->runtime->sleep(Duration::millis(2500)));
        self::assertFalse($this->runtime->runUntil($task, Duration::seconds(1)));
        self::assertSame([true, [1, 1]], [$this->runtime->runUntil($task), $this->seen]);
    }
}
