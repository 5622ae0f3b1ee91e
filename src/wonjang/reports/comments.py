"""The comments that go into a copy of a DOCX."""

from wonjang.checking.report import Report
from wonjang.documents.docx_review import Comment
from wonjang.reports.entries import Entry, compare, list_entries, plain
from wonjang.reports.wording import SAMPLE_NOTICE, VERDICT_NAMES, basis, headline


def comments_on(report: Report, text: str) -> list[Comment]:
    """The first sums up, so that a copy with no other comment is not mistaken for one that was never checked."""
    summary = (
        f"[인용 검증: {VERDICT_NAMES[report.verdict]}] {headline(report)}",
        basis(report),
        *([SAMPLE_NOTICE] if report.sample else []),
        *(warning.message for warning in report.warnings),
    )
    entries = sorted(list_entries(report, text), key=lambda entry: entry.number)
    return [
        Comment((0, 0), summary),
        *(Comment(each.span, _lines(each, text)) for each in entries if each.needs_attention or each.notes),
    ]


def _lines(entry: Entry, text: str) -> tuple[str, ...]:
    lines = [f"[{entry.label}] {entry.written}", *entry.messages, *(f"참고: {note}" for note in entry.notes)]
    if entry.needs_attention and (words := plain(compare(entry, text).source)):
        lines += f"원문: {words}".split("\n")
    if entry.citation and (source := entry.citation.source):
        lines += filter(None, (" · ".join(filter(None, (source.citation, source.version))), source.url))
    return tuple(lines)
