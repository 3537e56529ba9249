<?php

declare(strict_types=1);

namespace Actium\Tests;

use Actium\ActorRef;
use Actium\ActorSystem;
use Actium\Runtime\Runtime;
use Actium\Runtime\StepRuntime;
use PHPUnit\Framework\TestCase;
use Throwable;

abstract class SystemTestCase extends TestCase
{
    protected Runtime $runtime;
    protected ActorSystem $system;
    protected Journal $journal;
    protected array $seen = [];

    protected function setUp(): void
    {
        $this->useRuntime(new StepRuntime(timedSleep: true));
    }

    protected function tearDown(): void
    {
        $this->system->close();
        $this->seen = [];
        unset($this->runtime, $this->system);
    }

    protected function useRuntime(Runtime $runtime): void
    {
        $this->runtime = $runtime;
        $this->journal = new Journal();
        $this->system = ActorSystem::create('test', $runtime, logger: $this->journal);
    }

    protected function recorder(): ActorRef
    {
        return $this->system->spawn(fn ($ctx, $message) => $this->seen[] = $message);
    }

    /** Runs a task to its end, and gives its result. */
    protected function inTask(callable $task): mixed
    {
        $future = $this->runtime->spawn($task);
        $this->runtime->run();

        return $future->result();
    }

    protected static function thrown(callable $action, string $class = Throwable::class, string $text = ''): Throwable
    {
        try {
            $action();
        } catch (Throwable $error) {
            self::assertInstanceOf($class, $error, (string) $error);
            self::assertStringContainsString($text, $error->getMessage());

            return $error;
        }
        self::fail("$class was not thrown");
    }
}
