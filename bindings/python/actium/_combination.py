"""Futures over other futures. The library decides them, and the values stay in the members."""

from collections.abc import Coroutine, Iterable
from ctypes import c_int64
from typing import Any, TypeVar

from ._coroutine import start_task
from ._loader import quick
from ._port import Function, Port
from .errors import error_for, wrong_type
from .future import Deferred, Future

T = TypeVar("T")

Member = Future[T] | Deferred[T] | Coroutine[Any, Any, T]


def all_of(port: Port, members: Iterable[Member[T]]) -> Future[list[T]]:
    futures = [_as_future(port, member) for member in members]

    def read(whole: Future[Any]) -> list[T]:
        if whole._problem is not None:
            _read_decider(whole, futures)
        return [future.result() for future in futures]

    return Future(port, _combine(port, quick.all, futures), read)


def first_of(port: Port, members: Iterable[Member[T]]) -> Future[T]:
    futures = [_as_future(port, member) for member in members]
    handle = _combine(port, quick.first, futures)
    return Future(port, handle, lambda whole: _read_decider(whole, futures))


def within(port: Port, member: Member[T], timeout: int) -> Future[T]:
    future = _as_future(port, member)
    handle = port.check(quick.timeout, future._handle, timeout)
    return Future(port, handle, lambda whole: _read_decider(whole, [future]))


def _as_future(port: Port, member: Member[T]) -> Future[T]:
    if isinstance(member, Coroutine):
        return Future(port, start_task(port, member, with_future=True))
    future = member.future if isinstance(member, Deferred) else member
    if not isinstance(future, Future):
        raise wrong_type("what is waited for", "a Future, a Deferred or a coroutine", member)
    if future._port is not port:
        raise ValueError(f"{future!r} belongs to another runtime")
    return future


def _combine(port: Port, function: Function, futures: list[Future[T]]) -> int:
    handles = (c_int64 * len(futures))(*(future._handle for future in futures))
    return port.check(function, handles, len(futures))


def _read_decider(whole: Future[Any], futures: list[Future[T]]) -> T:
    index: int = whole._value
    problem = whole._problem
    if problem is None:
        return futures[index].result()
    # The member knows its own kind of error, such as AskTimeout.
    if 0 <= index < len(futures) and futures[index]._load():
        own = futures[index]._problem
        if own is not None and own[0] == problem[0]:
            futures[index].result()
    raise error_for(*problem)
