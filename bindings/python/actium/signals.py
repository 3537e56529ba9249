"""What the system tells an actor."""

from dataclasses import dataclass

from .reference import ActorRef


@dataclass(frozen=True, slots=True)
class PreRestart:
    """This instance is about to be replaced because of `error`, its own or a sibling's."""

    error: BaseException | None = None


@dataclass(frozen=True, slots=True)
class Terminated:
    """A watched actor has stopped."""

    ref: ActorRef


@dataclass(frozen=True, slots=True)
class ChildFailed:
    """A failure has stopped a child."""

    ref: ActorRef
    error: BaseException


@dataclass(frozen=True, slots=True)
class ReceiveTimeout:
    """No message has come for as long as `set_receive_timeout` said."""


Signal = PreRestart | Terminated | ChildFailed | ReceiveTimeout
