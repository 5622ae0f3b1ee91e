"""Citations of provisions: each list of places, joined to the instrument that it belongs to."""

import re
from itertools import takewhile, zip_longest

from msgspec.structs import replace

from wonjang.citations.context import DEFINITION, Context
from wonjang.citations.enclosures import quotation_start
from wonjang.citations.forms import Act, Basis, Origin, StatuteCitation
from wonjang.citations.mentions import Mention
from wonjang.citations.names import LawNames
from wonjang.citations.phrases import phrase_before
from wonjang.citations.places import ARTICLE, ITEM, LETTER, PARAGRAPH, Place, read_places, read_sentence_part
from wonjang.citations.versions import ACT_KIND, read_act
from wonjang.citations.written_dates import DATE
from wonjang.law.refs import WHOLE, Numbered, Part, Pinpoint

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
_LAW_HEADING = re.compile(r"[법률령칙)」][#\s]{1,6}\Z")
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
        self._found: list[StatuteCitation] = []
        self._own_articles: set[Numbered] = set()
        self._floor = 0

    def read(self) -> list[StatuteCitation]:
        self._scan(0, len(self._text), nested=False)
        self._define_up_to(len(self._text))
        return self._found

    def _scan(self, position: int, end: int, *, nested: bool) -> None:
        while anchor := _ANCHOR.search(self._text, position, end):
            self._define_up_to(anchor.start())
            mention, places = self._read_same(anchor) if anchor.lastgroup else self._read_list(anchor, position)
            if nested:
                places = [place for place in places if place.end <= end]
            position = max(anchor.end(), places[-1].end) if places else anchor.end()
            if mention and places:
                self._add(mention, places, nested=nested)

    def _add(self, mention: Mention, places: list[Place], *, nested: bool) -> None:
        basis = mention.basis
        start = mention.start if places[0].end - mention.start <= _LONGEST_SPAN else places[0].start
        for place, following in zip_longest(places, places[1:]):
            if not mention.private:
                self._found.append(_citation(mention, place, basis, start if place is places[0] else place.start))
            basis = Basis.INHERITED if basis is Basis.STATED else basis
            self._floor = place.end
            if following is None:
                self.context.remember(mention, place)
            elif following.start - place.end > 6 and not nested:
                # A remark between two items may hold citations of its own.
                self.context.remember(mention, place)
                self._scan(place.end, following.start, nested=True)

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
        if first.article is None and first.part is Part.MAIN:
            return self._read_lower_levels(start, places)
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
        if mention and (
            phrase.adjacent or mention.law or mention.private or mention.pointer or len(mention.written) > 2
        ):
            if not (mention.private and self._text[start - 1] == "\n" and self._is_own_article(first)):
                return self.context.resolve(mention)
        # Without a law, 3조 may be a sum or a shift, and a 별표 or 별지 the document's own.
        if self._text[start].isdigit() and first.paragraph is None and first.item is None and not first.title:
            return None
        if first.part is Part.FORM or self._is_own_article(first):
            return None
        guess = self.context.guess(start)
        if guess is None and first.part is Part.ANNEX:
            return None
        return guess or Mention(start, "", basis=Basis.GUESSED)

    def _is_own_article(self, place: Place) -> bool:
        """A contract heads its clauses 제1조, 제2조 and so on, and then refers to them by number alone."""
        if place.part is not Part.MAIN or place.article is None:
            return False
        before = self._text[max(0, place.start - 8) : place.start]
        if place.depth == ARTICLE and not before.rpartition("\n")[2].strip("# "):
            if self._own_articles or (place.article.number == 1 and not self._is_under_law(place)):
                self._own_articles.add(place.article)
        return bool(self._own_articles) and (place.article in self._own_articles or not self._follows_law(place))

    def _is_under_law(self, place: Place) -> bool:
        guess = self.context.guess(place.start)
        return bool(guess and guess.law and _LAW_HEADING.search(self._text, max(0, place.start - 7), place.start))

    def _follows_law(self, place: Place) -> bool:
        """Whether a provision of a law was cited earlier in the same sentence."""
        last = self._found[-1].span[1] if self._found else -_NEAR
        return place.start - last < _NEAR and not _SENTENCE_END.search(self._text, last, place.start)

    def _read_same(self, anchor: re.Match[str]) -> _Reading:
        """같은 조 제2항, 동항 제3호, 같은 조 단서."""
        text, start = self._text, anchor.start()
        found = self.context.last_place(start)
        if not found or not found[0].place:
            places = [] if self._own_articles else read_places(text, anchor.end())
            return Mention(start, anchor[0].strip(), basis=Basis.GUESSED), places
        (named, certain), unit = found, anchor[anchor.lastgroup or 0]
        assert named.place
        if self._own_articles and (anchor["this"] or start - named.end > _NEAR):
            return _NOTHING
        inherited = named.place.sibling(start, _DEPTH_BELOW[unit])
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
        if not _ACTS_AS_LAW.match(text, unplaced[-1].end) or not _OPENS_CLAUSE.search(text, lead, start):
            return nothing
        found = self.context.last_place(start)
        if not found or not found[0].place or start - found[0].end > _NEAR:
            return nothing
        named = found[0]
        if quotation_start(text, named.end, start) is not None:
            return nothing
        if _SENTENCE_END.search(text, named.end, start) and (
            self._own_articles or not _OPENS_SENTENCE.search(text, lead, start)
        ):
            return nothing
        mention = replace(
            named.mention, start=start, written="" if named.mention.law else named.mention.written, basis=Basis.GUESSED
        )
        return mention, read_places(text, start, named.place)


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
