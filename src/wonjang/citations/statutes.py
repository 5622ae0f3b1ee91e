"""Citations of provisions: each list of places, joined to the instrument that it belongs to."""

import re
from itertools import takewhile

from msgspec.structs import replace

from wonjang.citations.context import DEFINITION, Context
from wonjang.citations.enclosures import quotation_start
from wonjang.citations.events import starts_of_law
from wonjang.citations.forms import Act, Basis, Origin, OtherCitation, OtherKind, StatuteCitation
from wonjang.citations.mentions import Mention
from wonjang.citations.names import LawNames, name_key
from wonjang.citations.own_articles import OwnArticles
from wonjang.citations.phrases import LONGEST_NAME, phrase_before
from wonjang.citations.places import ITEM, LETTER, PARAGRAPH, Place, read_places, read_sentence_part
from wonjang.citations.versions import ACT_KIND, read_act
from wonjang.citations.written_dates import DATE
from wonjang.law.refs import WHOLE, Part, Pinpoint

_BELOW = r"(?=제\s?\d|\d+[항호]|\(?[가-힣]\)?목|단서|본문|[전후]단)"
# Each branch begins with a plain character, which lets the search skip everything else quickly.
_ANCHOR = re.compile(
    rf"""제\s?\d|조(?<=\d조)|§|부칙|별표|별지
    |같은\s?(?P<same>조[항문]?|[항호])의?\s?{_BELOW}
    |동(?<![가-힣]동)\s?(?P<short>조항?|[항호])의?\s?{_BELOW}
    |본(?<![가-힣]본)\s?(?P<this>조)\s?{_BELOW}
    |위(?<![가-힣]위)\s(?P<above>조[항문]?)\s{_BELOW}""",
    re.VERBOSE,
)
_NUMBERS_BEFORE = re.compile(r"(?<![\d.,])(?:\d{1,4}(?:,\s|ㆍ|~))*\d{1,5}(?:[의-]\d{1,3})?\Z")
_DEPTH_BELOW = {"조": PARAGRAPH, "조문": PARAGRAPH, "조항": ITEM, "항": ITEM, "호": LETTER}
# 부칙 제2조로 폐지 is part of a version's bracket.
_NAMES_AN_ACT = re.compile(r"\s?(?:으?로|에\s?(?:의하여|의해|따라))\s?(?:폐지|개정되기)")
_ACT_BEFORE = re.compile(
    rf"(?:{DATE}\s?)?(?:{ACT_KIND})\s?제\s?\d{{1,6}}호(?:로\s(?:[가-힣]{{2}}\s?)?[개제]정된|의)?\s?\Z"
)
_ACTS_AS_LAW = re.compile(r"[은는]|에서(?!\s(?:본|살|인정|판단))|에\s?(?:따[르라]|의하)|\s?:")
_OPENS_CLAUSE = re.compile(r"(?:[,.:|(]|[고며서은는데]|\n[-*•]?|또한|한편|다만|특히|반면|[,고며은는]\s그)\s?\Z")
_OPENS_SENTENCE = re.compile(r"(?:다\.|\n[-*•]?)\s?(?:(?:또한|그리고|한편|다만|특히|반면),?\s)?\Z")
_SENTENCE_END = re.compile(r"다\.\s(?![”’])|\n\n")
_NEXT_CELL = re.compile(r"\s\|\s([^|\n]{2,60}?)\s\|")
_STATUTORY = re.compile(r"(?:법|법률|령|규칙)$")
_MOST_CLAUSES = 200  # a higher number is no contract's clause
_LONGEST_SPAN = 280
_NEAR = 400

_Reading = tuple[Mention | None, list[Place]]  # places that are no citation have no mention
_NOTHING: _Reading = (None, [])


