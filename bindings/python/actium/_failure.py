"""Hands the user's exceptions to the library."""

from __future__ import annotations

import gc
import sys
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
    found = [value]
    size = 0
    for each in found:
        if not isinstance(each, type | ModuleType | FunctionType | Port):
            size += sys.getsizeof(each, 0)
            if room := _MOST_WEIGHED - len(found):
                found += gc.get_referents(each)[:room]
    return size
