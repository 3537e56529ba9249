"""What every runtime can do, and the fiber runtime."""

from __future__ import annotations

from collections.abc import Callable, Coroutine, Iterable
from functools import partial
from inspect import iscoroutinefunction
from os import PathLike
from signal import NSIG, SIGINT
from threading import get_ident
from typing import TYPE_CHECKING, Any, ParamSpec, Protocol, TypeVar

from . import _raw as raw
from ._blocking import run_at_once, run_in_pool
from ._combination import Member, all_of, as_future, first_of, within
from ._coroutine import start_task
from ._driver import drive
from ._interrupt import Guard, catchers
from ._lifetime import DEADLINE, ManagedPort, create
from ._loader import quick
from ._port import Function, keys
from .clock import Clock, VirtualClock
from .duration import Duration, count, nanoseconds, positive_nanoseconds, timeout_nanoseconds
from .errors import ActiumError, wrong_type
from .future import Deferred, Future, Promise
from .observation import Event, Snapshot, Trace, report
from .sockets import Bytes, Connecting, Listener, Reading, Resolving, Socket, as_bytes, as_c_text
from .timer import Timer

if TYPE_CHECKING:
    from ._embedding import Embedding

P = ParamSpec("P")
T = TypeVar("T")


class HasDescriptor(Protocol):
    def fileno(self) -> int: ...


class Runtime:
    """Decides which turn runs next, what time it is, and how to wait.

    It belongs to the thread that made it. A callback may be `async`, and then goes on as a task.
    """

    _is_virtual = False

    def __init__(self, port: ManagedPort) -> None:
        self._port = port
        self.clock = VirtualClock(port) if self._is_virtual else Clock(port)
        port.runtime = self

    def run(self) -> None:
        """Runs until no mail, timer, task or I/O is left. Raises a failure that nobody read."""
        self._run(quick.run)

    def run_for(self, duration: Duration) -> None:
        self._run(quick.run_for, nanoseconds(duration, "duration"))

    def run_until(self, future: Member[Any], timeout: Duration | None = None) -> bool:
        """Runs until the future has settled. False if nothing is left to do, or after `timeout`."""
        limit, goal = timeout_nanoseconds(timeout), as_future(self._port, future)
        return self._run(quick.run_until, goal._handle, limit) == 1

    def serve(self) -> None:
        """Runs until `shutdown()`, SIGINT or SIGTERM."""
        self._run(quick.serve)

    async def run_async(self) -> None:
        """`run` for a system that `async with` has entered. The asyncio loop goes on meanwhile."""
        await self._embedding().run(raw.GOAL_RUN)

    async def run_for_async(self, duration: Duration) -> None:
        await self._embedding().run(raw.GOAL_SERVE, nanoseconds(duration, "duration"))

    async def serve_async(self) -> None:
        """Waits until a shutdown is complete. Signals are left to the asyncio program."""
        await self._embedding().run(raw.GOAL_SERVE)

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
        return Deferred(Promise(self._port, self._port.check(quick.deferred)))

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

    def listen(self, address: str) -> Listener:
        """At an address such as `127.0.0.1:80`, `[::1]:80` or `unix:/path`. Port 0 takes any."""
        handle = self._port.check(quick.listen, as_c_text(address, "address"))
        return Listener(self._port, handle)

    def connect(self, address: str, timeout: Duration | None = None) -> Future[Socket]:
        arguments = as_c_text(address, "address"), timeout_nanoseconds(timeout)
        return Connecting(self._port, self._port.check(quick.connect, *arguments))

    def lookup(self, host: str) -> Future[list[str]]:
        """The addresses of a host."""
        handle = self._port.check(quick.lookup, as_c_text(host, "host"))
        return Resolving(self._port, handle)

    def read_file(
        self, path: str | PathLike[str], offset: int = 0, most: int | None = None
    ) -> Future[bytes]:
        span = (
            count(offset, "offset", least=0),
            -1 if most is None else count(most, "most", least=0),
        )
        return Reading(
            self._port, self._port.check(quick.read_file, as_c_text(path, "path"), *span)
        )

    def write_file(
        self, path: str | PathLike[str], data: Bytes, *, append: bool = False
    ) -> Future[None]:
        name, data = as_c_text(path, "path"), as_bytes(data)
        return self._future(quick.write_file, name, data, len(data), bool(append))

    def signal(self, number: int) -> Future[None]:
        """Settles at the next such signal. The runtime catches it from now until it closes."""
        if count(number, "a signal's number") >= NSIG:
            raise ValueError(f"there is no signal {number}")
        future = self._future(quick.signal, number)
        if number == SIGINT:
            catchers.add(self._port)
        return future

    def run_blocking(
        self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> Future[T]:
        """Calls the function on a thread pool. Cancelling the future does not stop it."""
        _check_plain(function, "what run_blocking calls")
        run = run_at_once if self._is_virtual else run_in_pool
        return run(self._port, partial(function, *args, **kwargs))

    def random(self, bound: int) -> int:
        """From 0 to `bound - 1`. The explorer seeds and replays these. They are no secrets."""
        return self._port.check(quick.random, count(bound, "bound"))

    def add_invariant(self, invariant: Callable[[], object]) -> None:
        """It is called after each turn. If it raises or returns False, the run ends with that."""
        _check_plain(invariant, "an invariant")
        key = next(keys)
        self._port.check(quick.add_invariant, None, key)
        self._port.callbacks[key] = invariant

    def on_event(self, hook: Callable[[Event], object] | None) -> None:
        """Shows `hook` what each actor, task and timer is about to be given. None removes it."""
        if hook is not None:
            _check_plain(hook, "hook")
        self._port.check(quick.on_event, None, hook is not None)
        self._port.observers[raw.EVENT_TRACE] = hook

    def start_trace(self, capacity: int = 10_000) -> None:
        """Starts a new trace, which keeps the last `capacity` events. 0 drops the trace."""
        self._port.check(quick.trace, count(capacity, "capacity", least=0))

    def trace(self) -> Trace:
        return Trace(self._port)

    def snapshot(self) -> Snapshot:
        return Snapshot(self._port)

    def metrics(self) -> str:
        """Counters, in Prometheus's text format."""
        return report(self._port, raw.REPORT_METRICS)

    def warn_when_slow(self, threshold: Duration | None = 0.1) -> None:
        """Logs each handler that holds a real runtime for longer. None switches that off."""
        self._port.check(quick.warn_when_slow, timeout_nanoseconds(threshold))

    def _embedding(self) -> Embedding:
        if self._port.embedding is None or self._port.owner != get_ident():
            raise ActiumError("enter the system with `async with` first, on this thread")
        return self._port.embedding

    def _run(self, function: Function, *arguments: object) -> int:
        with Guard(self._port):
            return drive(self._port, function, *arguments)

    def _future(self, function: Function, *arguments: object) -> Future[Any]:
        return Future(self._port, self._port.check(function, *arguments))


class FiberRuntime(Runtime):
    """One thread on the real clock, with nothing to configure."""

    def __init__(self) -> None:
        super().__init__(create(raw.RUNTIME_FIBER))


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


def _check_plain(function: object, what: str) -> None:
    if not callable(function):
        raise wrong_type(what, "a function", function)
    if iscoroutinefunction(function):
        raise TypeError(f"{what} must be a plain function, since nothing would await an async one")
