"""Checks the arguments of a spawn, and puts them in the library's terms."""

from collections.abc import Callable
from ctypes import addressof, sizeof
from struct import Struct
from typing import Any

from . import _raw as raw
from .actor import Actor
from .errors import InvalidName, wrong_type
from .mailbox import Mailbox, capacity_of
from .supervision import Supervision

OPTIONS_SIZE = sizeof(raw.SpawnOptions)
FUNCTION_FLAGS = raw.SKIP_FIRST_START | raw.SKIP_STOP | raw.SKIP_PRE_RESTART

plain_options: Callable[[int, int, int], bytes] = Struct(f"3q{OPTIONS_SIZE - 24}x").pack
"""From the size, the flags and the parent. It is several times faster than a Structure."""


def flags_for(behavior: Any, args: object) -> int:
    if not isinstance(args, (tuple, list)):
        raise wrong_type("args", "a tuple", args)
    if isinstance(behavior, type):
        if Actor in behavior.__mro__:
            return raw.SKIP_STOP if behavior.on_stop is Actor.on_stop else 0  # type: ignore[attr-defined]
        raise TypeError(f"{behavior.__name__} must be a subclass of Actor")
    if isinstance(behavior, Actor):
        raise TypeError("spawn takes the class and its args, since a restart makes a new instance")
    if not callable(behavior):
        raise wrong_type("behavior", "an Actor subclass or a function of (ctx, message)", behavior)
    if args:
        raise TypeError("args are for an Actor subclass: give a function its own with partial()")
    return FUNCTION_FLAGS


def encode_name(name: object) -> bytes:
    if not isinstance(name, str):
        raise wrong_type("name", "a str", name)
    try:
        return name.encode()
    except UnicodeEncodeError:
        raise InvalidName(f"the name {name!r} cannot be written in UTF-8") from None


def full_options(
    flags: int, parent: int, name: object, mailbox: object, supervision: object
) -> raw.SpawnOptions:
    options = raw.SpawnOptions(size=OPTIONS_SIZE, flags=flags, parent=parent)
    if name is not None:
        options.name = encoded = encode_name(name)
        options.name_size = len(encoded)
    if isinstance(mailbox, Mailbox):
        options.mailbox_capacity = capacity_of(mailbox.capacity, "capacity")
        options.overflow = mailbox.overflow.value
    elif isinstance(mailbox, int):
        raise TypeError(f"mailbox must be a Mailbox: write Mailbox({mailbox!r})")
    elif mailbox is not None:
        raise wrong_type("mailbox", "a Mailbox", mailbox)
    if isinstance(supervision, Supervision):
        options.supervision = addressof(supervision._raw)
    elif supervision is not None:
        raise wrong_type("supervision", "a Supervision", supervision)
    return options
