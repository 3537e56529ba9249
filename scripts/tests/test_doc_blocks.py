import subprocess
from pathlib import Path

import pytest

RUN_DOCS = Path(__file__).parent.parent / "run-docs"


@pytest.fixture
def run_page(tmp_path):
    def run(text):
        page = tmp_path / "page.md"
        page.write_text(text)
        return subprocess.run([RUN_DOCS, page], capture_output=True, text=True, check=False)

    return run


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("c", "int main(void) { return 3; }"),
        ("c", "not a program"),
        ("python", "assert 1 == 2"),
        ("php", "<?php assert(1 === 2);"),
        ("rust", "fn main() { assert_eq!(1, 2); }"),
    ],
)
def test_a_block_that_fails_is_named_by_its_line(run_page, language, source):
    result = run_page(f"# Title\n\n```{language}\n{source}\n```\n")
    assert result.returncode == 1
    assert "page.md:3: Command" in result.stdout


@pytest.mark.parametrize(("shown", "status"), [("42", 0), ("43", 1)])
def test_the_output_shown_must_be_the_output_printed(run_page, shown, status):
    result = run_page(f"```python\nprint(42)\n```\nprints\n```text output\n{shown}\n```\n")
    assert result.returncode == status


def test_a_block_in_a_list_runs_and_a_fragment_does_not(run_page):
    result = run_page("- item\n  ```python\n  print(1)\n  ```\n\n```python fragment\n1 / 0\n```\n")
    assert result.stdout.endswith("docs: 1 passed, 0 failed\n")
