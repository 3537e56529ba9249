"""An actor's own view of the system, and how actors are started and stopped."""

from __future__ import annotations

from ctypes import byref, c_int64
from enum import Enum
from threading import get_ident
from types import FunctionType
from typing import TYPE_CHECKING, Any

from . import _raw as raw
from ._driver import drive, drive_spawn
from ._loader import quick
from ._options import FUNCTION_FLAGS, OPTIONS_SIZE, flags_for, full_options, plain_options
from ._port import NOTHING, Port, as_message
from .actor import Actor, Behavior, Handler
from .duration import Duration, nanoseconds, positive_nanoseconds, timeout_nanoseconds
from .errors import wrong_type
from .mailbox import Mailbox
from .reference import ActorRef, handle_of, ref_of
from .supervision import Supervision

if TYPE_CHECKING:
    from .runtime import Runtime

TimerKey = str | int | Enum | tuple[Any, ...]


class Parent:
    """What a system and a context have in common: actors are started under them."""

    __slots__ = ("_port", "_ref")

    _port: Port
    _ref: ActorRef | None

    def spawn(
        self,
        behavior: Behavior,
        name: str | None = None,
        *,
        args: tuple[Any, ...] = (),
        mailbox: Mailbox | None = None,
        supervision: Supervision | None = None,
    ) -> ActorRef:
        """Starts an actor. Raises what its start raises before it first waits."""
        port, parent = self._port, self._ref
        plain = type(behavior) is FunctionType and args == ()
        flags = FUNCTION_FLAGS if plain else flags_for(behavior, args)
        above = 0 if parent is None else parent._handle
        if name is None and mailbox is None and supervision is None:
            options: object = plain_options(OPTIONS_SIZE, flags, above)
        else:
            options = byref(full_options(flags, above, name, mailbox, supervision))
        ref = ActorRef()
        ref._port, ref._parent = port, parent
        ctx = Context()
        ctx.self = ctx._ref = ref
        ctx._behavior = ctx._receive = behavior
        ctx._port, ctx._args, ctx._supervision = port, args, supervision
        ctx._instance = ctx._watched = None
        ctx._message = NOTHING
        drive_spawn(port, ctx, name, options)
        return ref


