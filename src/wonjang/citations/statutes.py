"""Citations of provisions: each list of places, joined to the instrument that it belongs to."""

import re

from msgspec.structs import replace

from wonjang.citations.context import DEFINITION, Context
from wonjang.citations.forms import Basis, Origin, StatuteCitation
from wonjang.citations.mentions import Mention
from wonjang.citations.names import LawNames
from wonjang.citations.phrases import phrase_before
from wonjang.citations.places import ARTICLE, ITEM, LETTER, PARAGRAPH, Place, read_places
from wonjang.law.refs import WHOLE, Numbered, Part, Pinpoint

# Each branch begins with a plain character, which lets the search skip everything else quickly.
_ANCHOR = re.compile(
    r"""제\s?\d|조(?<=\d조)|§|부칙|별표|별지
    |같은\s?(?P<same>[조항호])\s?(?=제\s?\d|\d+[항호]|\(?[가-힣]\)?목|단서|본문|[전후]단)
    |동(?<![가-힣]동)\s?(?P<same_short>[조항호])\s?(?=제\s?\d|\d+[항호]|단서|본문|[전후]단)""",
    re.VERBOSE,
)
_NUMBERS_BEFORE = re.compile(r"(?<![\d.,])(?:\d{1,4}(?:,\s|ㆍ|~))*\d{1,5}(?:[의-]\d{1,3})?\Z")
_DEPTH_BELOW = {"조": PARAGRAPH, "항": ITEM, "호": LETTER}
# 부칙 제2조로 폐지 is part of a version's bracket.
_NAMES_AN_ACT = re.compile(r"\s?(?:으?로|에\s?(?:의하여|의해|따라))\s?(?:폐지|개정되기)")
_SUBJECT_AFTER = re.compile(r"은|는|에서|에\s?(?:따르|의하)")
_SENTENCE_END = re.compile(r"다\.\s(?![”’])|\n\n")
_LONGEST_SPAN = 280
_NEAR = 400


