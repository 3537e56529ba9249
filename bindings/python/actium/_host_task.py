"""What asyncio sees as the current task while a handler or task of an embedded runtime runs."""

from __future__ import annotations

import asyncio
from asyncio import _enter_task, _leave_task, current_task
from contextvars import Context as Variables
from typing import TYPE_CHECKING, Any

from ._loader import quick
from ._port import SELF, Port

if TYPE_CHECKING:
    from ._coroutine import AnyCoroutine, Suspension


class HostTask(asyncio.Future[None]):
    """Acts as a Task, whose steps the runtime takes. A real one would cost 4 µs for each message,
    and would run the handler outside its turn.

    `_fut_waiter` and `_must_cancel` have Task's names because anyio reads them.
    """

    _fut_waiter: asyncio.Future[Any] | None = None
    _must_cancel = False
    _cancels = 0
    _reason: Any = None

    def __init__(self, port: Port, loop: asyncio.AbstractEventLoop, suspension: Suspension) -> None:
        super().__init__(loop=loop)
        self.port = port
        self.handle = port.words[SELF]
        self.suspension: Any = suspension

    def step(self, error: BaseException | None) -> object:
        """Runs the coroutine to its next wait, and returns what it waits for."""
        suspension, loop = self.suspension, self.get_loop()
        self._fut_waiter = None
        if self._must_cancel:
            self._must_cancel = False
            error = asyncio.CancelledError(*([] if self._reason is None else [self._reason]))
        outer = current_task(loop)
        this: Any = self
        if outer is not None:
            _leave_task(loop, outer)
        _enter_task(loop, this)
        try:
            awaited = suspension.resume(error)
        except BaseException:
            self.suspension = None
            self.set_result(None)
            raise
        finally:
            _leave_task(loop, this)
            if outer is not None:
                _enter_task(loop, outer)
            error = None
        if self._must_cancel and hasattr(awaited, "cancel"):  # It has cancelled itself.
            awaited.cancel()
        return awaited

    def wait_for(self, awaited: Any) -> bool:
        """Wakes the coroutine when `awaited` is done, unless that is no future of this loop."""
        loop = self.get_loop()
        if awaited is None:  # A bare yield, as in asyncio.sleep(0), lets the loop go round.
            awaited = loop.create_future()
            awaited.set_result(None)
        elif not asyncio.isfuture(awaited) or awaited.get_loop() is not loop:
            return False
        awaited._asyncio_future_blocking = False
        self._fut_waiter = awaited
        awaited.add_done_callback(self._wake)
        return True

    def stop(self) -> bool:
        """The runtime cancels. Returns True if what is awaited has yet to finish its clean-up."""
        self._cancels += 1
        waiter = self._fut_waiter
        return waiter is not None and waiter.cancel() and not waiter.done()

    def cancel(self, msg: Any = None) -> bool:
        if self.done():
            return False
        self._cancels += 1
        if self._fut_waiter is None or not self._fut_waiter.cancel(msg):
            self._must_cancel, self._reason = True, msg
            if self.suspension.awaited is not None:
                self.suspension.awaited.cancel()
        return True

    def cancelling(self) -> int:
        return self._cancels

    def uncancel(self) -> int:
        self._cancels = max(self._cancels - 1, 0)
        self._must_cancel = self._must_cancel and self._cancels > 0
        return self._cancels

    def get_coro(self) -> AnyCoroutine | None:
        return self.suspension and self.suspension.coroutine  # type: ignore[no-any-return]

    def get_context(self) -> Variables | None:
        return self.suspension and self.suspension.variables  # type: ignore[no-any-return]

    def get_name(self) -> str:
        ctx = self.suspension and self.suspension.ctx
        return str(ctx.self.path) if ctx else "an Actium task"

    def _wake(self, awaited: asyncio.Future[Any]) -> None:
        if self._fut_waiter is awaited:
            self.port.call(quick.wake, self.handle)
