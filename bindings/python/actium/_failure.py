"""Hands the user's exceptions to the library."""

from __future__ import annotations

import gc
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from types import FunctionType, ModuleType
from typing import TYPE_CHECKING

from . import _raw as raw
from ._loader import quick
from ._port import NOTHING, OUTCOME, Port
from .errors import is_cancellation

if TYPE_CHECKING:
    from .context import Context

_LONGEST_TEXT = 1000
_MOST_WEIGHED = 64
_SAMPLE = 16
_HEAVIEST = 2**40


@dataclass(frozen=True, slots=True)
class Fault:
    """What an error's token stands for."""

    error: BaseException
    message: object = None


def describe(error: BaseException) -> bytes:
    try:
        text = " ".join(str(error)[:_LONGEST_TEXT].split())
    except Exception:
        text = "<str() failed>"
    if text == "no running event loop":
        text += " (to use asyncio in a handler or task, enter the system with `async with`)"
    line = f"{type(error).__name__}: {text}" if text else type(error).__name__
    return line.replace("\0", " ").encode(errors="backslashreplace")


def fail(port: Port, error: BaseException, ctx: Context | None = None) -> None:
    """Ends the event as failed. What is no failure, such as SystemExit, is raised again."""
    message = None
    if ctx is not None and ctx._message is not NOTHING:
        message, ctx._message = ctx._message, NOTHING
    if not isinstance(error, Exception) and not is_cancellation(error):
        raise error
    port.call(quick.fail, port.keep(Fault(error, message)), describe(error))
    port.call(quick.weigh, weigh(message) + weigh(error.args))
    port.words[OUTCOME] = raw.FAILED


def weigh(value: object) -> int:
    """About how many bytes keeping `value` costs, judged by the objects nearest to it."""
    # Each comes with the number of objects that it stands for, as only a few of many are read.
    found = [(value, 1.0)]
    size = 0.0
    for each, share in found:
        if not isinstance(each, type | ModuleType | Port):
            size += share * sys.getsizeof(each, 0)
            if room := _MOST_WEIGHED - len(found):
                parts = _parts(each)
                sample = parts[: min(room, _SAMPLE) if len(parts) > _MOST_WEIGHED else room]
                found += [(part, share * len(parts) / len(sample)) for part in sample]
    return int(min(size, _HEAVIEST))


def _parts(value: object) -> Sequence[object]:
    """Of a function, only what it has captured: its globals live on anyway."""
    return value.__closure__ or () if isinstance(value, FunctionType) else gc.get_referents(value)
