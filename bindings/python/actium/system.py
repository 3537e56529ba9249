"""The root of a tree of actors."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from . import _raw as raw
from ._lifetime import ManagedPort
from ._loader import quick
from ._port import Function
from .context import Parent, stop
from .errors import ActiumError, wrong_type
from .journal import DeadLetter, Failure, Journal, dead_letter_of, failure_of
from .reference import ActorRef
from .runtime import Runtime


class ActorSystem(Parent):
    """The actors of one runtime. As a context manager it closes at the end of the block."""

    _port: ManagedPort

    def __init__(self, name: str, runtime: Runtime) -> None:
        if not isinstance(name, str):
            raise wrong_type("name", "a str", name)
        if not isinstance(runtime, Runtime):
            raise wrong_type("runtime", "a Runtime, such as FiberRuntime()", runtime)
        self._port = port = runtime._port
        if port.has_system:
            raise ActiumError(f"the runtime has a system already: give {name!r} one of its own")
        port.has_system = True
        self._ref = None
        self.name = name
        self.runtime = runtime
        self.dead_letters = Journal(
            port, quick.dead_letter_count, quick.dead_letter_at, dead_letter_of
        )
        self.failures = Journal(port, quick.failure_count, quick.failure_at, failure_of)

    def stop(self, ref: ActorRef, drain: bool = False) -> None:
        """Stops an actor, its children first: ahead of its mail, or with `drain` after it."""
        stop(self._port, ref, drain)

    def close(self) -> None:
        """Shuts down and runs that to its end. Raises an error that no run has raised."""
        self._port.close()

    def on_dead_letter(self, observer: Callable[[DeadLetter], object] | None) -> None:
        """Shows every dead letter to `observer`, between turns."""
        self._observe(raw.EVENT_DEAD_LETTER, observer, quick.on_dead_letter, True)

    def on_failure(self, observer: Callable[[Failure], object] | None) -> None:
        """Shows every failure to `observer`. Runs then no longer raise those that nobody read."""
        self._observe(raw.EVENT_FAILURE, observer, quick.on_failure, observer is not None)

    def __enter__(self) -> ActorSystem:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    async def __aenter__(self) -> ActorSystem:
        """Runs the system on the current asyncio loop, until the end of the block."""
        from ._embedding import Embedding

        self._embedding = Embedding(self._port, is_virtual=self.runtime._is_virtual)
        return self

    async def __aexit__(self, *_exception: object) -> None:
        await self._embedding.close()
        self.close()

    def __repr__(self) -> str:
        return f"<ActorSystem {self.name}>"

    def _observe(
        self, event: int, observer: Callable[[Any], object] | None, function: Function, on: bool
    ) -> None:
        if observer is not None and not callable(observer):
            raise wrong_type("observer", "a function", observer)
        self._port.check(function, None, int(on))
        self._port.observers[event] = observer
