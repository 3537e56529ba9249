<?php

declare(strict_types=1);

namespace Actium\Bench;

use Closure;
use SplPriorityQueue;
use SplQueue;

/** The least that an actor library in PHP must do: no supervision, no addresses and no accounting. */
final class BareLoop
{
    private readonly SplQueue $ready;
    private readonly SplPriorityQueue $timers;

    public function __construct()
    {
        $this->ready = new SplQueue();
        $this->timers = new SplPriorityQueue();
    }

    public function spawn(Closure $handler, ?Closure $start = null): BareActor
    {
        return new BareActor($this->ready, $handler, $start);
    }

    public function schedule(int $delay, Closure $callback): BareTimer
    {
        $timer = new BareTimer(hrtime(true) + $delay, $callback);
        $this->timers->insert($timer, -$timer->deadline);

        return $timer;
    }

    public function run(): void
    {
        $ready = $this->ready;
        while (!$ready->isEmpty()) {
            $fiber = $ready->dequeue();
            $fiber->isStarted() ? $fiber->resume() : $fiber->start();
        }
        while (!$this->timers->isEmpty()) {
            $this->timers->extract()->fire();
        }
    }
}
