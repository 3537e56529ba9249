"""Runs the programs bench/*/run."""

import math
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .plan import BORROWED_PEERS, STEP, STEPPED, WORKLOADS

BENCH = Path(__file__).resolve().parent.parent
TIMEOUT_SECONDS = 120


@dataclass(frozen=True)
class Case:
    language: str
    workload: str
    subject: str
    size: int
    program: Path


@cache
def pairs_of(program: Path) -> list[list[str]]:
    """Builds the program, and returns the workloads and subjects that it has."""
    listing = subprocess.check_output([program, "list"], text=True)
    return [line.split() for line in listing.splitlines()]


def subjects_of(language: str, workload: str, *, with_peers: bool) -> dict[str, Path]:
    own = BENCH / language / "run"
    subjects = {
        subject: own
        for name, subject in pairs_of(own)
        if name == workload and (with_peers or subject.startswith("actium-"))
    }
    if with_peers:
        for peer, folder in BORROWED_PEERS.get(language, {}).items():
            program = BENCH / folder / "run"
            if [workload, peer] in pairs_of(program):
                subjects[peer] = program
    return subjects


def cases_of(language: str, *, with_peers: bool) -> Iterable[Case]:
    for workload in WORKLOADS:
        for subject, program in subjects_of(language, workload.name, with_peers=with_peers).items():
            if subject != STEP:
                size = workload.size(language, subject)
                yield Case(language, workload.name, subject, size, program)
    for name, sizes in STEPPED.items():
        for subject, program in subjects_of(language, name, with_peers=False).items():
            for size in sizes.get(language, ()):
                yield Case(language, name, subject, size, program)


def run_once(case: Case) -> float:
    arguments = [case.workload, case.subject, str(case.size)]
    output = subprocess.check_output([case.program, *arguments], text=True, timeout=TIMEOUT_SECONDS)
    figure = float(output)
    if not math.isfinite(figure):
        raise ValueError(f"{figure} is no figure")
    return figure


def best_of(cases: Sequence[Case], runs: int) -> dict[Case, float]:
    """Returns the lowest figure of each case, and leaves out any that failed even once.

    The cases take turns, so that a slow spell of the machine does not fall on one of them alone.
    """
    best = dict.fromkeys(cases, math.inf)
    for _ in range(runs):
        for case in list(best):
            try:
                best[case] = min(best[case], run_once(case))
            except (subprocess.SubprocessError, ValueError) as error:
                print(f"{case.language} {case.workload} {case.subject}: {error}", file=sys.stderr)
                del best[case]
    return best
