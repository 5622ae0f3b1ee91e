"""Reads which provisions a Constitutional Court decision struck down: from its 주문, or else from its 판시사항."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate

from msgspec.structs import replace

from wonjang.citations.forms import Origin, StatuteCitation
from wonjang.citations.names import LawNames, name_key
from wonjang.citations.reader import read_citations
from wonjang.corpus.graph import Ruling, Struck
from wonjang.grounding.atoms import Section, decision_claims
from wonjang.law.decisions import Decision
from wonjang.law.refs import CONSTITUTIONAL_COURT, Numbered, Part, Pinpoint

# The 주문, under a bracketed heading or one spaced out on a line of its own.
_ORDER = re.compile(
    r"(?:[【\[]\s*주\s*문\s*[】\]]|^\s*주\s*문\s*$)(.*?)(?:[【\[]\s*이\s*유|^\s*이\s*유\s*$)", re.DOTALL | re.MULTILINE
)
# How each ruling of an order ends. Only the first two strike anything, but all of them bound the next one.
_RULING = re.compile(
    r"헌법\s*(?:제\d+조[^.]{0,40}?)?에\s*(?:각\s*|모두\s*)?"
    r"(?:(?P<void>위\s*반\s*(?:된다|되고|되며|한다))|(?P<nonconforming>합\s*치\s*[되하]\s*지\s*(?:아\s?니|않)\S*))"
    r"|(?:아니한다|않는다|없다|각하한다|기각한다|취소한다|확인한다|적용된다|적용한다|하여야 한다|상실한다)(?=\s*\.(?!\s*[\"”’')]))"
    r"|헌법에\s*위반되지\s*(?:아니하|않으?)(?:고|며|나)"
)
_AS_READ = re.compile(r"(?:는|한|된)\s*(?:한|한도\s*내?에서|범위\s*[내안]?에서|것은)[\s,]*(?:각\s*|모두\s*)?$")
_QUOTED = r"‘[^‘’]*’|“[^“”]*”|\"[^\"]*\"|'[^']*'"
# What narrows a provision, up to its closing 부분. Provisions named in there are not themselves struck.
_PORTION = re.compile(
    r"(?<=[조항호목문서단\d)])\s*(?:중(?:에서)?(?![가-힣])|중(?=제\d)|가운데|의(?=\s*(?:[‘“\"']|제\d))|"
    r"(?=[‘“\"][^‘’“”\"]*[’”\"]\s*부분|\[?별표))"
    rf"(?P<words>(?:{_QUOTED}|.)*?(?:(?:부분[’”\"']?|(?<=부분[’”\"']))(?=\s*(?:[,(은는이과와을]|및|각|$))[과와,]?(?:\s*및)?|$))"
)
# After the subject comes the condition of a 한정위헌, which may name other provisions.
_SUBJECT_END = re.compile(r"(?:(?<=[조항호목문서단\d)])|(?<=부분)|(?<=규정)|(?<=, ))\s?[은는][\s,]")
_ITEM_NUMBER = re.compile(r"^[\s.]*(?:(?:\d{1,2}|[가-하])\s*\.(?!\s*\d+\s*\.)\s*)*")
# 위 조항은 …을 시한으로 계속 적용된다; …적용을 중지하여야 한다.
_DEADLINE = re.compile(r"(?:(?!다\.).)*?(?:시한|까지|중지)(?:(?!다\.).)*다\.")
_THROUGH = re.compile(r"\s*(?:내지|부터|[~∼～])\s*")
LONGEST_RANGE = 30
# A 판시사항 that asks whether something is unconstitutional, and answers yes.
_AFFIRMED = re.compile(
    r"(?<!일사부재리의 원칙에 )(?:(?:위반|위배|침해|(?<=에 )반)[되하한된](?:는|였는|었는)?(?: 것인)?지|위헌(?:인지)?)\s?여부"
    r"\s*\((?:일부\s?)?적극"
)
_UNDER_REVIEW = re.compile(r"심판대상\s?(?:법률)?조항|이 사건 (?:법률)?조항")
_REVIEWS_A_PROVISION = ("헌가", "헌바", "헌마")


def find_struck(decision: Decision, names: LawNames) -> list[Struck]:
    if decision.court != CONSTITUTIONAL_COURT:
        return []
    if order := _ORDER.search(decision.opinion):
        return _named_in(_striking_rulings(" ".join(order[1].split())), names)
    return _from_headnote(decision, names) if decision.numbers[0].code in _REVIEWS_A_PROVISION else []


def _from_headnote(decision: Decision, names: LawNames) -> list[Struck]:
    """A 판시사항 also names laws in passing, so only those that open the case's name or a 심판대상조문 count."""
    if not _AFFIRMED.search(decision.issues):
        return []
    lines = (decision.title, *decision.reviewed_provisions.splitlines())
    reviewed = [name_key(line).removeprefix("구").lstrip("‘") for line in lines]
    struck: list[Struck] = []
    defining = decision.title
    for issue in (claim.text for claim in decision_claims(decision) if claim.section is Section.ISSUE):
        refers_back = bool(_UNDER_REVIEW.search(issue))
        if refers_back and "이하" in issue:
            defining = issue
        if affirmed := _AFFIRMED.search(issue):
            named = _named_in([(issue[: affirmed.start()], Ruling.ADVERSE, issue)], names)
            if refers_back and not named:
                named = _named_in([(defining, Ruling.ADVERSE, issue)], names)
            struck += (each for each in named if any(line.startswith(name_key(each.law)) for line in reviewed))
    return list(dict.fromkeys(struck))


