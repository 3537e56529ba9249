import subprocess
from pathlib import Path

import pytest

# What means something to Mermaid, HTML, JSON or Prometheus.
AWKWARD_TEXTS = [
    "plain",
    "end",
    "a; p1->>p1: b",
    "#35; # #amp; &lt; &",
    "<img src=x onerror=alert(1)>",
    "one<br>two</text>",
    "%% comment",
    "%%{init: {'theme': 'dark'}}%%",
    "wrap: text",
    "nowrap:text",
    'say "hi" \\ \\n',
    "$$x^2$$",
    "`**bold**` _it_",
    "style p1 fill:#f9f;",
    "a@{ type: queue }",
    "fa:fa-user",
    "ﬂ°amp¶ß ﬂ°°60¶ß",
    "zoë 世界 🙂",
]


@pytest.fixture(params=AWKWARD_TEXTS)
def text(request):
    return request.param


@pytest.fixture(scope="session")
def report(tmp_path_factory):
    program = tmp_path_factory.mktemp("report") / "report"
    flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", "actium"], text=True)
    source = Path(__file__).with_name("report.c")
    subprocess.run(["cc", "-Wall", "-Werror", source, "-o", program, *flags.split()], check=True)
    return lambda *arguments: subprocess.check_output([program, *arguments]).decode()
