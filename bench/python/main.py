"""Runs one workload on one subject and prints its figure, or lists the pairs."""

import sys
from collections.abc import Callable
from functools import partial

import on_actium
import on_asyncio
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

PAIRS = [
    (workload, subject)
    for workload in WORKLOADS + WITH_IO
    for subject, (module, _) in SUBJECTS.items()
    if hasattr(module, workload.replace("-", "_"))
    and not (subject == "actium-step" and workload in WITH_IO)
]

match sys.argv[1:]:
    case ["list"]:
        for pair in PAIRS:
            print(*pair)
    case [workload, subject, size] if (workload, subject) in PAIRS and size.isdigit():
        module, run = SUBJECTS[subject]
        print(f"{run(getattr(module, workload.replace('-', '_')), int(size)):.1f}")
    case _:
        sys.exit("usage: run list | WORKLOAD SUBJECT SIZE")
