"""Sentence boundaries that respect dates, numbering, brackets and quotations."""

import re

from wonjang.citations.forms import Span

_LONGEST_BRACKET = 600
_CLOSERS = {"(": ")", "（": "）", "“": "”", "‘": "’", "「": "」", '"': '"'}
_SYLLABLE = "가-힣\u1161-\u11c2"
_MARKS = re.compile(
    rf"""(?P<opener>[{"".join(_CLOSERS)}])
    |(?P<stop>[.?!。](?:(?<=[?!。])|(?<=[{_SYLLABLE})\]”’"'*」a-z%]\.))[*_]*(?=\s|\Z|(?<=다\.)[가-힣]))
    |(?P<line>\n)""",
    re.VERBOSE,
)
# 가. and 나. number a list, and Art. and No. are abbreviations.
_NOT_AN_END = re.compile(r"(?:(?<![가-힣\u1100-\u11ff])[가나다라마바사아자차카타파하]|\b(?:Arts?|No|para|[a-z]))\Z")
# A bracket or two after the full stop, with nothing else on its line or a stop of its own: "…한다. (민법 제2조)".
_TRAILING_BRACKET = re.compile(r"[ \t]*\([^()\n]{1,300}\)(?:\.|(?=[ \t]*(?:\r?\n|\Z)))")
_NEW_BLOCK = re.compile(
    r"[ \t]*(?:\r?\n|\Z|[-*•#>|【■□○◦※▶①-⑳]|\[\d+\]|\(?(?:\d{1,2}|[가나다라마바사아자차카타파하])[.)]\s(?!\s*\d{1,2}\.))"
)
_BLOCK_LINE = re.compile(r"[ \t]*(?:[#|【]|\*\*[^\n]{1,80}\*\*:?[ \t\r]*\n)")
_CONTINUES = re.compile(r"(?:[,ㆍ·은는이가을를의에와과로및며고여서면]|따라|따른|관한|대한)[ \t\r]*\Z")
_WRAPPED_WIDTH = 25  # a shorter line was ended by its writer, not by the edge of a page


def sentence_spans(text: str) -> list[Span]:
    """The sentences in order, without the white space around them. A line that was merely wrapped goes on."""
    ends: list[int] = []
    position = 0
    while mark := _MARKS.search(text, position):
        position = mark.end()
        if mark.lastgroup == "opener":
            position = _past_bracket(text, mark)
        elif mark.lastgroup == "line":
            if _ends_block(text, mark.start()):
                ends.append(position)
        elif not _NOT_AN_END.search(text, max(0, mark.start() - 5), mark.start()):
            if bracket := _TRAILING_BRACKET.match(text, position):
                position = bracket.end()
            ends.append(position)
    spans = (_trimmed(text, start, end) for start, end in zip([0, *ends], [*ends, len(text)], strict=True))
    return [(start, end) for start, end in spans if start < end]


def _past_bracket(text: str, opener: re.Match[str]) -> int:
    """The end of the bracket that opens here. One that is never closed is an ordinary character."""
    closer, limit = _CLOSERS[opener[0]], opener.end() + _LONGEST_BRACKET
    end = text.find(closer, opener.end(), limit)
    if end >= 0 and closer != opener[0] and opener[0] in text[opener.end() : end]:
        end = max(end, text.find(closer, end + 1, limit))
    if end < 0 or any(blank in text[opener.end() : end] for blank in ("\n\n", "\n\r\n")):
        return opener.end()
    return end + 1


def _ends_block(text: str, line_end: int) -> bool:
    window = max(0, line_end - 400)
    line_start = text.rfind("\n", window, line_end) + 1 or window
    if _NEW_BLOCK.match(text, line_end + 1) or _BLOCK_LINE.match(text, line_start) or text.endswith("|", 0, line_end):
        return True
    return line_end - line_start < _WRAPPED_WIDTH and not _CONTINUES.search(text, line_start, line_end)


def _trimmed(text: str, start: int, end: int) -> Span:
    sentence = text[start:end]
    return end - len(sentence.lstrip()), start + len(sentence.rstrip())
