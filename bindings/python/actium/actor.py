"""Behaviours: what an actor does."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .context import Context
    from .signals import Signal

Done = Coroutine[Any, Any, None] | None
"""What a hook returns: it may be plain or `async`."""


class Actor(ABC):
    """A behaviour with state. Each start and restart makes a fresh instance from spawn's `args`.

    Any of the four methods may be `async`. While one waits, the actor takes no other mail.
    """

    __slots__ = ()

    def on_start(self, ctx: Context) -> Done:
        """Runs before the first message, also after a restart."""
        return None

    @abstractmethod
    def receive(self, ctx: Context, message: Any) -> Done:
        """Handles one message."""

    def on_signal(self, ctx: Context, signal: Signal) -> Done:
        """Handles `PreRestart`, `Terminated`, `ChildFailed` and `ReceiveTimeout`."""
        return None

    def on_stop(self, ctx: Context) -> Done:
        """Runs when this instance ends, by a stop or a restart, after its children have stopped."""
        return None


Handler = Callable[["Context", Any], object]
"""A function of the context and a message, plain or `async`."""

Behavior = Handler | type[Actor]
