"""A runtime that lives on an asyncio loop. It is imported only then, since asyncio is large."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Generator
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from threading import get_ident
from typing import TYPE_CHECKING, Any

from . import _raw as raw
from ._driver import drive
from ._host_task import HostTask
from ._loader import quick
from ._port import Port, keys
from .duration import LARGEST
from .errors import ActiumError
from .future import Answer, Future

if TYPE_CHECKING:
    from ._coroutine import Suspension

# Between two rounds of the loop, so that a task that only asks does not starve the others.
_MOST_HURRIES = 8


class Embedding:
    """Polls the runtime whenever it has work, from `async with` to the end of the block.

    Virtual time passes only while asyncio code awaits a future or a run.
    """

    def __init__(self, port: Port, *, is_virtual: bool) -> None:
        if port.embedding is not None:
            raise ActiumError("the system is running on an asyncio loop already")
        self.port = port
        self.is_virtual = is_virtual
        self.loop = asyncio.get_running_loop()
        self.host = asyncio.current_task()
        self.variables = copy_context()
        # Ringing the descriptor for this thread's own calls would cost three system calls each.
        self.descriptor = port.check(quick.embed, raw.HOST_POLLS)
        self.goal, self.until = raw.GOAL_SERVE, raw.NEVER
        self.runner: asyncio.Future[None] | None = None
        self.awaiters = self.hurries_left = 0
        self.hold: Future[None] | None = None
        self.is_due = self.has_ended = self.has_cancelled = False
        self.error: BaseException | None = None
        self.loop.add_reader(self.descriptor, self.kick)
        port.embedding = self
        self.kick()

    def kick(self) -> None:
        """Has the loop poll soon."""
        if not self.is_due and not self.has_ended and not self.loop.is_closed():
            self.is_due = True
            self.loop.call_soon(self._poll, context=self.variables)

    def task_for(self, suspension: Suspension) -> HostTask:
        return HostTask(self.port, self.loop, suspension)

    def is_in_handler(self) -> bool:
        task = asyncio.current_task(self.loop)
        return isinstance(task, HostTask) and task.port is self.port

    async def run(self, goal: int, duration: int | None = None) -> None:
        if self.runner is not None or self.port.depth:
            raise ActiumError("a run is under way already")
        if self.has_ended:
            raise ActiumError("the system is closed")
        if duration is not None:
            self.until = min(self.port.check(quick.now) + duration, LARGEST)
        self.goal, self.runner = goal, self.loop.create_future()
        self.kick()
        try:
            await self.runner
        finally:
            self.goal, self.until, self.runner = raw.GOAL_SERVE, raw.NEVER, None
            self.kick()

    async def close(self) -> None:
        """Runs the shutdown to its end, and raises what has ended the system."""
        if self.has_cancelled and self.host is not None and sys.version_info >= (3, 11):
            self.host.uncancel()
        self.host = None
        try:
            if self.runner is not None:  # Another task's run or serve ends with the system.
                self.goal, self.until = raw.GOAL_CLOSE, raw.NEVER
                self.kick()
                await asyncio.wait([self.runner])
            if not self.has_ended:
                await self.run(raw.GOAL_CLOSE)
        finally:
            self._end()
            self.port.embedding = None
        if self.error is not None:
            raise self.error

    def hurry(self, answer: Future[Any]) -> bool:
        """Polls at once, and says whether that has brought the answer.

        Most asks are answered in one turn, and going round the loop would double their cost.
        """
        if not self.hurries_left or self.is_virtual or self.port.depth or not self.is_due:
            return False
        self.hurries_left -= 1
        self.variables.run(self._take_turns)
        return answer._load()

    def _poll(self) -> None:
        again, self.hurries_left = True, _MOST_HURRIES
        try:  # It is still due, so that its own calls do not ask for another.
            again = not self.has_ended and self._take_turns()
        finally:
            self.is_due = False
            # With no credit the next tell is a call, and a call kicks.
            self.port.credit = 0
            if again or self.port.posted:
                self.kick()

    def _take_turns(self) -> bool:
        """Returns whether there is more to do."""
        try:
            if self.is_virtual:
                self._hold_time(self.runner is None and not self.awaiters)
            progress = drive(self.port, quick.poll, self.goal, self.until)
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:
            self._fail(error)
            return True
        if progress == raw.POLL_DONE:
            self._finish()
        return progress == raw.POLL_AGAIN

    def _hold_time(self, holds: bool) -> None:
        """Virtual time stands still while a wait for the host is open."""
        if holds and self.hold is None:
            self.hold = Future(self.port, self.port.check(quick.host_deferred))
        elif not holds and self.hold is not None:
            self.hold.cancel()
            self.hold = None

    def _finish(self) -> None:
        if self.goal != raw.GOAL_RUN and self.until == raw.NEVER:
            self._end()
        if self.runner is not None and not self.runner.done():
            self.runner.set_result(None)

    def _fail(self, error: BaseException) -> None:
        if self.port.call(quick.embed, raw.HOST_POLLS) == raw.CLOSED:
            self._end()
        if self.runner is not None and not self.runner.done():
            self.runner.set_exception(error)
        elif self.error is None:
            # As in a TaskGroup, the block ends, so that a dead system is not taken for a live one.
            self.error = error
            self.has_cancelled = self.host is not None and self.host.cancel()

    def _end(self) -> None:
        self.has_ended = True
        self._hold_time(False)
        self.loop.remove_reader(self.descriptor)


def wait_on_loop(future: Future[Any]) -> Generator[Any, None, None]:
    """Awaits a future from asyncio code, on the runtime's thread or on another."""
    port = future._port
    is_local, embedding = port.owner == get_ident(), port.embedding
    if is_local and embedding is not None and not embedding.has_ended:
        if isinstance(future, Answer) and embedding.hurry(future):
            return
        embedding.awaiters += 1
        try:
            yield from _wait(future, embedding.loop, is_local=True)
        finally:
            embedding.awaiters -= 1
    elif (loop := asyncio._get_running_loop()) is None:
        raise ActiumError(f"cannot await {future!r} here: it does not belong to this runtime")
    elif not is_local:
        yield from _wait(future, loop, is_local=False)
    elif not future._load():
        raise ActiumError("nothing runs this future's runtime: enter its system with `async with`")


def _wait(
    future: Future[Any], loop: asyncio.AbstractEventLoop, *, is_local: bool
) -> Generator[Any, None, None]:
    port = future._port
    waiter, key = loop.create_future(), next(keys)
    port.callbacks[key] = partial(_on_settled, future, waiter, is_local)
    if (status := port.call(quick.on_settled, future._handle, None, key)) < 0:
        port.callbacks.pop(key, None)
        error = port.error(status)
        if future._load():
            return
        raise error
    try:
        yield from waiter
    except asyncio.CancelledError:
        with suppress(ActiumError):
            future.cancel()
        raise


def _on_settled(future: Future[Any], waiter: asyncio.Future[None], is_local: bool) -> None:
    future._settle(future._port.event)
    if is_local:
        _wake(waiter)
    else:
        with suppress(RuntimeError):  # The loop has closed.
            waiter.get_loop().call_soon_threadsafe(_wake, waiter)


def _wake(waiter: asyncio.Future[None]) -> None:
    if not waiter.done():
        waiter.set_result(None)
