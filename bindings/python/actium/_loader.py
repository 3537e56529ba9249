"""Finds libactium, checks its version, and declares its functions."""

import os
from ctypes import CDLL, PyDLL
from pathlib import Path

from . import _raw as raw

_SONAME = f"libactium.so.{raw.ABI_MAJOR}"
_ADVICE = (
    "Install it with `meson setup build && meson install -C build` in Actium's source, "
    "or set ACTIUM_LIBRARY to its path."
)


def _locate() -> str:
    # Where meson-python puts a wheel's libraries.
    packaged = Path(__file__).parent.with_name(".actium.mesonpy.libs") / _SONAME
    return os.environ.get("ACTIUM_LIBRARY") or (str(packaged) if packaged.exists() else _SONAME)


def _load(path: str) -> tuple[raw.Functions, raw.Functions]:
    try:
        library = PyDLL(path)
        major, minor = divmod(library.actium_abi_version(), 65536)
        if major != raw.ABI_MAJOR or minor < raw.ABI_MINOR:
            raise ImportError(
                f"{path} has ABI {major}.{minor}, and this package needs "
                f"{raw.ABI_MAJOR}.{raw.ABI_MINOR}. {_ADVICE}"
            )
        return raw.Functions(library), raw.Functions(CDLL(path))
    except (OSError, AttributeError) as error:
        raise ImportError(f"cannot load the Actium library: {error}. {_ADVICE}") from error


# `quick` keeps the GIL, which is faster. Whatever may block goes through `blocking`.
quick, blocking = _load(_locate())
