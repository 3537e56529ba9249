"""A probe, which lets a test stand in for an actor."""

from ctypes import byref
from typing import Any

from . import _raw as raw
from ._loader import quick
from ._options import encode_name
from ._port import NOTHING
from .duration import Duration, nanoseconds
from .errors import ActiumError
from .reference import ActorRef, ref_of
from .system import ActorSystem


class Probe:
    """An actor that keeps its mail for the test. Each expectation runs the runtime as needed."""

    def __init__(self, system: ActorSystem, name: str | None = None) -> None:
        self._runtime, self._port = system.runtime, system._port
        encoded = None if name is None else encode_name(name)
        handle = self._runtime._run(quick.probe, encoded, len(encoded or b""))
        self.ref = ref_of(self._port, handle)
        self.sender: ActorRef | None = None
        """Of the message last taken."""

    def expect_message(self, expected: object = NOTHING, timeout: Duration = 5) -> Any:
        """Returns the next message. It must come in time, and equal `expected` if that is given."""
        __tracebackhide__ = True
        wanted = "a message" if expected is NOTHING else repr(expected)
        message = self._next(nanoseconds(timeout, "timeout"))
        if message is NOTHING:
            raise AssertionError(f"{self.ref.path} expected {wanted}, and none came in time")
        if expected is not NOTHING and message != expected:
            raise AssertionError(f"{self.ref.path} expected {wanted}, and got {message!r}")
        return message

    def expect_silence(self, duration: Duration = 1) -> None:
        __tracebackhide__ = True
        message = self._next(nanoseconds(duration, "duration"))
        if message is not NOTHING:
            raise AssertionError(f"{self.ref.path} expected silence, and got {message!r}")

    def reply(self, value: object) -> None:
        """Answers the message last taken."""
        if self.sender is None:
            raise ActiumError(f"{self.ref.path} has taken no message that has a sender")
        self.sender.tell(value)

    def _next(self, timeout: int) -> Any:
        port, event = self._port, raw.Event()
        self._runtime._run(quick.expect, self.ref._handle, timeout)
        if not port.check(quick.take, self.ref._handle, byref(event)):
            return NOTHING
        self.sender = ref_of(port, event.sender) if event.sender else None
        return port.take(event.message.value)
