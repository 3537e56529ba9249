"""Actors with supervision, on a step runtime for tests and on real ones for production."""

from .actor import Actor, Behavior, Handler
from .clock import Clock, VirtualClock
from .context import Context
from .duration import Duration
from .errors import (
    ActiumError,
    ActorFailed,
    ActorStopped,
    AskTimeout,
    Deadlock,
    InvalidName,
    LimitReached,
    Livelock,
    MailboxFull,
    NameTaken,
    SocketClosed,
    SocketFull,
    Timeout,
    Unhandled,
)
from .exploration import Exploration, ExplorationFailed, Faults, ScheduleMismatch, explore, replay
from .future import Deferred, Future
from .journal import DeadLetter, Failure, Journal, Reason
from .mailbox import Mailbox, Overflow
from .observation import Entry, Event, EventKind, Snapshot, Trace
from .reactor import ReactorConfig, ReactorRuntime
from .reference import ActorRef
from .runtime import FiberRuntime, Runtime
from .signals import ChildFailed, PreRestart, ReceiveTimeout, Signal, Terminated
from .sockets import Accepted, Closed, Data, Listener, Socket
from .step import StepRuntime
from .supervision import Directive, Scope, Supervision
from .system import ActorSystem
from .timer import Timer

__all__ = [
    "Accepted",
    "ActiumError",
    "Actor",
    "ActorFailed",
    "ActorRef",
    "ActorStopped",
    "ActorSystem",
    "AskTimeout",
    "Behavior",
    "ChildFailed",
    "Clock",
    "Closed",
    "Context",
    "Data",
    "DeadLetter",
    "Deadlock",
    "Deferred",
    "Directive",
    "Duration",
    "Entry",
    "Event",
    "EventKind",
    "Exploration",
    "ExplorationFailed",
    "Failure",
    "Faults",
    "FiberRuntime",
    "Future",
    "Handler",
    "InvalidName",
    "Journal",
    "LimitReached",
    "Listener",
    "Livelock",
    "Mailbox",
    "MailboxFull",
    "NameTaken",
    "Overflow",
    "PreRestart",
    "ReactorConfig",
    "ReactorRuntime",
    "Reason",
    "ReceiveTimeout",
    "Runtime",
    "ScheduleMismatch",
    "Scope",
    "Signal",
    "Snapshot",
    "Socket",
    "SocketClosed",
    "SocketFull",
    "StepRuntime",
    "Supervision",
    "Terminated",
    "Timeout",
    "Timer",
    "Trace",
    "Unhandled",
    "VirtualClock",
    "explore",
    "replay",
]
