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
from ._failure import Fault, describe
from ._loader import blocking, quick
from ._port import NOTHING, Port, as_text
from ._raw import OBJECT, POST_RELEASE
from .duration import Duration, timeout_nanoseconds
from .errors import ActiumError, AskTimeout, Timeout, error_for, wrong_type

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

Problem = tuple[int, str, BaseException | None]
"""A status, its sentence, and the user's exception."""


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
        return self._port.check(quick.cancel, self._handle) == 1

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
        if port.owner == get_ident() and not self._shared:
            port.post(POST_RELEASE, self._handle, quick.release)
        elif port.pointer is not None:
            port.call(quick.release, self._handle)

    def _get(self) -> T_co:
        if self._problem is not None:
            raise error_for(*self._problem)
        return self._value  # type: ignore[no-any-return]

    def _load(self, timeout: int = 0) -> bool:
        """Reads the result from the library, if there is one in time."""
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
        raise AskTimeout(problem[1]) if problem[0] == raw.TIMEOUT else error_for(*problem)


class SharedAnswer(Answer):
    """The future of an ask or a send from another thread. A post cannot release it."""

    __slots__ = ()

    _shared = True


class Deferred(Generic[T]):
    """A future to settle by hand, once, from any thread. Awaiting it awaits its `future`."""

    __slots__ = ("future",)

    def __init__(self, future: Future[T]) -> None:
        self.future = future

    def resolve(self, value: T = None) -> None:  # type: ignore[assignment]
        self.future._port.give_message(value, quick.resolve, self.future._handle)

    def reject(self, error: BaseException) -> None:
        if not isinstance(error, BaseException):
            raise wrong_type("error", "an exception", error)
        port, handle, text = self.future._port, self.future._handle, describe(error)
        port.give(Fault(error), lambda token: port.call(quick.reject, handle, token, text))

    def __await__(self) -> Generator[Any, None, T]:
        return self.future.__await__()
