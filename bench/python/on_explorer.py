"""A scenario of about 100 messages, explored and plainly stepped."""

from collections.abc import Callable

from workload import Meter

import actium
from actium import ActorSystem, Context, StepRuntime

ACTORS = 5
MESSAGES = 20


def run(workload: Callable[[int], int], size: int) -> float:
    meter = Meter()
    return meter.each(size, got=workload(size), expected=size)


def scenario(runtime: StepRuntime) -> None:
    finished = []

    def count_down(ctx: Context, left: int) -> None:
        if left > 1:
            ctx.self.tell(left - 1)
        else:
            collector.tell(ctx.self)

    system = ActorSystem("bench", runtime)
    collector = system.spawn(lambda ctx, ref: finished.append(ref))
    for _ in range(ACTORS):
        system.spawn(count_down).tell(MESSAGES)
    runtime.drain()
    system.close()
    assert len(finished) == ACTORS


def explore(size: int) -> int:
    return actium.explore(scenario, runs=size, seed=1).runs


def explore_plain(size: int) -> int:
    for _ in range(size):
        scenario(StepRuntime())
    return size
