"""What every runtime can do, and the fiber runtime."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any, Protocol, TypeVar

from . import _raw as raw
from ._combination import Member, all_of, first_of, within
from ._coroutine import start_task
from ._driver import drive
from ._interrupt import Guard
from ._lifetime import DEADLINE, ManagedPort
from ._loader import quick
from ._port import Function, keys
from .clock import Clock
from .duration import Duration, nanoseconds, positive_nanoseconds, timeout_nanoseconds
from .errors import wrong_type
from .future import Deferred, Future
from .timer import Timer

T = TypeVar("T")


class HasDescriptor(Protocol):
    def fileno(self) -> int: ...


class Runtime:
    """Decides which turn runs next, what time it is, and how to wait.

    It belongs to the thread that made it. A callback may be `async`, and then goes on as a task.
    """

    def __init__(self, port: ManagedPort) -> None:
        self._port = port
        self.clock = Clock(port)

    def run(self) -> None:
        """Runs until no mail, timer, task or I/O is left. Raises a failure that nobody read."""
        self._run(quick.run)

    def run_for(self, duration: Duration) -> None:
        self._run(quick.run_for, nanoseconds(duration, "duration"))

    def serve(self) -> None:
        """Runs until `shutdown()`, SIGINT or SIGTERM."""
        self._run(quick.serve)

    def serve_in_thread(self) -> None:
        """Hands the runtime to a new thread that serves it, until the system is closed."""
        self._port.serve_in_thread()

    def shutdown(self, deadline: Duration | None = DEADLINE) -> None:
        """Begins a graceful shutdown, which a run or a close completes. Safe on any thread."""
        limit = raw.NEVER if deadline is None else nanoseconds(deadline, "deadline")
        self._port.check(quick.shutdown, limit)

    def pending_message_count(self) -> int:
        """The messages and signals in all mailboxes, without stashes."""
        return self._port.check(quick.pending_message_count)

    def is_idle(self) -> bool:
        """Whether no turn is ready."""
        return self._port.check(quick.is_idle) == 1

    def defer(self, callback: Callable[[], object]) -> None:
        """Runs the callback as a turn of its own."""
        if not callable(callback):
            raise wrong_type("callback", "a function", callback)
        start_task(self._port, _call(callback), with_future=False)

    def schedule_once(self, delay: Duration, callback: Callable[[], object]) -> Timer:
        if not callable(callback):
            raise wrong_type("callback", "a function", callback)
        timer = Timer()
        timer._port = port = self._port
        timer._key = key = next(keys)
        arguments = (port.pointer, nanoseconds(delay, "delay"), None, key)
        timer._handle = port.cross(quick.schedule_once, arguments)
        if timer._handle < 0:
            raise port.error(timer._handle)
        port.callbacks[key] = callback
        return timer

    def schedule_repeatedly(
        self, first: Duration, period: Duration, callback: Callable[[], object]
    ) -> Timer:
        """Calls back on the grid `first + n * period`."""
        if not callable(callback):
            raise wrong_type("callback", "a function", callback)
        times = nanoseconds(first, "first"), positive_nanoseconds(period, "period")
        timer = Timer()
        timer._port = port = self._port
        timer._key = key = -next(keys)  # The sign keeps the callback after it has fired.
        timer._handle = port.check(quick.schedule_repeatedly, *times, None, key)
        port.callbacks[key] = callback
        return timer

    def spawn(self, coroutine: Coroutine[Any, Any, T]) -> Future[T]:
        """Starts a task."""
        if not isinstance(coroutine, Coroutine):
            raise wrong_type("a task", "a coroutine, the result of calling an async def", coroutine)
        return Future(self._port, start_task(self._port, coroutine, with_future=True))

    def deferred(self) -> Deferred[Any]:
        return Deferred(self._future(quick.deferred))

    def sleep(self, duration: Duration) -> Future[None]:
        return self._future(quick.sleep, nanoseconds(duration, "duration"))

    def yield_now(self) -> Future[None]:
        """Settles once all that is ready has had a turn."""
        return self._future(quick.yield_)

    def readable(self, file: int | HasDescriptor) -> Future[None]:
        """Settles when the descriptor can be read, or has hung up."""
        return self._future(quick.readable, _descriptor(file))

    def writable(self, file: int | HasDescriptor) -> Future[None]:
        return self._future(quick.writable, _descriptor(file))

    def all(self, futures: Iterable[Member[T]]) -> Future[list[T]]:
        """All the values in order, or the first error. Coroutines are started as tasks."""
        return all_of(self._port, futures)

    def first(self, futures: Iterable[Member[T]]) -> Future[T]:
        """The result of the first to settle. The others go on."""
        return first_of(self._port, futures)

    def timeout(self, future: Member[T], timeout: Duration | None) -> Future[T]:
        """The future's result, or else `Timeout`, and then the future is cancelled."""
        return within(self._port, future, timeout_nanoseconds(timeout))

    def _run(self, function: Function, *arguments: int) -> int:
        with Guard(self._port):
            return drive(self._port, function, *arguments)

    def _future(self, function: Function, *arguments: int) -> Future[Any]:
        return Future(self._port, self._port.check(function, *arguments))


class FiberRuntime(Runtime):
    """One thread on the real clock, with nothing to configure."""

    def __init__(self) -> None:
        super().__init__(ManagedPort(raw.RUNTIME_FIBER))


async def _call(callback: Callable[[], object]) -> None:
    if isinstance(rest := callback(), Coroutine):
        await rest


def _descriptor(file: int | HasDescriptor) -> int:
    descriptor = file.fileno() if hasattr(file, "fileno") else file
    if not isinstance(descriptor, int) or isinstance(descriptor, bool):
        raise wrong_type("file", "a descriptor or an object with fileno()", file)
    if not 0 <= descriptor < 2**31:
        raise ValueError(f"{descriptor} is no open descriptor")
    return descriptor
