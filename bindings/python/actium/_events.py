"""Turns each event of the library into a call of the user's code."""

import logging
from collections.abc import Callable, Coroutine
from typing import Any

from . import _raw as raw
from ._coroutine import begin, on_abandon, on_cancel, on_resume, start_task
from ._driver import HANDLERS
from ._failure import fail, weigh
from ._loader import quick
from ._port import CONTEXT, DETAIL, NOTHING, SELF, SIZE, SUBJECT, TAG, VALUE, Port, as_text
from .context import Context
from .errors import ActiumError, wrong_type
from .journal import dead_letter_of, failure_of
from .observation import event_of, in_words, message_of
from .reference import ref_of
from .signals import ChildFailed, PreRestart, ReceiveTimeout, Signal, Terminated
from .sockets import Accepted, Closed, Data, Listener, Socket
from .supervision import Directive

_logger = logging.getLogger("actium")


def _context(port: Port) -> Context:
    return port.contexts[port.words[SELF]]


def _run(ctx: Context, function: Any, *arguments: object) -> None:
    try:
        begin(ctx, function(ctx, *arguments))
    except BaseException as error:
        fail(ctx._port, error, ctx)


def _call_back(port: Port, callback: Callable[..., object], *arguments: object) -> None:
    """For what cannot wait. If it is `async`, it goes on as a task."""
    try:
        rest = callback(*arguments)
        if rest is not None and isinstance(rest, Coroutine):
            start_task(port, rest, with_future=False)
    except BaseException as error:
        fail(port, error)


def _error(port: Port) -> BaseException:
    cause = port.cause(port.event.error)
    return ActiumError(as_text(port.event.text)) if cause is None else cause


def _on_message(port: Port) -> None:
    port.running = ctx = _context(port)
    token = port.words[VALUE]
    ctx._message = port.objects[token] if port.words[DETAIL] else port.take(token)
    _run(ctx, ctx._receive, ctx._message)


def _on_input(port: Port, message: Data | Accepted | Closed) -> None:
    port.running = ctx = port.contexts[port.words[SELF]]
    ctx._message = message
    try:
        if (rest := ctx._receive(ctx, message)) is None:
            ctx._message = NOTHING
        else:
            begin(ctx, rest)
    except BaseException as error:
        fail(port, error, ctx)


def _on_data(port: Port) -> None:
    words = port.words
    _on_input(port, Data(Socket(port, words[SUBJECT]), port.data[: words[SIZE]]))


def _on_accepted(port: Port) -> None:
    words = port.words
    _on_input(port, Accepted(Listener(port, words[SUBJECT]), Socket(port, words[VALUE])))


def _on_closed(port: Port) -> None:
    event = port.event
    is_error = event.detail == raw.SYSTEM_ERROR
    error = OSError(event.message.value, as_text(event.text)) if is_error else None
    kind = Listener if event.subject in port.listeners else Socket
    port.listeners.discard(event.subject)
    _on_input(port, Closed(kind(port, event.subject), error))


def _on_start(port: Port) -> None:
    words = port.words
    if task := words[CONTEXT]:
        port.suspended.pop(task).advance(port)
        return
    port.running = ctx = port.contexts[words[SELF]]
    behavior = ctx._receive = ctx._behavior
    ctx._instance = ctx._watched = None
    if isinstance(behavior, type):
        try:
            ctx._instance = instance = behavior(*ctx._args)
            ctx._receive = instance.receive
            if (rest := instance.on_start(ctx)) is not None:
                begin(ctx, rest)
        except BaseException as error:
            fail(port, error, ctx)


def _on_stop(port: Port) -> None:
    ctx = _context(port)
    if ctx._instance is not None:
        _run(ctx, ctx._instance.on_stop)


def _on_free(port: Port) -> None:
    ctx = port.contexts.pop(port.words[SELF])
    ctx._behavior = ctx._instance = ctx._receive = ctx._supervision = ctx._watched = None
    ctx._args = ()
    ctx._message = NOTHING


def _signal(ctx: Context, signal: Signal) -> None:
    if ctx._instance is not None:
        _run(ctx, ctx._instance.on_signal, signal)
    elif not isinstance(ctx._behavior, type):
        ctx._message = signal
        _run(ctx, ctx._receive, signal)


