<?php

declare(strict_types=1);

namespace Actium\Tests;

use Actium\Duration;
use Actium\Runtime\Goal;

final class EmbeddingTest extends SystemTestCase
{
    /** @dataProvider Actium\Tests\SocketTest::runtimes */
    public function testAnOuterLoopDrivesTimersAndWaits(string $runtime): void
    {
        $this->useRuntime(new $runtime());
        $stream = $this->runtime->embed();
        $this->runtime->scheduleOnce(Duration::millis(5), function (): void {
            $this->runtime->sleep(Duration::millis(5));
            $this->seen[] = 'woke';
        });
        do {
            self::assertTrue(self::isDue($stream, 20));
        } while ($this->runtime->poll(Goal::Run));
        self::assertSame(['woke'], $this->seen);
    }

    /** @dataProvider Actium\Tests\SocketTest::runtimes */
    public function testMailFromTheOuterLoopMakesTheStreamReadable(string $runtime): void
    {
        $this->useRuntime(new $runtime());
        $stream = $this->runtime->embed();
        $ref = $this->recorder();
        $this->settle($stream);
        $ref->tell('hello');
        $this->settle($stream);
        self::assertSame(['hello'], $this->seen);
    }

    /** @dataProvider Actium\Tests\SocketTest::runtimes */
    public function testAWaitForTheOuterLoopIsNoDeadlock(string $runtime): void
    {
        $this->useRuntime(new $runtime());
        $stream = $this->runtime->embed();
        $deferred = $this->runtime->deferred(external: true);
        $task = $this->runtime->spawn($deferred->await(...));
        $this->settle($stream, Goal::Run);
        $deferred->resolve(42);
        $this->settle($stream);
        self::assertSame(42, $task->result());
    }

    private function settle($stream, Goal $goal = Goal::Serve): void
    {
        for ($polls = 0; self::isDue($stream, 0); ++$polls) {
            self::assertTrue($this->runtime->poll($goal) && $polls < 100);
        }
    }

    private static function isDue($stream, int $seconds): bool
    {
        [$readable, $none] = [[$stream], null];

        return stream_select($readable, $none, $none, $seconds) === 1;
    }
}
