<?php

declare(strict_types=1);

namespace Actium\Runtime;

use Actium\ActiumError;
use Actium\Duration;
use Actium\Hook\Hook;
use Actium\Mailbox;
use Actium\Raw\Abi;
use ValueError;

/** For tests: nothing runs, and no time passes, unless the test asks. */
final class StepRuntime extends BaseRuntime
{
    /**
     * @param bool $timedSleep whether sleep() waits on the virtual clock and yield() ends the turn
     * @param int|null $defaultMailboxCapacity null for no limit
     * @param bool $hookSleeps whether usleep() and its kin take virtual time too; implies $timedSleep
     */
    public function __construct(bool $timedSleep = false, ?int $defaultMailboxCapacity = null, bool $hookSleeps = false)
    {
        $mailbox = new Mailbox($defaultMailboxCapacity);
        $flags = ($timedSleep ? Abi::TIMED_SLEEP : 0) | ($hookSleeps ? Abi::HOOK_SLEEPS : 0);
        parent::__construct(Abi::RUNTIME_STEP, $flags, $mailbox->capacity ?? 0);
        if ($hookSleeps && !Hook::install($this->engine)) {
            throw new ActiumError('hookSleeps needs the command line of PHP 8.2 or 8.3, without threads or JIT');
        }
    }

    /** Runs one turn, or answers false when there is none. */
    public function step(): bool
    {
        return $this->engine->dispatcher->call('actium_step') === 1;
    }

    /** Steps until idle and gives the number of steps. Past $maxSteps it throws, naming the busiest actors. */
    public function drain(int $maxSteps = 10_000_000): int
    {
        if ($maxSteps < 1) {
            throw new ValueError("maxSteps must be at least 1, not $maxSteps");
        }

        return $this->engine->dispatcher->call('actium_drain', $maxSteps);
    }

    /** Moves time, firing each timer at its deadline. It handles no mail. */
    public function advanceTime(Duration $duration): void
    {
        $this->engine->dispatcher->call('actium_advance_time', $duration->nanoseconds);
    }

    public function clock(): VirtualClock
    {
        return new VirtualClock($this);
    }
}
