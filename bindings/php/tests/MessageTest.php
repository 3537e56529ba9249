<?php

declare(strict_types=1);

namespace Actium\Tests;

use Actium\Duration;
use Actium\Terminated;
use Actium\Testing\Probe;
use ArrayObject;
use AssertionError;
use DateTimeImmutable;
use SplFixedArray;
use SplMinHeap;
use SplObjectStorage;
use SplQueue;

/** How values are weighed, compared and shown. */
final class MessageTest extends SystemTestCase
{
    /** @dataProvider wrappers */
    public function testALargeDeadLetterCountsAsLargeWhateverHoldsIt(callable $wrap): void
    {
        $dead = $this->recorder();
        $this->system->stop($dead);
        foreach (range(1, 20) as $number) {
            $dead->tell($wrap(str_repeat("$number"[0], 300_000)));
        }
        $this->runtime->drain();
        self::assertCount(3, $this->system->deadLetters()->recent);
    }

    public static function wrappers(): array
    {
        $filled = fn (object $container, string $method, mixed ...$parts)
            => [$container->$method(...$parts), $container][1];

        return [
            'closure' => [fn ($body) => static fn () => $body],
            'long list' => [fn ($body) => str_split($body, 300)],
            'ArrayObject' => [fn ($body) => new ArrayObject([$body])],
            'SplFixedArray' => [fn ($body) => SplFixedArray::fromArray([$body])],
            'SplQueue' => [fn ($body) => $filled(new SplQueue(), 'push', $body)],
            'SplMinHeap' => [fn ($body) => $filled(new SplMinHeap(), 'insert', $body)],
            'SplObjectStorage' => [fn ($body) => $filled(new SplObjectStorage(), 'attach', Duration::zero(), $body)],
        ];
    }

    /** @dataProvider pairs */
    public function testAProbeComparesStrictlyAtEveryDepth(callable $make, mixed $part, mixed $other): void
    {
        $probe = new Probe($this->runtime);
        $probe->ref()->tell($make($part));
        $probe->expectMessage($make($part));
        $probe->ref()->tell($make($part));
        self::thrown(fn () => $probe->expectMessage($make($other)), AssertionError::class, 'and expected');
    }

    public static function pairs(): array
    {
        return [
            'property' => [fn ($part) => (object) ['total' => $part], null, 0],
            'container' => [fn ($part) => new ArrayObject([$part]), '1', true],
            'date' => [fn ($part) => [new DateTimeImmutable($part)], '2026-01-01', '2026-01-02'],
            'cycle of objects' => [function ($part) {
                $node = (object) ['next' => null, 'part' => $part];

                return $node->next = $node;
            }, 1, 2],
            'cycle of arrays' => [function ($part) {
                $list = [null, $part];
                $list[0] = &$list;

                return $list;
            }, 1, 2],
        ];
    }

    public function testAProbeTellsReferencesApart(): void
    {
        $probe = new Probe($this->runtime);
        $ref = $this->recorder();
        array_map($probe->ref()->tell(...), [new Terminated($ref), new Terminated($this->recorder())]);
        $probe->expectMessage(new Terminated($ref));
        self::thrown(fn () => $probe->expectMessage(new Terminated($ref)), AssertionError::class);
    }

    public function testAReferenceReadsAsItsPath(): void
    {
        $ref = $this->system->spawn(fn () => null, 'orders');
        self::assertSame(['/user/orders', '["\/user\/orders"]'], ["$ref", json_encode([$ref])]);
    }

    public function testADumpLeavesOutTheEngine(): void
    {
        $runtime = $this->runtime;
        $this->system->spawn(fn ($ctx) => $this->seen[] = $ctx)->tell(1);
        $runtime->drain();
        $objects = [
            $runtime, $this->system, $this->seen[0], $runtime->clock(), $runtime->deferred(), $runtime->trace(),
            $runtime->scheduleOnce(Duration::never(), 'time'), $runtime->listen('127.0.0.1:0'), new Probe($runtime),
        ];
        foreach ($objects as $object) {
            self::assertLessThan(500, strlen(print_r($object, true)), $object::class);
        }
    }
}
