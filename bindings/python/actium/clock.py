"""A runtime's time."""

from ctypes import byref, c_int64
from datetime import datetime, timedelta, timezone

from ._loader import quick
from ._port import Port
from .duration import LARGEST, Duration, nanoseconds
from .errors import wrong_type

_EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)


class Clock:
    def __init__(self, port: Port) -> None:
        self._port = port

    def now(self) -> datetime:
        """The date, in UTC."""
        date = c_int64()
        self._port.check(quick.date, byref(date))
        return _EPOCH + timedelta(microseconds=date.value // 1000)

    def monotonic(self) -> float:
        """The seconds on the clock that timers follow. It starts at 0."""
        return self._port.check(quick.now) / 1e9


class VirtualClock(Clock):
    """It starts at 2026-01-01T00:00:00Z, and moves only when told."""

    def advance(self, duration: Duration) -> None:
        """Moves time and fires nothing: what is overdue fires at the next `advance_time`."""
        self._port.check(quick.clock_advance, nanoseconds(duration, "duration"))

    def set(self, date: datetime) -> None:
        """Changes the date, and moves no timer."""
        if not isinstance(date, datetime):
            raise wrong_type("date", "a datetime", date)
        if date.utcoffset() is None:
            raise ValueError(f"{date} has no time zone: give it one, such as timezone.utc")
        since_epoch = (date - _EPOCH) // timedelta(microseconds=1) * 1000
        if abs(since_epoch) > LARGEST:
            raise ValueError(f"{date} is outside the clock's range, the years 1678 to 2261")
        self._port.check(quick.clock_set, since_epoch)
