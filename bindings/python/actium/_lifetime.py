"""Who owns a runtime, and how it ends: by a close, by being dropped, or with the interpreter."""

import atexit
import logging
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from ctypes import byref, c_void_p, sizeof
from threading import Thread, get_ident
from weakref import WeakSet

from . import _events  # noqa: F401 - It enters the handlers.
from . import _raw as raw
from ._driver import drive
from ._interrupt import Guard, catchers
from ._loader import quick
from ._port import NOBODY, Port, check_alone
from .errors import ActiumError

DEADLINE = 5


def runtime_options(kind: int, flags: int = 0, **options: int) -> raw.RuntimeOptions:
    return raw.RuntimeOptions(sizeof(raw.RuntimeOptions), kind, flags | raw.WITH_PORT, **options)


def create(kind: int, flags: int = 0, **options: int) -> "ManagedPort":
    pointer = c_void_p()
    check_alone(quick.create(byref(runtime_options(kind, flags, **options)), byref(pointer)))
    return ManagedPort(pointer)


class ManagedPort(Port):
    __slots__ = ("destroyed", "errors", "has_system", "lender", "pool", "thread")

    def __init__(self, pointer: c_void_p) -> None:
        super().__init__(pointer)
        self.destroyed = False
        self.has_system = False
        self.thread: Thread | None = None
        self.lender = NOBODY
        self.pool: ThreadPoolExecutor | None = None
        self.errors: list[BaseException] = []
        quick.hold(self.pointer)
        # Always observed, since only Python can say how large a dead letter is.
        self.check(quick.on_dead_letter, None, 1)
        _ports.add(self)
        _destroy_orphans()

    def serve_in_thread(self) -> None:
        if self.embedding is not None:
            raise ActiumError("the system is running on an asyncio loop, so no thread can serve it")
        self.check(quick.disown)
        self.lender, self.owner = self.owner, NOBODY
        # As a daemon it does not hold up the exit, at which _close_all ends it in good order.
        self.thread = Thread(target=self._serve, name="actium", daemon=True)
        self.thread.start()

    def _serve(self) -> None:
        self._adopt()
        try:
            drive(self, quick.serve)
        except BaseException as error:
            self.errors.append(error)
        try:
            drive(self, quick.close)
        except BaseException as error:
            self.errors.append(error)
        self.call(quick.disown)
        self.owner = NOBODY

    def _adopt(self) -> None:
        self.check(quick.adopt)
        self.credit = 0
        self.owner = get_ident()

    def close(self) -> None:
        if self.thread is not None and self.lender == get_ident():
            self.call(quick.shutdown, DEADLINE * 10**9)
            self.thread.join()
            self.thread, self.lender = None, NOBODY
            self._adopt()
        if self.errors and self.owner == get_ident():
            raise self.errors.pop(0)
        with Guard(self):
            drive(self, quick.close)
        self._let_go()

    def _let_go(self) -> None:
        self.callbacks.clear()
        self.observers.clear()
        self.runtime = None
        catchers.discard(self)
        if self.pool is not None:
            self.pool.shutdown(wait=False, cancel_futures=True)

    def destroy(self) -> None:
        if not self.destroyed:
            self.destroyed = True
            self.embedding = None
            drive(self, quick.destroy)
            self._let_go()

    def __del__(self, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        if is_finalizing():
            return
        if self.destroyed or self.owner == get_ident():
            self.free()
        elif self.owner != NOBODY:  # The collector runs on any thread.
            _orphans.append(self)

    def free(self) -> None:
        try:
            self.destroy()
        finally:
            # Other finalizers may still come by, and must find no way to the freed memory.
            pointer, self.pointer, self.owner = self.pointer, None, NOBODY
            quick.unhold(pointer)


_ports: WeakSet[ManagedPort] = WeakSet()
_orphans: list[ManagedPort] = []


def _destroy_orphans() -> None:
    for port in _orphans[:]:
        if port.owner == get_ident():
            _orphans.remove(port)
            port.free()


@atexit.register
def _close_all() -> None:
    """Runs stop hooks and clean-up while the interpreter is still whole."""
    _destroy_orphans()
    for port in list(_ports):
        try:
            if port.lender == get_ident():
                port.close()
        except Exception:
            logging.getLogger("actium").exception("a runtime that was never closed had failed")
        if port.owner == get_ident():
            port.destroy()


def _forget_all() -> None:
    """A forked child posts nothing, so every call reaches the library, which refuses it."""
    for port in [*_ports, *_orphans]:
        port.end_batch()
        port.owner = port.lender = NOBODY


os.register_at_fork(after_in_child=_forget_all)
