<?php

declare(strict_types=1);

namespace Actium\Testing;

use Actium\ActorSystem;
use Actium\Runtime\ReactorConfig;
use Actium\Runtime\StepRuntime;
use PHPUnit\Framework\Attributes\After;
use PHPUnit\Framework\Attributes\PostCondition;

/** For a PHPUnit TestCase: each test gets a system on a step runtime, and fails if an actor failed unexpectedly. */
trait WithActors
{
    private ?ActorSystem $actiumSystem = null;

    /** Its sleeps are timed, and its mailboxes have the reactor's capacity, so that an overflow shows here first. */
    protected function runtime(): StepRuntime
    {
        return $this->system()->runtime();
    }

    protected function system(): ActorSystem
    {
        $capacity = (new ReactorConfig())->defaultMailboxCapacity;

        return $this->actiumSystem ??= ActorSystem::create('test', new StepRuntime(true, $capacity));
    }

    protected function probe(?string $name = null): Probe
    {
        return new Probe($this->runtime(), $name);
    }

    /**
     * Closing throws each failure that had no supervision, asker or observer.
     *
     * @postCondition
     */
    #[PostCondition]
    protected function assertNoActorFailed(): void
    {
        if ($this->actiumSystem !== null) {
            $this->actiumSystem->close();
            $this->addToAssertionCount(1);
        }
    }

    /** @after */
    #[After]
    protected function dropActorSystem(): void
    {
        $this->actiumSystem = null;
    }
}
