"""The input guard: size, date, personal identifiers and risk."""

import re
import unicodedata
from datetime import date

from msgspec import Struct

from wonjang.agent.context import Inquiry
from wonjang.agent.masking import introduced_names, without_identifiers
from wonjang.agent.models.interface import Json
from wonjang.citations.names import LawNames
from wonjang.citations.reader import read_citations
from wonjang.citations.sentences import sentence_spans
from wonjang.errors import InputError, LimitError
from wonjang.evidence.delivery import choose_passages
from wonjang.evidence.sources import Passage
from wonjang.policy.risk import Risk, RiskLevel, classify_risk, count_steps

LONGEST_QUESTION = 20_000  # characters
MOST_FILES = 20
LONGEST_FILES = 2_000_000  # characters, together
EARLIEST_DAY = date(1948, 7, 17)  # the first constitution
FACT_TOKENS = 3000  # of the files, as a model is shown them
FACT_QUERY_TOKENS = 200
LONGEST_FACT = 600  # characters; a table or an unpunctuated page is cut into runs of this length
LONGEST_RECALL = 1200  # characters of one earlier answer
_FOLLOWS_UP = re.compile(
    r"그럼|그러면|그렇다면|그런데|그래도|그리고|[그이] ?(?:경우|때|건|기간|돈)|그[것거게걸]|그 |만약|만일|앞서|아까"
)


class Intake(Struct, frozen=True):
    """`query` is what to search for. `facts` are the parts of the files nearest to the question."""

    inquiry: Inquiry
    question: str
    query: str
    risk: Risk
    steps: int
    names: tuple[str, ...]
    facts: tuple[str, ...]
    fact_queries: tuple[str, ...]
    notes: tuple[str, ...]

    @property
    def light(self) -> bool:
        return self.risk.level is RiskLevel.LOW and not self.inquiry.deep and not self.inquiry.files

    @property
    def briefing(self) -> Json:
        """The question and its setting, as a model is shown them."""
        earlier = [
            {"question": past.question[:LONGEST_RECALL], "answer": past.answer[:LONGEST_RECALL]}
            for past in self.inquiry.memory
        ]
        briefing = {
            "as_of": str(self.inquiry.as_of),
            "facts": self.facts,
            "earlier": earlier,
            "question": self.question,
        }
        return {key: value for key, value in briefing.items() if value}


def guard_input(inquiry: Inquiry, names: LawNames) -> Intake:
    _require_within_limits(inquiry)
    question = visible(inquiry.question).strip()
    if not any(map(str.isalnum, question)):
        raise InputError("질문이 비어 있습니다.")
    follows_up = inquiry.memory and _FOLLOWS_UP.match(question)
    query = without_identifiers(f"{inquiry.memory[-1].question} {question}" if follows_up else question)
    sentences = [Passage(run) for file in inquiry.files for run in _runs(visible(file.text))]
    facts = _nearest(sentences, question, FACT_TOKENS)
    texts = (question, *(file.text for file in inquiry.files), *(past.question for past in inquiry.memory))
    fact_query = without_identifiers(" ".join(_nearest(sentences, question, FACT_QUERY_TOKENS)))
    return Intake(
        inquiry=inquiry,
        question=question,
        query=query,
        risk=classify_risk(question, read_citations(question, names)),
        steps=count_steps(question),
        names=(*inquiry.parties, *(name for text in texts for name in introduced_names(text))),
        facts=facts,
        fact_queries=(fact_query,) if fact_query.strip() else (),
        notes=_file_notes(len(facts), len(sentences)),
    )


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
    if inquiry.as_of < EARLIEST_DAY:
        raise InputError(f"기준일은 {EARLIEST_DAY} 이후여야 합니다: {inquiry.as_of}")


def _runs(text: str) -> list[str]:
    sentences = (" ".join(text[start:end].split()) for start, end in sentence_spans(text))
    return [whole[at : at + LONGEST_FACT] for whole in sentences for at in range(0, len(whole), LONGEST_FACT)]


def _nearest(sentences: list[Passage], question: str, budget: int) -> tuple[str, ...]:
    return tuple(sentences[index].text for index in choose_passages(sentences, (), question[-LONGEST_FACT:], budget))


def _file_notes(used: int, held: int) -> tuple[str, ...]:
    if not held:
        return ()
    partial = ("첨부 문서가 길어 질문과 가까운 부분만 참고했습니다.",) if used < held else ()
    return (
        "첨부 문서는 사실관계로만 참고했습니다. 그 내용과 거기에 적힌 인용이 맞는지는 확인하지 않았습니다.",
        *partial,
    )
