<?php

declare(strict_types=1);

namespace Actium\Internal;

use Actium\Runtime\Runtime;
use WeakReference;

/** @internal The parts of one runtime. It is apart from the Runtime so that references do not keep that alive. */
final readonly class Engine
{
    public Log $log;
    public Actors $actors;
    public Dispatcher $dispatcher;
    public Delivery $delivery;
    public Turn $turn;
    public Spawner $spawner;
    public Tasks $tasks;
    public Timers $timers;
    public Records $records;
    public Monitor $monitor;
    public Readiness $readiness;

    /** @param WeakReference<Runtime> $runtime */
    public function __construct(public WeakReference $runtime, public Port $port)
    {
        $this->log = new Log();
        $this->turn = new Turn($this->port, $this->log);
        $this->actors = new Actors($this);
        $this->spawner = new Spawner($this);
        $this->tasks = new Tasks($this);
        $this->timers = new Timers($this->port, $this->turn);
        $this->records = new Records($this->port, $this->actors, $this->turn);
        $this->monitor = new Monitor($this->port, $this->actors, $this->turn);
        $this->readiness = new Readiness($this);
        $this->delivery = new Delivery($this->port, $this->turn, $this->actors);
        $this->dispatcher = new Dispatcher($this->port, $this->turn, $this->delivery, new Events($this), $this->tasks);
    }

    public function close(): void
    {
        $this->dispatcher->recoverFromExit();
        $this->dispatcher->call('actium_close');
        $this->timers->forget();
    }

    public function destroy(): void
    {
        // Inside a call, only exit() brings us here. The process is ending, so no hook is owed.
        if ($this->dispatcher->depth > 0 || $this->port->attempt('actium_hold') < 0) {
            return;
        }
        try {
            $this->dispatcher->call('actium_destroy');
        } finally {
            $this->port->detach();
            $this->timers->forget();
            $this->records->forget();
            $this->monitor->forget();
        }
    }
}
