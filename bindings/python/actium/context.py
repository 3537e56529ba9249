"""An actor's own view of the system, and how actors are started and stopped."""

from __future__ import annotations

from collections.abc import Callable
from ctypes import addressof, byref, c_int64, sizeof
from enum import Enum
from struct import Struct
from threading import get_ident
from types import FunctionType
from typing import Any

from . import _raw as raw
from ._driver import drive
from ._loader import quick
from ._port import NOTHING, SERIAL, Port, as_message, tokens
from .actor import Actor, Behavior, Handler
from .duration import Duration, nanoseconds, positive_nanoseconds, timeout_nanoseconds
from .errors import InvalidName, wrong_type
from .mailbox import Mailbox, capacity_of
from .reference import ActorRef, handle_of, ref_of
from .supervision import Supervision

TimerKey = str | int | Enum | tuple[Any, ...]


class Context:
    """What a behaviour can do as its actor. It is the same object for the actor's whole life."""

    __slots__ = (
        "_args",
        "_behavior",
        "_instance",
        "_key",
        "_message",
        "_port",
        "_receive",
        "_supervision",
        "_watched",
        "self",
    )

    def __init__(
        self, ref: ActorRef, behavior: Any, args: tuple[Any, ...], supervision: Supervision | None
    ) -> None:
        self.self = ref
        self._port = ref._port
        self._key = next(tokens)
        self._behavior = behavior
        self._args = args
        self._supervision = supervision
        self._instance: Actor | None = None
        self._receive: Handler | None = behavior
        self._message = NOTHING
        self._watched: dict[int, ActorRef] | None = None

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
        token = next(tokens)
        port.objects[token] = value
        if port.owner == get_ident() and port.running is self:
            if port.shown == raw.CONTINUE_BATCH:
                port.end_batch()
            if (at := port.posted) < port.credit:  # Unbroken, as in ActorRef.tell.
                port.values[at] = token
                port.kinds[at] = raw.POST_REPLY
                port.posted = at + 1
                return
        if (status := port.call(quick.reply, self.self._handle, raw.OBJECT, token)) < 0:
            del port.objects[token]
            raise port.error(status)

    def forward(self, ref: ActorRef, message: object) -> None:
        """Tells `ref` in the sender's name, so that its reply goes there."""
        port = self._port
        port.give_message(message, quick.forward, self.self._handle, handle_of(port, ref))

    def spawn(
        self,
        behavior: Behavior,
        name: str | None = None,
        *,
        args: tuple[Any, ...] = (),
        mailbox: Mailbox | None = None,
        supervision: Supervision | None = None,
    ) -> ActorRef:
        """Starts a child, as `ActorSystem.spawn` starts a top-level actor."""
        return spawn(self._port, self.self, behavior, name, args, mailbox, supervision)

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
        self._port.check(quick.become, self.self._handle, None, self._key)
        self._receive = handler

    def unhandled(self) -> None:
        """Makes the message being handled a dead letter."""
        port = self._port

        def refuse(token: int) -> int:
            result = port.call(quick.unhandled, self.self._handle, as_message(token))
            if result == 1:  # It was a signal, which is not taken.
                del port.objects[token]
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


_OPTIONS_SIZE = sizeof(raw.SpawnOptions)
_pack_plain_options: Callable[[int, int, int], bytes] = Struct(f"3q{_OPTIONS_SIZE - 24}x").pack
_FUNCTION_FLAGS = raw.SKIP_FIRST_START | raw.SKIP_STOP | raw.SKIP_PRE_RESTART


def spawn(
    port: Port,
    parent: ActorRef | None,
    behavior: Any,
    name: str | None,
    args: tuple[Any, ...],
    mailbox: Mailbox | None,
    supervision: Supervision | None,
) -> ActorRef:
    flags = (
        _FUNCTION_FLAGS if type(behavior) is FunctionType and args == () else _flags(behavior, args)
    )
    above = 0 if parent is None else parent._handle
    if name is None and mailbox is None and supervision is None:
        options: object = _pack_plain_options(_OPTIONS_SIZE, flags, above)
    else:
        options = byref(_options(flags, above, name, mailbox, supervision))
    ref = ActorRef(port, 0, parent, port.words[SERIAL] + 1 if name is None else name)
    ctx = Context(ref, behavior, args, supervision)
    port.contexts[ctx._key] = ctx
    try:
        handle = drive(port, quick.spawn, None, ctx._key, options)
    except Exception:
        port.contexts.pop(ctx._key, None)
        raise
    if not ref._handle:
        bind(port, ref, handle)
    return ref


def bind(port: Port, ref: ActorRef, handle: int) -> None:
    """Gives a new actor's reference its handle, at its first event or when its spawn returns."""
    ref._handle = handle
    port.refs[handle] = ref
    # The serial was foreseen, which is right unless another spawn came in between.
    if ref._name != port.words[SERIAL] and isinstance(ref._name, int):
        ref._name = port.call(quick.serial, handle)


def stop(port: Port, ref: ActorRef, drain: bool) -> None:
    drive(port, quick.stop_after_drain if drain else quick.stop, handle_of(port, ref))


def _flags(behavior: object, args: object) -> int:
    if not isinstance(args, tuple | list):
        raise wrong_type("args", "a tuple", args)
    if isinstance(behavior, type):
        if issubclass(behavior, Actor):
            return raw.SKIP_STOP if behavior.on_stop is Actor.on_stop else 0
        raise TypeError(f"{behavior.__name__} must be a subclass of Actor")
    if isinstance(behavior, Actor):
        raise TypeError("spawn takes the class and its args, since a restart makes a new instance")
    if not callable(behavior):
        raise wrong_type("behavior", "an Actor subclass or a function of (ctx, message)", behavior)
    if args:
        raise TypeError("args are for an Actor subclass: give a function its own with partial()")
    return _FUNCTION_FLAGS


def _options(
    flags: int, parent: int, name: object, mailbox: object, supervision: object
) -> raw.SpawnOptions:
    options = raw.SpawnOptions(size=_OPTIONS_SIZE, flags=flags, parent=parent)
    if isinstance(name, str):
        try:
            options.name = encoded = name.encode()
        except UnicodeEncodeError:
            raise InvalidName(f"the name {name!r} cannot be written in UTF-8") from None
        options.name_size = len(encoded)
    elif name is not None:
        raise wrong_type("name", "a str", name)
    if isinstance(mailbox, Mailbox):
        options.mailbox_capacity = capacity_of(mailbox.capacity, "capacity")
        options.overflow = mailbox.overflow.value
    elif mailbox is not None:
        raise wrong_type("mailbox", "a Mailbox", mailbox)
    if isinstance(supervision, Supervision):
        options.supervision = addressof(supervision._raw)
    elif supervision is not None:
        raise wrong_type("supervision", "a Supervision", supervision)
    return options
