"""The declarations of actium.h. Written by abi/generate/python: do not edit."""

from collections.abc import Callable
from ctypes import CDLL, Structure, c_char_p, c_int32, c_int64, c_void_p, sizeof
from typing import Any, Final

ABI_MAJOR: Final = 1
ABI_MINOR: Final = 0
NEVER: Final = -1
UNBOUNDED: Final = -1
NONE: Final = -1
OBJECT: Final = -1
MAX_NAME: Final = 255
MAX_BYTES: Final = 1073741824
INLINE_BYTES: Final = 24

OK: Final = 0
CONTINUE: Final = -1
CONTINUE_MAIL: Final = -2
CONTINUE_BATCH: Final = -3
INVALID_ARGUMENT: Final = -4
INVALID_HANDLE: Final = -5
INVALID_STATE: Final = -6
NO_MEMORY: Final = -7
UNSUPPORTED: Final = -8
WRONG_THREAD: Final = -9
FORKED: Final = -10
CLOSED: Final = -11
INVALID_NAME: Final = -12
NAME_TAKEN: Final = -13
MAILBOX_FULL: Final = -14
ACTOR_STOPPED: Final = -15
ACTOR_FAILED: Final = -16
UNHANDLED: Final = -17
USER_ERROR: Final = -18
TIMEOUT: Final = -19
CANCELLED: Final = -20
DEADLOCK: Final = -21
LIVELOCK: Final = -22
LIMIT: Final = -23
NOT_SETTLED: Final = -24
ALREADY_SETTLED: Final = -25
INTERRUPTED: Final = -26
SYSTEM_ERROR: Final = -27
SOCKET_CLOSED: Final = -28
SOCKET_FULL: Final = -29
UNKNOWN_HOST: Final = -30

EVENT_MESSAGE: Final = 1
EVENT_START: Final = 2
EVENT_STOP: Final = 3
EVENT_FREE: Final = 4
EVENT_PRE_RESTART: Final = 5
EVENT_TERMINATED: Final = 6
EVENT_CHILD_FAILED: Final = 7
EVENT_RECEIVE_TIMEOUT: Final = 8
EVENT_DECIDE: Final = 9
EVENT_RESUME: Final = 10
EVENT_CANCEL: Final = 11
EVENT_ABANDON: Final = 12
EVENT_TIMER: Final = 13
EVENT_SETTLED: Final = 14
EVENT_DEAD_LETTER: Final = 15
EVENT_FAILURE: Final = 16
EVENT_LOG: Final = 17
EVENT_RELEASE: Final = 18
EVENT_IDLE: Final = 19
EVENT_DATA: Final = 20
EVENT_ACCEPTED: Final = 21
EVENT_CLOSED: Final = 22
EVENT_TRACE: Final = 23
EVENT_DESCRIBE: Final = 24
EVENT_CHECK: Final = 25
EVENT_HOOKED_CALL: Final = 26

DONE: Final = 0
FAILED: Final = 1
PENDING: Final = 2
ABORTED: Final = 3

REASON_STOPPED: Final = 1
REASON_OVERFLOW: Final = 2
REASON_UNHANDLED: Final = 3
REASON_LATE_REPLY: Final = 4
REASON_UNREACHABLE: Final = 5

LEVEL_WARNING: Final = 1
LEVEL_ERROR: Final = 2

RUNTIME_FIBER: Final = 0
RUNTIME_STEP: Final = 1
RUNTIME_REACTOR: Final = 2

TIMED_SLEEP: Final = 1
WITH_PORT: Final = 2
NO_COROUTINE_HOOK: Final = 4
HOOK_SLEEPS: Final = 8

OVERFLOW_FAIL: Final = 0
OVERFLOW_DROP_NEWEST: Final = 1
OVERFLOW_DROP_OLDEST: Final = 2

RESTART: Final = 0
RESUME: Final = 1
STOP: Final = 2
ESCALATE: Final = 3
DECIDE: Final = 4

