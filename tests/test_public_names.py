"""The public names load, type checkers see the same ones, and the manual lists and uses no others."""

import ast
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import wonjang

ROOT = Path(__file__).parents[1]
PUBLIC = ("wonjang", "wonjang.tools", "wonjang.models", "wonjang.evaluation")
MANUAL = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/**/*.py")])


def listed_under(module):
    """The names in the tables of that module's section. A method or an argument is not written as a bare name there."""
    page = (ROOT / "docs/python.md").read_text("utf-8")
    section = re.search(rf"^## `{re.escape(module)}`\n(.*?)(?=^## |\Z)", page, re.M | re.S)[1]
    return {name for cell in re.findall(r"^\|([^|]*)", section, re.M) for name in re.findall(r"`(\w+)`", cell)}


@pytest.mark.parametrize("module", PUBLIC)
def test_the_page_lists_exactly_the_names_that_load(module):
    loaded = import_module(module)
    assert listed_under(module) == {name for name in loaded.__all__ if getattr(loaded, name)}


def test_a_type_checker_is_given_the_same_names():
    nodes = ast.walk(ast.parse(Path(wonjang.__file__).read_text("utf-8")))
    imports = [(name.asname, node.module) for node in nodes if isinstance(node, ast.ImportFrom) for name in node.names]
    assert {name: module for name, module in imports if name} == {
        name: getattr(wonjang, name).__module__ for name in wonjang.__all__
    }


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_the_manual_imports_only_what_is_public(page):
    assert set(re.findall(r"^ *(?:from|import) (wonjang[\w.]*)", page.read_text("utf-8"), re.M)) <= set(PUBLIC)


def test_the_gate_loads_no_corpus_database_or_model_library():
    program = (
        "import sys; from wonjang import GatedRun; print({'tantivy', 'sqlalchemy', 'pydantic_ai'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "set()\n"
