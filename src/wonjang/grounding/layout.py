"""What the arrangement of a text says about which sentences belong to a citation."""

import re
from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Callable, Iterator
from functools import cached_property
from unicodedata import normalize

from wonjang.citations.forms import Span
from wonjang.citations.own_articles import OwnArticles

LONGEST_BLOCK = 1000
_NOTE_MARK = re.compile(r"\[\^?(\d{1,3})\]")
_NOTE = re.compile(r"[\s>*-]*\[\^?(\d{1,3})\]")
_BEFORE_MARK = re.compile(r"[가-힣.\]”)*] ?\Z")
_HEADING = re.compile(r"#{1,6}|\*\*[^\n]{1,80}\*\*:?\Z")
_BOLD = 7  # a bold line ranks below every other heading
_GOES_ON = re.compile(r"[\s>*-]*(?:다만|단,|이 경우|[②-⑳])")
_REFERS_BACK = re.compile(
    r"(?<![가-힣])(?:(?:같은|위|동|이|해당) ?(?:조[항문]?|규정)|(?:위|이|해당) (?:판[결례]|결정))(?:[은는도]|에서|에 (?:따|의)|\)| 참조)"
)


class Layout:
    """`citing` holds the places of the sentences that have a citation."""

    def __init__(self, text: str, sentences: list[Span], citing: frozenset[int], unwrap: Callable[[str], str]) -> None:
        self.text, self.sentences, self.citing, self.unwrap = text, sentences, citing, unwrap

    def free(self, place: int) -> str:
        """The sentence at that place, unless there is none or it has a citation of its own."""
        if place in self.citing or not 0 <= place < len(self.sentences):
            return ""
        return normalize("NFC", self.text[slice(*self.sentences[place])])

    def line_breaks_before(self, place: int) -> int:
        return self.text.count("\n", self.sentences[place - 1][1], self.sentences[place][0])

    def block_after(self, place: int) -> Span | None:
        """The sentences that follow, up to a blank line, a heading or another citation. A subheading is passed over."""
        if 0 < self._rank(place) < self._rank(place + 1) and self.free(place + 1) and self.free(place + 2):
            place += 1
        last = place
        while (following := self.free(last + 1)) and not following.startswith("#"):
            too_long = self.sentences[last + 1][1] - self.sentences[place][1] > LONGEST_BLOCK
            if last > place and (too_long or self.line_breaks_before(last + 1) > 1):
                break
            last += 1
        return (self.sentences[place + 1][0], self.sentences[last][1]) if last > place else None

    def sequels(self, place: int, end: int, *, leads: bool) -> Iterator[Span]:
        """The sentences after `end` that go on about the source cited at `place`: the rest of the section that it
        heads, those that refer back to it, and, where the citation `leads` its sentence, a 단서 or the next 항."""
        rank, at = self._rank(place), bisect_left(self.sentences, (end, 0))
        while (sentence := self.free(at)) and self.sentences[at][1] - end <= LONGEST_BLOCK:
            if self._rank(at):
                if not 0 < rank < self._rank(at):
                    return
            elif rank or _REFERS_BACK.search(sentence) or (leads and _GOES_ON.match(sentence)):
                yield self.sentences[at]
            else:
                return
            at += 1

    def _rank(self, place: int) -> int:
        """The level of a heading, or 0."""
        heading = _HEADING.match(self.text, *self.sentences[place]) if place < len(self.sentences) else None
        return (len(heading[0]) if heading[0][0] == "#" else _BOLD) if heading else 0

    def line_around(self, place: int) -> Span:
        """The sentence with those beside it on its line, as far as they have no citation."""
        first = last = place
        while self.free(first - 1) and not self.line_breaks_before(first):
            first -= 1
        while self.free(last + 1) and not self.line_breaks_before(last + 1):
            last += 1
        return self.sentences[first][0], self.sentences[last][1]

    def annotated_by(self, place: int) -> list[Span]:
        """The sentences that bear the mark of a note such as "[1] 민법 제750조". Each mark has one note, the next."""
        note = _NOTE.match(self.text, *self.sentences[place])
        waiting, annotated = note and self._marked.get(note[1]), []
        while waiting and waiting[0] < place:
            annotated.append(self.sentences[waiting.popleft()])
        return list(dict.fromkeys(annotated))

    @cached_property
    def own_articles(self) -> OwnArticles:
        return OwnArticles(self.text)

    @cached_property
    def _marked(self) -> dict[str, deque[int]]:
        marked: dict[str, deque[int]] = {}
        for number, place in self._marks():
            marked.setdefault(number, deque()).append(place)
        return marked

    def _marks(self) -> Iterator[tuple[str, int]]:
        starts = [start for start, _ in self.sentences]
        for mark in _NOTE_MARK.finditer(self.text):
            if before := _BEFORE_MARK.search(self.text, max(0, mark.start() - 2), mark.start()):
                yield mark[1], bisect_right(starts, before.start()) - 1