SCOPE_ONE: Final = 0
SCOPE_ALL: Final = 1
SCOPE_REST: Final = 2

WITH_STACK: Final = 1
SKIP_FIRST_START: Final = 2
SKIP_STOP: Final = 4
SKIP_FREE: Final = 8
SKIP_PRE_RESTART: Final = 16

MAX_READ: Final = 65536
WRITE_BUFFER: Final = 262144
MAX_WAITING_WRITES: Final = 16777216
MAX_ADDRESS: Final = 128

HOOK_SUSPEND: Final = 1
HOOK_HURRY: Final = 2
HOOK_REVIEW: Final = 3
HOOK_CUT: Final = 4
HOOK_UNWIND: Final = 5

HOOK_NOT_NOW: Final = 0
HOOK_GO_ON: Final = 1
HOOK_CANCELLED: Final = 2
HOOK_ABANDONED: Final = 3
HOOK_SIGNALS: Final = 4

GATE_FINISH: Final = 1
GATE_REVIEW: Final = 2
GATE_CONSTRUCTOR: Final = 4
GATE_FACTORY: Final = 8
GATE_PDO: Final = 16
GATE_STATEMENT: Final = 32
GATE_ARRAYS: Final = 64

HOST_POLLS: Final = 1

GOAL_SERVE: Final = 0
GOAL_RUN: Final = 1
GOAL_CLOSE: Final = 2

POLL_WAIT: Final = 0
POLL_AGAIN: Final = 1
POLL_DONE: Final = 2

REPORT_TRACE: Final = 0
REPORT_MERMAID: Final = 1
REPORT_PERFETTO: Final = 2
REPORT_SNAPSHOT: Final = 3
REPORT_SNAPSHOT_JSON: Final = 4
REPORT_METRICS: Final = 5

EXHAUSTIVE: Final = 1
FAULT_FAIL: Final = 2
FAULT_TIME: Final = 4
FAULT_DELAY: Final = 8
FAULT_SPLIT: Final = 16
FAULT_CUT: Final = 32
ANY_SEED: Final = 64

VERDICT_PASSED: Final = 0
VERDICT_EXHAUSTED: Final = 1
VERDICT_FAILED: Final = 2
VERDICT_MISMATCH: Final = 3
VERDICT_INVALID: Final = 4

PORT_BATCH: Final = 256
PORT_POSTS: Final = 512

POST_REPLY: Final = -1
POST_AWAIT: Final = -2
POST_RELEASE: Final = -3
POST_CANCEL: Final = -4
POST_STOP_SELF: Final = -5


class Message(Structure):
    _fields_ = (
        ("tag", c_int64),
        ("value", c_int64),
        ("data", c_void_p),
        ("size", c_int64),
    )


class Event(Structure):
    _fields_ = (
        ("type", c_int64),
        ("context", c_int64),
        ("self", c_int64),
        ("detail", c_int64),
        ("message", Message),
        ("subject", c_int64),
        ("error", c_int64),
        ("text", c_char_p),
        ("path", c_char_p),
        ("sender", c_int64),
        ("time", c_int64),
        ("reserved", c_int64 * 2),
    )


class RuntimeOptions(Structure):
    _fields_ = (
        ("size", c_int64),
        ("kind", c_int64),
        ("flags", c_int64),
        ("default_mailbox_capacity", c_int64),
        ("max_coroutines", c_int64),
        ("stack_size", c_int64),
        ("log", c_void_p),
        ("release", c_void_p),
        ("context", c_int64),
        ("describe", c_void_p),
    )


class Supervision(Structure):
    _fields_ = (
        ("size", c_int64),
        ("directive", c_int64),
        ("scope", c_int64),
        ("max_restarts", c_int64),
        ("within", c_int64),
        ("backoff", c_int64),
        ("max_backoff", c_int64),
    )


