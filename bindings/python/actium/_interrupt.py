"""Ctrl-C and other signals while a runtime runs on the main thread."""

# What `signal` wraps. The wrappers' enums would make a drain cost three times as much.
import _signal as signal  # type: ignore[import-not-found]
import threading
from types import FrameType, TracebackType
from weakref import WeakSet

from ._loader import quick
from ._port import Port

_guards: dict[Port, "Guard"] = {}

catchers: WeakSet[Port] = WeakSet()
"""The runtimes that catch SIGINT themselves. Setting Python's handler would displace theirs."""


class Guard:
    """For the length of a run, keeps Ctrl-C out of this package's code, where it would lose mail.

    In the user's code it raises at once, so that it also ends a handler that is stuck.
    """

    def __init__(self, port: Port) -> None:
        self.port = port
        self.active = threading.main_thread().ident == port.owner == threading.get_ident()
        self.handles = False
        self.pressed = False
        self.wakes: bool | None = None

    def __enter__(self) -> None:
        self.active = self.active and _guards.setdefault(self.port, self) is self
        if (
            self.active
            and not catchers
            and signal.getsignal(signal.SIGINT) is signal.default_int_handler
        ):
            signal.signal(signal.SIGINT, self)
            self.handles = True

    def __call__(self, _number: int, frame: FrameType | None) -> None:
        ours = frame is not None and frame.f_globals.get("__package__") == __package__
        # A run forgets an interrupt from before it began.
        begun = self.port.shown != 0 or self.port.depth > 1
        if self.pressed or not ours or not begun:
            raise KeyboardInterrupt
        self.pressed = True
        quick.interrupt(self.port.pointer)

    def __exit__(
        self,
        _kind: type[BaseException] | None,
        error: BaseException | None,
        _traceback: TracebackType | None,
    ) -> None:
        if self.active:
            del _guards[self.port]
        if self.wakes:
            signal.set_wakeup_fd(-1)
        if self.handles and not catchers and signal.getsignal(signal.SIGINT) is self:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        if self.pressed and not isinstance(error, KeyboardInterrupt):
            raise KeyboardInterrupt from None


def wake_on_signals(port: Port) -> None:
    """Has a signal end the wait even if it comes just before it, or lands on another thread."""
    guard = _guards.get(port)
    if guard is not None and guard.wakes is None:
        descriptor = port.call(quick.wake_descriptor)
        earlier = signal.set_wakeup_fd(max(descriptor, -1), warn_on_full_buffer=False)
        guard.wakes = earlier == -1
        if not guard.wakes:  # An event loop would miss its signals without it.
            signal.set_wakeup_fd(earlier)
