"""The diagrams, parsed and drawn by Mermaid itself in headless Chromium."""

import os
import re
import shutil
from pathlib import Path

import pytest
from selenium import webdriver

ROOT = Path(__file__).resolve().parents[2]
MERMAID = ROOT / "build/mermaid/dist/mermaid.min.js"
OFFLINE = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]
DRAW = """
const [source, done] = arguments;
const textsOf = (selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent);
mermaid.render("diagram", source).then(({svg}) => {
    document.body.innerHTML = svg;
    done({actors: textsOf("text.actor"), messages: textsOf("text.messageText")});
}, (error) => done({error: String(error)}));
"""


@pytest.fixture(scope="module")
def draw(tmp_path_factory):
    assert MERMAID.exists(), "run scripts/check-diagrams"
    page = tmp_path_factory.mktemp("mermaid") / "page.html"
    page.write_text(f'<meta charset="utf-8"><script src="{MERMAID.as_uri()}"></script>')
    options = webdriver.ChromeOptions()
    # Chromium has no sandbox for root.
    for argument in ["--headless=new", *OFFLINE] + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(argument)
    with webdriver.Chrome(
        options, webdriver.ChromeService(shutil.which("chromedriver"))
    ) as browser:

        def draw(source):
            drawing = browser.execute_async_script(DRAW, source)
            assert "error" not in drawing, f"{drawing['error']}\n{source}"
            return drawing

        browser.get(page.as_uri())
        yield draw


def test_a_diagram_that_is_wrong_is_noticed(draw):
    with pytest.raises(AssertionError, match="line 2"):
        draw("sequenceDiagram\n    p1->>p2: one; two\n")


def test_names_and_messages_are_drawn_as_they_are(draw, report, text):
    drawing = draw(report("mermaid", text))
    assert len(drawing["messages"]) == 2
    assert drawing["messages"][0] == text
    can_be_a_name = "/" not in text and not text.startswith("$")
    assert f"/user/{text if can_be_a_name else '$1'}" in drawing["actors"]


@pytest.mark.parametrize("text", ["", " ", "a\nend\r\n", "a\u2028b\x7f", b"\xff\xc3", "é" * 200])
def test_what_cannot_be_drawn_as_it_is_adds_no_arrow(draw, report, text):
    assert len(draw(report("mermaid", text))["messages"]) == 2


def test_an_empty_trace_is_a_diagram(draw, report):
    assert draw(report("mermaid"))["messages"] == []


def test_the_diagrams_of_the_docs_are_drawn(draw):
    pages = "".join(page.read_text() for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
    diagrams = re.findall(r"^```mermaid\n(.*?)^```", pages, re.MULTILINE | re.DOTALL)
    assert [draw(diagram) for diagram in diagrams]
