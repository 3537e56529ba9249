"""What all subjects share: the shape of the work, its measuring and its checking."""

import random
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path

BURST = 1000
RING = 1000
SENDERS = 100
EACH_ROUND = 10
WAVE = 1000
WIDTH = 10
TIMEOUT = 5


class Meter:
    """The growth of a quantity, by default the time in nanoseconds, since it was made."""

    def __init__(self, read: Callable[[], int] = time.perf_counter_ns) -> None:
        self.read = read
        self.start = read()

    def each(self, count: int, *, got: object, expected: object) -> float:
        growth = self.read() - self.start
        if got != expected:
            sys.exit(f"wrong result: got {got}, expected {expected}")
        return growth / count


def resident_bytes() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()


def sum_below(limit: int) -> int:
    return limit * (limit - 1) // 2


def count_total(size: int) -> int:
    return size // BURST * sum_below(BURST)


def fanin_total(size: int) -> int:
    return size // EACH_ROUND * sum_below(EACH_ROUND)


def skynet_nodes(leaves: int) -> int:
    return (leaves * WIDTH - 1) // (WIDTH - 1)


def delays(size: int) -> list[float]:
    source = random.Random(1)
    return [source.random() * 0.1 for _ in range(size)]
