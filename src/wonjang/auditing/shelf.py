"""The sources that one conversation has listed and read so far, and those that an answer cites."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from wonjang.auditing.calls import Shown
from wonjang.citations.forms import Basis, Citation, DecisionCitation, StatuteCitation
from wonjang.citations.names import LawNames, name_key
from wonjang.citations.reader import read_citations
from wonjang.law.refs import Numbered, Part

# (law, article), ("case", number) or ("id", id or address)
Key = tuple[str, str]

SHORTEST_ID = 3  # anything shorter occurs in any list by chance
HEADING = 300  # the characters in which a body says what it is
_ARTICLE_HEADING = re.compile(r"^[#*\s]{0,12}제(\d{1,5})조(?:의(\d{1,3}))?(?=\s*[(（]|\s*$| [^(제])", re.MULTILINE)
_ADDRESS = re.compile(r"https?://[^\s<>()\[\]\"']*[^\s<>()\[\]\"'.,;]")
_STATEMENT_END = re.compile(r"[^니]다\.")
_BRACKETED = re.compile(r"[\[【]([^\[\]【】\n]{1,200})[\]】](?!\()")
_NAME_IN_HEADING = re.compile(
    r"(?:^|[:：#「*\]])[ \t]*([^\n:：#「」*\[\]()]{1,100}?(?:법|법률|령|규칙|규정))[ \t]*(?=$|[」*(\[])", re.MULTILINE
)


class Shelf:
    def __init__(self) -> None:
        self.unclear_tools: dict[str, None] = {}
        self.has_read = False
        self._listed: set[Key] = set()
        self._read: set[Key] = set()
        self._given: set[Key] = set()
        self._hits: dict[str, Shown] = {}
        self.next_question()

    def next_question(self) -> None:
        self._searched = self._read_any = False
        self._plain_lists: list[str] = []

    @property
    def left_hits_unread(self) -> bool:
        return self._searched and not self._read_any

    def add_hits(self, hits: Iterable[Shown]) -> None:
        for hit in hits:
            keys = set(_keys(hit))
            self._searched = True
            self._read_any |= not keys.isdisjoint(self._read)  # read for an earlier question
            self._listed |= keys
            self._hits |= dict.fromkeys(hit.ids, hit)
            if hit.body:
                self.has_read = self._read_any = True
                self._read |= keys
            elif not hit.ids:
                self._plain_lists += hit.names

    def add_readings(self, tool: str, readings: Iterable[Shown]) -> None:
        """What is no hit, provision, case or address may be today's date as well as a source, so it settles nothing."""
        for reading in (reading for reading in readings if reading.body):
            hits = [self._hits[hit_id] for hit_id in reading.ids if hit_id in self._hits]
            keys = {key for shown in (reading, *hits) for key in _keys(Shown(shown.ids, shown.names, reading.body))}
            self._read |= keys
            self.has_read |= bool(keys)
            if hits or any(kind != "id" or _ADDRESS.match(name) or self._in_plain_list(name) for kind, name in keys):
                self._read_any = True
            else:
                self.unclear_tools[tool] = None

    def add_prompt(self, text: str) -> None:
        """A citation that is followed by a statement may be the source itself, pasted in."""
        last = max((ending.start() for ending in _STATEMENT_END.finditer(text)), default=0)
        self._given.update(filter(None, map(_key, read_citations(text[:last], _names()))))

    def _in_plain_list(self, name: str) -> bool:
        return len(name) >= SHORTEST_ID and any(name in listed for listed in self._plain_lists)

    def was_given(self, key: Key | None) -> bool:
        return key in self._given

    def was_read(self, key: Key) -> bool:
        return key in self._read

    def was_listed(self, key: Key) -> bool:
        return key in self._listed


def cited_in(answer: str, shelf: Shelf) -> list[tuple[str, Key | None]]:
    """Provisions, cases, web addresses, and ids of hits in square brackets. Each source is given once."""
    cited = [(answer[slice(*citation.span)], _key(citation)) for citation in read_citations(answer, _names())]
    cited += [(address, ("id", address)) for address in _ADDRESS.findall(answer)]
    marks = (mark.strip() for marks in _BRACKETED.findall(answer) for mark in marks.split(","))
    cited += [(mark, ("id", mark)) for mark in marks if shelf.was_listed(("id", mark)) or shelf.was_read(("id", mark))]
    return list({key or written: (written, key) for written, key in cited}.values())


def _keys(shown: Shown) -> Iterator[Key]:
    """What a source is. What its body merely mentions is left out: that was not read."""
    yield from (("id", source_id) for source_id in shown.ids)
    heading = shown.body[:HEADING]
    named = [citation for name in shown.names for citation in read_citations(name, _names())]
    if not shown.ids and not shown.body:  # a result list in plain text
        yield from (("id", address) for name in shown.names for address in _ADDRESS.findall(name))
    opening = read_citations(heading, _names())[:1]
    named += [citation for citation in opening if isinstance(citation, DecisionCitation) or citation.span[0] < 8]
    for citation in named:
        if isinstance(citation, DecisionCitation):
            yield from (("case", str(number)) for number in citation.numbers)
        elif key := _key(citation):
            yield key
    # A whole law, or a chapter: its name at the top, then each article under its own heading.
    titles = [*shown.names, *shown.ids, *_NAME_IN_HEADING.findall(heading)[:1]]
    for number, branch in _ARTICLE_HEADING.findall(shown.body):
        yield from ((_law_key(title), str(Numbered(int(number), int(branch or 0)))) for title in titles)


def _key(citation: Citation) -> Key | None:
    if isinstance(citation, DecisionCitation):
        return ("case", str(citation.numbers[0]))
    if isinstance(citation, StatuteCitation) and citation.article and citation.basis is not Basis.GUESSED:
        law = _law_key(citation.law or citation.written_law)
        part = "" if citation.part is Part.MAIN else citation.part.value
        return (law, f"{part}{citation.article}") if law else None
    return None


def _law_key(name: str) -> str:
    return name_key(_names().resolve(name) or name)


@cache
def _names() -> LawNames:
    """An audit needs no corpus: it asks what was read, not what is law."""
    return LawNames(())
