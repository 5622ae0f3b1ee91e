"""A text with its typography taken out, and the way back to the original positions.

Every pattern in this package reads plain text, in which white space is one space, one line break or one blank line.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable

from wonjang.citations.forms import Span
from wonjang.citations.hanja import NUMERALS, READINGS, WORD_READINGS, numeral_value

DOT = "ㆍ"
DOTS = "ㆍ·‧•・･∙⋅․ᆞ"
_SAME_WIDTH = {
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **dict.fromkeys(DOTS[1:], DOT),
    **dict.fromkeys("\t\xa0\u1680\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000", " "),
    **dict.fromkeys("\v\f\x85\u2028\u2029", "\n"),
    **dict.fromkeys("∼〜", "~"),
    **dict.fromkeys("‐‑‒–−", "-"),
    **dict(zip("｢｣『』〔〕", "「」「」[]", strict=True)),
    **{chr(0x2780 + offset): chr(0x2460 + offset) for offset in range(10)},  # another set of ① to ⑩
    **dict(zip("㉮㉯㉰㉱㉲㉳㉴㉵㉶㉷㉸㉹㉺㉻", "가나다라마바사아자차카타파하", strict=True)),
    **READINGS,
}
_SAME_WIDTH_TABLE = str.maketrans(_SAME_WIDTH)
_INVISIBLE = "\u00ad\u034f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"

_ODD_CHARACTERS = re.compile(f"[{re.escape(''.join(_SAME_WIDTH))}\uf900-\ufaff]+")
# Decomposed syllables, emphasis marks and invisible characters, a link's address, footnote marks, tags and escapes.
_DECORATION = re.compile(
    rf"""[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?
    |(?P<mask>(?:\*(?<=\d[가-힣]\*)(?<![조항호년월일]\*)\*{{2,6}}))
    |[*`{_INVISIBLE}](?<!\n\*)(?<!\*\ \*)|\*(?!\ )|__?(?![_\d])(?<!___)(?<!\d__)
    |\]\((?:https?:|[/\#])[^\s)]{{0,500}}\)|\[\^\w{{1,10}}\]
    |</?(?:b|i|u|em|strong|mark|span|br\ ?/?)>|&nbsp;|\\(?=[.\[\]()~<>-])""",
    re.VERBOSE,
)
_MAY_BE_DECORATED = re.compile(rf"[\u1100-\u1112*`_{_INVISIBLE}&\\]|\]\(|\[\^|<[a-z/]")
_WHITE_SPACE_RUN = re.compile(r"[ \n\r](?:[ \n\r]+|(?<=\r))")
# 제칠백오십조, 제1,000조 and 제 7 5 0 조. The unit must end the word, or 제일조선 and 제일항공 would count.
_ODD_NUMBER = re.compile(
    rf"""제(?:(?P<words>[{NUMERALS}]{{1,8}})(?=[조항호](?:[의에는은를을와과가이제]|[^가-힣]|\Z))(?<![가-힣]제[일이사구])
    |(?:1,[01]\d\d|(?:\ \d){{2,4}})(?=\ ?조))""",
    re.VERBOSE,
)

# Words of a citation that a page's edge may cut in two.
_KEYWORDS = """대법원 헌법재판소 법원 고등 지방 지원 선고 판결 결정 전원합의체 전원재판부 개정되기 폐지되기 개정된 법률 대통령령 시행령 시행규칙
부칙 별표 같은 동법 이하 같다 내지 부터 까지 단서 본문 전단 후단 병합 헌재 헌바 헌마 헌가 다카 가합 가단 고합 고단 구합"""
_CUTS = frozenset((word[:cut], word[cut:]) for word in _KEYWORDS.split() for cut in range(1, len(word)))
_CUT_PAIRS = frozenset(f"{head[-1]}\n{tail[0]}" for head, tail in _CUTS)
_BREAK_INSIDE_WORD = re.compile(r"\n(?<=\w\n)(?=\w)")
# What digits on either side of a line break must spell, once joined, to be one number.
_CUT_NUMBER = re.compile(
    r"""(?<!\d)(?:(?:19|20)\d\d\.\s?1?\d\.\s?[123]?\d\.\s?(?:선|자|법|대통|\d{2,4}헌)
    |(?:(?:19|20)?\d\d)[가-힣]{1,2}\d{1,7}(?:,\s\d{1,7})*(?=호|\ ?(?:판|결|전|등|[,(]))
    |제\d{1,4}[조항](?:의\d\d(?=\s제|\s및|[,에는은의를을와과가이]))?|제\d{1,5}호)""",
    re.VERBOSE,
)
_AROUND_CUT = 24


def _same_width(match: re.Match[str]) -> str:
    # NFC maps each compatibility ideograph to one ordinary ideograph, so the length holds.
    plain = unicodedata.normalize("NFC", match[0]).translate(_SAME_WIDTH_TABLE)
    for literal, spoken in WORD_READINGS.items():
        plain = plain.replace(literal, spoken)
    return plain if len(plain) == len(match[0]) else match[0]


def _undecorated(match: re.Match[str]) -> str:
    found = match[0]
    if "\u1100" <= found[0] <= "\u1112":
        return unicodedata.normalize("NFC", found)
    if match["mask"]:
        return found
    if found.startswith("]"):
        return "]"
    return " " if found.startswith(("&", "<br")) else ""


def _one_space(match: re.Match[str]) -> str:
    run = match[0]
    return "\n" * min(run.count("\n") or run.count("\r"), 2) or " "


def _mended(line_break: re.Match[str]) -> str:
    """Nothing, if the edge of a page cut a citation's word or number in two here."""
    text, at = line_break.string, line_break.start()
    if text[at - 1].isdecimal() and text[at + 1].isdecimal():
        head = text[max(0, at - _AROUND_CUT) : at]
        joined = _CUT_NUMBER.finditer(head + text[at + 1 : at + _AROUND_CUT])
        is_cut = any(number.start() < len(head) < number.end() for number in joined)
    else:
        is_cut = text[at - 1 : at + 2] in _CUT_PAIRS and any(
            text.endswith(head, 0, at) and text.startswith(tail, at + 1) for head, tail in _CUTS
        )
    return "" if is_cut else "\n"


def _in_digits(match: re.Match[str]) -> str:
    return f"제{numeral_value(match['words'])}" if match["words"] else re.sub("[ ,]", "", match[0])


class _Rewrite:
    """One pass of replacements that changes lengths, with where each replacement lies before and after."""

    def __init__(self, text: str, pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str]) -> None:
        self._starts: list[int] = []
        self._edits: list[tuple[int, int, int]] = []  # end after; start and end before
        shift = 0

        def record(match: re.Match[str]) -> str:
            nonlocal shift
            replacement = replace(match)
            start, end = match.span()
            self._starts.append(start + shift)
            self._edits.append((start + shift + len(replacement), start, end))
            shift += len(replacement) - (end - start)
            return replacement

        self.text = pattern.sub(record, text)

    def _source(self, index: int) -> Span:
        """What the character at `index` came from."""
        edit = bisect_right(self._starts, index) - 1
        if edit < 0:
            return index, index + 1
        end_after, start, end = self._edits[edit]
        if index < end_after:
            return start, end
        return end + index - end_after, end + index - end_after + 1

    def original(self, span: Span) -> Span:
        return (self._source(span[0])[0], self._source(span[1] - 1)[1]) if self._starts else span


class PlainText:
    def __init__(self, original: str) -> None:
        self.text = _ODD_CHARACTERS.sub(_same_width, original)
        self._rewrites: list[_Rewrite] = []
        if _MAY_BE_DECORATED.search(self.text):
            self._rewrite(_DECORATION, _undecorated)
        self._rewrite(_WHITE_SPACE_RUN, _one_space)
        self._rewrite(_BREAK_INSIDE_WORD, _mended)
        self._rewrite(_ODD_NUMBER, _in_digits)

    def _rewrite(self, pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str]) -> None:
        rewrite = _Rewrite(self.text, pattern, replace)
        self.text = rewrite.text
        self._rewrites.append(rewrite)

    def original_span(self, span: Span) -> Span:
        """Where a non-empty span of the plain text lies in the original."""
        for rewrite in reversed(self._rewrites):
            span = rewrite.original(span)
        return span
