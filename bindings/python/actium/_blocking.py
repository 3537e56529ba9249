"""Runs a function that blocks, and settles a future with its result.

The library's own pool would have to call Python, so the threads are Python's.
"""

import logging
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from typing import TypeVar

from ._lifetime import ManagedPort
from ._loader import quick
from .errors import ActiumError
from .future import Deferred, Future, Promise

T = TypeVar("T")


class Work(Promise[T]):
    """Logs an error that nobody has read, as after a forgotten `await`."""

    __slots__ = ()

    def __del__(self, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        if self._error is not None and self._problem is None and not is_finalizing():
            text = "a function given to run_blocking failed, and nobody read its result"
            logging.getLogger("actium").error(text, exc_info=self._error)
        super().__del__()


def run_in_pool(port: ManagedPort, work: Callable[[], T]) -> Future[T]:
    deferred: Deferred[T] = Deferred(Work(port, port.check(quick.host_deferred)))
    if port.pool is None:
        port.pool = ThreadPoolExecutor(thread_name_prefix="actium-blocking")
    try:
        port.pool.submit(copy_context().run, _settle, [deferred], work, BaseException)
    except BaseException:
        deferred.future.cancel()
        raise
    return deferred.future


def run_at_once(port: ManagedPort, work: Callable[[], T]) -> Future[T]:
    deferred: Deferred[T] = Deferred(Work(port, port.check(quick.deferred)))
    copy_context().run(_settle, [deferred], work, Exception)
    return deferred.future


def _settle(box: list[Deferred[T]], work: Callable[[], T], caught: type[BaseException]) -> None:
    """An error's traceback holds this frame and the pool's, so none of them may keep the future."""
    with suppress(ActiumError):  # The system has closed, so nobody waits any more.
        try:
            value = work()
        except caught as error:
            box.pop().reject(error)
        else:
            box.pop().resolve(value)
