"""Risk is how hard a mistake is to undo, not how long the question is."""

import re
from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from wonjang.citations.forms import Citation, DecisionCitation, StatuteCitation, is_of_the_day
from wonjang.policy.risk_terms import LOOK_ALIKES, LOOKUP_WORDS, STAKES, STEP_WORDS

_NOT_A_LETTER = re.compile(r"[\W_]+")
# Longest first, so that 주세요 is taken whole.
_LOOKUP_WORD = re.compile("|".join(sorted(LOOKUP_WORDS.split(), key=len, reverse=True)))
_LOOK_ALIKE = re.compile("|".join(LOOK_ALIKES.split()))
_QUESTION_MARKS = re.compile(r"[?？]+")


class RiskLevel(StrEnum):
    LOW = "low"
    HIGH = "high"


class Risk(Struct, frozen=True):
    """`stake` is a fixed label, safe to log. `reason` is for the asker, and may hold one word from a fixed list."""

    level: RiskLevel
    reason: str
    stake: str = "unknown"


def classify_risk(question: str, citations: Sequence[Citation] = ()) -> Risk:
    """Low only for a request to see sources that the question itself names. Whatever is not recognised is high."""
    own_words = _without(question, citations)
    telling = _LOOK_ALIKE.sub(" ", own_words)
    for stake, why, words in STAKES:
        if found := next((word for word in words.split() if _occurs(word, telling)), None):
            return Risk(RiskLevel.HIGH, f"{why}(‘{found}’).", stake)
    if citations and all(map(_is_plain, citations)) and not _LOOKUP_WORD.sub("", _letters(own_words)):
        return Risk(RiskLevel.LOW, "조문이나 판례를 그대로 찾아보는 질문입니다.", "lookup")
    return Risk(RiskLevel.HIGH, "틀렸을 때의 영향을 가늠할 수 없어 높은 위험으로 다룹니다.")


def count_steps(question: str) -> int:
    """How many things the question asks in turn; at least one."""
    letters = _letters(question)
    linked = sum(word in letters for word in STEP_WORDS.split())
    return max(len(_QUESTION_MARKS.findall(question)), 1 + linked)


def _occurs(word: str, text: str) -> bool:
    """Spacing varies inside a long term. Two syllables on either side of a space are chance: 항상 고민 is no 상고."""
    return word in (_letters(text) if len(word) > 2 or word.startswith("몇") else text)


def _is_plain(citation: Citation) -> bool:
    """One article in force or one decision. An old version, a 부칙 or a whole law takes more than a look-up."""
    if isinstance(citation, StatuteCitation):
        return bool(citation.law and citation.article) and is_of_the_day(citation)
    return isinstance(citation, DecisionCitation)


def _without(question: str, citations: Sequence[Citation]) -> str:
    """A law's name is no sign of risk: looking up 상속세 및 증여세법 제1조 gives nothing away."""
    cited = {index for citation in citations for index in range(*citation.span)}
    return "".join(letter for index, letter in enumerate(question) if index not in cited) if cited else question


def _letters(text: str) -> str:
    return _NOT_A_LETTER.sub("", text)
