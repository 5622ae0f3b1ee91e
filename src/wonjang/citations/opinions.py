"""Who speaks in a decision: the court, or some of its judges."""

import re
from collections.abc import Iterator

FEWEST_DECIDING = 3  # judges; the view of fewer is never taken for a plurality's

_OUTCOME = r"[가-힣]{0,6}(?:위헌|합헌|불합치|각하|기각|인용|위법)"
_KIND = rf"(?:다수|법정|반대|별개|별도|보충|소수|{_OUTCOME}) ?의견"
_JUDGE = r"(?:대법관|대법원장|대법원판사|재판관) "
_NUMBERING = r"(?:(?:\(?(?:\d{1,2}|[가-하])[.)]) *)*"
# [다수의견], [대법관 ○○○의 반대의견], or the same without brackets, after its number and the issue that it is about.
_HEADING = re.compile(
    rf"[\[(【〔［][^\[\]()【〔［\n]{{0,150}}?(?:{_KIND}|{_JUDGE}[^\[\]()\n]{{2,80}}의 의견)(?: ?요지)?[\])】〕］]"
    rf"|(?:^|(?<=다\.))[ \t]*(?P<numbered>{_NUMBERING})(?:(?:(?!다\.)[^\n]){{2,120}}?에 (?:대한|관한) )?"
    rf"{_JUDGE}[^.\n]{{2,150}}?(?:{_KIND}|(?<!전원)의 의견(?=\s*$))"
    r"(?:\([^()\n]*\))?(?: ?요지)?(?:(?![은이을과에의도,]|으로)|(?=이 사건)|[은는] 다음과 같다\.)",
    re.MULTILINE,
)
_SEPARATE = re.compile(r"(반대|별개|별도|보충|소수) ?의견")
_OF_THE_COURT = re.compile(r"(?:다수|법정) ?의견")
_NAMED_FOR = re.compile(rf"({_OUTCOME}) ?의견")
_ENDS_IN_NUMBER = re.compile(r"(?<![가-힣])(?:\d|[가-하])[.)\]]\s*\Z")


def deciding_view(text: str) -> str | None:
    """Where the judges split with no majority, each side is named for its outcome, and the deciding one comes first."""
    sides = [each for each in _headings(text) if _side(each[0]) and not _SEPARATE.search(each[0])]
    if not sides or _judges((first := sides[0])[0]) < FEWEST_DECIDING:
        return None
    numbered = first["numbered"] or _ENDS_IN_NUMBER.search(text[: first.start()][-10:])
    return _side(first[0]) if first.start() == 0 or (numbered and len(sides) > 1) else None


def by_opinion(text: str, opening: str | None, deciding: str | None) -> Iterator[tuple[str | None, str]]:
    """Each run of the text with the kind of separate opinion that it is, or None where the court itself speaks."""
    start, kind = 0, opening
    for heading in _headings(text):
        yield kind, text[start : heading.start()]
        start, kind = heading.end(), _kind(heading[0], deciding)
    yield kind, text[start:]


def opens_with_heading(text: str) -> bool:
    return bool(_HEADING.match(text.lstrip()))


def _headings(text: str) -> list[re.Match[str]]:
    """Only lines that could hold one are searched, since a judgment is long and its headings are few."""
    lines = (line for line in re.finditer(r"[^\n]+", text) if "의견" in line[0]) if "의견" in text else ()
    return [heading for line in lines for heading in _HEADING.finditer(text, *line.span())]


def _kind(heading: str, deciding: str | None) -> str | None:
    if separate := _SEPARATE.search(heading):
        return f"{separate[1]}의견"
    side = _side(heading)
    return None if side == deciding and _judges(heading) >= FEWEST_DECIDING else side


def _side(heading: str) -> str | None:
    """What the view of some named judges is called."""
    if not _judges(heading) or _OF_THE_COURT.search(heading):
        return None
    outcome = _NAMED_FOR.search(heading)
    return f"일부 {'재판관' if '재판관' in heading else '대법관'}의 {outcome[1] if outcome else ''}의견"


def _judges(heading: str) -> int:
    named = re.search(f"{_JUDGE}(.+?)의 ", heading)
    return len(re.split("[,ㆍ·]", named[1])) if named else 0
