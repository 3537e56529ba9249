<?php

declare(strict_types=1);

namespace Actium\Observing;

use Actium\ActorRef;
use Actium\Duration;

/** What the event hook sees. */
final readonly class Event
{
    /**
     * @param string $path the actor's, "task N", or '' for a timer's callback
     * @param mixed $message a message, the value that a wait goes on with, or null
     * @param Duration $time on the runtime's monotonic clock
     */
    public function __construct(
        public EventKind $kind,
        public string $path,
        public mixed $message,
        public ?ActorRef $sender,
        public Duration $time,
    ) {
    }
}
