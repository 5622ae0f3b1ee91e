"""Takes the answer of a wrapped retriever to the desk, to be routed, approved and logged like any other."""

from wonjang.agent.answer import AnswerClaim, Authority, Content
from wonjang.agent.composing import ledger_line, named_trace
from wonjang.agent.conclusion import read_coverage
from wonjang.agent.record import OUTSIDE_AGENT
from wonjang.errors import RefusedError
from wonjang.evidence.gate import Gate
from wonjang.evidence.ledger import Entry
from wonjang.policy.confidence import Signals
from wonjang.policy.proposal import RELEASE_ANSWER, Change, Evidence, Proposal, Versions, new_decision_id
from wonjang.policy.routing import Stakes
from wonjang.wrapping.answers import GatedAnswer, Sentence


def propose(question: str, gate: Gate, answer: GatedAnswer | None, model: str, high_risk: bool) -> Proposal:
    if answer is None:
        raise RefusedError("이 실행은 아직 답변을 내지 않았습니다. finalize가 받아들여진 뒤에 기록하세요.")
    entries = {entry.source.id: entry for entry in gate.ledger.entries}
    cited = dict.fromkeys(source for sentence in answer.sentences for source in sentence.sources)
    supported = sum(sentence.supported for sentence in answer.sentences)
    content = Content(
        answer="\n\n".join(filter(None, (answer.text, _grounds(answer)))),
        question=question,
        claims=tuple(_claim(sentence, entries) for sentence in answer.sentences),
        ledger=tuple(map(ledger_line, gate.ledger.entries)),
        model=model or OUTSIDE_AGENT,
        trace=named_trace(gate),
    )
    return Proposal(
        decision_id=new_decision_id(),
        question=question,
        change=Change.of(RELEASE_ANSWER, content),
        signals=Signals(
            verified=supported,
            unsettled=len(answer.sentences) - supported,
            repaired=answer.repaired,
            dropped=answer.dropped,
            read_coverage=read_coverage(gate),
        ),
        stakes=Stakes(high_risk=high_risk),
        evidence=tuple(
            Evidence(one.id, one.source.ref, one.sha256, one.source.version) for one in map(entries.__getitem__, cited)
        ),
        versions=Versions(model=model or OUTSIDE_AGENT),
        outcome="answered" if answer.sentences else "abstained",
    )


def _grounds(answer: GatedAnswer) -> str:
    """A reviewer has no other way to the caller's sources, so each reworded sentence is followed by its passage."""
    lines = dict.fromkeys(f"- {said.sources[0]}: {said.quote}" for said in answer.sentences if said.text != said.quote)
    return "\n".join(["근거 원문", *lines]) if lines else ""


def _claim(sentence: Sentence, entries: dict[str, Entry]) -> AnswerClaim:
    authorities = tuple(
        Authority(entry.id, source.ref, source.citation or source.ref, source.title, source.version, source.url)
        for entry in map(entries.__getitem__, sentence.sources)
        for source in [entry.source]
    )
    return AnswerClaim(
        sentence.text, tuple(one.ref for one in authorities), sentence.quote, sentence.supported, authorities
    )
