<?php

declare(strict_types=1);

namespace Actium;

use Closure;
use Throwable;
use ValueError;

/** What happens when an actor fails. */
final readonly class Supervision
{
    /** @param Directive|Closure(Throwable): Directive $directive */
    public function __construct(
        public Directive|Closure $directive = Directive::Restart,
        public int $maxRestarts = 3,
        public Duration $within = new Duration(60_000_000_000),
        public Duration $backoff = new Duration(0),
        public Duration $maxBackoff = new Duration(30_000_000_000),
        public Scope $scope = Scope::One,
    ) {
        if ($maxRestarts < 0) {
            throw new ValueError("maxRestarts cannot be negative, and it is $maxRestarts");
        }
        if ($within->nanoseconds === 0 || $maxBackoff->nanoseconds === 0) {
            throw new ValueError('within and maxBackoff must be longer than zero');
        }
    }
}
