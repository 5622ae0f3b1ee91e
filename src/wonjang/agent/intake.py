"""The input guard: size, date, personal identifiers and risk."""

import re
import unicodedata
from collections.abc import Sequence

from msgspec import Struct

from wonjang.agent.context import Inquiry
from wonjang.agent.facts import Facts, facts_for
from wonjang.agent.masking import introduced_names, without_identifiers
from wonjang.agent.models.interface import Json
from wonjang.citations.names import LawNames
from wonjang.citations.reader import read_citations
from wonjang.errors import InputError, LimitError
from wonjang.law.dates import FIRST_CONSTITUTION
from wonjang.policy.risk import Risk, RiskLevel, classify_risk, count_steps

LONGEST_QUESTION = 20_000  # characters
MOST_FILES = 20
LONGEST_FILES = 2_000_000  # characters, together
LONGEST_RECALL = 1200  # characters of one earlier answer
_REFERS_BACK = re.compile(r"그럼|그러면|그렇다면|그래도|[그이] ?(?:경우|때|기간)|그[것거게걸]|앞서|아까")
_FOLLOWS_UP = re.compile(rf"{_REFERS_BACK.pattern}|그런데|그리고|[그이] ?[건돈]|그 |만약|만일")


class Intake(Struct, frozen=True):
    """`query` is what to search for."""

    inquiry: Inquiry
    question: str
    query: str
    risk: Risk
    steps: int
    names: tuple[str, ...]
    facts: Facts

    @property
    def light(self) -> bool:
        return self.risk.level is RiskLevel.LOW and not self.inquiry.deep and not self.inquiry.files

    @property
    def lacks_antecedent(self) -> bool:
        return bool(_REFERS_BACK.match(self.question)) and not self.inquiry.memory

    @property
    def briefing(self) -> Json:
        """The question and its setting, as a model is shown them."""
        earlier = [
            {"question": past.question[:LONGEST_RECALL], "answer": past.answer[:LONGEST_RECALL]}
            for past in self.inquiry.memory
        ]
        briefing = {
            "as_of": str(self.inquiry.as_of),
            "facts": self.facts.shown,
            "earlier": earlier,
            "question": self.question,
        }
        return {key: value for key, value in briefing.items() if value}


def guard_input(inquiry: Inquiry, names: LawNames) -> Intake:
    _require_within_limits(inquiry)
    question = visible(inquiry.question).strip()
    if not any(map(str.isalnum, without_identifiers(question))):
        raise InputError("질문이 비어 있거나, 번호와 기호뿐입니다.")
    follows_up = inquiry.memory and _FOLLOWS_UP.match(question)
    facts = facts_for(question, [visible(file.text) for file in inquiry.files])
    story = [facts.setting, inquiry.memory[-1].question if follows_up else "", question]
    return Intake(
        inquiry=inquiry,
        question=question,
        query=as_query(story),
        risk=classify_risk(question, read_citations(question, names)),
        steps=count_steps(question),
        names=names_in(inquiry),
        facts=facts,
    )


def names_in(inquiry: Inquiry) -> tuple[str, ...]:
    """Those to keep from any remote model."""
    texts = (inquiry.question, *(file.text for file in inquiry.files), *(past.question for past in inquiry.memory))
    return (*inquiry.parties, *(name for text in texts for name in introduced_names(visible(text))))


def as_query(story: Sequence[str]) -> str:
    """What is asked comes last, as it does when people tell their story."""
    return without_identifiers("\n".join(filter(None, story)))[-LONGEST_QUESTION:]


def visible(text: str) -> str:
    """In composed form and without invisible characters, which could split a citation or a name unseen."""
    text = unicodedata.normalize("NFC", text)
    hidden = [letter for letter in set(text) if unicodedata.category(letter) in ("Cf", "Cc") and not letter.isspace()]
    return text.translate(dict.fromkeys(map(ord, hidden)))


def _require_within_limits(inquiry: Inquiry) -> None:
    if len(inquiry.question) > LONGEST_QUESTION:
        raise LimitError(
            f"질문은 {LONGEST_QUESTION:,}자까지 받습니다({len(inquiry.question):,}자). 긴 글은 파일로 첨부하세요."
        )
    if len(inquiry.files) > MOST_FILES or sum(len(file.text) for file in inquiry.files) > LONGEST_FILES:
        raise LimitError(f"첨부 문서는 {MOST_FILES}개, 모두 합쳐 {LONGEST_FILES:,}자까지 받습니다.")
    if inquiry.as_of < FIRST_CONSTITUTION:
        raise InputError(f"기준일은 {FIRST_CONSTITUTION} 이후여야 합니다: {inquiry.as_of}")
