"""Runs the code blocks of Markdown pages.

A fenced block marked exactly `c`, `python`, `rust` or `php` is a whole program, which must exit
with 0. If the next block is marked `text output`, the program must print exactly that. Mark a block
that is no program `c fragment`, `python fragment` and so on.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FENCE = re.compile(r"^( *)```([^\n]*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
TIMEOUT_SECONDS = 60

Command = list[str | Path]


@dataclass(frozen=True)
class Program:
    page: Path
    line: int
    language: str
    source: str
    output: str | None


def prepare_c(source: Path) -> Command:
    binary = source.with_suffix("")
    flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", "actium"], text=True)
    warnings = ["-Wall", "-Wextra", "-Werror"]
    subprocess.run(["cc", *warnings, "-pthread", source, "-o", binary, *flags.split()], check=True)
    return [binary]


def prepare_python(source: Path) -> Command:
    return [sys.executable, "-W", "error", source]


def prepare_php(source: Path) -> Command:
    autoload = f"auto_prepend_file={ROOT}/bindings/php/autoload.php"
    return ["php", "-d", autoload, "-d", "zend.assertions=1", source]


def prepare_rust(source: Path) -> Command:
    manifest = source.with_name("Cargo.toml")
    manifest.write_text(
        f'package = {{ name = "{source.stem}", edition = "2024" }}\n'
        f'bin = [{{ name = "{source.stem}", path = "{source.name}" }}]\n'
        f'dependencies.actium.path = "{ROOT}/bindings/rust/actium"\n'
        "[workspace]\n"
    )
    # With the workspace's lock file and target folder, no dependency is compiled again.
    shutil.copy(ROOT / "Cargo.lock", source.parent)
    target = ROOT / "target"
    build: Command = ["cargo", "build", "-q", "--manifest-path", manifest, "--target-dir", target]
    subprocess.run(build, check=True)
    return [shutil.move(target / "debug" / source.stem, source.parent)]


LANGUAGES: dict[str, tuple[str, Callable[[Path], Command]]] = {
    "c": (".c", prepare_c),
    "python": (".py", prepare_python),
    "php": (".php", prepare_php),
    "rust": (".rs", prepare_rust),
}


def programs_in(page: Path) -> Iterator[Program]:
    text = page.read_text(encoding="utf-8")
    blocks = list(FENCE.finditer(text))
    for block, following in zip_longest(blocks, blocks[1:]):
        if block[2] in LANGUAGES:
            has_output = following is not None and following[2] == "text output"
            yield Program(
                page=page,
                line=text.count("\n", 0, block.start()) + 1,
                language=block[2],
                source=textwrap.dedent(block[3]),
                output=textwrap.dedent(following[3]) if has_output else None,
            )


def fault_of(program: Program) -> str | None:
    suffix, prepare = LANGUAGES[program.language]
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, f"block_{os.getpid()}{suffix}")
        source.write_text(program.source, encoding="utf-8")
        try:
            printed = subprocess.check_output(
                prepare(source),
                cwd=ROOT,
                env={**os.environ, "PYTHONPATH": f"{ROOT}/bindings/python"},
                encoding="utf-8",
                timeout=TIMEOUT_SECONDS,
            )
        except subprocess.SubprocessError as error:
            return f"{error}\n{getattr(error, 'output', None) or ''}"
    if program.output not in (None, printed):
        return f"the page shows\n{program.output}but the program printed\n{printed}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/run-docs", description=__doc__)
    parser.add_argument("pages", nargs="+", type=Path, metavar="PAGE")
    programs = [program for page in parser.parse_args().pages for program in programs_in(page)]
    failed = 0
    for program in programs:
        fault = fault_of(program)
        failed += fault is not None
        print(f"{program.page}:{program.line}: {fault or 'ok'}", flush=True)
    print(f"docs: {len(programs) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
