"""The runtime for tests."""

from . import _raw as raw
from ._driver import drive
from ._lifetime import ManagedPort, create
from ._loader import quick
from .clock import VirtualClock
from .duration import Duration, count, nanoseconds
from .mailbox import capacity_of
from .runtime import Runtime


class StepRuntime(Runtime):
    """Nothing runs and no time passes unless the test asks.

    `sleep` and `yield_now` return at once, unless `timed_sleep` is set.
    """

    clock: VirtualClock
    _is_virtual = True

    def __init__(
        self, *, timed_sleep: bool = False, default_mailbox_capacity: int | None = None
    ) -> None:
        capacity = capacity_of(default_mailbox_capacity, "default_mailbox_capacity")
        flags = raw.TIMED_SLEEP if timed_sleep else 0
        super().__init__(create(raw.RUNTIME_STEP, flags, default_mailbox_capacity=capacity))

    @classmethod
    def _over(cls, port: ManagedPort) -> "StepRuntime":
        """For a runtime that the explorer has made."""
        runtime = cls.__new__(cls)
        Runtime.__init__(runtime, port)
        return runtime

    def step(self) -> bool:
        """Runs one turn, or returns False when there is none."""
        return drive(self._port, quick.step) == 1

    def drain(self, max_steps: int = 10_000_000) -> int:
        """Steps until idle, and returns the number of steps. Raises `Livelock` past `max_steps`."""
        return self._run(quick.drain, count(max_steps, "max_steps"))

    def advance_time(self, duration: Duration) -> None:
        """Moves time, firing each timer at its deadline. It handles no mail: `run_for` does."""
        self._run(quick.advance_time, nanoseconds(duration, "duration"))
