"""Makes a call that runs callbacks, and handles the events that the port shows until it ends."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextvars import copy_context
from ctypes import c_int64
from itertools import chain, starmap
from threading import get_ident
from typing import TYPE_CHECKING, Any

from . import _raw as raw
from ._coroutine import begin
from ._failure import fail
from ._interrupt import wake_on_signals
from ._loader import blocking
from ._port import (
    BATCH,
    BATCH_SIZE,
    CREDIT,
    NOTHING,
    OUTCOME,
    SELF,
    SERIAL,
    SPAWNED,
    TYPE,
    VALUE,
    Function,
    Port,
    quick_spawn,
)
from ._raw import CONTINUE, CONTINUE_BATCH, CONTINUE_MAIL, EVENT_IDLE
from .errors import ActiumError

if TYPE_CHECKING:
    from .context import Context

HANDLERS: dict[int, Callable[[Port], None]] = defaultdict(lambda: lambda _port: None)
"""For each type of event. They are entered by `_events`, which needs all the rest."""

# Calls nested deeper than _SHALLOW first make sure that _HEADROOM more frames will fit.
_SHALLOW = 8
_HEADROOM = 60
_NO_CONTEXT = c_int64.from_param(0)


def drive(port: Port, function: Function, *arguments: object) -> int:
    """Returns the call's result, or raises its error."""
    if port.owner != get_ident():
        return port.check(function, *arguments)
    if port.shown == CONTINUE_BATCH or port.depth > _SHALLOW or port.embedding:
        _make_way(port)
    crossings = chain(starmap(function, ((port.pointer, *arguments),)), port.continuing)
    # The call may come from inside an event, which must find the port as it left it.
    head, shown, running, depth = port.head.tobytes(), port.shown, port.running, port.depth
    try:
        port.shown = 0
        port.depth = depth + 1
        if not depth:
            port.variables = copy_context()
        result = _follow(port, crossings)
    except BaseException:
        _unwind(port)
        raise
    finally:
        port.head[:] = head
        port.shown, port.running, port.depth = shown, running, depth
    if result < 0:
        raise port.error(result)
    return result


def drive_spawn(port: Port, ctx: Context, name: str | None, options: object) -> None:
    """As `drive`, and enters the actor before its first event.

    It has a body of its own because most spawns show no event, and then cost half as much.
    """
    arguments = ((port.pointer, None, _NO_CONTEXT, options),)
    if port.owner != get_ident():
        raise port.error(quick_spawn(*arguments[0]))
    if port.shown == CONTINUE_BATCH or port.depth > _SHALLOW or port.embedding:
        _make_way(port)
    words, ref, result = port.words, ctx.self, 0
    head, shown, running, depth = port.head.tobytes(), port.shown, port.running, port.depth
    try:
        for result in starmap(quick_spawn, arguments):  # Unbroken, as in Port.call.
            port.posted = 0
            port.credit = words[CREDIT]
            port.shown = result
            if result >= CONTINUE:
                ref._handle = handle = words[SPAWNED]
                port.contexts[handle] = ctx
                ref._name = name or words[SERIAL]
        if result == CONTINUE:
            port.depth, port.running = depth + 1, None
            if not depth:
                port.variables = copy_context()
            HANDLERS[words[TYPE]](port)
            result = _pump(port, port.continuing)
    except BaseException:
        if result:
            _unwind(port)
        raise
    finally:
        port.head[:] = head
        port.shown, port.running, port.depth = shown, running, depth
    if result < 0:
        raise port.error(result)


def _make_way(port: Port) -> None:
    port.end_batch()
    if port.embedding is not None:
        port.embedding.kick()
    if port.depth > _SHALLOW:
        _descend(_HEADROOM)


def _descend(frames: int) -> None:
    """Raises RecursionError now, rather than halfway through the library's call."""
    if frames:
        _descend(frames - 1)


def _follow(port: Port, crossings: Iterator[int]) -> int:
    while (result := _pump(port, crossings)) == CONTINUE:
        if port.embedding is not None:
            raise ActiumError("this would block the asyncio loop: await its _async form instead")
        wake_on_signals(port)
        crossings = chain(starmap(blocking.continue_, ((port.pointer,),)), port.continuing)
    return result


def _unwind(port: Port) -> None:
    """Ends the library's call after Ctrl-C, sys.exit() or the like, so that it can be raised."""
    if CONTINUE_BATCH <= port.shown <= CONTINUE:
        try:
            port.end_batch()
            port.words[OUTCOME] = port.words[OUTCOME] or raw.ABORTED
            _follow(port, port.continuing)
        except BaseException:
            _unwind(port)
            raise


def _pump(port: Port, crossings: Iterator[int]) -> int:
    """Handles events until the call ends, or returns CONTINUE when the runtime is about to wait.

    A single message is handled in line, since a function call would add a fifth to its cost.
    """
    words, contexts, objects = port.words, port.contexts, port.objects
    receive: Any
    for result in crossings:  # Unbroken, as in Port.call.
        port.posted = 0
        port.credit = words[CREDIT]
        port.shown = result
        if result == CONTINUE_MAIL:
            port.running = ctx = contexts[words[SELF]]
            token = words[VALUE]
            ctx._message = objects[token]
            objects[token] = NOTHING
            try:
                port.vacant.append(token)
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
        elif result == CONTINUE and (kind := words[TYPE]) != EVENT_IDLE:
            port.running = None
            HANDLERS[kind](port)
        else:
            break
    return result


def _handle_batch(port: Port) -> None:
    words, objects = port.words, port.objects
    port.running = ctx = port.contexts[words[SELF]]
    receive: Any = ctx._receive
    batch = words[BATCH : BATCH + words[BATCH_SIZE]].tolist()
    rest_of_batch = iter(batch)
    port.batch = batch
    port.batch_rest = rest_of_batch
    if port.shown != CONTINUE_BATCH:  # A finalizer has called the library since the offer.
        del batch[1:]
    try:
        for token in rest_of_batch:
            ctx._message = message = objects[token]
            objects[token] = NOTHING
            if (rest := receive(ctx, message)) is not None:
                port.end_batch()
                begin(ctx, rest)
                return
        ctx._message = NOTHING
    except BaseException as error:
        fail(port, error, ctx)
    finally:
        port.end_batch()
        port.batch = []  # The next one may be ended before it has been read.
        port.vacant += batch
