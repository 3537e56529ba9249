"""Turns figures into tables."""

import math
from collections.abc import Callable, Iterator, Mapping

from .measure import Case
from .plan import BOUNDS, LANGUAGES, RUNTIMES, STEP, WORKLOADS, Budget, Figure

Figures = Mapping[Case, float]
Table = list[list[str]]


def figure_text(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:.1f}" if value < 100 else f"{value:,.0f}"


def verdict(ratio: float, *, met: bool, rounding: Callable[[float], int]) -> str:
    """Rounds against Actium, so that a miss never prints as the target itself."""
    return f"{rounding(round(ratio * 100, 6)) / 100:.2f} {'met' if met else 'MISSED'}"


def against_target(own: float | None, peer: float | None, target: float | None) -> str:
    if own is None or peer is None or own <= 0:
        return "-"
    if target is None:
        return f"{peer / own:.2f}"
    return verdict(peer / own, met=peer / own >= target, rounding=math.floor)


def peer_table(language: str, figures: Figures) -> Table:
    peers = list(dict.fromkeys(c.subject for c in figures if c.subject not in (*RUNTIMES, STEP)))
    runtimes = [name.removeprefix("actium-") for name in RUNTIMES]
    ratios = [f"{name} ratio" for name in runtimes]
    table = [["workload", "unit", *runtimes, *peers, "target", *ratios]]
    for workload in WORKLOADS:
        row = {c.subject: value for c, value in figures.items() if c.workload == workload.name}
        if not row:
            continue
        best_peer = min((row[peer] for peer in peers if peer in row), default=None)
        target = workload.target(language)
        values = [figure_text(row.get(subject)) for subject in (*RUNTIMES, *peers)]
        verdicts = [against_target(row.get(runtime), best_peer, target) for runtime in RUNTIMES]
        goal = "-" if target is None else f"{target:.3g}"
        table.append([workload.name, workload.unit, *values, goal, *verdicts])
    return table


def value_of(wanted: Figure, figures: Figures) -> float | None:
    for case, value in figures.items():
        is_same_work = (case.workload, case.subject) == (wanted.workload, wanted.subject)
        if is_same_work and wanted.size in (None, case.size):
            return value
    return None


def base_of(base: Figure | Budget, language: str, figures: Figures) -> tuple[str, float | None]:
    if isinstance(base, Figure):
        return base.title, value_of(base, figures)
    return f"{10**9 // base.nanoseconds[language]:,} runs a second", base.nanoseconds[language]


def bound_table(language: str, figures: Figures) -> Table:
    table = [["step runtime", "base", "ns", "base ns", "limit", "ratio"]]
    for figure, limit, base in BOUNDS:
        own = value_of(figure, figures)
        if own is not None:
            title, value = base_of(base, language, figures)
            text = "-"
            if value:
                text = verdict(own / value, met=own / value <= limit, rounding=math.ceil)
            values = [figure_text(own), figure_text(value)]
            table.append([figure.title, title, *values, f"{limit:g}", text])
    return table


def aligned(table: Table) -> Table:
    """Pads the cells. The first two columns are words, and the rest are figures."""
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return [
        [cell.ljust(widths[i]) if i < 2 else cell.rjust(widths[i]) for i, cell in enumerate(row)]
        for row in table
    ]


def as_text(table: Table) -> str:
    return "\n".join("  ".join(row) for row in aligned(table))


def as_markdown(table: Table) -> str:
    rule = ["---", "---"] + ["--:"] * (len(table[0]) - 2)
    return "\n".join(f"| {' | '.join(row)} |" for row in [table[0], rule, *table[1:]])


def paragraphs(language: str, figures: Figures, *, markdown: bool) -> Iterator[str]:
    yield f"### {LANGUAGES[language]}" if markdown else LANGUAGES[language]
    for table in (peer_table(language, figures), bound_table(language, figures)):
        if len(table) > 1:
            yield as_markdown(table) if markdown else as_text(table)
