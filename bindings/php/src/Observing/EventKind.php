<?php

declare(strict_types=1);

namespace Actium\Observing;

use Actium\Raw\Abi;

/** What is about to be given to an actor, a task or a timer's callback. */
enum EventKind: int
{
    case Message = Abi::EVENT_MESSAGE;
    case Start = Abi::EVENT_START;
    case Stop = Abi::EVENT_STOP;
    case PreRestart = Abi::EVENT_PRE_RESTART;
    case Terminated = Abi::EVENT_TERMINATED;
    case ChildFailed = Abi::EVENT_CHILD_FAILED;
    case ReceiveTimeout = Abi::EVENT_RECEIVE_TIMEOUT;
    case Resume = Abi::EVENT_RESUME;
    case Cancel = Abi::EVENT_CANCEL;
    case Abandon = Abi::EVENT_ABANDON;
    case Timer = Abi::EVENT_TIMER;
    case Data = Abi::EVENT_DATA;
    case Accepted = Abi::EVENT_ACCEPTED;
    case Closed = Abi::EVENT_CLOSED;
}
