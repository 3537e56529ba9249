<?php

declare(strict_types=1);

namespace Actium;

/** What the system tells an actor: PreRestart, Terminated, ChildFailed or ReceiveTimeout. */
interface Signal
{
}
