"""Runs a scenario in many orders, and repeats the one that fails."""

from __future__ import annotations

from collections.abc import Callable, Coroutine
from ctypes import byref, c_void_p, sizeof
from dataclasses import dataclass
from pathlib import Path
from traceback import walk_tb

from . import _raw as raw
from ._lifetime import ManagedPort, runtime_options
from ._loader import quick
from ._port import as_text, check_alone
from .duration import count
from .errors import ActiumError, wrong_type
from .sockets import as_c_text
from .step import StepRuntime

Scenario = Callable[[StepRuntime], object]
"""Makes its state and its system anew, runs the runtime, and asserts."""

_FAULT_FLAGS = {
    "fail": raw.FAULT_FAIL,
    "time": raw.FAULT_TIME,
    "delay": raw.FAULT_DELAY,
    "split": raw.FAULT_SPLIT,
    "cut": raw.FAULT_CUT,
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Faults:
    """What may go wrong in a run, at most `max` times.

    An actor may `fail` in place of handling a message, and `time` may pass while mail waits. A
    write on the in-memory network may `delay` its connection, be `split` in two, or `cut` it.
    """

    fail: bool = False
    time: bool = False
    delay: bool = False
    split: bool = False
    cut: bool = False
    max: int = 2

    def __post_init__(self) -> None:
        count(self.max, "max")
        for name in _FAULT_FLAGS:
            if not isinstance(getattr(self, name), bool):
                raise wrong_type(name, "a bool", getattr(self, name))


@dataclass(frozen=True, slots=True)
class Exploration:
    """No run has failed. With `exhaustive`, every possible order was among them."""

    runs: int
    seed: int
    exhaustive: bool


class ExplorationFailed(ActiumError, AssertionError):
    """A run has failed. Its error is the `__cause__`, and `replay` repeats its `schedule`."""

    seed: int
    runs: int
    schedule: str
    departures: int
    faults: int
    diagram: str
    """The failing run as a Mermaid sequence diagram."""


class ScheduleMismatch(ActiumError):
    """The schedule does not fit the scenario, or the scenario is not deterministic, at `turn`."""

    turn: int


def explore(
    scenario: Scenario,
    runs: int = 1000,
    seed: int | None = None,
    *,
    faults: Faults | None = None,
    exhaustive: bool = False,
    max_steps: int | None = None,
) -> Exploration:
    """Calls `scenario` with one fresh step runtime after another, each with an order of its own.

    Raises `ExplorationFailed` with the failure reduced to the fewest departures from the default
    order. With `exhaustive` it tries one order after another, up to `runs`, and no random ones.
    `max_steps` turns with the clock standing still are a livelock: by default 100,000.
    """
    __tracebackhide__ = True
    options = raw.ExploreOptions(
        size=sizeof(raw.ExploreOptions),
        flags=(raw.EXHAUSTIVE if exhaustive else 0) | (raw.ANY_SEED if seed is None else 0),
        runs=count(runs, "runs"),
        seed=0 if seed is None else count(seed, "seed", least=0),
        max_steps=0 if max_steps is None else count(max_steps, "max_steps"),
    )
    if faults is not None:
        if not isinstance(faults, Faults):
            raise wrong_type("faults", "a Faults", faults)
        flags = sum(flag for name, flag in _FAULT_FLAGS.items() if getattr(faults, name))
        if flags and exhaustive:
            raise ValueError("an exhaustive exploration cannot have faults")
        options.flags |= flags
        options.max_faults = faults.max
    outcome = _search(scenario, options)
    if isinstance(outcome, ExplorationFailed):
        raise outcome
    return outcome


def replay(scenario: Scenario, schedule: str) -> None:
    """Runs the scenario once, as the schedule says, and raises the error of that run."""
    __tracebackhide__ = True
    text = as_c_text(schedule, "schedule")
    outcome = _search(scenario, raw.ExploreOptions(size=sizeof(raw.ExploreOptions), schedule=text))
    if isinstance(outcome, ExplorationFailed):
        raise outcome.__cause__ or outcome


def _search(scenario: Scenario, options: raw.ExploreOptions) -> Exploration | ExplorationFailed:
    if not callable(scenario):
        raise wrong_type("scenario", "a function of the runtime", scenario)
    explorer, pointer, finding, error = c_void_p(), c_void_p(), raw.Finding(), None
    each_runtime = runtime_options(raw.RUNTIME_STEP)
    check_alone(quick.explorer_create(byref(options), byref(explorer)))
    try:
        while check_alone(quick.explorer_next(explorer, byref(each_runtime), byref(pointer))):
            port = ManagedPort(pointer)
            # The same lines from a thousand runs would bury the finding.
            port.logs = options.schedule is not None
            error = _try(scenario, port)
            check_alone(quick.explorer_end(explorer, None if error is None else _kind_of(error)))
        check_alone(quick.explorer_finding(explorer, byref(finding)))
        return _conclude(finding, error)
    finally:
        quick.explorer_destroy(explorer)


def _try(scenario: Scenario, port: ManagedPort) -> BaseException | None:
    try:
        rest = scenario(StepRuntime._over(port))
        port.close()
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:
        return error
    finally:
        port.destroy()
    if isinstance(rest, Coroutine):
        rest.close()
        raise TypeError("a scenario cannot be async: spawn a task in it, and run the runtime")
    return None


def _kind_of(error: BaseException) -> bytes:
    """The error's type and its last place in the user's code, which no schedule changes."""
    place = ""
    for frame, line in walk_tb(error.__traceback__):
        is_hidden = frame.f_locals.get("__tracebackhide__")
        if frame.f_globals.get("__package__") != __package__ and not is_hidden:
            place = f" at {Path(frame.f_code.co_filename).name}:{line}"
    return f"{type(error).__name__}{place}".encode(errors="replace")


def _conclude(finding: raw.Finding, error: BaseException | None) -> Exploration | ExplorationFailed:
    text = as_text(finding.text).rstrip()
    if finding.verdict == raw.VERDICT_INVALID:
        raise ValueError(text) from error
    if finding.verdict == raw.VERDICT_MISMATCH:
        mismatch = ScheduleMismatch(text)
        mismatch.turn = finding.turn
        raise mismatch from error
    if finding.verdict != raw.VERDICT_FAILED:
        return Exploration(finding.runs, finding.seed, finding.verdict == raw.VERDICT_EXHAUSTED)
    failed = ExplorationFailed(text)
    failed.seed, failed.runs = finding.seed, finding.runs
    failed.departures, failed.faults = finding.departures, finding.faults
    failed.schedule, failed.diagram = as_text(finding.schedule), as_text(finding.diagram)
    failed.__cause__ = error
    return failed