class Context(Parent):
    """What a behaviour can do as its actor. It is the same object for the actor's whole life."""

    __slots__ = (
        "_args",
        "_behavior",
        "_instance",
        "_message",
        "_receive",
        "_supervision",
        "_watched",
        "self",
    )

    # Filled in by spawn, as an ActorRef is.
    self: ActorRef
    _behavior: Any
    _args: tuple[Any, ...]
    _supervision: Supervision | None
    _instance: Actor | None
    _receive: Any
    _message: Any
    _watched: dict[int, ActorRef] | None

    @property
    def runtime(self) -> Runtime:
        return self._port.runtime  # type: ignore[no-any-return]

    @property
    def parent(self) -> ActorRef | None:
        """None for a top-level actor."""
        return self.self._parent

    @property
    def sender(self) -> ActorRef | None:
        """The ask or the telling actor. It can be kept, and told the answer later."""
        handle = self._port.check(quick.sender, self.self._handle)
        return ref_of(self._port, handle) if handle else None

    @property
    def children(self) -> list[ActorRef]:
        """Oldest first."""
        port, handle = self._port, self.self._handle
        handles = (c_int64 * port.check(quick.children, handle, None, 0))()
        found = port.check(quick.children, handle, handles, len(handles))
        return [ref_of(port, child) for child in handles[:found]]

    def reply(self, value: object) -> None:
        """Answers the sender of the message being handled."""
        port = self._port
        token = port.keep(value)
        if port.owner == get_ident() and port.running is self and self._message is not NOTHING:
            if port.shown == raw.CONTINUE_BATCH:
                port.end_batch()
            if (at := port.posted) < port.credit:  # Unbroken, as in ActorRef.tell.
                port.values[at] = token
                port.kinds[at] = raw.POST_REPLY
                port.posted = at + 1
                return
        if (status := port.call(quick.reply, self.self._handle, raw.OBJECT, token)) < 0:
            port.take(token)
            raise port.error(status)

    def forward(self, ref: ActorRef, message: object) -> None:
        """Tells `ref` in the sender's name, so that its reply goes there."""
        port = self._port
        port.give_message(message, quick.forward, self.self._handle, handle_of(port, ref))

    def stop(self, ref: ActorRef | None = None, drain: bool = False) -> None:
        """Stops `ref`, or this actor once its handler has ended. See `ActorSystem.stop`."""
        port = self._port
        if ref is None and not drain and port.running is self and port.owner == get_ident():
            port.post(raw.POST_STOP_SELF, self.self._handle, quick.stop)
        else:
            stop(port, self.self if ref is None else ref, drain)

    def watch(self, ref: ActorRef) -> None:
        """Asks for one `Terminated` when `ref` has stopped, or if it already has."""
        self._port.check(quick.watch, self.self._handle, handle_of(self._port, ref))
        if self._watched is None:
            self._watched = {}
        self._watched[ref._handle] = ref

    def unwatch(self, ref: ActorRef) -> None:
        self._port.check(quick.unwatch, self.self._handle, handle_of(self._port, ref))
        if self._watched:
            self._watched.pop(ref._handle, None)

    def become(self, handler: Handler) -> None:
        """From the next message on, and until a restart, messages go to `handler`."""
        if not callable(handler) or isinstance(handler, type):
            raise wrong_type("handler", "a function of (ctx, message)", handler)
        self._port.check(quick.become, self.self._handle, None, 0)
        self._receive = handler

    def unhandled(self) -> None:
        """Makes the message being handled a dead letter."""
        port = self._port

        def refuse(token: int) -> int:
            result = port.call(quick.unhandled, self.self._handle, as_message(token))
            if result == 1:  # It was a signal, which is not taken.
                port.take(token)
            return result

        port.give(self._message, refuse)

    def stash(self) -> None:
        """Sets the message being handled aside, with its sender."""
        self._port.give_message(self._message, quick.stash, self.self._handle)

    def unstash_all(self) -> None:
        """Puts the stash before all other mail, in its first order."""
        self._port.check(quick.unstash_all, self.self._handle)

    def start_timer(
        self, key: TimerKey, message: object, delay: Duration, period: Duration | None = None
    ) -> None:
        """Gives this actor `message` after `delay`, and then each `period`, in place of the timer
        that had this key."""
        port, handle, name = self._port, self.self._handle, _timer_name(key)
        first = nanoseconds(delay, "delay")
        each = 0 if period is None else positive_nanoseconds(period, "period")
        port.give(
            message,
            lambda token: port.call(
                quick.start_timer, handle, name, len(name), as_message(token), first, each
            ),
        )

    def cancel_timer(self, key: TimerKey) -> None:
        name = _timer_name(key)
        self._port.check(quick.cancel_timer, self.self._handle, name, len(name))

    def set_receive_timeout(self, timeout: Duration | None) -> None:
        """`ReceiveTimeout` comes once after this much silence. None switches it off."""
        self._port.check(quick.set_receive_timeout, self.self._handle, timeout_nanoseconds(timeout))

    def __repr__(self) -> str:
        return f"<Context of {self.self.path}>"


def _timer_name(key: TimerKey) -> bytes:
    if isinstance(key, str):
        return key.encode()
    if isinstance(key, int | Enum | tuple):
        return b"\xff" + repr(key).encode()  # No string begins with that byte.
    raise wrong_type("a timer's key", "a str, an int, an Enum or a tuple", key)


def stop(port: Port, ref: ActorRef, drain: bool) -> None:
    drive(port, quick.stop_after_drain if drain else quick.stop, handle_of(port, ref))
