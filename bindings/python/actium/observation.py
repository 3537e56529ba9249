"""What a runtime shows of itself: events, traces, snapshots and counters."""

from __future__ import annotations

import json
import reprlib
from ctypes import byref, c_void_p, string_at
from dataclasses import dataclass
from enum import Enum
from typing import Any

from . import _raw as raw
from ._loader import quick
from ._port import NOTHING, Port, as_text
from .reference import ActorRef, ref_of


class EventKind(Enum):
    MESSAGE = raw.EVENT_MESSAGE
    START = raw.EVENT_START
    STOP = raw.EVENT_STOP
    PRE_RESTART = raw.EVENT_PRE_RESTART
    TERMINATED = raw.EVENT_TERMINATED
    CHILD_FAILED = raw.EVENT_CHILD_FAILED
    RECEIVE_TIMEOUT = raw.EVENT_RECEIVE_TIMEOUT
    RESUME = raw.EVENT_RESUME
    CANCEL = raw.EVENT_CANCEL
    ABANDON = raw.EVENT_ABANDON
    TIMER = raw.EVENT_TIMER
    DATA = raw.EVENT_DATA
    ACCEPTED = raw.EVENT_ACCEPTED
    CLOSED = raw.EVENT_CLOSED


@dataclass(frozen=True, slots=True)
class Event:
    """What the actor, task or callback at `path` is about to be given, at `time` in seconds.

    `message` is the mail, a socket's bytes, or the value that ends a wait.
    """

    kind: EventKind
    path: str
    message: Any
    sender: ActorRef | None
    time: float


class Trace:
    """The events since `start_trace`, as they are when each method is called."""

    def __init__(self, port: Port) -> None:
        self._port = port

    def text(self) -> str:
        return report(self._port, raw.REPORT_TRACE)

    def mermaid(self) -> str:
        """A sequence diagram."""
        return report(self._port, raw.REPORT_MERMAID)

    def perfetto(self) -> str:
        """JSON for Perfetto's viewer."""
        return report(self._port, raw.REPORT_PERFETTO)

    def __str__(self) -> str:
        return self.text()


@dataclass(frozen=True, slots=True)
class Entry:
    """An actor or a task in a snapshot. A task has no `ref`. `mailbox` and `stash` are depths."""

    ref: ActorRef | None
    name: str
    depth: int
    state: str
    mailbox: int
    stash: int
    waits_for: str | None


class Snapshot(list[Entry]):
    """The actors, parents first, and the tasks. It prints as a tree."""

    def __init__(self, port: Port) -> None:
        super().__init__(
            Entry(
                ref_of(port, row["handle"]) if row["kind"] == "actor" else None,
                *(row[key] for key in ("name", "depth", "state", "mailbox", "stash", "waits_for")),
            )
            for row in json.loads(report(port, raw.REPORT_SNAPSHOT_JSON))
        )
        self._text = report(port, raw.REPORT_SNAPSHOT)

    def __str__(self) -> str:
        return self._text


def report(port: Port, kind: int) -> str:
    text = c_void_p()
    size = port.check(quick.report, kind, byref(text))
    return as_text(string_at(text, size))


def message_of(port: Port, message: raw.Message) -> Any:
    if message.tag == raw.OBJECT:
        value = port.objects[message.value]
        return None if value is NOTHING else value
    return string_at(message.data, message.size) if message.size else None


def event_of(port: Port, event: raw.Event) -> Event:
    sender = ref_of(port, event.sender) if event.sender else None
    message = message_of(port, event.message)
    return Event(EventKind(event.detail), as_text(event.path), message, sender, event.time / 1e9)


_short = reprlib.Repr()
_short.maxstring = _short.maxother = 100


def in_words(message: object) -> bytes:
    try:
        words = _short.repr(message)
    except Exception:  # Watching must not change what happens.
        words = f"<{type(message).__name__}>"
    return words.replace("\0", " ").encode(errors="backslashreplace")
