"""Runs the coroutines of handlers, hooks and tasks, one stretch a turn."""

from __future__ import annotations

from collections.abc import Coroutine
from contextvars import Context as Variables
from contextvars import copy_context
from types import AsyncGeneratorType, CoroutineType, GeneratorType
from typing import TYPE_CHECKING, Any

from . import _raw as raw
from ._failure import fail
from ._loader import quick
from ._port import (
    CONTEXT,
    DETAIL,
    NOTHING,
    OUTCOME,
    SELF,
    SUBJECT,
    TAG,
    VALUE,
    Port,
    as_text,
    keys,
)
from .errors import ActiumError, cancellation, error_for, is_cancellation
from .future import Future

if TYPE_CHECKING:
    from ._host_task import HostTask
    from .context import Context

AnyCoroutine = Coroutine[Any, Any, Any]


class Suspension:
    """A coroutine that the library resumes by `key`. It is a task's when `ctx` is None."""

    __slots__ = ("awaited", "cancelled", "coroutine", "ctx", "key", "task", "variables")

    def __init__(
        self, key: int, coroutine: AnyCoroutine, variables: Variables, ctx: Context | None
    ) -> None:
        self.key = key
        self.coroutine = coroutine
        self.variables = variables
        self.ctx = ctx
        self.awaited: Future[Any] | None = None
        self.cancelled = False
        self.task: HostTask | None = None

    def resume(self, error: BaseException | None) -> object:
        if error is None:
            return self.variables.run(self.coroutine.send, None)
        try:
            return self.variables.run(self.coroutine.throw, error)
        finally:
            error = None  # Its traceback holds this frame.

    def advance(self, port: Port, error: BaseException | None = None) -> None:
        """Runs up to the next wait or the end, raising `error` at the last wait."""
        try:
            if port.embedding is not None:
                self.task = self.task or port.embedding.task_for(self)
                awaited = self.task.step(error)
            elif error is None:
                awaited = self.variables.run(self.coroutine.send, None)
            else:
                awaited = self.resume(error)
        except StopIteration as end:
            self._finish(port, end.value)
        except BaseException as failure:
            if self.cancelled and is_cancellation(failure):
                self._finish(port, None)
            else:
                fail(port, failure, self.ctx)
        else:
            if awaited is None and port.embedding is None:  # As in asyncio.sleep(0).
                awaited = Future(port, port.check(quick.yield_))
            if isinstance(awaited, Future) and awaited._port is port:
                self.awaited = awaited
                port.suspended[self.key] = self
                port.post(raw.POST_AWAIT, awaited._handle, quick.await_)
                port.words[OUTCOME] = raw.PENDING
            else:
                self._wait_for_host(port, awaited)
        finally:
            error = None  # As in resume.

    def suspend(self, port: Port) -> None:
        port.suspended[self.key] = self
        port.words[OUTCOME] = raw.PENDING

    def _wait_for_host(self, port: Port, awaited: object) -> None:
        if self.task is not None and port.embedding is not None and self.task.wait_for(awaited):
            self.suspend(port)
        else:
            problem = (
                f"cannot await {awaited!r} here: it does not belong to this runtime, or to the "
                "asyncio loop on which `async with` has entered the system"
            )
            self.advance(port, ActiumError(problem))

    def _finish(self, port: Port, value: object) -> None:
        if self.ctx is not None:
            self.ctx._message = NOTHING
        elif value is not None:
            port.give_message(value, quick.set_result)


def begin(ctx: Context, rest: object) -> None:
    """Goes on with what a handler or hook returned, if that is a coroutine."""
    if type(rest) is CoroutineType or isinstance(rest, Coroutine):
        port = ctx._port
        Suspension(ctx.self._handle, rest, port.variables.copy(), ctx).advance(port)
    elif isinstance(rest, (GeneratorType, AsyncGeneratorType)):
        raise TypeError(f"{rest.__qualname__} is a generator, so its body has not run")
    else:
        ctx._message = NOTHING


def start_task(port: Port, coroutine: AnyCoroutine, *, with_future: bool) -> int:
    key = -next(keys)
    port.suspended[key] = Suspension(key, coroutine, copy_context(), None)
    if with_future:
        result = port.call(quick.spawn_task, None, key, 0)
    else:
        result = port.call(quick.defer, None, key)
    if result < 0:
        error = port.error(result)
        port.suspended.pop(key).coroutine.close()
        raise error
    return result


def _take(port: Port) -> Suspension:
    suspension = port.suspended.pop(port.words[CONTEXT] or port.words[SELF])
    ctx = suspension.ctx
    if ctx is not None and ctx._message is not NOTHING:
        port.running = ctx
    return suspension


def on_resume(port: Port) -> None:
    suspension = _take(port)
    future, suspension.awaited = suspension.awaited, None
    words, error = port.words, None
    if future is not None and words[SUBJECT]:
        if words[TAG] == raw.OBJECT and words[DETAIL] == raw.OK:
            future._take(words[VALUE])
        else:
            future._settle(port.event)
    elif words[DETAIL] != raw.OK:  # The wait was refused, and the future goes on.
        error = error_for(words[DETAIL], as_text(port.event.text))
    future = None
    suspension.advance(port, error)


def on_cancel(port: Port) -> None:
    suspension = _take(port)
    suspension.awaited = None
    suspension.cancelled = True
    if suspension.task is not None and suspension.task.stop():
        suspension.suspend(port)
    else:
        suspension.advance(port, cancellation("cancelled"))


def on_abandon(port: Port) -> None:
    suspension = _take(port)
    if suspension.task is not None:
        suspension.task.stop()
    try:
        suspension.variables.run(suspension.coroutine.close)
    except BaseException as error:
        if not is_cancellation(error):
            fail(port, error, suspension.ctx)
    suspension._finish(port, None)
