"""The accounts of dead letters and failures."""

from collections.abc import Callable
from ctypes import byref
from dataclasses import dataclass
from enum import Enum
from typing import Any, Generic, TypeVar

from . import _raw as raw
from ._port import Function, Port, as_text
from .errors import ActiumError
from .reference import ActorRef, ref_of

T = TypeVar("T")


class Reason(str, Enum):
    """Why a message became a dead letter."""

    STOPPED = "stopped"
    OVERFLOW = "overflow"
    UNHANDLED = "unhandled"
    LATE_REPLY = "late_reply"
    UNREACHABLE = "unreachable"

    def __str__(self) -> str:
        return self.value


_REASONS = {getattr(raw, f"REASON_{reason.name}"): reason for reason in Reason}


@dataclass(frozen=True, slots=True)
class DeadLetter:
    """A message that was accepted and not handled. A reply to nobody has no `recipient`."""

    message: Any
    recipient: ActorRef | None
    reason: Reason


@dataclass(frozen=True, slots=True)
class Failure:
    """`message` is None for a failure outside a message's handler."""

    path: str
    message: Any
    error: BaseException


def dead_letter_of(port: Port, event: raw.Event) -> DeadLetter:
    message = port.objects[event.message.value] if event.message.tag == raw.OBJECT else None
    recipient = ref_of(port, event.subject, event.path) if event.subject else None
    return DeadLetter(message, recipient, _REASONS[event.detail])


def failure_of(port: Port, event: raw.Event) -> Failure:
    if not event.error:
        return Failure(as_text(event.path), None, ActiumError(as_text(event.text)))
    fault = port.objects[event.error]
    return Failure(as_text(event.path), fault.message, fault.error)


class Journal(Generic[T]):
    """How many there have been, and the last 100, or fewer when they are large."""

    def __init__(
        self, port: Port, count: Function, at: Function, read: Callable[[Port, raw.Event], T]
    ) -> None:
        self._port = port
        self._count = count
        self._at = at
        self._read = read

    @property
    def count(self) -> int:
        return self._port.check(self._count)

    @property
    def recent(self) -> list[T]:
        """Oldest first."""
        entries: list[T] = []
        event = raw.Event()
        while self._port.check(self._at, len(entries), byref(event)):
            entries.append(self._read(self._port, event))
        return entries

    def __repr__(self) -> str:
        return f"<Journal of {self.count}>"
