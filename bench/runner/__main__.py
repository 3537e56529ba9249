"""Measures Actium beside its peers. A ratio is the best peer's figure divided by Actium's."""

import argparse
import json
import subprocess
import sys
from dataclasses import replace

from .measure import Case, best_of, cases_of
from .plan import LANGUAGES, SMOKE_SIZE, STEPPED, WORKLOADS
from .report import Figures, paragraphs


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("language", nargs="?", choices=list(LANGUAGES))
    parser.add_argument("workload", nargs="?", choices=[*(w.name for w in WORKLOADS), *STEPPED])
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print one object a line")
    form.add_argument("--markdown", action="store_true", help="print the tables for docs/")
    parser.add_argument("--runs", type=int, default=3, help="keep the best of so many (default 3)")
    parser.add_argument(
        "--smoke", action="store_true", help="only check that Actium's own programs work"
    )
    arguments = parser.parse_args()
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    return arguments


def chosen_cases(language: str, arguments: argparse.Namespace) -> list[Case]:
    cases = [
        replace(case, size=min(case.size, SMOKE_SIZE)) if arguments.smoke else case
        for case in cases_of(language, with_peers=not arguments.smoke)
        if arguments.workload in (None, case.workload, case.workload.removesuffix("-plain"))
    ]
    if not cases:
        sys.exit(f"bench/{language} has no {arguments.workload or 'known'} workload")
    return cases


def show(language: str, figures: Figures, arguments: argparse.Namespace) -> None:
    if arguments.json:
        for case, value in figures.items():
            fields = ("language", "workload", "subject", "size")
            print(json.dumps({**{name: getattr(case, name) for name in fields}, "value": value}))
    elif arguments.smoke:
        print(f"{LANGUAGES[language]}: {len(figures)} benchmarks gave the right result")
    else:
        print(*paragraphs(language, figures, markdown=arguments.markdown), sep="\n\n", end="\n\n")
    sys.stdout.flush()


def main() -> int:
    arguments = parse_arguments()
    runs = 1 if arguments.smoke else arguments.runs
    languages = [arguments.language] if arguments.language else list(LANGUAGES)
    # Everything is built before anything is timed.
    try:
        plan = {language: chosen_cases(language, arguments) for language in languages}
    except subprocess.CalledProcessError as error:
        sys.exit(f"cannot build a benchmark: {error}")
    failed = 0
    for language, cases in plan.items():
        print(f"Measuring {len(cases)} cases in {language}, best of {runs}", file=sys.stderr)
        figures = best_of(cases, runs)
        failed += len(cases) - len(figures)
        show(language, figures, arguments)
    if failed:
        print(f"{failed} cases failed", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
