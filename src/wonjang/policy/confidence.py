"""Confidence from independent signals. Each is a factor of at most 1, so no signal can make up for another."""

from math import prod
from typing import Protocol

from msgspec import Struct

from wonjang.errors import InputError

UNSETTLED_CREDIT = 0.5  # a claim that nothing contradicts and nothing establishes
REPAIR_COST = 0.5  # of the share of claims that had to be repaired or dropped
# The factor that a signal of 0 gives. A model's opinion of itself is the weakest evidence, so it moves the least.
COVERAGE_FLOOR = 0.4
RETRIEVAL_FLOOR = 0.4
MODEL_FLOOR = 0.7


class Opinion(Struct, frozen=True):
    """An arbiter's ceiling on confidence. `reason` may quote the matter, so it stays out of the log."""

    ceiling: float
    reason: str = ""
    model: str = ""


class Arbiter(Protocol):
    """A second model that reviews a draft. Its opinion is a ceiling, so it can only lower confidence."""

    def review(self, question: str, draft: str, evidence: tuple[str, ...]) -> Opinion: ...


class Signals(Struct, frozen=True, kw_only=True):
    """What was observed while deciding. The first three count the claims (or checks) of the final result."""

    verified: int = 0
    unsettled: int = 0
    faulty: int = 0
    repaired: int = 0
    dropped: int = 0
    read_coverage: float = 1.0
    retrieval_strength: float = 1.0
    model_signal: float | None = None
    arbiter: Opinion | None = None

    def __post_init__(self) -> None:
        ceiling = self.arbiter.ceiling if self.arbiter else None
        shares = [self.read_coverage, self.retrieval_strength, self.model_signal, ceiling]
        # Written so that NaN fails too.
        if not all(0 <= share <= 1 for share in shares if share is not None):
            raise InputError("신뢰도 신호는 0 이상 1 이하여야 합니다.")
        if min(self.verified, self.unsettled, self.faulty, self.repaired, self.dropped) < 0:
            raise InputError("신뢰도 신호의 건수는 음수일 수 없습니다.")

    @property
    def claims(self) -> int:
        return self.verified + self.unsettled + self.faulty


class Part(Struct, frozen=True):
    name: str
    factor: float
    detail: str


class Confidence(Struct, frozen=True):
    """`value` is the product of the parts. It ranks decisions; it is not a probability."""

    value: float
    parts: tuple[Part, ...] = ()


def compute_confidence(signals: Signals) -> Confidence:
    parts = [
        _verification(signals),
        _repairs(signals),
        _scaled("read_coverage", "읽은 비율", signals.read_coverage, COVERAGE_FLOOR),
        _scaled("retrieval", "검색 적합도", signals.retrieval_strength, RETRIEVAL_FLOOR),
    ]
    if signals.model_signal is not None:
        parts.append(_scaled("model", "모델의 자체 평가", signals.model_signal, MODEL_FLOOR))
    value = prod(part.factor for part in parts)
    if signals.arbiter:
        ceiling = signals.arbiter.ceiling
        parts.append(Part("arbiter", ceiling / value if ceiling < value else 1.0, f"교차 검토의 상한 {ceiling:.2f}"))
        value = min(value, ceiling)
    return Confidence(round(value, 4), tuple(Part(part.name, round(part.factor, 4), part.detail) for part in parts))


def _verification(signals: Signals) -> Part:
    if not signals.claims:
        return Part("verification", 0.0, "검증할 내용 없음")
    factor = (signals.verified + UNSETTLED_CREDIT * signals.unsettled) / signals.claims
    return Part(
        "verification", factor, f"검증 {signals.verified}건, 미확정 {signals.unsettled}건, 오류 {signals.faulty}건"
    )


def _repairs(signals: Signals) -> Part:
    drafted = max(signals.claims + signals.dropped, 1)
    share = min((signals.repaired + signals.dropped) / drafted, 1)
    return Part("repairs", 1 - REPAIR_COST * share, f"수정 {signals.repaired}건, 삭제 {signals.dropped}건")


def _scaled(name: str, label: str, signal: float, floor: float) -> Part:
    return Part(name, floor + (1 - floor) * signal, f"{label} {signal:.2f}")