def _on_pre_restart(port: Port) -> None:
    _signal(_context(port), PreRestart(_error(port)))


def _on_terminated(port: Port) -> None:
    ctx, handle = _context(port), port.words[SUBJECT]
    watched = ctx._watched.pop(handle, None) if ctx._watched else None
    _signal(ctx, Terminated(watched or ref_of(port, handle)))


def _on_child_failed(port: Port) -> None:
    child = ref_of(port, port.words[SUBJECT], port.event.path)
    _signal(_context(port), ChildFailed(child, _error(port)))


def _on_receive_timeout(port: Port) -> None:
    _signal(_context(port), ReceiveTimeout())


def _on_decide(port: Port) -> None:
    supervision: Any = _context(port)._supervision
    try:
        directive = supervision.directive(_error(port))
        if not isinstance(directive, Directive):
            raise wrong_type("what a directive function returns", "a Directive", directive)
        port.check(quick.decide, directive.value)
    except BaseException as error:
        fail(port, error)


def _on_callback(port: Port) -> None:
    key = port.words[CONTEXT]
    _call_back(port, port.callbacks[key] if key < 0 else port.callbacks.pop(key))


def _on_dead_letter(port: Port) -> None:
    letter = dead_letter_of(port, port.event)
    port.call(quick.weigh, weigh(letter.message))
    if observer := port.observers.get(raw.EVENT_DEAD_LETTER):
        _call_back(port, observer, letter)


def _on_failure(port: Port) -> None:
    if observer := port.observers.get(raw.EVENT_FAILURE):
        _call_back(port, observer, failure_of(port, port.event))


def _on_trace(port: Port) -> None:
    if hook := port.observers.get(raw.EVENT_TRACE):
        _call_back(port, hook, event_of(port, port.event))


def _on_describe(port: Port) -> None:
    if port.words[TAG] == raw.OBJECT:
        port.call(quick.describe, in_words(message_of(port, port.event.message)))


def _on_check(port: Port) -> None:
    invariant = port.callbacks[port.words[CONTEXT]]
    try:
        if invariant() is False:
            name = getattr(invariant, "__qualname__", invariant)
            raise AssertionError(f"the invariant {name} does not hold")
    except BaseException as error:
        fail(port, error)


def _on_log(port: Port) -> None:
    if not port.logs:
        return
    event = port.event
    level = logging.WARNING if event.detail == raw.LEVEL_WARNING else logging.ERROR
    _logger.log(level, "%s", as_text(event.text), exc_info=port.cause(event.error))


def _on_release(port: Port) -> None:
    port.take(port.words[VALUE])


HANDLERS.update(
    {
        raw.EVENT_MESSAGE: _on_message,
        raw.EVENT_START: _on_start,
        raw.EVENT_STOP: _on_stop,
        raw.EVENT_FREE: _on_free,
        raw.EVENT_PRE_RESTART: _on_pre_restart,
        raw.EVENT_TERMINATED: _on_terminated,
        raw.EVENT_CHILD_FAILED: _on_child_failed,
        raw.EVENT_RECEIVE_TIMEOUT: _on_receive_timeout,
        raw.EVENT_DECIDE: _on_decide,
        raw.EVENT_RESUME: on_resume,
        raw.EVENT_CANCEL: on_cancel,
        raw.EVENT_ABANDON: on_abandon,
        raw.EVENT_DATA: _on_data,
        raw.EVENT_ACCEPTED: _on_accepted,
        raw.EVENT_CLOSED: _on_closed,
        raw.EVENT_SETTLED: _on_callback,
        raw.EVENT_TIMER: _on_callback,
        raw.EVENT_DEAD_LETTER: _on_dead_letter,
        raw.EVENT_FAILURE: _on_failure,
        raw.EVENT_TRACE: _on_trace,
        raw.EVENT_DESCRIBE: _on_describe,
        raw.EVENT_CHECK: _on_check,
        raw.EVENT_LOG: _on_log,
        raw.EVENT_RELEASE: _on_release,
    }
)
