"""The way across to C: calls, posts, and the table of objects that the library holds.

A finalizer or a signal handler may use the runtime in the middle of any of this code. CPython
starts those only at a call, at a jump, or when it allocates a container. So each stretch that must
not be split is written without any of them, and is marked "Unbroken".
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextvars import Context as Variables
from ctypes import POINTER, c_char, c_int64, c_ulong, c_void_p, sizeof
from itertools import count, repeat, starmap
from operator import length_hint
from struct import Struct
from threading import get_ident
from typing import TYPE_CHECKING, Any, Final

from . import _raw as raw
from ._loader import quick
from ._raw import CONTINUE_BATCH, PORT_POSTS
from .errors import error_for

if TYPE_CHECKING:
    from ._coroutine import Suspension
    from ._embedding import Embedding
    from .context import Context

# Where the fields are, in words. A memoryview reads them faster than a ctypes Structure does.
TYPE: Final[int] = raw.Event.type.offset // 8
CONTEXT: Final[int] = raw.Event.context.offset // 8
SELF: Final[int] = raw.Event.self.offset // 8
DETAIL: Final[int] = raw.Event.detail.offset // 8
TAG: Final[int] = (raw.Event.message.offset + raw.Message.tag.offset) // 8
VALUE: Final[int] = (raw.Event.message.offset + raw.Message.value.offset) // 8
DATA: Final[int] = (raw.Event.message.offset + raw.Message.data.offset) // 8
SIZE: Final[int] = (raw.Event.message.offset + raw.Message.size.offset) // 8
SUBJECT: Final[int] = raw.Event.subject.offset // 8
OUTCOME: Final[int] = raw.Port.outcome.offset // 8
CREDIT: Final[int] = raw.Port.credit.offset // 8
SERIAL: Final[int] = raw.Port.serial.offset // 8
SPAWNED: Final[int] = raw.Port.spawned.offset // 8
BATCH_SIZE: Final[int] = raw.Port.batch_size.offset // 8
BATCH_AT: Final[int] = raw.Port.batch_at.offset // 8
BATCH: Final[int] = raw.Port.batch.offset // 8
POSTS: Final[int] = raw.Port.posts.offset // 8

NOBODY: Final = 0
NOTHING: Final[Any] = object()

keys = count(1)
"""For tasks and timers."""

_CHUNK = 64
_MESSAGE = Struct("4q")

Function = Callable[..., int]


def as_message(token: int) -> bytes:
    """The actium_message for an object."""
    return _MESSAGE.pack(raw.OBJECT, token, 0, 0)


def as_text(text: bytes | None) -> str:
    return (text or b"").decode(errors="replace")


def check_alone(result: int) -> int:
    """For the result of a call that has no runtime."""
    if result < 0:
        raise error_for(result, as_text(quick.explain(None, result)))
    return result


class Port:
    """One runtime of the library, and all that Python keeps for it."""

    __slots__ = (
        "__weakref__",
        "batch",
        "batch_rest",
        "callbacks",
        "chunks",
        "contexts",
        "continuing",
        "credit",
        "data",
        "depth",
        "embedding",
        "event",
        "head",
        "kinds",
        "listeners",
        "logs",
        "objects",
        "observers",
        "owner",
        "pointer",
        "posted",
        "running",
        "runtime",
        "shown",
        "suspended",
        "targets",
        "vacant",
        "values",
        "variables",
        "words",
    )

    def __init__(self, pointer: c_void_p) -> None:
        self.pointer: Any = c_void_p.from_param(pointer.value)
        self.owner = get_ident()
        self._map(quick.port_of(pointer))
        self.continuing: Iterator[int] = starmap(quick_continue, repeat((self.pointer,)))
        self.posted = 0
        self.credit = 0
        # What the innermost call that runs callbacks has last returned.
        self.shown = 0
        self.batch: list[int] = []
        self.batch_rest: Iterator[int] = iter(self.batch)
        # What the library holds, by its token: messages, results and faults. With a dict in place
        # of the two lists, each message of a burst would cost a tenth more.
        self.objects: list[Any] = [NOTHING]
        self.vacant: list[int] = []
        self.chunks = count()
        self.contexts: dict[int, Context] = {}
        # By an actor's handle, or by a task's key, which is negative.
        self.suspended: dict[int, Suspension] = {}
        self.callbacks: dict[int, Callable[[], object]] = {}
        self.observers: dict[int, Callable[[Any], object] | None] = {}
        self.running: Context | None = None
        self.listeners: set[int] = set()
        self.logs = True
        self.depth = 0
        self.embedding: Embedding | None = None
        self.runtime: Any = None
        self.variables = Variables()

    def _map(self, address: int) -> None:
        memory = (c_int64 * (sizeof(raw.Port) // 8)).from_address(address)
        self.words = memoryview(memory).cast("B").cast("q")
        self.head = self.words[: OUTCOME + 1].cast("B")
        # Storing an unsigned word takes two thirds of the time of a signed one.
        posts = self.words[POSTS:].cast("B").cast("L" if sizeof(c_ulong) == 8 else "Q")
        self.targets = posts[0::2]
        self.values = posts[1::2]
        self.kinds = self.words[POSTS::2]
        # Slicing a pointer copies bytes in a fifth of the time that string_at takes.
        self.data: Any = POINTER(c_char).from_address(address + DATA * 8)
        self.event = raw.Event.from_address(address)

    def call(self, function: Function, *arguments: object) -> int:
        """Calls a function that runs no callbacks, from any thread."""
        return self.cross(function, (self.pointer, *arguments))

    def cross(self, function: Function, arguments: tuple[object, ...]) -> int:
        """As `call`, for hot paths: `arguments` begin with the pointer."""
        if self.owner != get_ident():
            return function(*arguments)
        if self.embedding is not None:
            self.embedding.kick()
        if self.shown == CONTINUE_BATCH:
            self.end_batch()
        # Unbroken from the call, which empties the posts, to the note of that. After a plain call
        # CPython would run signal handlers, but not after fetching the next item of a loop.
        for result in starmap(function, (arguments,)):  # noqa: B007
            self.posted = 0
            self.credit = self.words[CREDIT]
        return result

    def check(self, function: Function, *arguments: object) -> int:
        result = self.call(function, *arguments)
        if result < 0:
            raise self.error(result)
        return result

    def keep(self, value: object) -> int:
        """Returns a token for the value. Safe on any thread, as is `take`."""
        while True:
            try:
                token = self.vacant.pop()
            except IndexError:
                first = next(self.chunks) * _CHUNK + 1
                self.objects += [NOTHING] * (first + _CHUNK - len(self.objects))
                self.vacant += range(first, first + _CHUNK)
            else:
                self.objects[token] = value
                return token

    def take(self, token: int) -> Any:
        value = self.objects[token]
        self.objects[token] = NOTHING
        self.vacant.append(token)
        return value

    def give(self, value: object, function: Callable[[int], int]) -> int:
        """Calls `function` with a token for `value`, which the library takes unless it fails."""
        token = self.keep(value)
        result = function(token)
        if result < 0:
            self.take(token)
            raise self.error(result)
        return result

    def give_message(self, value: object, function: Function, *arguments: object) -> int:
        """As `give`, for a function whose last parameter is a message."""
        return self.give(value, lambda token: self.call(function, *arguments, as_message(token)))

    def post(self, kind: int, value: int, function: Function) -> None:
        """Does as `function(value)` would, without a call if there is room. On the owner only."""
        if self.shown == CONTINUE_BATCH:
            self.end_batch()
        if self.embedding is not None:
            self.embedding.kick()
        at = self.posted
        if at < PORT_POSTS:  # Unbroken.
            self.values[at] = value
            self.kinds[at] = kind
            self.posted = at + 1
        else:
            self.call(function, value)

    def end_batch(self) -> None:
        """Makes the message being handled the last of its batch."""
        batch = self.batch
        at = max(len(batch) - length_hint(self.batch_rest) - 1, 0)
        if self.shown == CONTINUE_BATCH:  # Unbroken.
            self.shown = raw.CONTINUE
            self.words[BATCH_AT] = at
            del batch[at + 1 :]

    def cause(self, token: int) -> BaseException | None:
        return self.objects[token].error if token else None

    def error(self, status: int) -> BaseException:
        """What to raise for the status that the last call returned."""
        cause = self.cause(self.call(quick.last_error)) if status == raw.USER_ERROR else None
        text = quick.explain(self.pointer, status)  # Not by `call`: it carries out no posts.
        if status == raw.SYSTEM_ERROR:
            cause = OSError(self.call(quick.last_errno), as_text(text))
        return error_for(status, as_text(text), cause)


def _without_conversion(function: Any) -> Function:
    """A twin for arguments that are converted already, which nearly halves a call's cost."""
    twin = type(function)(c_void_p.from_buffer(function).value)
    twin.restype = function.restype
    return twin  # type: ignore[no-any-return]


quick_continue = _without_conversion(quick.continue_)
quick_spawn = _without_conversion(quick.spawn)
