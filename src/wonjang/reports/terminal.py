"""The report as lines for a terminal. Colour is only named here, so that users' text never carries an escape code."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING
from unicodedata import east_asian_width

from msgspec import Struct

from wonjang.checking.report import Report, Scope, Status, Verdict
from wonjang.reports.entries import Entry, Marked, Stretch, compare, line_finder, list_entries
from wonjang.reports.wording import (
    SAMPLE_NOTICE,
    STATUS_NAMES,
    VERDICT_NAMES,
    basis,
    count_statuses,
    headline,
    unconfirmed_notice,
)

if TYPE_CHECKING:
    from wonjang.checking.fixing import Fixed

STATUS_COLOURS = {Status.FAULT: "red", Status.REVIEW: "yellow", Status.UNCHECKED: "blue", Status.VERIFIED: "green"}
VERDICT_COLOURS = {Verdict.FAIL: "red", Verdict.REVIEW: "yellow", Verdict.PASS: "green"}
INDENT = "    "
WORD_OR_BREAK = re.compile(r"\n|[^\S\n]*\S+|[^\S\n]+")


class Ink(Struct, frozen=True, gc=False):
    text: str
    colour: str | None = None


Line = list[Ink]


def report_lines(report: Report, text: str, name: str, width: int) -> Iterator[Line]:
    yield [Ink(name)]
    yield [Ink(basis(report))]
    if report.sample:
        yield [Ink(SAMPLE_NOTICE, "yellow")]
    for warning in report.warnings:
        yield from _field("주의  ", (Stretch(warning.message),), width)
    entries = list_entries(report, text)
    for entry in entries:
        if entry.needs_attention:
            yield []
            yield from _in_full(entry, text, width)
    if verified := [entry for entry in entries if not entry.needs_attention]:
        yield []
    for entry in verified:
        scope = "내용까지 대조" if entry.citation and entry.citation.scope is Scope.SUPPORT else "존재와 표기만 대조"
        yield [*_heading(entry), Ink(f" · {scope}")]
        yield from _notes(entry, width)
    yield []
    yield [
        Ink(f"판정: {VERDICT_NAMES[report.verdict]}", VERDICT_COLOURS[report.verdict]),
        Ink(f" — {headline(report)}"),
    ]
    if entries:
        counts = [f"{STATUS_NAMES[status]} {count:,}" for status, count in count_statuses(report).items()]
        yield [Ink(" · ".join(counts + ([f"출처 없음 {len(report.uncited):,}"] if report.uncited else [])))]
    if notice := unconfirmed_notice(report):
        yield from _field("", (Stretch(notice),), width)


def change_lines(fixed: "Fixed", text: str, width: int) -> Iterator[Line]:
    """What `--fix` changed in `text`, and how the copy stands."""
    line_at = line_finder(text)
    for change in fixed.changes:
        yield []
        yield [Ink("[고침]", "green"), Ink(f" {line_at(change.span[0])}행  {change.ref or ''}")]
        yield from _field(INDENT, (Stretch(change.reason),), width)
        yield from _field(f"{INDENT}전  ", (Stretch(change.before or "(없음)", differs=True),), width, "red")
        yield from _field(f"{INDENT}후  ", (Stretch(change.after or "(지움)", differs=True),), width, "green")
    verdict = fixed.report.verdict
    done = f"{len(fixed.changes):,}곳을 고쳤습니다." if fixed.changes else "원문만으로 고칠 수 있는 곳이 없습니다."
    yield []
    yield [
        Ink(f"사본의 판정: {VERDICT_NAMES[verdict]}", VERDICT_COLOURS[verdict]),
        Ink(f" — {done} {headline(fixed.report)}"),
    ]


def _heading(entry: Entry) -> Line:
    understood = f" → {entry.understood_as}" if entry.understood_as else ""
    return [Ink(f"[{entry.label}]", STATUS_COLOURS[entry.status]), Ink(f" {entry.line}행  {entry.written}{understood}")]


def _in_full(entry: Entry, text: str, width: int) -> Iterator[Line]:
    yield _heading(entry)
    for message in entry.messages:
        yield from _field(INDENT, (Stretch(message),), width)
    comparison = compare(entry, text)
    yield from _field(f"{INDENT}문서  ", comparison.sentence, width, "red")
    yield from _field(f"{INDENT}원문  ", comparison.source, width, "green")
    if entry.citation and (source := entry.citation.source):
        yield from _field(
            f"{INDENT}출처  ", (Stretch(" · ".join(filter(None, (source.citation, source.version)))),), width
        )
        if source.url:
            yield [Ink(f"{INDENT}      {source.url}")]
    yield from _notes(entry, width)


def _notes(entry: Entry, width: int) -> Iterator[Line]:
    for note in entry.notes:
        yield from _field(f"{INDENT}참고  ", (Stretch(note),), width)


def _field(label: str, marked: Marked, width: int, colour: str | None = None) -> Iterator[Line]:
    """Wraps between words, under a hanging label."""
    margin = _columns(label)
    line, used = [Ink(label)], margin
    for stretch in marked:
        for word in WORD_OR_BREAK.findall(stretch.text):
            if word == "\n" or (word[0].isspace() and used > margin and used + _columns(word) > width):
                yield line
                line, used, word = [Ink(" " * margin)], margin, word.lstrip()
            line.append(Ink(word, colour if stretch.differs else None))
            used += _columns(word)
    if used > margin:
        yield line


def _columns(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
