"""Runs one workload on one subject and prints its figure, or lists the pairs."""

import sys
from collections.abc import Callable
from functools import partial

import on_actium
import on_asyncio
import on_explorer
import on_pykka
import uvloop

import actium

WORKLOADS = ("pingpong", "count", "ring", "fanin", "ask", "skynet", "spawn", "memory", "timers")
WITH_IO = ("ask-asyncio", "echo", "echo-idle")

SUBJECTS: dict[str, tuple[object, Callable[..., float]]] = {
    "actium-fiber": (on_actium, partial(on_actium.run, actium.FiberRuntime)),
    "actium-reactor": (on_actium, partial(on_actium.run, actium.ReactorRuntime)),
    "actium-step": (on_actium, partial(on_actium.run, actium.StepRuntime)),
    "asyncio": (on_asyncio, partial(on_asyncio.run, on_asyncio.default_loop)),
    "uvloop": (on_asyncio, partial(on_asyncio.run, uvloop.new_event_loop)),
    "pykka": (on_pykka, on_pykka.run),
}


def function(module: object, workload: str) -> object:
    return getattr(module, workload.replace("-", "_"), None)


PAIRS = {
    (workload, subject): partial(run, function(module, workload))
    for workload in WORKLOADS + WITH_IO
    for subject, (module, run) in SUBJECTS.items()
    if function(module, workload) and not (subject == "actium-step" and workload in WITH_IO)
}
PAIRS["explore", "actium-step"] = partial(on_explorer.run, on_explorer.explore)
PAIRS["explore-plain", "actium-step"] = partial(on_explorer.run, on_explorer.explore_plain)

match sys.argv[1:]:
    case ["list"]:
        for pair in PAIRS:
            print(*pair)
    case [workload, subject, size] if (workload, subject) in PAIRS and size.isdigit():
        print(f"{PAIRS[workload, subject](int(size)):.1f}")
    case _:
        sys.exit("usage: run list | WORKLOAD SUBJECT SIZE")
