"""What a check returns. `msgspec.to_builtins(report)` is the JSON of `wonjang check --json`."""

from collections.abc import Iterable, Sequence
from datetime import date
from enum import StrEnum, auto
from typing import Self

from msgspec import Struct

from wonjang.checking.codes import LEVELS, Code, Level
from wonjang.citations.forms import Span
from wonjang.law.refs import Ref


class Status(StrEnum):
    VERIFIED = auto()
    REVIEW = auto()
    UNCHECKED = auto()
    FAULT = auto()


class Verdict(StrEnum):
    PASS = auto()
    REVIEW = auto()
    FAIL = auto()


class Scope(StrEnum):
    """Where the sentence attributes nothing to the source, only its existence and fields are checked."""

    EXISTENCE = auto()
    SUPPORT = auto()


class Finding(Struct, frozen=True, omit_defaults=True):
    """`message` is a whole Korean sentence that can be shown alone. The other fields repeat its parts for programs."""

    code: Code
    level: Level
    message: str
    written: str | None = None
    source_says: str | None = None
    suggestion: str | None = None  # the ref of the source that was probably meant

    @classmethod
    def of(
        cls,
        code: Code,
        message: str,
        *,
        written: str | None = None,
        source_says: str | None = None,
        suggestion: str | None = None,
    ) -> Self:
        return cls(code, LEVELS[code], message, written, source_says, suggestion)


class SourceText(Struct, frozen=True, omit_defaults=True):
    """What a citation was compared with."""

    citation: str  # in full, with the date and every merged number of a decision
    title: str
    text: str  # the cited place of an article, or a decision's headnote
    url: str = ""
    version: str | None = None  # of a statute: 법률 제N호, its promulgation and its start


class CheckedCitation(Struct, frozen=True, omit_defaults=True):
    span: Span
    written: str
    ref: str | None
    status: Status
    scope: Scope
    findings: tuple[Finding, ...]
    identity: Ref | None = None  # `ref`, field by field
    sentence_part: str | None = None  # 본문, 단서 …
    merged_numbers: tuple[str, ...] = ()  # the decision's numbers other than the one in `ref`
    source: SourceText | None = None
    statement: Span | None = None  # the words that the citation stands behind
    passage: str | None = None  # the part of the source that supports them, or comes closest
    support: float | None = None  # how likely it is that the source supports them


class Uncited(Struct, frozen=True):
    """An appeal to authority with no citation, such as 판례에 따르면."""

    span: Span
    written: str


class Report(Struct, frozen=True, omit_defaults=True):
    verdict: Verdict
    as_of: date
    corpus_date: date | None
    sample: bool  # checked against the invented corpus
    citations: tuple[CheckedCitation, ...]
    uncited: tuple[Uncited, ...]
    warnings: tuple[Finding, ...]  # about the whole check
    text: str | None = None  # what the spans count in, where it was extracted from a file


def status_of(findings: Iterable[Finding]) -> Status:
    """The gravest finding decides."""
    levels = {finding.level for finding in findings}
    for level in (Level.FAULT, Level.UNCHECKED, Level.REVIEW):
        if level in levels:
            return Status(level.value)
    return Status.VERIFIED


def verdict_of(
    citations: Sequence[CheckedCitation], uncited: Sequence[Uncited], warnings: Sequence[Finding]
) -> Verdict:
    statuses = {citation.status for citation in citations}
    if Status.FAULT in statuses:
        return Verdict.FAIL
    if statuses == {Status.VERIFIED} and not uncited and status_of(warnings) is Status.VERIFIED:
        return Verdict.PASS
    return Verdict.REVIEW
