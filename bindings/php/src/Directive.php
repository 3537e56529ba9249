<?php

declare(strict_types=1);

namespace Actium;

use Actium\Raw\Abi;

/** What becomes of an actor that has failed. */
enum Directive: int
{
    case Restart = Abi::RESTART;
    case Resume = Abi::RESUME;
    case Stop = Abi::STOP;
    case Escalate = Abi::ESCALATE;
}
