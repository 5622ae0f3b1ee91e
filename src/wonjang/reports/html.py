"""The report as one page: no script, and nothing loaded from anywhere."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from msgspec import Struct

from wonjang.checking.report import Report
from wonjang.citations.forms import Span
from wonjang.reports import wording
from wonjang.reports.entries import Entry, compare, list_entries

# Characters that HTML forbids, and the marks that make text show in another order than it was checked in.
_CONTROLS = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Segment(Struct, frozen=True, gc=False):
    """A stretch of the document. A citation may take several, where only some of its words differ."""

    text: str
    entry: Entry | None
    differs: bool
    closes: bool  # the last of its citation


def render_html(report: Report, text: str, name: str) -> str:
    entries = list_entries(report, text)
    comparisons = {entry.number: compare(entry, text) for entry in entries}
    differences = [span for comparison in comparisons.values() for span in comparison.differences]
    page = _template().render(
        report=report,
        name=name,
        entries=entries,
        comparisons=comparisons,
        segments=segments(text, entries, differences),
        wording=wording,
    )
    return _CONTROLS.sub("\ufffd", page)


@cache
def _template() -> Template:
    loader = PackageLoader("wonjang.reports", "page")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return environment.get_template("report.html")


def segments(text: str, entries: Sequence[Entry], differences: Sequence[Span]) -> Iterator[Segment]:
    """Every character once, even if spans overlap."""
    cited = sorted(entries, key=lambda entry: entry.span, reverse=True)
    differing = sorted(differences, reverse=True)
    edges = {edge for span in (*differences, *(entry.span for entry in entries)) for edge in span}
    start = 0
    for end in sorted((edges | {len(text)}) - {0}):
        while cited and cited[-1].span[1] <= start:
            cited.pop()
        while differing and differing[-1][1] <= start:
            differing.pop()
        entry = cited[-1] if cited and cited[-1].span[0] <= start else None
        differs = bool(differing) and differing[-1][0] <= start
        yield Segment(text[start:end], entry, differs, entry is not None and entry.span[1] == end)
        start = end
