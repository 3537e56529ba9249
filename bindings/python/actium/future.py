"""Results that come later."""

from __future__ import annotations

import sys
from collections.abc import Callable, Generator
from ctypes import byref
from functools import cache
from threading import get_ident
from time import monotonic_ns
from typing import Any, Generic, TypeVar

from . import _raw as raw
from ._failure import describe
from ._loader import blocking, quick
from ._port import NOTHING, Port, as_text
from ._raw import OBJECT, POST_RELEASE
from .duration import Duration, timeout_nanoseconds
from .errors import ActiumError, AskTimeout, Timeout, error_for, wrong_type

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

Problem = tuple[int, str, BaseException | None]
"""A status, its sentence, and the user's exception."""

_reading: list[Future[Any]] = []
"""The futures whose result some thread is taking from the library, once for each thread."""


class Future(Generic[T_co]):
    """A result to await in a handler, a task or asyncio code, or to read with `result()`."""

    __slots__ = ("__weakref__", "_handle", "_port", "_problem", "_token", "_value")

    _shared = False

    def __init__(self, port: Port, handle: int) -> None:
        self._port = port
        self._handle = handle
        self._token = 0
        self._value = NOTHING
        self._problem: Problem | None = None

    def done(self) -> bool:
        """Whether it has settled. Asking does not count as reading a failure."""
        if self._value is not NOTHING or self._problem is not None:
            return True
        status = self._port.call(quick.result, self._handle, 0, None)
        if status not in (raw.OK, raw.NOT_SETTLED):
            raise self._port.error(status)
        return status == raw.OK

    def result(self, timeout: Duration | None = None) -> T_co:
        """Returns the value or raises the error.

        On the runtime's own thread the future must have settled. On any other this blocks until it
        has, and raises `Timeout` after `timeout`.
        """
        limit = timeout_nanoseconds(timeout)
        if self._value is not NOTHING or self._problem is not None:
            return self._get()
        if self._port.owner == get_ident():
            if not self._load():
                raise ActiumError("the future has not settled: await it, or run the runtime first")
        elif not self._load(limit):
            raise Timeout(f"the future has not settled after {limit / 1e9:g} s")
        return self._get()

    def cancel(self) -> bool:
        """Returns False if it had already settled. A task first gets to clean up."""
        return self._problem is None and self._port.check(quick.cancel, self._handle) == 1

    def __await__(self) -> Generator[Any, None, T_co]:
        if self._value is NOTHING and self._problem is None:
            port = self._port
            if port.embedding is None:
                is_ours = port.depth and port.owner == get_ident()
            else:
                is_ours = port.owner == get_ident() and port.embedding.is_in_handler()
            if is_ours:
                yield self
            else:
                yield from _other_way_to_wait()(self)
        return self._get()

    def __repr__(self) -> str:
        return f"<Future at {id(self):#x}>"

    def __reduce__(self) -> Any:
        raise TypeError("a Future cannot be copied or pickled")

    def __del__(self, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        if is_finalizing():  # This module's names may be gone.
            return
        port = self._port
        if self._token:
            port.vacant.append(self._token)
        if not self._handle:
            return
        if port.owner == get_ident() and not self._shared:
            port.post(POST_RELEASE, self._handle, quick.release)
        elif port.pointer is not None:
            port.call(quick.release, self._handle)

    def _get(self) -> T_co:
        if self._problem is not None:
            self._disown_error(self._problem)
            raise error_for(*self._problem)
        return self._value  # type: ignore[no-any-return]

    def _disown_error(self, problem: Problem) -> None:
        """Gives up the handle, for whose sake the port keeps the user's exception.

        Its traceback leads back here, and the collector cannot see that circle. A thread that is
        still reading needs the handle, and comes by here afterwards.
        """
        if problem[2] is not None and self not in _reading:
            handle, self._handle = self._handle, 0
            if handle:
                self._port.call(quick.release, handle)

    def _revive(self) -> None:
        """Gives it a handle again, for a combination. That one has no exception to keep."""
        if not self._handle and self._problem is not None:
            self._handle = self._port.check(quick.deferred)
            self._port.check(quick.reject, self._handle, 0, self._problem[1].encode())

    def _load(self, timeout: int = 0) -> bool:
        """Reads the result from the library, if there is one in time."""
        _reading.append(self)
        try:
            return self._problem is not None or self._read(timeout)
        finally:
            _reading.remove(self)

    def _read(self, timeout: int) -> bool:
        port, result = self._port, raw.Event()
        function = blocking.result if timeout else quick.result
        deadline = monotonic_ns() + timeout
        while (
            status := port.call(function, self._handle, timeout, byref(result))
        ) == raw.INTERRUPTED:
            # The signal's handler has run by now, and has not raised.
            if timeout != raw.NEVER:
                timeout = max(deadline - monotonic_ns(), 0)
        if status == raw.NOT_SETTLED:
            return False
        if status < 0:
            raise port.error(status)
        self._settle(result)
        return True

    def _settle(self, result: raw.Event) -> None:
        status, message = result.detail, result.message
        if status != raw.OK:
            text = as_text(result.text)
            is_systems = status == raw.SYSTEM_ERROR
            cause = OSError(message.value, text) if is_systems else self._port.cause(result.error)
            self._problem = (status, text, cause)
        elif message.tag == OBJECT:
            self._take(message.value)
        else:
            self._value = self._convert(message)

    def _take(self, token: int) -> None:
        # Several threads may read at once. So the value is never in neither place, and the token
        # is not used again while the future lives.
        if (value := self._port.objects[token]) is not NOTHING:
            self._value, self._token = value, token
            self._port.objects[token] = NOTHING

    def _convert(self, message: raw.Message) -> Any:
        """The value for a result that is no object."""
        return None


@cache
def _other_way_to_wait() -> Callable[[Future[Any]], Generator[Any, None, None]]:
    from ._embedding import wait_on_loop

    return wait_on_loop


class Answer(Future[Any]):
    """The future of an ask."""

    __slots__ = ()

    def _get(self) -> Any:
        problem = self._problem
        if problem is None:
            return self._value
        self._disown_error(problem)
        raise AskTimeout(problem[1]) if problem[0] == raw.TIMEOUT else error_for(*problem)


class SharedAnswer(Answer):
    """The future of an ask or a send from another thread. A post cannot release it."""

    __slots__ = ()

    _shared = True


class Promise(Future[T]):
    """The future of a deferred. It keeps the exception itself: see `_disown_error`."""

    __slots__ = ("_error",)

    def __init__(self, port: Port, handle: int) -> None:
        super().__init__(port, handle)
        self._error: BaseException | None = None

    def _get(self) -> T:
        problem = self._problem
        if problem is not None and problem[0] == raw.USER_ERROR and self._error is not None:
            raise self._error
        return super()._get()


class Deferred(Generic[T]):
    """A future to settle by hand, once, from any thread. Awaiting it awaits its `future`."""

    __slots__ = ("_promise",)

    def __init__(self, promise: Promise[T]) -> None:
        self._promise = promise

    @property
    def future(self) -> Future[T]:
        return self._promise

    def resolve(self, value: T = None) -> None:  # type: ignore[assignment]
        self.future._port.give_message(value, quick.resolve, self.future._handle)

    def reject(self, error: BaseException) -> None:
        if not isinstance(error, BaseException):
            raise wrong_type("error", "an exception", error)
        promise = self._promise
        if promise._error is None:
            promise._error = error
        promise._port.check(quick.reject, promise._handle, 0, describe(error))

    def __await__(self) -> Generator[Any, None, T]:
        return self.future.__await__()
