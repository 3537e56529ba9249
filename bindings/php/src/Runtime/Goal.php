<?php

declare(strict_types=1);

namespace Actium\Runtime;

use Actium\Raw\Abi;

/** The call that a series of polls stands for. */
enum Goal: int
{
    /** Until a shutdown is complete. It leaves signals alone. */
    case Serve = Abi::GOAL_SERVE;
    /** Until no mail, timer, task or I/O is left. */
    case Run = Abi::GOAL_RUN;
    /** Until the system has closed. */
    case Close = Abi::GOAL_CLOSE;
}
