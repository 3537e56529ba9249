"""Durations and counts, checked and put in the library's terms."""

from datetime import timedelta
from decimal import Decimal
from numbers import Real

from . import _raw as raw
from .errors import wrong_type

Duration = float | timedelta
"""Seconds, or a timedelta."""

LARGEST = 2**63 - 1
_LARGEST_SECONDS = LARGEST // 10**9
_MICROSECOND = timedelta(microseconds=1)


def nanoseconds(duration: Duration, what: str) -> int:
    """A duration too long to count, such as `math.inf`, gives the one that means never."""
    kind = type(duration)
    if kind is float or kind is int or (kind is not bool and isinstance(duration, Real | Decimal)):
        if 0 <= duration < _LARGEST_SECONDS:  # type: ignore[operator]
            return round(duration * 1_000_000_000)  # type: ignore[arg-type]
        if duration > 0:  # type: ignore[operator]
            return LARGEST
    elif not isinstance(duration, timedelta):
        raise wrong_type(what, "seconds or a timedelta", duration)
    elif duration.days >= 0:
        return min(duration // _MICROSECOND * 1000, LARGEST)
    raise ValueError(f"{what} must be zero or more, not {duration!r}")


def positive_nanoseconds(duration: Duration, what: str) -> int:
    """For the places where the library reads 0 as none, or as its default."""
    if result := nanoseconds(duration, what):
        return result
    raise ValueError(f"{what} must be at least 1 ns, not {duration!r}")


def timeout_nanoseconds(timeout: Duration | None) -> int:
    return raw.NEVER if timeout is None else nanoseconds(timeout, "timeout")


def count(value: int, what: str, least: int = 1) -> int:
    if not isinstance(value, int) or isinstance(value, bool):
        raise wrong_type(what, "an int", value)
    if not least <= value <= LARGEST:
        raise ValueError(f"{what} must be from {least} to 2**63 - 1, not {value}")
    return value