def _named_in(rulings: Iterable[tuple[str, Ruling, str]], names: LawNames) -> list[Struck]:
    """Each ruling comes as its subject, its kind and its whole words."""
    pieces = [(piece, ruling, words) for subject, ruling, words in rulings for piece in _pieces(subject)]
    # One text for the whole order, so that 같은 법 in one item finds the law of the item before.
    starts = [0, *accumulate(len(target) for (target, _), _, _ in pieces)]
    text = "".join(target for (target, _), _, _ in pieces)
    cited = read_citations(text, names)
    places = [bisect_right(starts, citation.span[1] - 1) - 1 for citation in cited]
    struck: list[Struck] = []
    previous_end = 0
    for citation, place, next_place in zip(cited, places, [*places[1:], None], strict=False):
        if isinstance(citation, StatuteCitation) and _is_traceable(citation):
            (_, portion), ruling, words = pieces[place]
            limits = (citation.sentence_part, portion if place != next_place else "")
            law, limit = citation.law or citation.written_law, " 중 ".join(filter(None, limits))
            article, act = citation.article or Numbered(0), _addendum_act(citation)
            last = Struck(law, article, citation.pinpoint, limit, citation.version, ruling, words, act)
            if struck and _THROUGH.fullmatch(text, previous_end, citation.span[0]):
                struck += _between(struck[-1], last)
            struck.append(last)
            previous_end = citation.span[1]
    return struck


def _between(first: Struck, last: Struck) -> list[Struck]:
    """The inside of a range, of which the reader gives only the ends."""
    start, end = first.pinpoint, last.pinpoint
    if first.article != last.article:
        numbers = range(first.article.number + 1, last.article.number)[:LONGEST_RANGE]
        return [replace(last, article=Numbered(number), pinpoint=Pinpoint()) for number in numbers]
    if start.paragraph == end.paragraph and start.item and end.item:
        numbers = range(start.item.number + 1, end.item.number)[:LONGEST_RANGE]
        return [replace(last, pinpoint=Pinpoint(end.paragraph, Numbered(number))) for number in numbers]
    numbers = range((start.paragraph or 0) + 1, end.paragraph or 0)[:LONGEST_RANGE]
    return [replace(last, pinpoint=Pinpoint(number)) for number in numbers]


def _is_traceable(citation: StatuteCitation) -> bool:
    in_main = citation.part is Part.MAIN and citation.article is not None
    named = citation.origin is Origin.STATUTE and bool(citation.law or citation.written_law)
    return named and (in_main or _addendum_act(citation) is not None)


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
    pieces: list[tuple[str, str]] = []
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
