"""Turns the repair of one statement into edits of the document that holds it."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto

from msgspec import Struct

from wonjang.checking.codes import Code
from wonjang.checking.phrasing import with_particle
from wonjang.checking.report import CheckedCitation, Status
from wonjang.citations.forms import Span
from wonjang.citations.written_dates import DATE
from wonjang.evidence.ledger import Cited
from wonjang.evidence.repairs import is_whole

GAP_MARK = "[근거가 없어 삭제한 부분]"

_JOINT = re.compile(r"\s*(?:[,;ㆍ·/]|및|또는|과|와|그리고)\s*")
_LIST_MARK = re.compile(r"[\s>#•◦-]*(?:\*\s)?(?:\(?(?:\d{1,2}|[가나다라마바사])[.)]\s)?\s*")
_LAYOUT = re.compile(r"\||\A\s*#|\n\s*[\n>#*•◦-]")
_PREDICATE = re.compile(r"[가-힣](?:[다요][.!”]|[다요고며][*_]*\s?\(|[고며],)")
_DATE_FAULTS = (Code.DATE_MISMATCH, Code.DATE_IMPOSSIBLE)
_DATED = re.compile(rf"{DATE}|\d{{4}}[년.)]|같은\s?날")
_PARTICLES = {form: pair for pair in ("은/는", "이/가", "을/를", "과/와") for form in pair.split("/")}
_PARTICLE = re.compile(r"[은는이가을를과와](?![가-힣])")


class ChangeKind(StrEnum):
    REBIND = auto()  # the sentence stands, and cites the source that supports it
    CORRECT = auto()  # one field, copied from the source
    REQUOTE = auto()  # the source's own words
    DROP = auto()
    RESPELL = auto()  # 같은 법 or a list item written out, because what it leant on has changed


class Change(Struct, frozen=True, omit_defaults=True):
    """`span` and `before` are of the original text. `quote` and `sha256` identify what was read at `ref`."""

    span: Span
    before: str
    after: str
    kind: ChangeKind
    reason: str
    ref: str | None = None
    quote: str | None = None
    sha256: str | None = None


class Editor(Struct, frozen=True):
    """The edits open to one statement. `citations` are those that stand behind it."""

    text: str
    span: Span
    citations: Sequence[CheckedCitation]
    reason: str

    @property
    def faulty(self) -> list[CheckedCitation]:
        return [citation for citation in self.citations if citation.status is Status.FAULT]

    def recite(self, cited: Cited, kind: ChangeKind) -> list[Change]:
        """The source takes the place of the first faulty citation, and the others leave the list."""
        kept = {citation.ref for citation in self.citations if citation.status is not Status.FAULT}
        first, *others = self.faulty
        if cited.ref in kept and (removals := self.unlist(self.faulty)):
            return removals
        replaced = [first] if (removals := self.unlist(others)) else self.faulty
        return [*(self.put(each.span, cited.citation, kind, cited) for each in replaced), *removals]

    def correct(self, wrong: str, right: str, cited: Cited) -> list[Change]:
        """Nothing, unless the wrong words stand in one place only."""
        spans = list(self._own_words(wrong))
        if len(spans) != 1:
            return []
        rebound = (
            [] if any(_covers(each.ref, cited.ref) for each in self.faulty) else self.recite(cited, ChangeKind.REBIND)
        )
        return [self.put(spans[0], right, ChangeKind.CORRECT, cited), *rebound]

    def correct_field(self, citation: CheckedCitation, cited: Cited) -> list[Change]:
        """In a table only the date is replaced, so that the cells stay. One on a line of its own is out of reach."""
        right = cited.entry.source.citation
        if any(each.code in _DATE_FAULTS for each in citation.findings) and not _DATED.search(citation.written):
            return []
        if "|" not in citation.written:
            return [self.put(citation.span, right, ChangeKind.CORRECT, cited)]
        written, said = re.compile(DATE).search(self.text, *citation.span), re.search(DATE, right)
        return [self.put(written.span(), said[0], ChangeKind.CORRECT, cited)] if written and said else []

    def requote(self, words: str, cited: Cited) -> list[Change]:
        """In quotation marks, since the source's voice is not the writer's. Nothing, if another citation would be lost."""
        if not self._is_prose or len(self.citations) > 1:
            return []
        quotation = f"“{words.removesuffix('.')}”({cited.citation})."
        return [self._change(self._past_list_mark(), quotation, ChangeKind.REQUOTE, cited)]

    def drop(self) -> list[Change]:
        """It leaves a mark, so that what follows is not read as if it had been written so."""
        return [self._change(self._past_list_mark(), GAP_MARK, ChangeKind.DROP)] if self._is_prose else []

    def unlist(self, leaving: Sequence[CheckedCitation]) -> list[Change]:
        """Takes citations out of a list, each with one joining word. Nothing, if one of them is in no list."""
        removals = []
        staying = [index for index, citation in enumerate(self.citations) if citation not in leaving]
        for index, citation in enumerate(self.citations):
            if staying and index not in staying:
                start, end = citation.span
                if index > staying[0]:
                    start = self.citations[index - 1].span[1]
                    joint = (start, citation.span[0])
                else:
                    end = self.citations[index + 1].span[0]
                    joint = (citation.span[1], end)
                if not _JOINT.fullmatch(self.text, *joint):
                    return []
                removals.append(self._change((start, end), "", ChangeKind.DROP))
        return removals

    def put(self, span: Span, words: str, kind: ChangeKind, cited: Cited) -> Change:
        """The particle that follows is made to agree with the new words."""
        if particle := _PARTICLE.match(self.text, span[1]):
            agreeing = with_particle(words, _PARTICLES[particle[0]])
            if agreeing[-1] != particle[0]:
                span, words = (span[0], particle.end()), agreeing
        return self._change(span, words, kind, cited)

    def _change(self, span: Span, after: str, kind: ChangeKind, cited: Cited | None = None) -> Change:
        before = self.text[slice(*span)]
        if cited is None:
            return Change(span, before, after, kind, self.reason)
        quote = cited.passage.text if cited.passage else None
        return Change(span, before, after, kind, self.reason, cited.ref, quote, cited.entry.sha256)

    def _own_words(self, words: str) -> Iterator[Span]:
        start, end = self.span
        statement = self.text[start:end]
        for match in re.finditer(r"\s+".join(map(re.escape, words.split())), statement):
            first, last = start + match.start(), start + match.end()
            cited = any(each.span[0] < last and first < each.span[1] for each in self.citations)
            if is_whole(statement, match.span()) and not cited:
                yield first, last

    @property
    def _is_prose(self) -> bool:
        """A heading, a row of a table or a run of blocks is the document's frame, and is never replaced whole."""
        words = self.text[slice(*self.span)]
        return not _LAYOUT.search(words) and bool(_PREDICATE.search(words))

    def _past_list_mark(self) -> Span:
        mark = _LIST_MARK.match(self.text, *self.span)
        return mark.end() if mark else self.span[0], self.span[1]


def applied(text: str, changes: Sequence[Change]) -> str:
    """`changes` are in order and do not overlap."""
    pieces: list[str] = []
    position = 0
    for change in changes:
        pieces += (text[position : change.span[0]], change.after)
        position = change.span[1]
    return "".join((*pieces, text[position:]))


def _covers(cited: str | None, place: str) -> bool:
    return cited is not None and f"{place} ".startswith(f"{cited} ")
