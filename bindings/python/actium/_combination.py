"""Futures over other futures. The library decides them, and the values stay in the members."""

from collections.abc import Coroutine, Iterable
from ctypes import c_int64
from typing import Any, TypeVar

from . import _raw as raw
from ._coroutine import start_task
from ._loader import quick
from ._port import Function, Port
from .errors import error_for, wrong_type
from .future import Deferred, Future

T = TypeVar("T")

Member = Future[T] | Deferred[T] | Coroutine[Any, Any, T]


class First(Future[Any]):
    """Has the result of the member that decided it."""

    __slots__ = ("_index", "_members")

    def __init__(self, port: Port, handle: int, members: list[Future[Any]]) -> None:
        super().__init__(port, handle)
        self._members = members

    def _settle(self, result: raw.Event) -> None:
        self._index: int = result.message.value
        super()._settle(result)

    def _get(self) -> Any:
        problem = self._problem
        if problem is None:
            return self._members[self._index].result()
        self._disown_error(problem)
        # The member knows its own kind of error, such as AskTimeout.
        if 0 <= self._index < len(self._members):
            member = self._members[self._index]
            own = member._problem if member._load() else None
            if own is not None and problem[0] in (own[0], raw.USER_ERROR):
                member.result()
        raise error_for(*problem)


class All(First):
    __slots__ = ()

    def _get(self) -> Any:
        return super()._get() if self._problem else [member.result() for member in self._members]


def all_of(port: Port, members: Iterable[Member[T]]) -> Future[list[T]]:
    futures = [as_future(port, member) for member in members]
    return All(port, _combine(port, quick.all, futures), futures)


def first_of(port: Port, members: Iterable[Member[T]]) -> Future[T]:
    futures = [as_future(port, member) for member in members]
    return First(port, _combine(port, quick.first, futures), futures)


def within(port: Port, member: Member[T], timeout: int) -> Future[T]:
    future = as_future(port, member)
    return First(port, port.check(quick.timeout, future._handle, timeout), [future])


def as_future(port: Port, member: Member[T]) -> Future[T]:
    if isinstance(member, Coroutine):
        return Future(port, start_task(port, member, with_future=True))
    future = member.future if isinstance(member, Deferred) else member
    if not isinstance(future, Future):
        raise wrong_type("what is waited for", "a Future, a Deferred or a coroutine", member)
    if future._port is not port:
        raise ValueError(f"{future!r} belongs to another runtime")
    future._revive()
    return future


def _combine(port: Port, function: Function, futures: list[Future[T]]) -> int:
    handles = (c_int64 * len(futures))(*(future._handle for future in futures))
    return port.check(function, handles, len(futures))