class StatuteReader:
    """Reads one plain text, once."""

    def __init__(self, text: str, names: LawNames) -> None:
        self._text = text
        self.context = Context(text, names)
        self._definitions = DEFINITION.finditer(text)
        self._definition = next(self._definitions, None)
        self._found: list[StatuteCitation | OtherCitation] = []
        self._own = OwnArticles(text)
        self._stray: Place | None = None  # the last bare 항 that was not read as a citation
        self._floor = 0

    def read(self) -> list[StatuteCitation | OtherCitation]:
        self._scan(0, len(self._text), nested=False)
        self._define_up_to(len(self._text))
        return self._found

    def _scan(self, position: int, end: int, *, nested: bool) -> None:
        while anchor := _ANCHOR.search(self._text, position, end):
            if name_end := self._end_of_name_around(anchor.start()):
                position = name_end
                continue
            self._define_up_to(anchor.start())
            mention, places = self._read_same(anchor) if anchor.lastgroup else self._read_list(anchor, position)
            if nested:
                places = [place for place in places if place.end <= end]
            position = max(anchor.end(), places[-1].end) if places else anchor.end()
            if mention and places:
                self._add(mention, places, nested=nested)

    def _end_of_name_around(self, position: int) -> int | None:
        """A law's own name can hold an article: 「민법제312조의2단서의시행에관한규정」."""
        start = self._text.rfind("「", max(0, position - LONGEST_NAME), position)
        end = self._text.find("」", start, start + LONGEST_NAME) if start >= 0 else -1
        return end if end > position and self.context.vocabulary.names.resolve(self._text[start:end]) else None

    def _add(self, mention: Mention, places: list[Place], *, nested: bool) -> None:
        basis = mention.basis
        start = mention.start if places[0].end - mention.start <= _LONGEST_SPAN else places[0].start
        places[0].events += starts_of_law(self._text, start, places[0].start)
        for previous, place, following in zip([None, *places], places, [*places[1:], None], strict=False):
            if named_after := self._law_after(place, mention, is_first=not previous):
                mention, basis, start = named_after, Basis.STATED, place.start
            elif previous and self._turns_to_own(previous, place):
                basis = Basis.GUESSED
            if not mention.private:
                self._found.append(_citation(mention, place, basis, place.start if previous else start))
            basis = Basis.INHERITED if basis is Basis.STATED else basis
            self._floor = place.end
            if following is None:
                self.context.remember(mention, place, ends_list=place.article != places[0].article)
            elif following.start - place.end > 6 and not nested:
                # A remark between two items may hold citations of its own.
                self.context.remember(mention, place)
                self._scan(place.end, following.start, nested=True)

    def _law_after(self, place: Place, before: Mention, *, is_first: bool) -> Mention | None:
        """The law of 제401조(상법), or the one in the next cell of a table. That is no title of the article."""
        cell = _NEXT_CELL.match(self._text, place.end) if is_first and not before.written else None
        written = place.title or place.label or (cell[1] if cell else None)
        law = self.context.vocabulary.names.find(name_key(written)) if written else None
        if not written or not law or (is_first and before.basis is not Basis.GUESSED):
            return None
        place.title = place.label = None
        return Mention(place.start, written, law)

    def _define_up_to(self, position: int) -> None:
        while self._definition and self._definition.end() <= position:
            self.context.define(self._definition)
            self._definition = next(self._definitions, None)

    def _read_list(self, anchor: re.Match[str], earliest: int) -> _Reading:
        text, start = self._text, anchor.start()
        if anchor[0] == "조":
            numbers = _NUMBERS_BEFORE.search(text, max(earliest, start - 30), start)
            if not numbers:
                return _NOTHING
            start = numbers.start()
        elif anchor[0] in ("별표", "별지") and start > earliest and text[start - 1] in "[<":
            start -= 1
        if not (places := read_places(text, start)):
            return _NOTHING
        first = places[0]
        if self._own.head(start):
            return Mention(start, "", private=True), places[:1]
        if first.article is None and first.part is Part.MAIN:
            reading = self._read_lower_levels(start, places)
            if reading[0] is None and first.paragraph is not None and quotation_start(text, self._floor, start) is None:
                self._stray = first
            return reading
        if first.part is not Part.ADDENDUM:
            return self._instrument(start, first), places
        if _NAMES_AN_ACT.match(text, places[-1].end):
            return None, places
        mention = self._instrument(start, first)
        if mention and not first.addendum_of and (act := self._act_before(mention, start)):
            for place in places:
                place.addendum_of = place.addendum_of or (act if place.part is Part.ADDENDUM else None)
        return mention, places

    def _act_before(self, mention: Mention, start: int) -> Act | None:
        """The act of "법률 제15513호 근로기준법 부칙", or of "근로기준법(…호로 개정된 것) 부칙"."""
        for end in (start, mention.start):
            if act := _ACT_BEFORE.search(self._text, max(0, end - 50), end):
                return read_act(act[0])
        version = mention.version
        return version.after if version and not version.before else None

    def _instrument(self, start: int, first: Place) -> Mention | None:
        phrase = phrase_before(self._text, start, self._floor)
        mention = self.context.vocabulary.mention(phrase)
        if mention and mention.private and first.hyphenated and mention.written.endswith("규정"):
            return replace(mention, private=False, origin=Origin.ADMINISTRATIVE_RULE)
        if mention and (linked := self._linked(mention, start, first, adjacent=phrase.adjacent)):
            return linked
        # Without a law, 3조 may be a sum or a shift, and a 별표 or 별지 the document's own.
        if self._text[start].isdigit() and first.paragraph is None and first.item is None and not first.title:
            return None
        if first.part is Part.FORM:
            return None
        if self._is_own_article(first) or (first.part is not Part.MAIN and self._own.surround(start)):
            return Mention(start, "", private=True)
        guess = self.context.guess(start, laws_only=self._is_beyond_clauses(first))
        if guess is None and first.part is Part.ANNEX:
            return None
        return guess or Mention(start, "", basis=Basis.GUESSED)

    def _linked(self, mention: Mention, start: int, first: Place, *, adjacent: bool) -> Mention | None:
        """The instrument meant by the name before an article, or None if that name is only prose."""
        if mention.pointer in ("이", "본") and self._own.surround(start):
            return Mention(start, "", private=True)
        if adjacent:
            return self.context.resolve(mention)
        if mention.private:
            # In "민법상 임대차계약(제618조)" the article is the law's.
            if not self.context.is_particular(mention) and (subject := self.context.subject(start)):
                return replace(subject, start=start, written="", basis=Basis.GUESSED)
            return None if self._is_beyond_clauses(first) else mention
        # The 규정 of "위 규정(제4조)" is a provision.
        is_named = mention.refers not in ("규정", "기준") if mention.refers else mention.is_evident
        return self.context.resolve(mention) if is_named else None

    def _is_own_article(self, place: Place) -> bool:
        """A contract refers to its own clauses by number alone."""
        return place.part is Part.MAIN and self._own.include(place.article) and self._own.surround(place.start)

    def _turns_to_own(self, previous: Place, place: Place) -> bool:
        """민법 제390조 및 제2조, in a contract that has a 제2조."""
        falls = previous.article and place.article and place.article < previous.article
        return bool(falls) and self._is_own_article(place)

    def _is_beyond_clauses(self, place: Place) -> bool:
        return bool(place.article and place.article.number > _MOST_CLAUSES and not self._own.include(place.article))

    def _read_same(self, anchor: re.Match[str]) -> _Reading:
        """같은 조 제2항, 동항 제3호, 같은 조 단서."""
        text, start = self._text, anchor.start()
        found = self.context.last_place(start, with_paragraph=anchor[anchor.lastgroup or 0] == "항" and not self._stray)
        is_own = self._own.surround(start)
        if not found or not found[0].place:
            places = [] if is_own else read_places(text, anchor.end())
            return Mention(start, anchor[0].strip(), basis=Basis.GUESSED), places
        (named, certain), depth = found, _DEPTH_BELOW[anchor[anchor.lastgroup or 0]]
        assert named.place
        stray = self._stray if self._stray and self._stray.start > named.end and depth > PARAGRAPH else None
        if is_own and (anchor["this"] or stray or start - named.end > _NEAR):
            return _NOTHING
        inherited = named.place.sibling(start, depth)
        if stray:
            inherited.paragraph, inherited.item, certain = stray.paragraph, stray.item if depth > ITEM else None, False
        places = read_sentence_part(text, anchor.end(), inherited) or read_places(text, anchor.end(), inherited)
        certain = certain and named.mention.basis is not Basis.GUESSED and anchor.lastgroup in ("same", "short")
        written = anchor[0].strip() if named.mention.law else named.mention.written
        return replace(
            named.mention, start=start, written=written, basis=Basis.INHERITED if certain else Basis.GUESSED
        ), places

    def _read_lower_levels(self, start: int, unplaced: list[Place]) -> _Reading:
        """The 제2항 of "제766조 제1항은 …, 제2항은 …". Elsewhere a bare 항 or 호 may number anything."""
        text, lead = self._text, max(0, start - 12)
        # A list that opens with something else may go on to an article: 법률 제5호, 제7조.
        nothing = (None, list(takewhile(lambda place: place.article is None and place.part is Part.MAIN, unplaced)))
        in_bracket = text.endswith("(", 0, start) and text.startswith((")", " 참조)"), unplaced[-1].end)
        opens_clause = _ACTS_AS_LAW.match(text, unplaced[-1].end) and _OPENS_CLAUSE.search(text, lead, start)
        if not (in_bracket or opens_clause) or self._own.surround(start):
            return nothing
        named = self.context.place_under_discussion(start)
        if not named or not named.place or start - named.end > _NEAR:
            return nothing
        if quotation_start(text, named.end, start) is not None:
            return nothing
        if _SENTENCE_END.search(text, named.end, start) and not _OPENS_SENTENCE.search(text, lead, start):
            return nothing
        certain = start - named.end <= len(" (") and in_bracket and named.mention.basis is not Basis.GUESSED
        written = "" if named.mention.law else named.mention.written
        mention = replace(
            named.mention, start=start, written=written, basis=Basis.INHERITED if certain else Basis.GUESSED
        )
        return mention, read_places(text, start, named.place)


