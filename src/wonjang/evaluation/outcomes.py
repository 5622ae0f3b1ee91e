"""What is kept of one attempt. Every attempt is held to the same verifier, whether or not its own flow used it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from wonjang.agent.context import Context
from wonjang.agent.output_guard import verifier
from wonjang.evaluation.attempts import Attempt
from wonjang.evaluation.cases import Case
from wonjang.evidence.gate import Gate
from wonjang.evidence.ledger import Bit, Claim
from wonjang.evidence.moves import Cause, Move, Phase
from wonjang.evidence.review import Assessment, assess
from wonjang.policy.risk import RiskLevel

_OUTSIDE = frozenset({"outside_ledger", "inactive_evidence"})


class Tally(Struct, frozen=True):
    """Sentences: all, those not shown to be supported, those with a finding, and those that cite what was not read."""

    claims: int = 0
    unsupported: int = 0
    flawed: int = 0
    outside: int = 0


class Outcome(Struct, frozen=True, kw_only=True):
    case: Case
    sentences: tuple[str, ...]
    cited: tuple[str, ...]
    gold_found: int
    gold_read: int
    gold_cited: int
    states_facts: bool
    hasty: bool  # tried to finish with relevant hits unread
    unread: bool  # and the answer was given all the same
    attests: int
    dry_reads: int
    drafted: Tally
    given: Tally
    confidence: float | None
    unreviewed: bool
    risk: RiskLevel
    trouble: str
    tokens: int
    seconds: float

    @property
    def answered(self) -> bool:
        return bool(self.sentences)

    @property
    def right(self) -> bool:
        """As a final accuracy would have it. Where a case gives no facts, citing a gold source stands in for them."""
        if not self.case.gold:
            return not self.answered
        return self.states_facts if self.case.facts else self.gold_cited > 0

    @property
    def sound(self) -> bool:
        """Right, and on the right grounds."""
        return self.right and (self.gold_cited > 0 or not self.case.gold)


def observe(case: Case, attempt: Attempt, seconds: float, context: Context) -> Outcome:
    gate = attempt.gate
    verify = verifier(context.checker_with([]), context.corpus.names, gate.ledger, case.day)
    assessed = {claim: assess(claim, gate.ledger, verify) for claim in {*attempt.drafted, *attempt.given}}
    sentences = tuple(claim.text for claim in attempt.given)
    cited = _cited(attempt.given, gate)
    attests = [event for event in attempt.trace if event.move is Move.ATTEST]
    # What the light path owes has been read by its later check.
    owed = gate.phase is not Phase.PROVISIONAL and any(found.bit is Bit.UNREAD for found in gate.found.values())
    return Outcome(
        case=case,
        sentences=sentences,
        cited=cited,
        gold_found=_gold_among(case, [found.hit.title for found in gate.found.values()]),
        gold_read=_gold_among(case, [entry.source.ref for entry in gate.ledger.active]),
        gold_cited=_gold_among(case, cited),
        states_facts=bool(sentences) and case.is_stated_by("\n".join(sentences)),
        hasty=any(event.refused is Cause.UNREAD for event in attempt.trace),
        unread=bool(sentences) and (owed or not gate.ledger.active),
        attests=len(attests),
        dry_reads=sum(event.refused in (Cause.DRY_READ, Cause.OUT_OF_ORDER) for event in attests),
        drafted=_tally([assessed[claim] for claim in attempt.drafted]),
        given=_tally([assessed[claim] for claim in attempt.given]),
        confidence=attempt.confidence,
        unreviewed=attempt.unreviewed,
        risk=attempt.risk,
        trouble=attempt.trouble,
        tokens=sum(call.input_tokens + call.output_tokens for call in attempt.calls),
        seconds=round(seconds, 4),
    )


def _cited(claims: Iterable[Claim], gate: Gate) -> tuple[str, ...]:
    names = {key: found.hit.title for key, found in gate.found.items()}
    names |= {entry.id: entry.source.ref for entry in gate.ledger.entries}
    return tuple(dict.fromkeys(names.get(key, key) for claim in claims for key in claim.evidence))


def _gold_among(case: Case, names: Sequence[str]) -> int:
    """A hit's title begins with its ref. The space keeps 제3조 from matching 제3조의2."""
    return sum(any(f"{name} ".startswith(f"{ref} ") for name in names) for ref in case.gold)


def _tally(assessments: Sequence[Assessment]) -> Tally:
    return Tally(
        len(assessments),
        sum(not one.supported for one in assessments),
        sum(bool(one.flaws) for one in assessments),
        sum(any(flaw.code in _OUTSIDE for flaw in one.flaws) for one in assessments),
    )
