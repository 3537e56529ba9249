"""What becomes of an actor that fails."""

from collections.abc import Callable
from ctypes import sizeof
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any

from . import _raw as raw
from .duration import Duration, count, nanoseconds, positive_nanoseconds
from .errors import wrong_type


class Directive(Enum):
    RESTART = raw.RESTART
    RESUME = raw.RESUME
    STOP = raw.STOP
    ESCALATE = raw.ESCALATE


class Scope(Enum):
    """Who restarts: the actor, all its siblings too, or its younger siblings too."""

    ONE = raw.SCOPE_ONE
    ALL = raw.SCOPE_ALL
    REST = raw.SCOPE_REST


@dataclass(frozen=True)
class Supervision:
    """More than `max_restarts` within `within` stop the actor.

    `directive` may be a function from the error to a Directive. A restart waits for `backoff`,
    twice as long for each restart still inside the window, up to `max_backoff`.
    """

    directive: Directive | Callable[[Any], Directive] = Directive.RESTART
    max_restarts: int = 3
    within: Duration = 60
    backoff: Duration = 0
    max_backoff: Duration = 30
    scope: Scope = Scope.ONE

    def __post_init__(self) -> None:
        if not isinstance(self.directive, Directive) and not callable(self.directive):
            raise wrong_type("directive", "a Directive or a function", self.directive)
        if not isinstance(self.scope, Scope):
            raise wrong_type("scope", "a Scope", self.scope)
        self._raw  # noqa: B018 - Making it checks the rest.

    @cached_property
    def _raw(self) -> raw.Supervision:
        directive = self.directive
        return raw.Supervision(
            size=sizeof(raw.Supervision),
            directive=directive.value if isinstance(directive, Directive) else raw.DECIDE,
            scope=self.scope.value,
            max_restarts=count(self.max_restarts, "max_restarts", least=0) or raw.NONE,
            within=positive_nanoseconds(self.within, "within"),
            backoff=nanoseconds(self.backoff, "backoff"),
            max_backoff=positive_nanoseconds(self.max_backoff, "max_backoff"),
        )
