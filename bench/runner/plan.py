"""What is measured, at what size, against whom and toward which target."""

from dataclasses import dataclass

RUNTIMES = ("actium-fiber", "actium-reactor")
STEP = "actium-step"
LANGUAGES = {"c": "C", "rust": "Rust", "python": "Python", "php": "PHP"}

# C has no peers in its own program. It borrows these subjects from other folders of bench/.
BORROWED_PEERS = {"c": {"tokio": "rust", "erlang": "erlang"}}

K = 1_000
M = 1_000_000
SMOKE_SIZE = K


@dataclass(frozen=True)
class Workload:
    """`sizes` and `targets` are in the order of LANGUAGES.

    A target is the best peer's figure divided by Actium's, or None where there is none. A steady
    workload repeats the same work, so that a slow peer can be given less of it.
    """

    name: str
    unit: str
    sizes: tuple[int, int, int, int]
    targets: tuple[float | None, float | None, float | None, float | None]
    steady: bool = True

    def target(self, language: str) -> float | None:
        return self.targets[list(LANGUAGES).index(language)]

    def size(self, language: str, subject: str) -> int:
        size = self.sizes[list(LANGUAGES).index(language)]
        if self.steady:
            return max(K, size // SLOWER.get(subject, 1) // K * K)
        return min(size, LIMITS.get((subject, self.name), size))


WORKLOADS = (
    Workload("pingpong", "ns a message", (20 * M, 20 * M, 200 * K, M), (5, 3, 2.5, 0.8)),
    Workload("count", "ns a message", (20 * M, 20 * M, M, 2 * M), (3, 2, 1.5, 0.3)),
    Workload("ring", "ns a message", (20 * M, 20 * M, 200 * K, M), (4, 3, 2.5, 1.3)),
    Workload("fanin", "ns a message", (20 * M, 20 * M, M, 2 * M), (3, 2, 1.5, 0.3)),
    Workload("ask", "ns a round trip", (3 * M, 3 * M, 50 * K, 200 * K), (3, 2, 2, 0.6)),
    Workload("skynet", "ns an actor", (M, M, 100 * K, 100 * K), (3, 2, 3, 4), steady=False),
    Workload("spawn", "ns an actor", (3 * M, 3 * M, 50 * K, 100 * K), (3, 2, 4, 8)),
    Workload(
        "memory",
        "bytes an actor",
        (200 * K, 200 * K, 100 * K, 100 * K),
        (3, 2, 5, 10),
        steady=False,
    ),
    Workload("timers", "ns a timer", (M, M, M, M), (4, 2, 1, 1), steady=False),
    Workload("ask-asyncio", "ns a round trip", (20 * K,) * 4, (None,) * 4),
    Workload("echo", "CPU ns a round trip", (50 * K,) * 4, (1 / 1.1, None, 1.2, 1), steady=False),
    Workload(
        "echo-idle", "CPU ns a round trip", (50 * K,) * 4, (None, None, None, 10), steady=False
    ),
)

# Slow peers repeat a steady workload this many times less.
SLOWER = {"tokio": 5, "erlang": 15, "actix": 10, "ractor": 30, "kameo": 30, "pykka": 30}

# Peers that give each actor a thread or a stack cannot hold more than this.
LIMITS = {
    ("pykka", "skynet"): K,
    ("pykka", "memory"): 2 * K,
    ("bare", "memory"): 20 * K,
}

# The workloads of the step runtime have no peers. Each runs at all its sizes in each language.
STEPPED: dict[str, dict[str, tuple[int, ...]]] = {
    "step": {"c": (10, M)},
    "explore": {"c": (20 * K,), "python": (2 * K,)},
    "explore-plain": {"c": (20 * K,), "python": (2 * K,)},
}


@dataclass(frozen=True)
class Figure:
    """A figure of Actium's. Without a size it stands for any."""

    title: str
    workload: str
    subject: str = STEP
    size: int | None = None


@dataclass(frozen=True)
class Budget:
    """A figure that is given and not measured, in each language that has one."""

    nanoseconds: dict[str, int]


FEW_IDLE = Figure("a step among 10 idle actors", "step", size=10)
EXPLORED = Figure("an explored run", "explore")

# Each of these may cost at most so many times its base.
BOUNDS: tuple[tuple[Figure, float, Figure | Budget], ...] = (
    (FEW_IDLE, 2, Figure("pingpong on fiber", "pingpong", "actium-fiber")),
    (Figure("a step among 1,000,000", "step", size=M), 2, FEW_IDLE),
    (EXPLORED, 2, Figure("a plain run", "explore-plain")),
    (EXPLORED, 1, Budget({"c": 20 * K, "python": 200 * K})),
)
