<?php

declare(strict_types=1);

namespace Actium;

use Throwable;

/**
 * The result of an ask, a task or a deferred.
 *
 * @template T
 */
interface Future
{
    /**
     * Suspends the running handler, hook or task until the future is done, and gives its result.
     *
     * @return T
     * @throws Throwable what the future failed with, or Cancelled
     */
    public function await(): mixed;

    public function done(): bool;

    /**
     * Gives the value, or throws what the future failed with. It never waits.
     *
     * @return T
     * @throws ActiumError when the future is not done
     */
    public function result(): mixed;

    /** Answers false when it had already ended. A task is done once it has cleaned up. */
    public function cancel(): bool;
}
