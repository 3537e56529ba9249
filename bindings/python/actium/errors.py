"""The errors of the library, and the status behind each."""

from socket import gaierror

from . import _raw as raw


class ActiumError(Exception):
    """The base of every error of the library."""


class MailboxFull(ActiumError):
    """There was no room for a message."""


class Timeout(ActiumError, TimeoutError):
    """A wait ran out of time."""


class AskTimeout(Timeout):
    """An ask got no answer in time."""


class ActorStopped(ActiumError):
    """The receiver of an ask or a send has stopped."""


class ActorFailed(ActiumError):
    """The handler of an ask failed. Its exception is the `__cause__`."""


class Unhandled(ActiumError):
    """The receiver of an ask called `unhandled()`."""


class Deadlock(ActiumError):
    """What is waited for can never happen."""


class Livelock(ActiumError):
    """A drain went past its number of steps."""


class LimitReached(ActiumError):
    """Starts were nested too deep, or too many coroutines are alive."""


class SocketClosed(ActiumError, ConnectionError):
    """The socket has been closed on this side."""


class SocketFull(ActiumError, OSError):
    """Too many bytes wait for a peer that does not read them."""


class InvalidName(ActiumError, ValueError):
    """An actor cannot have this name."""


class NameTaken(ActiumError):
    """A living sibling has this name."""


_BY_STATUS: dict[int, type[BaseException]] = {
    raw.INVALID_ARGUMENT: ValueError,
    raw.NO_MEMORY: MemoryError,
    raw.INVALID_NAME: InvalidName,
    raw.NAME_TAKEN: NameTaken,
    raw.MAILBOX_FULL: MailboxFull,
    raw.ACTOR_STOPPED: ActorStopped,
    raw.ACTOR_FAILED: ActorFailed,
    raw.UNHANDLED: Unhandled,
    raw.TIMEOUT: Timeout,
    raw.DEADLOCK: Deadlock,
    raw.LIVELOCK: Livelock,
    raw.LIMIT: LimitReached,
    raw.SOCKET_CLOSED: SocketClosed,
    raw.SOCKET_FULL: SocketFull,
    raw.UNKNOWN_HOST: gaierror,
}


def cancellation(text: str) -> BaseException:
    # Importing asyncio takes longer than all the rest, and most programs cancel nothing.
    from asyncio import CancelledError

    return CancelledError(text)


def is_cancellation(error: BaseException) -> bool:
    return not isinstance(error, Exception) and isinstance(error, type(cancellation("")))


def error_for(status: int, text: str, cause: BaseException | None = None) -> BaseException:
    """What to raise for a status. `cause` is the user's or the system's error behind it."""
    if status in (raw.USER_ERROR, raw.SYSTEM_ERROR) and cause is not None:
        return cause
    error = (
        cancellation(text) if status == raw.CANCELLED else _BY_STATUS.get(status, ActiumError)(text)
    )
    if cause is not None:
        error.__cause__ = cause
    return error


def wrong_type(what: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{what} must be {expected}, not {type(value).__name__}")
