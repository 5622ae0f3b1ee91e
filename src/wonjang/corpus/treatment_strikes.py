"""Reads from a Constitutional Court decision's 주문 which provisions it struck down."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from wonjang.citations.forms import Origin, StatuteCitation
from wonjang.citations.names import LawNames
from wonjang.citations.reader import read_citations
from wonjang.corpus.graph import Ruling, Struck
from wonjang.law.decisions import Decision
from wonjang.law.refs import CONSTITUTIONAL_COURT, Numbered, Part

# The 주문, under a bracketed heading or one spaced out on a line of its own.
_ORDER = re.compile(
    r"(?:[【\[]\s*주\s*문\s*[】\]]|^\s*주\s*문\s*$)(.*?)(?:[【\[]\s*이\s*유|^\s*이\s*유\s*$)", re.DOTALL | re.MULTILINE
)
# How each ruling of an order ends. Only the first two strike anything, but all of them bound the next one.
_RULING = re.compile(
    r"헌법\s*(?:제\d+조[^.]{0,40}?)?에\s*(?:각\s*|모두\s*)?"
    r"(?:(?P<void>위\s*반\s*(?:된다|되고|되며|한다))|(?P<nonconforming>합\s*치\s*[되하]\s*지\s*(?:아니|않)\S*))"
    r"|(?:아니한다|않는다|없다|각하한다|기각한다|취소한다|확인한다|적용된다|적용한다|하여야 한다|상실한다)(?=\s*\.(?!\s*[\"”’')]))"
    r"|헌법에\s*위반되지\s*(?:아니하|않으?)(?:고|며|나)"
)
_AS_READ = re.compile(r"(?:는|한|된)\s*(?:한|한도\s*내?에서|범위\s*[내안]?에서|것은)[\s,]*(?:각\s*|모두\s*)?$")
_QUOTED = r"‘[^‘’]*’|“[^“”]*”|\"[^\"]*\"|'[^']*'"
# What narrows a provision, up to its closing 부분. Provisions named in there are not themselves struck.
_PORTION = re.compile(
    r"(?<=[조항호목문서단\d)])\s*(?:중(?:에서)?(?![가-힣])|중(?=제\d)|가운데|의(?=\s*(?:[‘“\"']|제\d)))"
    rf"(?P<words>(?:{_QUOTED}|.)*?(?:(?:부분[’”\"']?|(?<=부분[’”\"']))(?=\s*(?:[,은는과와을]|및|각|$))[과와,]?(?:\s*및)?|$))"
)
# After the subject comes the condition of a 한정위헌, which may name other provisions.
_SUBJECT_END = re.compile(r"(?:(?<=[조항호목문서단\d)])|(?<=부분)|(?<=규정)|(?<=, ))\s?[은는][\s,]")
_ITEM_NUMBER = re.compile(r"^[\s.]*(?:(?:\d{1,2}|[가-하])\s*\.(?!\s*\d+\s*\.)\s*)*")
# 위 조항은 …을 시한으로 계속 적용된다; …적용을 중지하여야 한다.
_DEADLINE = re.compile(r"(?:(?!다\.).)*?(?:시한|까지|중지)(?:(?!다\.).)*다\.")


def find_struck(decision: Decision, names: LawNames) -> list[Struck]:
    found = _ORDER.search(decision.opinion) if decision.court == CONSTITUTIONAL_COURT else None
    if not found:
        return []
    order = " ".join(found[1].split())
    rulings = list(_striking_rulings(order))
    pieces = [(piece, ruling, words) for subject, ruling, words in rulings for piece in _pieces(subject)]
    # One text for the whole order, so that 같은 법 in one item finds the law of the item before.
    starts = [0, *accumulate(len(target) for (target, _), _, _ in pieces)]
    cited = read_citations("".join(target for (target, _), _, _ in pieces), names)
    places = [bisect_right(starts, citation.span[1] - 1) - 1 for citation in cited]
    struck = []
    for citation, place, next_place in zip(cited, places, [*places[1:], None], strict=False):
        if isinstance(citation, StatuteCitation) and _is_traceable(citation):
            (_, portion), ruling, words = pieces[place]
            limits = (citation.sentence_part, portion if place != next_place else "")
            law, limit = citation.law or citation.written_law, " 중 ".join(filter(None, limits))
            article, act = citation.article or Numbered(0), _addendum_act(citation)
            struck.append(Struck(law, article, citation.pinpoint, limit, citation.version, ruling, words, act))
    return struck


def _is_traceable(citation: StatuteCitation) -> bool:
    in_main = citation.part is Part.MAIN and citation.article is not None
    return citation.origin is Origin.STATUTE and (in_main or _addendum_act(citation) is not None)


def _addendum_act(citation: StatuteCitation) -> str | None:
    act = citation.addendum_of or (citation.version.after if citation.version else None)
    return act.number if act and citation.part is Part.ADDENDUM else None


def _striking_rulings(order: str) -> Iterator[tuple[str, Ruling, str]]:
    start = 0
    for end in _RULING.finditer(order):
        subject = _ITEM_NUMBER.sub("", order[start : end.start()])
        start = end.end()
        words = f"{subject}{end[0].rstrip('.')}."
        if end["nonconforming"]:
            deadline = _DEADLINE.match(_ITEM_NUMBER.sub("", order[start:]))
            yield subject, Ruling.NONCONFORMING, f"{words} {deadline[0]}" if deadline else words
        elif end["void"]:
            yield subject, Ruling.VOID_AS_READ if _AS_READ.search(subject) else Ruling.VOID, words


def _pieces(subject: str) -> list[tuple[str, str]]:
    """The words that name provisions, each run with the portion that narrows the last provision in it."""
    pieces = []
    start = 0
    for portion in (*_PORTION.finditer(subject), None):
        target = subject[start : portion.start() if portion else None]
        if end := _SUBJECT_END.search(f", {target}" if start else target):
            return [*pieces, (f"{target[: max(0, end.start() - (2 if start else 0))]}.\n", "")]
        if portion:
            words = re.sub(
                r"(?:(?<=부분)[과와은는,]?(?:\s*및)?|[은는]\s*(?:각|모두)?)\s*$", "", portion["words"].strip()
            )
            pieces.append((f"{target},", words))
            start = portion.end()
    return [*pieces, (f"{subject[start:]}.\n", "")]
