<?php

declare(strict_types=1);

namespace Actium;

/** A behaviour with state. Each start and restart makes a fresh instance. Every method may wait. */
abstract class Actor
{
    public function onStart(Context $ctx): void
    {
    }

    abstract public function receive(Context $ctx, mixed $message): void;

    public function onSignal(Context $ctx, Signal $signal): void
    {
    }

    public function onStop(Context $ctx): void
    {
    }
}
