"""The words that may name a law, read backwards from where its article begins. No law is known here."""

import re
from collections.abc import Iterator

from msgspec import Struct

from wonjang.citations.names import SUBORDINATE_SUFFIXES

LONGEST_NAME = 110
_LONGEST_BRACKET = 400
_LONGEST_LINK = 22
_QUOTES = {"」": "「", "’": "‘", "”": "“", "'": "'", '"': '"', ">": "<", "〉": "〈", "》": "《", "]": "[", "】": "【"}
_OPENERS = {")": "(", "]": "["}
# 민법 제750조, 민법의 제750조, 민법은 제750조에서, 민법(제750조), | 민법 | 제750조 |
_LINK = re.compile(
    r"(?:(?<=[가-힣)\]」’”'\"])(?P<particle>상의|에서는|에서|에는|[의상은는도]|\s[중상]|\s또한|\s역시|(?<=[법률령칙」])\s(?:규정|조항|조문)|(?:\s제\d\d?[편장절관]){1,4}))?\s?[:|(\[-]?\s?\Z"
)
_USUAL_ENDINGS = frozenset("법률령칙」)")
# Matched on reversed text. A blank line ends a name, but one line break may be the edge of a page.
_WORD = re.compile(r"([가-힣0-9A-Za-z\u4e00-\u9fff]+)(?:\s?[,ㆍ]\s?|\s)?")
_NAMES_NO_LAW = re.compile(r"\d|이하|약칭|시행|개정")


class Phrase(Struct):
    """What stands before an article: a name that ends at `name_end`, perhaps a 시행령, and brackets."""

    floor: int  # the name begins here or later
    name_end: int
    end: int
    suffix: str = ""
    brackets: tuple[str, ...] = ()  # of the instrument itself
    act_brackets: tuple[str, ...] = ()  # of the Act, in A법(…) 시행령
    quote: str = ""  # the mark that opens at `floor - 1`, if the name is enclosed
    adjacent: bool = True  # nothing but a space links it to the article


def phrase_before(text: str, position: int, floor: int) -> Phrase:
    """The phrase linked to an article that begins at `position`."""
    if text[position - 1 : position] == " " and text[position - 2 : position - 1] in _USUAL_ENDINGS:
        return phrase_ending_at(text, position - 1, floor)
    link = _LINK.search(text, max(0, position - _LONGEST_LINK), position)
    assert link  # every part is optional
    phrase = phrase_ending_at(text, link.start(), floor)
    phrase.adjacent = not link["particle"] and len(link[0]) < 2 and not link[0].strip()
    return phrase


def phrase_ending_at(text: str, end: int, floor: int) -> Phrase:
    phrase = Phrase(floor, end, end)
    phrase.brackets = _take_brackets(text, phrase)
    _take_quote(text, phrase)
    for suffix in SUBORDINATE_SUFFIXES:
        if text.endswith(suffix, 0, phrase.name_end):
            phrase.suffix = suffix
            phrase.name_end = _before_space(text, phrase.name_end - len(suffix))
            if text.endswith(("법의", "법률의", "」의"), 0, phrase.name_end):
                phrase.name_end -= 1
            phrase.act_brackets = _take_brackets(text, phrase)
            if not phrase.quote:
                _take_quote(text, phrase)
            break
    return phrase


def words_of(text: str, phrase: Phrase) -> Iterator[tuple[int, str]]:
    """Each word with its start, from the last to the first."""
    backwards = text[max(phrase.floor, phrase.name_end - LONGEST_NAME) : phrase.name_end][::-1]
    position = 0
    while word := _WORD.match(backwards, position):
        position = word.end()
        yield phrase.name_end - word.end(1), word[1][::-1]


def opening_of(text: str, close: int) -> int:
    """Where the bracket that closes at `close` opens, or -1."""
    closer, limit = text[close], max(0, close - _LONGEST_BRACKET)
    start = inner = close
    while (start := text.rfind(_OPENERS[closer], limit, start)) >= 0:
        inner = text.rfind(closer, start, inner)
        if inner < 0:
            break
    return start


def _before_space(text: str, position: int) -> int:
    return position - 1 if position and text[position - 1] in " \n" else position


def _take_brackets(text: str, phrase: Phrase) -> tuple[str, ...]:
    brackets: tuple[str, ...] = ()
    while len(brackets) < 3 and phrase.name_end and text[phrase.name_end - 1] in _OPENERS:
        start = opening_of(text, phrase.name_end - 1)
        content = text[start + 1 : phrase.name_end - 1]
        if start < 0 or (text[start] == "[" and not _NAMES_NO_LAW.search(content)):
            break
        brackets = (content, *brackets)
        phrase.name_end = _before_space(text, start)
        # A citation inside the bracket does not cut off the name before it.
        if phrase.floor > start:
            phrase.floor = max(0, start - LONGEST_NAME)
    return brackets


def _take_quote(text: str, phrase: Phrase) -> None:
    opener = _QUOTES.get(text[phrase.name_end - 1]) if phrase.name_end else None
    if not opener:
        return
    phrase.name_end = _before_space(text, phrase.name_end - 1)
    phrase.brackets += _take_brackets(text, phrase)
    start = text.rfind(opener, max(phrase.floor, phrase.name_end - LONGEST_NAME), phrase.name_end)
    if start >= 0:
        phrase.floor, phrase.quote = start + 1, opener
