"""All that the deterministic steps start from. It is stored with the proposal, so that they can be run again."""

from datetime import date
from typing import Literal

import msgspec
from msgspec import Struct

from wonjang.agent.consulting import ModelCall
from wonjang.agent.draft import Draft
from wonjang.errors import InputError
from wonjang.evidence.gate import Gate
from wonjang.evidence.moves import Event
from wonjang.grounding.judge import Opinion
from wonjang.policy import confidence
from wonjang.policy.proposal import Proposal
from wonjang.policy.risk import Risk

OUTSIDE_AGENT = "외부 에이전트"


class Section(Struct, frozen=True, omit_defaults=True):
    """`author` is None for the quoting drafter, the only one whose own words are trusted."""

    draft: Draft
    author: str | None = None
    title: str = ""


class Setback(Struct, frozen=True):
    """A model's failure. Each calls for a person. `code` enters the log, so it is made of fixed words."""

    code: str
    message: str


class Record(Struct, frozen=True, kw_only=True):
    v: Literal[1] = 1
    question: str
    as_of: date
    corpus_date: date | None
    sample: bool
    risk: Risk
    gate: Gate
    sections: tuple[Section, ...]  # an answer has one
    memo: bool = False
    notes: tuple[str, ...] = ()  # written by code, for the asker
    cautions: tuple[str, ...] = ()  # the same, to be read before the answer
    troubles: tuple[Setback, ...] = ()
    calls: tuple[ModelCall, ...] = ()
    model: str = ""  # the one that was called, whether or not it gave a draft
    abandoned: tuple[Event, ...] = ()  # the trace of a research loop that did not finish
    judge: str = ""
    judged: dict[str, Opinion] = {}
    arbiter: confidence.Opinion | None = None
    edited: bool = False  # a person's words are never repaired: a flaw rejects the edit
    remarks: tuple[str, ...] = ()


def record_of(proposal: Proposal) -> Record:
    try:
        return msgspec.json.decode(proposal.draft, type=Record)
    except msgspec.DecodeError as error:
        raise InputError(f"이 결정에는 다시 검증할 수 있는 초안이 없습니다: {proposal.decision_id}") from error
