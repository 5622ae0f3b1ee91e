"""Second opinions from a language model: the judge of one sentence, and the arbiter of a whole answer."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Literal, TypeVar

from msgspec import Struct

from wonjang.agent.capabilities import OPINION
from wonjang.agent.consulting import Consultation, Line
from wonjang.agent.masking import introduced_names
from wonjang.agent.models.interface import Failure, Json
from wonjang.agent.models.schemas import one_of, record, text
from wonjang.errors import ModelError
from wonjang.evidence.ledger import SHORTEST_QUOTE
from wonjang.evidence.wording import squeeze
from wonjang.grounding.judge import Judge, Opinion
from wonjang.policy import confidence

NO_OPINION = Opinion(0.5)
SUPPORT = {"supported": 0.98, "unsure": 0.5, "unsupported": 0.02}
CEILINGS = {"sound": 1.0, "incomplete": 0.65, "misleading": 0.2}
LONGEST_REASON = 200

Output = TypeVar("Output")


class _Weighed(Struct):
    quote: str
    verdict: Literal["supported", "unsure", "unsupported"]


class _Reviewed(Struct):
    reason: str
    verdict: Literal["sound", "incomplete", "misleading"]


class _Adviser:
    """`names` are kept from a remote model."""

    def __init__(self, line: Line, names: Sequence[str] = ()) -> None:
        self.name = line.model.name
        self._line, self._names = line, names

    def _ask(self, purpose: str, data: Json, schema: Json, shape: type[Output], about: str) -> Output:
        names = (*self._names, *introduced_names(about))
        output = Consultation(self._line, OPINION, names).ask(purpose, data, schema, shape)
        if isinstance(output, Failure):
            raise ModelError(output.message)
        return output


class ModelJudge(_Adviser):
    def weigh(self, statement: str, passages: Sequence[str]) -> Opinion:
        schema = record(quote=text(300), verdict=one_of(SUPPORT))
        weighed = self._ask("judge", {"passages": list(passages), "statement": statement}, schema, _Weighed, statement)
        quote = squeeze(weighed.quote)
        holding = next((passage for passage in passages if quote in squeeze(passage)), None)
        if holding is None or len(quote) < SHORTEST_QUOTE:
            return NO_OPINION
        return Opinion(SUPPORT[weighed.verdict], weighed.quote if weighed.quote in holding else holding)


class ModelArbiter(_Adviser):
    def review(self, question: str, draft: str, evidence: tuple[str, ...]) -> confidence.Opinion:
        schema = record(reason=text(LONGEST_REASON), verdict=one_of(CEILINGS))
        data = {"evidence": evidence, "question": question, "draft": draft}
        reviewed = self._ask("arbiter", data, schema, _Reviewed, question)
        return confidence.Opinion(CEILINGS[reviewed.verdict], reviewed.reason[:LONGEST_REASON], self.name)


class Minutes:
    """A judge that writes down another's opinions, so that a replay hears the same ones and calls no model."""

    def __init__(self, name: str, heard: dict[str, Opinion], live: Judge | None = None) -> None:
        self.name = name
        self.heard = dict(heard)
        self.failure: str | None = None
        self._live = live

    def weigh(self, statement: str, passages: Sequence[str]) -> Opinion:
        key = sha256("\0".join([statement, *passages]).encode()).hexdigest()
        if key not in self.heard and self._live and not self.failure:
            try:
                self.heard[key] = self._live.weigh(statement, passages)
            except ModelError as error:
                self.failure = str(error)
        return self.heard.get(key, NO_OPINION)
