"""Who must look at a decision before it takes effect."""

from datetime import date
from enum import StrEnum
from hashlib import sha256

from msgspec import Struct, ValidationError, convert, json, structs

from wonjang.errors import InputError
from wonjang.law.dates import FRESH_FOR
from wonjang.policy.confidence import Confidence, Signals, compute_confidence


class Route(StrEnum):
    AUTO = "auto"
    HUMAN_RECOMMENDED = "human_recommended"
    HUMAN_REQUIRED = "human_required"
    REJECTED = "rejected"


class Policy(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The defaults suit someone working alone. A team turns on `second_person`, and usually `withhold`."""

    auto_threshold: float = 0.95
    recommended_threshold: float = 0.7
    arbiter_sample_rate: float = 0.05
    second_person: bool = False
    withhold: bool = False

    def __post_init__(self) -> None:
        if not 0 < self.recommended_threshold <= self.auto_threshold <= 1:
            order = f"검토 권고 기준({self.recommended_threshold:g}) ≤ 자동 승인 기준({self.auto_threshold:g})"
            raise InputError(f"기준값은 0 < {order} ≤ 1 이어야 합니다.")
        if not 0 <= self.arbiter_sample_rate <= 1:
            raise InputError("교차 검토 표본 비율은 0 이상 1 이하여야 합니다.")
        if self.withhold and not self.second_person:
            raise InputError(
                "본문 비공개는 제3자 승인과 함께만 켤 수 있습니다. 보지 못한 글을 스스로 승인하게 되기 때문입니다."
            )

    @property
    def version(self) -> str:
        return sha256(json.encode(self)).hexdigest()[:12]

    def changed(self, **changes: float | bool) -> "Policy":
        try:
            return convert(structs.asdict(self) | changes, Policy)
        except ValidationError as error:
            raise InputError(f"정책 값이 올바르지 않습니다: {error}") from error

    def at_least(self, other: "Policy") -> "Policy":
        """This policy, with whatever the other demands of people."""
        return self.changed(
            second_person=self.second_person or other.second_person, withhold=self.withhold or other.withhold
        )


class Stakes(Struct, frozen=True, kw_only=True):
    """What rules out `auto` at any confidence. Unknown risk is high.

    `needs_person` holds further reasons, such as a cap that was reached.
    """

    high_risk: bool = True
    risk_reason: str = ""
    as_of: date | None = None
    corpus_date: date | None = None
    needs_person: tuple[str, ...] = ()

    @property
    def bars_to_auto(self) -> tuple[str, ...]:
        bars = []
        if self.high_risk:
            bars.append(f"고위험: {self.risk_reason}" if self.risk_reason else "고위험")
        if self.as_of and self.corpus_date and self.as_of - self.corpus_date > FRESH_FOR:
            bars.append(f"기준일이 법령 자료의 날짜보다 {(self.as_of - self.corpus_date).days}일 뒤입니다")
        return (*bars, *self.needs_person)


class Assessment(Struct, frozen=True):
    """`only_threshold` says that a low enough threshold would have made it auto."""

    confidence: Confidence
    route: Route
    reasons: tuple[str, ...]
    only_threshold: bool = False


def assess(signals: Signals, stakes: Stakes, policy: Policy) -> Assessment:
    """The one way to a confidence and a route."""
    confidence = compute_confidence(signals)
    route, reasons = _route(confidence.value, signals, stakes, policy)
    barred = route is Route.REJECTED or stakes.bars_to_auto or signals.unsettled
    return Assessment(confidence, route, reasons, only_threshold=not barred)


def _route(value: float, signals: Signals, stakes: Stakes, policy: Policy) -> tuple[Route, tuple[str, ...]]:
    if signals.faulty:
        return Route.REJECTED, (f"바로잡지 못한 오류가 {signals.faulty}건 있습니다",)
    if not signals.claims:
        return Route.REJECTED, ("근거로 뒷받침되는 내용이 없습니다",)
    if bars := stakes.bars_to_auto:
        return Route.HUMAN_REQUIRED, bars
    if value < policy.recommended_threshold:
        return Route.HUMAN_REQUIRED, (f"신뢰도가 검토 권고 기준({policy.recommended_threshold:g})에 못 미칩니다",)
    if signals.unsettled:
        return Route.HUMAN_RECOMMENDED, (f"확정하지 못한 내용이 {signals.unsettled}건 있습니다",)
    if value < policy.auto_threshold:
        return Route.HUMAN_RECOMMENDED, (f"신뢰도가 자동 승인 기준({policy.auto_threshold:g})에 못 미칩니다",)
    return Route.AUTO, (f"신뢰도가 자동 승인 기준({policy.auto_threshold:g}) 이상입니다",)


def needs_arbiter(decision_id: str, stakes: Stakes, policy: Policy) -> bool:
    """Every high-risk decision, and a sample of the rest, drawn from the id so that a replay draws the same."""
    draw = int.from_bytes(sha256(decision_id.encode()).digest()[:6]) / 2**48
    return stakes.high_risk or draw < policy.arbiter_sample_rate
