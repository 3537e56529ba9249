<?php

declare(strict_types=1);

namespace Actium\Internal;

/** @internal Why one of our Fibers has suspended. Any other value comes from the user's Fiber::suspend(). */
enum Pause
{
    case Idle;
    case Waiting;
}
