"""Connections and listeners, to await or to deliver as mail."""

from __future__ import annotations

from ctypes import create_string_buffer, string_at
from dataclasses import dataclass
from os import PathLike, fsdecode, fsencode
from typing import Any, TypeVar

from . import _raw as raw
from ._loader import quick
from ._port import Port
from .duration import Duration, count, timeout_nanoseconds
from .errors import wrong_type
from .future import Future
from .reference import ActorRef, handle_of

Bytes = bytes | bytearray | memoryview
E = TypeVar("E", bound="Endpoint")


class Endpoint:
    """It closes with the actor that made it or was given it, or else with the system."""

    __slots__ = ("_handle", "_port")

    def __init__(self, port: Port, handle: int) -> None:
        self._port = port
        self._handle = handle

    @property
    def address(self) -> str:
        """Such as `127.0.0.1:8000` or `unix:/run/app.sock`."""
        return self._address(peer=False)

    def deliver_to(self, ref: ActorRef) -> None:
        """The actor owns it, and gets `Data` or `Accepted` at its own pace, and then `Closed`."""
        self._port.check(quick.deliver, self._handle, handle_of(self._port, ref))

    def give_to(self, ref: ActorRef | None) -> None:
        """The actor owns it, or with None nobody does. This ends a delivery."""
        owner = 0 if ref is None else handle_of(self._port, ref)
        self._port.check(quick.own, self._handle, owner)

    def close(self) -> None:
        """What has been written still goes out. Closing twice is harmless."""
        self._port.check(quick.close_socket, self._handle)

    def __enter__(self: E) -> E:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Endpoint):
            return NotImplemented
        return self._handle == other._handle and self._port is other._port

    def __hash__(self) -> int:
        return hash(self._handle)

    def _address(self, *, peer: bool) -> str:
        buffer = create_string_buffer(raw.MAX_ADDRESS)
        self._port.check(quick.address, self._handle, peer, buffer)
        return fsdecode(buffer.value)


class Socket(Endpoint):
    """A connection. A write takes all of its bytes or none, and writes go out in order."""

    __slots__ = ()

    @property
    def peer_address(self) -> str:
        return self._address(peer=True)

    def read(self, most: int = raw.MAX_READ, timeout: Duration | None = None) -> Future[bytes]:
        """From 1 to `most` bytes, or none once the peer has finished."""
        limits = count(most, "most"), timeout_nanoseconds(timeout)
        return Reading(self._port, self._port.check(quick.read, self._handle, *limits))

    def write(self, data: Bytes, timeout: Duration | None = None) -> Future[None]:
        """Settles once the bytes are taken, which waits for a peer that lags."""
        port, data, limit = self._port, as_bytes(data), timeout_nanoseconds(timeout)
        return Future(port, port.check(quick.write, self._handle, data, len(data), limit))

    def try_write(self, data: Bytes) -> bool:
        """Returns False, and writes nothing, where `write` would wait."""
        port = self._port
        if type(data) is not bytes:
            data = as_bytes(data)
        status = port.cross(quick.try_write, (port.pointer, self._handle, data, len(data)))
        if status < 0 and status != raw.SOCKET_FULL:
            raise port.error(status)
        return status >= 0


class Listener(Endpoint):
    __slots__ = ()

    def deliver_to(self, ref: ActorRef) -> None:
        super().deliver_to(ref)
        self._port.listeners.add(self._handle)

    def accept(self, timeout: Duration | None = None) -> Future[Socket]:
        port = self._port
        return Connecting(
            port, port.check(quick.accept, self._handle, timeout_nanoseconds(timeout))
        )


# These are not frozen, which would double the cost of making one.
@dataclass(slots=True)
class Data:
    socket: Socket
    data: bytes


@dataclass(slots=True)
class Accepted:
    """The actor owns the new `socket`."""

    listener: Listener
    socket: Socket


@dataclass(slots=True)
class Closed:
    """The last mail of a socket. With no `error`, the peer has finished or this side closed.

    After the peer has finished, the handler can still write.
    """

    socket: Socket | Listener
    error: OSError | None


class Reading(Future[Any]):
    __slots__ = ()

    def _convert(self, message: raw.Message) -> Any:
        return string_at(message.data, message.size)


class Resolving(Reading):
    __slots__ = ()

    def _convert(self, message: raw.Message) -> Any:
        return super()._convert(message).decode().split()


class Connecting(Future[Socket]):
    __slots__ = ()

    def _convert(self, message: raw.Message) -> Any:
        return Socket(self._port, message.value)


def as_bytes(data: Bytes) -> bytes:
    if not isinstance(data, (bytes, bytearray, memoryview)):
        raise wrong_type("data", "bytes, a bytearray or a memoryview", data)
    return bytes(data)


def as_c_text(text: str | PathLike[str], what: str) -> bytes:
    if not isinstance(text, (str, PathLike)):
        raise wrong_type(what, "a str", text)
    encoded = fsencode(text)
    if b"\0" in encoded:
        raise ValueError(f"{what} cannot hold a NUL: {text!r}")
    return encoded
