<?php

declare(strict_types=1);

namespace Actium;

use Actium\Raw\Abi;

/** Why a message became a dead letter. */
enum Reason: int
{
    case Stopped = Abi::REASON_STOPPED;
    case Overflow = Abi::REASON_OVERFLOW;
    case Unhandled = Abi::REASON_UNHANDLED;
    case LateReply = Abi::REASON_LATE_REPLY;
    case Unreachable = Abi::REASON_UNREACHABLE;
}
