"""Makes a call that runs callbacks, and handles the events that the port shows until it ends."""

from collections.abc import Callable, Iterator
from contextvars import copy_context
from itertools import chain, starmap
from threading import get_ident
from typing import Any

from . import _raw as raw
from ._coroutine import begin
from ._failure import fail
from ._interrupt import wake_on_signals
from ._loader import blocking
from ._port import (
    BATCH,
    BATCH_SIZE,
    CONTEXT,
    CREDIT,
    NOTHING,
    OUTCOME,
    TYPE,
    VALUE,
    Function,
    Port,
)
from ._raw import CONTINUE, CONTINUE_BATCH, CONTINUE_MAIL, EVENT_IDLE

HANDLERS: dict[int, Callable[[Port], None]] = {}
"""For each type of event. The module that owns a type enters its handler."""


def drive(port: Port, function: Function, *arguments: object) -> int:
    """Returns the call's result, or raises its error."""
    if port.owner != get_ident():
        return port.check(function, *arguments)
    if port.shown == CONTINUE_BATCH:
        port.end_batch()
    # The call may come from inside an event, which must find the port as it left it.
    head = port.head.tobytes()
    shown, running, variables = port.shown, port.running, port.variables
    crossings = chain(starmap(function, ((port.pointer, *arguments),)), port.continuing)
    try:
        port.shown = port.words[OUTCOME] = 0
        if variables is None:
            port.variables = copy_context()
        result = _follow(port, crossings)
    finally:
        port.head[:] = head
        port.shown, port.running, port.variables = shown, running, variables
    if result < 0:
        raise port.error(result)
    return result


def _follow(port: Port, crossings: Iterator[int]) -> int:
    try:
        while (result := _pump(port, crossings)) == CONTINUE:
            wake_on_signals(port)
            crossings = chain(starmap(blocking.continue_, ((port.pointer,),)), port.continuing)
    except BaseException:
        _unwind(port)
        raise
    return result


def _unwind(port: Port) -> None:
    """Ends the library's call after Ctrl-C, sys.exit() or the like, so that it can be raised."""
    if CONTINUE_BATCH <= port.shown <= CONTINUE:
        port.end_batch()
        port.words[OUTCOME] = port.words[OUTCOME] or raw.ABORTED
        _follow(port, port.continuing)


def _pump(port: Port, crossings: Iterator[int]) -> int:
    """Handles events until the call ends, or returns CONTINUE when the runtime is about to wait.

    A single message is handled in line, since a function call would add a fifth to its cost.
    """
    words, contexts, take = port.words, port.contexts, port.objects.pop
    receive: Any
    for result in crossings:  # Unbroken, as in Port.call.
        port.posted = 0
        port.credit = words[CREDIT]
        port.shown = result
        if result == CONTINUE_MAIL:
            port.running = ctx = contexts[words[CONTEXT]]
            ctx._message = take(words[VALUE])
            try:
                receive = ctx._receive
                if (rest := receive(ctx, ctx._message)) is None:
                    ctx._message = NOTHING
                else:
                    begin(ctx, rest)
            except BaseException as error:
                fail(port, error, ctx)
            receive = rest = None
        elif result == CONTINUE_BATCH:
            _handle_batch(port)
        elif result == CONTINUE and words[TYPE] != EVENT_IDLE:
            port.running = None
            if handler := HANDLERS.get(words[TYPE]):
                handler(port)
        else:
            break
    return result


def _handle_batch(port: Port) -> None:
    words, take = port.words, port.objects.pop
    port.running = ctx = port.contexts[words[CONTEXT]]
    receive: Any = ctx._receive
    batch = words[BATCH : BATCH + words[BATCH_SIZE]].tolist()
    rest_of_batch = iter(batch)
    port.batch = batch
    port.batch_rest = rest_of_batch
    if port.shown != CONTINUE_BATCH:  # A finalizer has called the library since the offer.
        del batch[1:]
    try:
        for token in rest_of_batch:
            ctx._message = message = take(token)
            if (rest := receive(ctx, message)) is not None:
                port.end_batch()
                begin(ctx, rest)
                return
        ctx._message = NOTHING
    except BaseException as error:
        fail(port, error, ctx)
    finally:
        port.end_batch()
        batch.clear()
