"""How much mail an actor holds, and what happens to more."""

from dataclasses import dataclass
from enum import Enum
from typing import ClassVar

from . import _raw as raw
from .duration import count
from .errors import wrong_type


class Overflow(Enum):
    FAIL = raw.OVERFLOW_FAIL
    DROP_NEWEST = raw.OVERFLOW_DROP_NEWEST
    DROP_OLDEST = raw.OVERFLOW_DROP_OLDEST


class _Unbounded(int):
    def __repr__(self) -> str:
        return "Mailbox.UNBOUNDED"


@dataclass(frozen=True, slots=True)
class Mailbox:
    """A `capacity` of None is the runtime's default, and `Mailbox.UNBOUNDED` lifts that."""

    UNBOUNDED: ClassVar[int] = _Unbounded(raw.UNBOUNDED)

    capacity: int | None = None
    overflow: Overflow = Overflow.FAIL

    def __post_init__(self) -> None:
        capacity_of(self.capacity, "capacity")
        if not isinstance(self.overflow, Overflow):
            raise wrong_type("overflow", "an Overflow", self.overflow)


def capacity_of(capacity: int | None, what: str) -> int:
    if capacity is None:
        return 0
    return raw.UNBOUNDED if isinstance(capacity, _Unbounded) else count(capacity, what)
