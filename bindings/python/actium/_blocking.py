"""Runs a function that blocks, and settles a future with its result.

The library's own pool would have to call Python, so the threads are Python's.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from typing import TypeVar

from ._lifetime import ManagedPort
from ._loader import quick
from .errors import ActiumError
from .future import Deferred, Future

T = TypeVar("T")


def run_in_pool(port: ManagedPort, work: Callable[[], T]) -> Future[T]:
    deferred: Deferred[T] = Deferred(Future(port, port.check(quick.host_deferred)))
    if port.pool is None:
        port.pool = ThreadPoolExecutor(thread_name_prefix="actium-blocking")
    try:
        port.pool.submit(copy_context().run, _settle, deferred, work, BaseException)
    except BaseException:
        deferred.future.cancel()
        raise
    return deferred.future


def run_at_once(port: ManagedPort, work: Callable[[], T]) -> Future[T]:
    deferred: Deferred[T] = Deferred(Future(port, port.check(quick.deferred)))
    copy_context().run(_settle, deferred, work, Exception)
    return deferred.future


def _settle(deferred: Deferred[T], work: Callable[[], T], caught: type[BaseException]) -> None:
    with suppress(ActiumError):  # The system has closed, so nobody waits any more.
        try:
            value = work()
        except caught as error:
            deferred.reject(error)
        else:
            deferred.resolve(value)