class SpawnOptions(Structure):
    _fields_ = (
        ("size", c_int64),
        ("flags", c_int64),
        ("parent", c_int64),
        ("name", c_char_p),
        ("name_size", c_int64),
        ("mailbox_capacity", c_int64),
        ("overflow", c_int64),
        ("supervision", c_void_p),
    )


class ExploreOptions(Structure):
    _fields_ = (
        ("size", c_int64),
        ("flags", c_int64),
        ("runs", c_int64),
        ("seed", c_int64),
        ("max_steps", c_int64),
        ("max_faults", c_int64),
        ("schedule", c_char_p),
    )


class Finding(Structure):
    _fields_ = (
        ("verdict", c_int64),
        ("seed", c_int64),
        ("runs", c_int64),
        ("turn", c_int64),
        ("departures", c_int64),
        ("faults", c_int64),
        ("schedule", c_char_p),
        ("text", c_char_p),
        ("diagram", c_char_p),
        ("reserved", c_int64 * 7),
    )


class Port(Structure):
    _fields_ = (
        ("event", Event),
        ("outcome", c_int64),
        ("credit", c_int64),
        ("serial", c_int64),
        ("batch_size", c_int64),
        ("batch_at", c_int64),
        ("spawned", c_int64),
        ("reserved", c_int64 * 10),
        ("batch", c_int64 * 256),
        ("posts", c_int64 * 1026),
    )


# ctypes passes an int as a pointer in half the time that it takes as a c_int64.
_WORD: Any = c_void_p if sizeof(c_void_p) == sizeof(c_int64) else c_int64


def _declare(library: CDLL, name: str, result: Any, *parameters: Any) -> Callable[..., Any]:
    function = library[name]
    function.restype = result
    function.argtypes = [_WORD if each is c_int64 else each for each in parameters]
    return function


