"""The articles that a text is itself made of, as a contract, a company's rules or a pasted law is."""

import re
from bisect import bisect_right

from wonjang.law.refs import Numbered

_HEADING = re.compile(
    r"""제(?:(?<=\A제)|(?<=\n제)|(?<=\n\#\ 제)|(?<=\#\#\ 제)|(?<=\A\#\ 제)|(?<=\A\ 제))\s?(?P<number>\d{1,4})\s?조(?:의(?P<branch>\d{1,3}))?
    (?:(?P<marked>\s?[(【\[<①]|\s삭제)|(?=[\s.:](?!제?\d+[항호])|\Z))""",
    re.VERBOSE,
)
# "근로기준법의 주요 조문:" introduces an excerpt of a law, whose articles are citations.
_INTRODUCES_LAW = re.compile(r"(?<![방불위적])(?:법|법률|시행령|시행규칙)[은의을에상」]?(?![가-힣])")
_INTRODUCES_OWN = re.compile(r"계약|약관|정관|규약|약정|합의|취업규칙")
_SHORTEST_LAW = 5  # so many articles in a row under a law's name are that law's text, and no excerpt
_MOST_SKIPPED = 10
_LONGEST_LAST_ARTICLE = 3000


class OwnArticles:
    def __init__(self, text: str) -> None:
        runs: list[dict[int, Numbered]] = []
        last: Numbered | None = None
        for heading in _HEADING.finditer(text):
            article = Numbered(int(heading["number"]), int(heading["branch"] or 0))
            if article == Numbered(1):
                runs.append({})
            elif last is None or not _follows(article, last, len(runs[-1]), marked=bool(heading["marked"])):
                continue
            runs[-1][heading.start()] = last = article
        self._headings: dict[int, Numbered] = {}
        self._starts: list[int] = []
        for run in runs:
            # A 부칙 numbers its articles afresh.
            if self.surround(min(run)) or not _is_excerpt(text, run):
                self._headings |= run
                self._starts += run
        self._articles = frozenset(self._headings.values())

    def head(self, position: int) -> bool:
        """Whether a heading begins at the position."""
        return position in self._headings

    def surround(self, position: int) -> bool:
        """Whether the position lies in one of these articles."""
        index = bisect_right(self._starts, position)
        if not index:
            return False
        goes_on = index < len(self._starts) and self._headings[self._starts[index]] != Numbered(1)
        return goes_on or position - self._starts[index - 1] < _LONGEST_LAST_ARTICLE

    def include(self, article: Numbered | None) -> bool:
        return article in self._articles


def _follows(article: Numbered, last: Numbered, count: int, *, marked: bool) -> bool:
    """Deleted articles leave gaps, and a longer text has longer ones."""
    return article > last and article.number - last.number <= (_MOST_SKIPPED + count if marked else 1)


def _is_excerpt(text: str, run: dict[int, Numbered]) -> bool:
    if Numbered(_SHORTEST_LAW) in run.values() and len(run) >= _SHORTEST_LAW:
        return False
    start = min(run)
    introduction = text[max(0, start - 200) : start].rstrip("#\n ").rpartition("\n")[2]
    return bool(_INTRODUCES_LAW.search(introduction)) and not _INTRODUCES_OWN.search(introduction)
