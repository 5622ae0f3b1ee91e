"""Checks and proposals laid out for a screen, in the words that the terminal and the reports use."""

from datetime import datetime
from typing import Any, Self

from msgspec import Struct

from wonjang.agent import rendering
from wonjang.agent.answer import Answer
from wonjang.checking.report import Scope, SourceText, Status, Verdict
from wonjang.documents.reading import Format
from wonjang.policy.proposal import RELEASE_ANSWER, RELEASE_MEMO
from wonjang.policy.routing import Assessment, Route
from wonjang.reports import wording
from wonjang.reports.entries import Comparison, Entry, Marked, compare, list_entries
from wonjang.reports.html import segments
from wonjang.service.asking import answer_of
from wonjang.service.files import CheckedFile
from wonjang.substrate.decisions import Decision, State


class Tally(Struct, frozen=True):
    status: Status
    name: str
    meaning: str
    count: int


class Card(Struct, frozen=True):
    """One citation: the document's words beside the source's."""

    number: int
    line: int
    status: Status
    label: str
    written: str
    understood_as: str | None
    messages: tuple[str, ...]
    notes: tuple[str, ...]
    ours: Marked
    theirs: Marked
    scope: Scope | None
    source: SourceText | None


class Piece(Struct, frozen=True, omit_defaults=True, gc=False):
    """The pieces, joined, are the document. `card` is the number of the citation that this one is part of."""

    text: str
    card: int | None = None
    differs: bool = False


class MarkedDocument(Struct, frozen=True):
    """`cards` come gravest first."""

    name: str
    format: Format
    verdict: Verdict
    verdict_name: str
    headline: str
    basis: str
    warnings: tuple[str, ...]
    tallies: tuple[Tally, ...]
    cards: tuple[Card, ...]
    pieces: tuple[Piece, ...]


def mark_up(checked: CheckedFile) -> MarkedDocument:
    report, text = checked.report, checked.document.text
    entries = list_entries(report, text)
    comparisons = [compare(entry, text) for entry in entries]
    # In the document itself, red is kept for what is shown to be wrong.
    faulty = (
        comparison for entry, comparison in zip(entries, comparisons, strict=True) if entry.status is Status.FAULT
    )
    differences = [span for comparison in faulty for span in comparison.differences]
    return MarkedDocument(
        name=checked.document.name,
        format=checked.document.format,
        verdict=report.verdict,
        verdict_name=wording.VERDICT_NAMES[report.verdict],
        headline=wording.headline(report),
        basis=wording.basis(report),
        warnings=(*([wording.SAMPLE_NOTICE] if report.sample else []), *(each.message for each in report.warnings)),
        tallies=tuple(
            Tally(status, wording.STATUS_NAMES[status], wording.STATUS_MEANINGS[status], count)
            for status, count in wording.count_statuses(report).items()
        ),
        cards=tuple(map(_card, entries, comparisons)),
        pieces=tuple(
            Piece(each.text, each.entry.number if each.entry else None, each.differs)
            for each in segments(text, entries, differences)
        ),
    )


def _card(entry: Entry, comparison: Comparison) -> Card:
    return Card(
        number=entry.number,
        line=entry.line,
        status=entry.status,
        label=entry.label,
        written=entry.written,
        understood_as=entry.understood_as,
        messages=entry.messages,
        notes=entry.notes,
        ours=comparison.sentence,
        theirs=comparison.source,
        scope=entry.citation.scope if entry.citation else None,
        source=entry.citation.source if entry.citation else None,
    )


class Summary(Struct, frozen=True, kw_only=True):
    """A proposal without its text. An approval names its `hash`."""

    id: str
    hash: str
    kind: str
    state: State
    label: str
    route: Route
    confidence: float
    permission: str
    owner: str
    created: datetime
    reviewer: str | None
    corrects: str | None
    superseded_by: str | None
    withheld: bool
    erased: bool
    question: str | None
    matter: str | None

    @classmethod
    def of(cls, decision: Decision, **more: Any) -> Self:
        return cls(**{name: getattr(decision, name) for name in Summary.__struct_fields__}, **more)


class Sentence(Struct, frozen=True):
    text: str
    verified: bool
    sources: tuple[int, ...]


class Ground(Struct, frozen=True):
    number: int
    heading: str
    caution: str
    passages: tuple[str, ...]
    version: str
    url: str


class Section(Struct, frozen=True):
    """An answer has one, and a memo one for each issue. An answer made of quotations has no sentences."""

    title: str
    sentences: tuple[Sentence, ...]
    grounds: tuple[Ground, ...]


class Layout(Struct, frozen=True):
    """The same words as the answer's text. `notices` come first, and `gaps` are what was not confirmed."""

    notices: tuple[str, ...]
    sections: tuple[Section, ...]
    gaps: tuple[str, ...]
    dateline: str


class Detail(Summary, frozen=True, kw_only=True):
    """`text` is what is approved, and what an edit starts from. Withheld or erased, it is null, and so is `answer`."""

    text: str | None
    rationale: str
    notes: tuple[str, ...]
    assessment: Assessment | None
    answer: Answer | None
    layout: Layout | None


def detail_of(decision: Decision) -> Detail:
    proposal = decision.proposal
    answer = answer_of(decision) if proposal and decision.kind in (RELEASE_ANSWER, RELEASE_MEMO) else None
    return Detail.of(
        decision,
        text=decision.text,
        rationale=proposal.rationale if proposal else "",
        notes=decision.notes,
        assessment=decision.assessment,
        answer=answer,
        layout=_lay_out(answer) if answer and answer.claims else None,
    )


def _lay_out(answer: Answer) -> Layout:
    numbers = {note.authority.entry: note.number for note in rendering.footnotes(answer.claims)}
    sections = []
    for index, title in enumerate(answer.issues or ("",)):
        claims = [claim for claim in answer.claims if claim.section == index]
        sentences = tuple(
            Sentence(claim.text, claim.verified, tuple(sorted({numbers[each.entry] for each in claim.authorities})))
            for claim in claims
            if answer.model is not None
        )
        grounds = tuple(
            Ground(
                numbers[note.authority.entry],
                rendering.heading(note.authority),
                rendering.caution(note.authority),
                tuple(rendering.passages(note)),
                note.authority.version,
                note.authority.url,
            )
            for note in rendering.footnotes(claims)
        )
        sections.append(Section(title, sentences, grounds))
    notices = (
        rendering.SAMPLE_NOTICE if answer.sample else "",
        *answer.cautions,
        rendering.QUOTED if answer.model is None else "",
    )
    return Layout(
        tuple(filter(None, notices)), tuple(sections), tuple(rendering.gaps(answer)), rendering.dateline(answer)
    )
