"""The runtime for production."""

from __future__ import annotations

from dataclasses import dataclass, replace

from . import _raw as raw
from ._lifetime import create
from .duration import count
from .errors import wrong_type
from .mailbox import capacity_of
from .runtime import Runtime


@dataclass(frozen=True, slots=True)
class ReactorConfig:
    """`max_coroutines` limits the tasks and suspended handlers that are alive at one time."""

    default_mailbox_capacity: int = 1000
    enable_coroutine_hook: bool = True
    max_coroutines: int = 100_000

    def __post_init__(self) -> None:
        if not capacity_of(self.default_mailbox_capacity, "default_mailbox_capacity"):
            raise wrong_type("default_mailbox_capacity", "an int or Mailbox.UNBOUNDED", None)
        if not isinstance(self.enable_coroutine_hook, bool):
            raise wrong_type("enable_coroutine_hook", "a bool", self.enable_coroutine_hook)
        count(self.max_coroutines, "max_coroutines")

    def with_default_mailbox_capacity(self, capacity: int) -> ReactorConfig:
        return replace(self, default_mailbox_capacity=capacity)

    def with_enable_coroutine_hook(self, enable: bool) -> ReactorConfig:
        return replace(self, enable_coroutine_hook=enable)

    def with_max_coroutines(self, limit: int) -> ReactorConfig:
        return replace(self, max_coroutines=limit)


_DEFAULT_CONFIG = ReactorConfig()


class ReactorRuntime(Runtime):
    """One thread on libuv and the real clock, with bounded mailboxes."""

    def __init__(self, config: ReactorConfig = _DEFAULT_CONFIG) -> None:
        if not isinstance(config, ReactorConfig):
            raise wrong_type("config", "a ReactorConfig", config)
        port = create(
            raw.RUNTIME_REACTOR,
            0 if config.enable_coroutine_hook else raw.NO_COROUTINE_HOOK,
            default_mailbox_capacity=config.default_mailbox_capacity,
            max_coroutines=config.max_coroutines,
        )
        super().__init__(port)
        self._config = config

    @property
    def config(self) -> ReactorConfig:
        return self._config
