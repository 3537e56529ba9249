"""Callbacks that are scheduled."""

from threading import get_ident

from . import _raw as raw
from ._loader import quick
from ._port import Port


class Timer:
    """A scheduled callback. Dropping this object does not cancel it."""

    __slots__ = ("_handle", "_key", "_port")

    # Filled in by the runtime, as an ActorRef is by spawn.
    _port: Port
    _handle: int
    _key: int

    def cancel(self) -> None:
        """After this it never fires. Cancelling twice, or too late, is harmless."""
        port = self._port
        if port.owner != get_ident():
            port.check(quick.cancel, self._handle)
        elif self._key in port.callbacks:
            port.post(raw.POST_CANCEL, self._handle, quick.cancel)
            port.callbacks.pop(self._key, None)
