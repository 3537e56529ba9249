"""The clients of the echo workloads, which run in a process of their own."""

import time
from pathlib import Path
from subprocess import call

from workload import Meter

CLIENT = Path(__file__).parents[2] / "build/bench/c/echo-client"
BUSY = 100
IDLE = 900


def measure(port: int, idle: int, size: int) -> float:
    """Blocks until the clients are done. Gives this process's CPU time for each round trip."""
    meter = Meter(time.process_time_ns)
    status = call([CLIENT, *map(str, (port, BUSY, idle, size))])
    return meter.each(size, got=status, expected=0)
