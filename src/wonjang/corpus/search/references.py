"""The articles that a provision points to inside its own family of laws.

Drafting rules fix how a statute does this, so one pattern covers what the citation reader would take minutes over.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum

from wonjang.corpus.schema import article_key
from wonjang.law.refs import Numbered

_LONGEST_RANGE = 12
_NUMBER = r"제(\d{1,4})조(?:의(\d{1,2}))?"
_LIST = re.compile(
    r"제\d{1,4}조(?:의\d+)?(?:제\d+[항호조](?:의\d+)?|[가-하]목|[ ,ㆍ]|및|또는|내지|부터|까지|와 |과 |본문|단서|전단|후단)*"
)
_ENTRY = re.compile(rf"(부터 ?|내지 ?)?{_NUMBER}")
_PRECEDING = re.compile(r"(?<![가-힣])전([1-9])?조(?=[의와에를,제 ])")
_OWNER = re.compile(
    r"(?:[\"“](?P<defined>법|영)[\"”]이라 한다\)|(?P<other>」|한다\)|같은 (?:법|영|규칙)|동법|시행령|시행규칙|부칙|종전의)"
    r"|(?<![가-힣])(?<!이 )(?P<kin>법|영)) ?$"
)


class Scope(Enum):
    SAME_LAW = ""
    ACT = "법"
    DECREE = "영"


def references(text: str, earlier: Sequence[int]) -> Iterator[tuple[Scope, int]]:
    """Each as its article key. `earlier` has the keys of the articles before this one, which 전조 and 전3조 mean."""
    for count in _PRECEDING.findall(text) if "전" in text else ():
        yield from ((Scope.SAME_LAW, key) for key in earlier[-int(count or 1) :])
    for listed in _LIST.finditer(text):
        owner = _OWNER.search(text, max(0, listed.start() - 12), listed.start())
        if owner and owner["other"]:
            continue
        scope, previous = Scope(owner["kin"] or owner["defined"]) if owner else Scope.SAME_LAW, 0
        for ends_range, digits, branch in _ENTRY.findall(listed[0]):
            number = int(digits)
            if ends_range and number - previous <= _LONGEST_RANGE:
                yield from ((scope, article_key(Numbered(between))) for between in range(previous + 1, number))
            yield scope, article_key(Numbered(number, int(branch or 0)))
            previous = number
