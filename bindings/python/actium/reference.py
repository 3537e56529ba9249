"""The address of an actor."""

from __future__ import annotations

from ctypes import create_string_buffer
from threading import get_ident
from typing import Any, NoReturn

from . import _raw as raw
from ._loader import quick
from ._port import Port, as_message, as_text
from .duration import Duration, timeout_nanoseconds
from .errors import wrong_type
from .future import Answer, Future, SharedAnswer

_ASK_TIMEOUT = 5
_ASK_NANOSECONDS = timeout_nanoseconds(_ASK_TIMEOUT)


class ActorRef:
    """Where to send mail. It is safe on any thread, and after its actor and runtime are gone."""

    __slots__ = ("_handle", "_name", "_parent", "_port")

    # Whoever makes one fills these in, since calling an __init__ would triple the cost.
    _port: Port
    _handle: int
    _parent: ActorRef | None
    _name: str | int  # The name, the serial of a generated name, or a whole path.

    def tell(self, message: object) -> None:
        """Queues the message. Raises `MailboxFull` if there is no room."""
        port = self._port
        # Port.keep and a post, in line: either call would add a third to the cost.
        try:
            token = port.vacant.pop()
            port.objects[token] = message
        except IndexError:
            token = port.keep(message)
        if port.owner == get_ident() and (at := port.posted) < port.credit:  # Unbroken.
            port.values[at] = token
            port.targets[at] = self._handle
            port.posted = at + 1
        elif (status := port.call(quick.tell, self._handle, raw.OBJECT, token)) < 0:
            port.take(token)
            raise port.error(status)

    def try_tell(self, message: object) -> bool:
        """Like `tell`, but returns False if there is no room."""
        port = self._port

        def offer(token: int) -> int:
            taken = port.call(quick.try_tell, self._handle, as_message(token))
            if taken == 0:
                port.take(token)
            return taken

        return port.give(message, offer) == 1

    def send(self, message: object) -> Future[None]:
        """Queues the message once there is room. Await it, and the sender is held back."""
        port = self._port
        kind = Future if port.owner == get_ident() else SharedAnswer
        return kind(port, port.give_message(message, quick.send, self._handle))

    def ask(self, message: object, timeout: Duration | None = _ASK_TIMEOUT) -> Future[Any]:
        """Queues the message, and gives a future for the receiver's reply."""
        limit = _ASK_NANOSECONDS if timeout is _ASK_TIMEOUT else timeout_nanoseconds(timeout)
        port = self._port
        token = port.keep(message)
        handle = port.cross(quick.ask, (port.pointer, self._handle, raw.OBJECT, token, limit))
        if handle < 0:
            port.take(token)
            raise port.error(handle)
        return (Answer if port.owner == get_ident() else SharedAnswer)(port, handle)

    def is_alive(self) -> bool:
        """True until the actor's stop hook has finished."""
        port = self._port
        if not quick.is_actor(self._handle):
            return False
        alive = port.call(quick.is_alive, self._handle)
        if alive < 0 and alive != raw.CLOSED:
            raise port.error(alive)
        return alive == 1

    @property
    def path(self) -> str:
        """Such as `/user/orders/42`."""
        names = []
        ref: ActorRef | None = self
        while ref is not None:
            names.append(f"${ref._name}" if isinstance(ref._name, int) else ref._name)
            ref = ref._parent
        path = "/".join(reversed(names))
        return path if path.startswith("/") else f"/user/{path}"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ActorRef):
            return NotImplemented
        return self._handle == other._handle and self._port is other._port

    def __hash__(self) -> int:
        return hash(self._handle)

    def __repr__(self) -> str:
        return f"<ActorRef {self.path}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"the reference to {self.path} cannot be pickled")

    def __copy__(self) -> ActorRef:
        return self

    def __deepcopy__(self, _memo: object) -> ActorRef:
        return self


def handle_of(port: Port, ref: ActorRef) -> int:
    if not isinstance(ref, ActorRef):
        raise wrong_type("ref", "an ActorRef", ref)
    if ref._port is not port:
        raise ValueError(f"{ref.path} belongs to another system")
    return ref._handle


def ref_of(port: Port, handle: int, path: bytes | None = None) -> ActorRef:
    """The reference for a handle from the library: an actor's, living or not, or an ask's."""
    if ctx := port.contexts.get(handle):
        return ctx.self
    ref = ActorRef()
    ref._port, ref._handle, ref._parent = port, handle, None
    ref._name = as_text(path) or _path_of(port, handle)
    return ref


def _path_of(port: Port, handle: int) -> str:
    if not quick.is_actor(handle):
        return "/ask"
    buffer = create_string_buffer(max(port.call(quick.path, handle, None, 0), 0) + 1)
    port.call(quick.path, handle, buffer, len(buffer))
    return as_text(buffer.value) or "/stopped"