def _rises(place: Place) -> bool:
    """제3-5조 of a statute is 제3조의5 to some writers and a range to others."""
    return place.article is not None and place.article.branch > place.article.number


def _citation(mention: Mention, place: Place, basis: Basis, start: int) -> StatuteCitation | OtherCitation:
    # Only 행정규칙 number their articles by chapter: 제9-5조.
    by_chapter = place.hyphenated and mention.origin is Origin.STATUTE and not _STATUTORY.search(mention.law or "")
    ambiguous = place.hyphenated and mention.law and not by_chapter and _rises(place)
    if ambiguous or place.unreadable:
        return OtherCitation((start, place.end), OtherKind.UNREADABLE)
    has_pinpoint = place.paragraph is not None or place.item or place.subitem
    return StatuteCitation(
        span=(start, place.end),
        law=mention.law,
        written_law=mention.written,
        basis=basis,
        article=place.article,
        pinpoint=Pinpoint(place.paragraph, place.item, place.subitem) if has_pinpoint else WHOLE,
        part=place.part,
        origin=Origin.ADMINISTRATIVE_RULE if by_chapter else mention.origin,
        sentence_part=place.sentence_part,
        title=place.title,
        version=place.version or mention.version,
        addendum_of=place.addendum_of,
        label=place.label,
        unexplained=mention.unexplained,
        events=place.events,
    )