class Functions:
    def __init__(self, library: CDLL) -> None:
        self.abi_version = _declare(library, "actium_abi_version", c_int32)
        self.version = _declare(library, "actium_version", c_char_p)
        self.status_name = _declare(library, "actium_status_name", c_char_p, c_int64)
        self.explain = _declare(library, "actium_explain", c_char_p, c_void_p, c_int64)
        self.last_error = _declare(library, "actium_last_error", c_int64, c_void_p)
        self.last_errno = _declare(library, "actium_last_errno", c_int32, c_void_p)
        self.create = _declare(library, "actium_create", c_int32, c_void_p, c_void_p)
        self.close = _declare(library, "actium_close", c_int64, c_void_p)
        self.destroy = _declare(library, "actium_destroy", c_int64, c_void_p)
        self.hold = _declare(library, "actium_hold", c_int32, c_void_p)
        self.unhold = _declare(library, "actium_unhold", c_int32, c_void_p)
        self.run = _declare(library, "actium_run", c_int64, c_void_p)
        self.run_for = _declare(library, "actium_run_for", c_int64, c_void_p, c_int64)
        self.serve = _declare(library, "actium_serve", c_int64, c_void_p)
        self.serve_in_thread = _declare(library, "actium_serve_in_thread", c_int32, c_void_p)
        self.disown = _declare(library, "actium_disown", c_int32, c_void_p)
        self.adopt = _declare(library, "actium_adopt", c_int32, c_void_p)
        self.shutdown = _declare(library, "actium_shutdown", c_int32, c_void_p, c_int64)
        self.interrupt = _declare(library, "actium_interrupt", c_int32, c_void_p)
        self.flush = _declare(library, "actium_flush", c_int64, c_void_p)
        self.now = _declare(library, "actium_now", c_int64, c_void_p)
        self.date = _declare(library, "actium_date", c_int32, c_void_p, c_void_p)
        self.pending_message_count = _declare(library, "actium_pending_message_count", c_int64, c_void_p)
        self.is_idle = _declare(library, "actium_is_idle", c_int32, c_void_p)
        self.step = _declare(library, "actium_step", c_int64, c_void_p)
        self.drain = _declare(library, "actium_drain", c_int64, c_void_p, c_int64)
        self.advance_time = _declare(library, "actium_advance_time", c_int64, c_void_p, c_int64)
        self.clock_advance = _declare(library, "actium_clock_advance", c_int32, c_void_p, c_int64)
        self.clock_set = _declare(library, "actium_clock_set", c_int32, c_void_p, c_int64)
        self.spawn = _declare(library, "actium_spawn", c_int64, c_void_p, c_void_p, c_int64, c_void_p)
        self.stop = _declare(library, "actium_stop", c_int64, c_void_p, c_int64)
        self.stop_after_drain = _declare(library, "actium_stop_after_drain", c_int64, c_void_p, c_int64)
        self.is_alive = _declare(library, "actium_is_alive", c_int32, c_void_p, c_int64)
        self.parent = _declare(library, "actium_parent", c_int64, c_void_p, c_int64)
        self.children = _declare(library, "actium_children", c_int64, c_void_p, c_int64, c_void_p, c_int64)
        self.child = _declare(library, "actium_child", c_int64, c_void_p, c_int64, c_char_p, c_int64)
        self.path = _declare(library, "actium_path", c_int64, c_void_p, c_int64, c_void_p, c_int64)
        self.serial = _declare(library, "actium_serial", c_int64, c_void_p, c_int64)
        self.become = _declare(library, "actium_become", c_int32, c_void_p, c_int64, c_void_p, c_int64)
        self.watch = _declare(library, "actium_watch", c_int32, c_void_p, c_int64, c_int64)
        self.unwatch = _declare(library, "actium_unwatch", c_int32, c_void_p, c_int64, c_int64)
        self.tell = _declare(library, "actium_tell", c_int32, c_void_p, c_int64, c_int64, c_int64)
        self.tell_message = _declare(library, "actium_tell_message", c_int32, c_void_p, c_int64, c_void_p)
        self.try_tell = _declare(library, "actium_try_tell", c_int32, c_void_p, c_int64, c_void_p)
        self.send = _declare(library, "actium_send", c_int64, c_void_p, c_int64, c_void_p)
        self.ask = _declare(library, "actium_ask", c_int64, c_void_p, c_int64, c_int64, c_int64, c_int64)
        self.ask_message = _declare(library, "actium_ask_message", c_int64, c_void_p, c_int64, c_void_p, c_int64)
        self.sender = _declare(library, "actium_sender", c_int64, c_void_p, c_int64)
        self.reply = _declare(library, "actium_reply", c_int32, c_void_p, c_int64, c_int64, c_int64)
        self.reply_message = _declare(library, "actium_reply_message", c_int32, c_void_p, c_int64, c_void_p)
        self.forward = _declare(library, "actium_forward", c_int32, c_void_p, c_int64, c_int64, c_void_p)
        self.stash = _declare(library, "actium_stash", c_int32, c_void_p, c_int64, c_void_p)
        self.unhandled = _declare(library, "actium_unhandled", c_int32, c_void_p, c_int64, c_void_p)
        self.unstash_all = _declare(library, "actium_unstash_all", c_int32, c_void_p, c_int64)
        self.is_actor = _declare(library, "actium_is_actor", c_int32, c_int64)
        self.fail = _declare(library, "actium_fail", c_int32, c_void_p, c_int64, c_char_p)
        self.decide = _declare(library, "actium_decide", c_int32, c_void_p, c_int64)
        self.on_dead_letter = _declare(library, "actium_on_dead_letter", c_int32, c_void_p, c_void_p, c_int64)
        self.on_failure = _declare(library, "actium_on_failure", c_int32, c_void_p, c_void_p, c_int64)
        self.dead_letter_count = _declare(library, "actium_dead_letter_count", c_int64, c_void_p)
        self.failure_count = _declare(library, "actium_failure_count", c_int64, c_void_p)
        self.dead_letter_at = _declare(library, "actium_dead_letter_at", c_int32, c_void_p, c_int64, c_void_p)
        self.failure_at = _declare(library, "actium_failure_at", c_int32, c_void_p, c_int64, c_void_p)
        self.weigh = _declare(library, "actium_weigh", c_int32, c_void_p, c_int64)
        self.claim = _declare(library, "actium_claim", c_int32, c_void_p)
        self.schedule_once = _declare(library, "actium_schedule_once", c_int64, c_void_p, c_int64, c_void_p, c_int64)
        self.schedule_repeatedly = _declare(library, "actium_schedule_repeatedly", c_int64, c_void_p, c_int64, c_int64, c_void_p, c_int64)
        self.start_timer = _declare(library, "actium_start_timer", c_int32, c_void_p, c_int64, c_char_p, c_int64, c_void_p, c_int64, c_int64)
        self.cancel_timer = _declare(library, "actium_cancel_timer", c_int32, c_void_p, c_int64, c_char_p, c_int64)
        self.set_receive_timeout = _declare(library, "actium_set_receive_timeout", c_int32, c_void_p, c_int64, c_int64)
        self.cancel = _declare(library, "actium_cancel", c_int32, c_void_p, c_int64)
        self.retain = _declare(library, "actium_retain", c_int32, c_void_p, c_int64)
        self.release = _declare(library, "actium_release", c_int32, c_void_p, c_int64)
        self.spawn_task = _declare(library, "actium_spawn_task", c_int64, c_void_p, c_void_p, c_int64, c_int64)
        self.set_result = _declare(library, "actium_set_result", c_int32, c_void_p, c_void_p)
        self.defer = _declare(library, "actium_defer", c_int32, c_void_p, c_void_p, c_int64)
        self.deferred = _declare(library, "actium_deferred", c_int64, c_void_p)
        self.resolve = _declare(library, "actium_resolve", c_int32, c_void_p, c_int64, c_void_p)
        self.reject = _declare(library, "actium_reject", c_int32, c_void_p, c_int64, c_int64, c_char_p)
        self.sleep = _declare(library, "actium_sleep", c_int64, c_void_p, c_int64)
        self.yield_ = _declare(library, "actium_yield", c_int64, c_void_p)
        self.readable = _declare(library, "actium_readable", c_int64, c_void_p, c_int32)
        self.writable = _declare(library, "actium_writable", c_int64, c_void_p, c_int32)
        self.all = _declare(library, "actium_all", c_int64, c_void_p, c_void_p, c_int64)
        self.first = _declare(library, "actium_first", c_int64, c_void_p, c_void_p, c_int64)
        self.timeout = _declare(library, "actium_timeout", c_int64, c_void_p, c_int64, c_int64)
        self.result = _declare(library, "actium_result", c_int32, c_void_p, c_int64, c_int64, c_void_p)
        self.on_settled = _declare(library, "actium_on_settled", c_int32, c_void_p, c_int64, c_void_p, c_int64)
        self.await_ = _declare(library, "actium_await", c_int32, c_void_p, c_int64)
        self.follow = _declare(library, "actium_follow", c_int32, c_void_p, c_int64)
        self.await_host = _declare(library, "actium_await_host", c_int32, c_void_p)
        self.wake = _declare(library, "actium_wake", c_int32, c_void_p, c_int64)
        self.wait = _declare(library, "actium_wait", c_int32, c_void_p, c_int64, c_void_p)
        self.listen = _declare(library, "actium_listen", c_int64, c_void_p, c_char_p)
        self.accept = _declare(library, "actium_accept", c_int64, c_void_p, c_int64, c_int64)
        self.connect = _declare(library, "actium_connect", c_int64, c_void_p, c_char_p, c_int64)
        self.read = _declare(library, "actium_read", c_int64, c_void_p, c_int64, c_int64, c_int64)
        self.deliver = _declare(library, "actium_deliver", c_int32, c_void_p, c_int64, c_int64)
        self.own = _declare(library, "actium_own", c_int32, c_void_p, c_int64, c_int64)
        self.try_write = _declare(library, "actium_try_write", c_int32, c_void_p, c_int64, c_void_p, c_int64)
        self.write = _declare(library, "actium_write", c_int64, c_void_p, c_int64, c_void_p, c_int64, c_int64)
        self.close_socket = _declare(library, "actium_close_socket", c_int32, c_void_p, c_int64)
        self.address = _declare(library, "actium_address", c_int32, c_void_p, c_int64, c_int32, c_void_p)
        self.run_blocking = _declare(library, "actium_run_blocking", c_int64, c_void_p, c_void_p, c_int64, c_int64)
        self.lookup = _declare(library, "actium_lookup", c_int64, c_void_p, c_char_p)
        self.read_file = _declare(library, "actium_read_file", c_int64, c_void_p, c_char_p, c_int64, c_int64)
        self.write_file = _declare(library, "actium_write_file", c_int64, c_void_p, c_char_p, c_void_p, c_int64, c_int32)
        self.host_deferred = _declare(library, "actium_host_deferred", c_int64, c_void_p)
        self.signal = _declare(library, "actium_signal", c_int64, c_void_p, c_int32)
        self.hook_claim = _declare(library, "actium_hook_claim", c_int32, c_void_p, c_void_p)
        self.hook_php = _declare(library, "actium_hook_php", c_int32, c_void_p, c_void_p, c_int64)
        self.hook_php_gate = _declare(library, "actium_hook_php_gate", c_int32, c_void_p, c_char_p, c_char_p, c_int64)
        self.hook_hurry = _declare(library, "actium_hook_hurry", c_int64, c_void_p, c_int64)
        self.embed = _declare(library, "actium_embed", c_int32, c_void_p, c_int64)
        self.poll = _declare(library, "actium_poll", c_int64, c_void_p, c_int64, c_int64)
        self.on_event = _declare(library, "actium_on_event", c_int32, c_void_p, c_void_p, c_int64)
        self.trace = _declare(library, "actium_trace", c_int32, c_void_p, c_int64)
        self.describe = _declare(library, "actium_describe", c_int32, c_void_p, c_char_p)
        self.warn_when_slow = _declare(library, "actium_warn_when_slow", c_int32, c_void_p, c_int64)
        self.report = _declare(library, "actium_report", c_int64, c_void_p, c_int64, c_void_p)
        self.run_until = _declare(library, "actium_run_until", c_int64, c_void_p, c_int64, c_int64)
        self.probe = _declare(library, "actium_probe", c_int64, c_void_p, c_char_p, c_int64)
        self.expect = _declare(library, "actium_expect", c_int64, c_void_p, c_int64, c_int64)
        self.take = _declare(library, "actium_take", c_int32, c_void_p, c_int64, c_void_p)
        self.add_invariant = _declare(library, "actium_add_invariant", c_int32, c_void_p, c_void_p, c_int64)
        self.random = _declare(library, "actium_random", c_int64, c_void_p, c_int64)
        self.explorer_create = _declare(library, "actium_explorer_create", c_int32, c_void_p, c_void_p)
        self.explorer_destroy = _declare(library, "actium_explorer_destroy", c_int32, c_void_p)
        self.explorer_next = _declare(library, "actium_explorer_next", c_int32, c_void_p, c_void_p, c_void_p)
        self.explorer_end = _declare(library, "actium_explorer_end", c_int32, c_void_p, c_char_p)
        self.explorer_finding = _declare(library, "actium_explorer_finding", c_int32, c_void_p, c_void_p)
        self.explore = _declare(library, "actium_explore", c_int32, c_void_p, c_void_p, c_void_p, c_int64, c_void_p)
        self.port_of = _declare(library, "actium_port_of", c_void_p, c_void_p)
        self.continue_ = _declare(library, "actium_continue", c_int64, c_void_p)
        self.wake_descriptor = _declare(library, "actium_wake_descriptor", c_int32, c_void_p)
        self.hold_signals = _declare(library, "actium_hold_signals", c_int32, c_void_p, c_int32)
