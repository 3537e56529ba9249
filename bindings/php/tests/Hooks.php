<?php

declare(strict_types=1);

namespace Actium\Tests;

use Actium\Actor;
use Actium\Context;
use Actium\Signal;
use Closure;

/** An Actor made of closures. */
final class Hooks extends Actor
{
    public function __construct(
        private ?Closure $start = null,
        private ?Closure $receive = null,
        private ?Closure $signal = null,
        private ?Closure $stop = null,
    ) {
    }

    public function onStart(Context $ctx): void
    {
        $this->start?->__invoke($ctx, $this);
    }

    public function receive(Context $ctx, mixed $message): void
    {
        $this->receive?->__invoke($ctx, $message);
    }

    public function onSignal(Context $ctx, Signal $signal): void
    {
        $this->signal?->__invoke($ctx, $signal);
    }

    public function onStop(Context $ctx): void
    {
        $this->stop?->__invoke($ctx);
    }
}
