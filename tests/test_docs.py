"""The manual's examples run, and what it points to exists."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from wonjang.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
EXAMPLES = [
    pytest.param(code, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, code in enumerate(re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.M | re.S), 1)
]


def printed_by(script):
    return subprocess.run([sys.executable, ROOT / script], capture_output=True, encoding="utf-8", check=True).stdout


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("code", EXAMPLES)
def test_a_python_example_runs(code, tmp_path):
    ran = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_diagram_is_drawn_from_the_gates_table():
    assert printed_by("docs/gate_diagram.py") in (ROOT / "docs/architecture.md").read_text("utf-8")


def test_every_setting_is_documented():
    documented = (ROOT / "docs/settings.md").read_text("utf-8")
    assert [name for name in Settings.__struct_fields__ if f"`{name}`" not in documented] == []


def test_the_readme_shows_real_output():
    shown = re.search(r"^```text\n(.*?)^```", (ROOT / "README.md").read_text("utf-8"), re.M | re.S)[1]
    assert "finding" in shown
    assert printed_by("examples/stopped_draft.py").startswith(shown)