class StatuteReader:
    """Reads one plain text, once."""

    def __init__(self, text: str, names: LawNames) -> None:
        self._text = text
        self.context = Context(text, names)
        self._definitions = DEFINITION.finditer(text)
        self._definition = next(self._definitions, None)
        self._found: list[StatuteCitation] = []
        self._own_articles: set[Numbered] = set()
        self._floor = 0

    def read(self) -> list[StatuteCitation]:
        self._scan(0, len(self._text))
        self._define_up_to(len(self._text))
        return self._found

    def _scan(self, position: int, end: int) -> None:
        text = self._text
        while anchor := _ANCHOR.search(text, position, end):
            self._define_up_to(anchor.start())
            unit = anchor["same"] or anchor["same_short"]
            places = self._read_same(anchor, unit) if unit else self._read_list(anchor, position)
            for place, following in zip(places, places[1:], strict=False):
                if following.start - place.end > 6:
                    self._floor = place.end
                    self._scan(place.end, following.start)
            position = max(anchor.end(), places[-1].end) if places else anchor.end()
            if places:
                self._floor = position

    def _define_up_to(self, position: int) -> None:
        while self._definition and self._definition.end() <= position:
            self.context.define(self._definition)
            self._definition = next(self._definitions, None)

    def _read_list(self, anchor: re.Match[str], earliest: int) -> list[Place]:
        text, start = self._text, anchor.start()
        if anchor[0] == "조":
            numbers = _NUMBERS_BEFORE.search(text, max(earliest, start - 30), start)
            if not numbers:
                return []
            start = numbers.start()
        elif anchor[0] in ("별표", "별지") and start > earliest and text[start - 1] in "[<":
            start -= 1
        places = read_places(text, start)
        if not places:
            return places
        first = places[0]
        if first.article is None and first.part is Part.MAIN:
            return self._read_lower_levels(start, places)
        if first.part is Part.ADDENDUM and _NAMES_AN_ACT.match(text, places[-1].end):
            return places
        mention = self._instrument(start, first)
        if mention:
            self._add(mention, places)
        return places

    def _instrument(self, start: int, first: Place) -> Mention | None:
        phrase = phrase_before(self._text, start, self._floor)
        mention = self.context.vocabulary.mention(phrase)
        if mention and (phrase.adjacent or mention.law or mention.private or len(mention.written) > 2):
            return self.context.resolve(mention)
        # Without a law, 3조 may be a sum or a shift, and a 별표 or 별지 the document's own.
        if self._text[start].isdigit() and first.paragraph is None and first.item is None:
            return None
        if first.part is Part.FORM or self._is_own_article(first):
            return None
        guess = self.context.guess(start)
        if guess is None and (first.part is Part.ANNEX or self._own_articles):
            return None
        return guess or Mention(start, "", basis=Basis.GUESSED)

    def _is_own_article(self, place: Place) -> bool:
        """A contract heads its clauses 제1조, 제2조 and so on, and then refers to them by number alone."""
        if place.part is not Part.MAIN or place.article is None:
            return False
        number, before = place.article.number, self._text[max(0, place.start - 8) : place.start]
        heads_line = not before.rpartition("\n")[2].strip("# ") and place.depth == ARTICLE
        if heads_line and (Numbered(number - 1) in self._own_articles or (number == 1 and not self._under_law(place))):
            self._own_articles.add(place.article)
        return place.article in self._own_articles

    def _under_law(self, place: Place) -> bool:
        guess = self.context.guess(place.start)
        return bool(guess and guess.law) and self._text[max(0, place.start - 6) : place.start].rstrip("# \n").endswith(
            ("법", "법률", "령", "규칙", ")", "」")
        )

    def _read_same(self, anchor: re.Match[str], unit: str) -> list[Place]:
        """같은 조 제2항, 동항 제3호, 같은 조 단서."""
        found = self.context.last_place(anchor.start())
        if not found or not found[0].place:
            places = read_places(self._text, anchor.end())
            self._add(Mention(anchor.start(), anchor[0].strip(), basis=Basis.GUESSED), places)
            return places
        named, certain = found
        assert named.place
        inherited = named.place.sibling(anchor.start(), _DEPTH_BELOW[unit])
        places = read_places(self._text, anchor.end(), inherited)
        basis = Basis.INHERITED if certain and named.mention.basis is not Basis.GUESSED else Basis.GUESSED
        self._add(replace(named.mention, start=anchor.start(), written=anchor[0].strip(), basis=basis), places)
        return places

    def _read_lower_levels(self, start: int, unplaced: list[Place]) -> list[Place]:
        """The 제2항 of "제766조 제1항은 …, 제2항은 …". Elsewhere a bare 항 or 호 may number anything."""
        text = self._text
        if not _SUBJECT_AFTER.match(text, unplaced[-1].end) or text.endswith(("위 ", "법률 ", "령 "), 0, start):
            return unplaced[:1]
        found = self.context.last_place(start)
        if not found or not found[0].place or start - found[0].end > _NEAR:
            return unplaced[:1]
        between = text[found[0].end : start]
        if between.count("“") > between.count("”") or between.count("‘") > between.count("’") or between.count('"') % 2:
            return unplaced[:1]
        if _SENTENCE_END.search(between):
            return unplaced[:1]
        places = read_places(text, start, found[0].place)
        self._add(replace(found[0].mention, start=start, written="", basis=Basis.GUESSED), places)
        return places

    def _add(self, mention: Mention, places: list[Place]) -> None:
        if not places:
            return
        self.context.remember(mention, places[-1].end, places[-1])
        if mention.private:
            return
        basis = mention.basis
        start = mention.start if places[0].end - mention.start <= _LONGEST_SPAN else places[0].start
        for place in places:
            self._found.append(_citation(mention, place, basis, start if place is places[0] else place.start))
            basis = Basis.INHERITED if basis is Basis.STATED else basis


def _citation(mention: Mention, place: Place, basis: Basis, start: int) -> StatuteCitation:
    has_pinpoint = place.paragraph is not None or place.item or place.subitem
    # Only 행정규칙 number their articles by chapter: 제9-5조.
    by_chapter = place.hyphenated and mention.law is None and mention.origin is Origin.STATUTE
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
    )
