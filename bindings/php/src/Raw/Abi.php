<?php

// Generated from actium.h by abi/generate/php. Do not edit.

declare(strict_types=1);

namespace Actium\Raw;

/** @internal The constants of the C library. */
final class Abi
{
    public const ABI_MAJOR = 1;
    public const ABI_MINOR = 0;
    public const NEVER = -1;
    public const UNBOUNDED = -1;
    public const NONE = -1;
    public const OBJECT = -1;
    public const MAX_NAME = 255;
    public const MAX_BYTES = 1073741824;
    public const INLINE_BYTES = 24;
    public const OK = 0;
    public const CONTINUE = -1;
    public const CONTINUE_MAIL = -2;
    public const CONTINUE_BATCH = -3;
    public const INVALID_ARGUMENT = -4;
    public const INVALID_HANDLE = -5;
    public const INVALID_STATE = -6;
    public const NO_MEMORY = -7;
    public const UNSUPPORTED = -8;
    public const WRONG_THREAD = -9;
    public const FORKED = -10;
    public const CLOSED = -11;
    public const INVALID_NAME = -12;
    public const NAME_TAKEN = -13;
    public const MAILBOX_FULL = -14;
    public const ACTOR_STOPPED = -15;
    public const ACTOR_FAILED = -16;
    public const UNHANDLED = -17;
    public const USER_ERROR = -18;
    public const TIMEOUT = -19;
    public const CANCELLED = -20;
    public const DEADLOCK = -21;
    public const LIVELOCK = -22;
    public const LIMIT = -23;
    public const NOT_SETTLED = -24;
    public const ALREADY_SETTLED = -25;
    public const INTERRUPTED = -26;
    public const SYSTEM_ERROR = -27;
    public const EVENT_MESSAGE = 1;
    public const EVENT_START = 2;
    public const EVENT_STOP = 3;
    public const EVENT_FREE = 4;
    public const EVENT_PRE_RESTART = 5;
    public const EVENT_TERMINATED = 6;
    public const EVENT_CHILD_FAILED = 7;
    public const EVENT_RECEIVE_TIMEOUT = 8;
    public const EVENT_DECIDE = 9;
    public const EVENT_RESUME = 10;
    public const EVENT_CANCEL = 11;
    public const EVENT_ABANDON = 12;
    public const EVENT_TIMER = 13;
    public const EVENT_SETTLED = 14;
    public const EVENT_DEAD_LETTER = 15;
    public const EVENT_FAILURE = 16;
    public const EVENT_LOG = 17;
    public const EVENT_RELEASE = 18;
    public const EVENT_IDLE = 19;
    public const DONE = 0;
    public const FAILED = 1;
    public const PENDING = 2;
    public const ABORTED = 3;
    public const REASON_STOPPED = 1;
    public const REASON_OVERFLOW = 2;
    public const REASON_UNHANDLED = 3;
    public const REASON_LATE_REPLY = 4;
    public const REASON_UNREACHABLE = 5;
    public const LEVEL_WARNING = 1;
    public const LEVEL_ERROR = 2;
    public const RUNTIME_FIBER = 0;
    public const RUNTIME_STEP = 1;
    public const RUNTIME_REACTOR = 2;
    public const TIMED_SLEEP = 1;
    public const WITH_PORT = 2;
    public const NO_COROUTINE_HOOK = 4;
    public const OVERFLOW_FAIL = 0;
    public const OVERFLOW_DROP_NEWEST = 1;
    public const OVERFLOW_DROP_OLDEST = 2;
    public const RESTART = 0;
    public const RESUME = 1;
    public const STOP = 2;
    public const ESCALATE = 3;
    public const DECIDE = 4;
    public const SCOPE_ONE = 0;
    public const SCOPE_ALL = 1;
    public const SCOPE_REST = 2;
    public const WITH_STACK = 1;
    public const SKIP_FIRST_START = 2;
    public const SKIP_STOP = 4;
    public const SKIP_FREE = 8;
    public const SKIP_PRE_RESTART = 16;
    public const PORT_BATCH = 256;
    public const PORT_POSTS = 512;
    public const POST_REPLY = -1;
    public const POST_AWAIT = -2;
    public const POST_RELEASE = -3;
    public const POST_CANCEL = -4;
    public const POST_STOP_SELF = -5;
}
