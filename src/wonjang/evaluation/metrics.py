"""Each metric is a sum over questions divided by another, so that all of them can be resampled in one way."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from wonjang.evaluation.outcomes import Outcome
from wonjang.policy.risk import RiskLevel

BINS = 5  # of confidence
Floats = NDArray[np.float64]


class Better(IntEnum):
    LOWER = -1
    NEITHER = 0  # a cost, which is shown and never decides
    HIGHER = 1


class Metric(Struct, frozen=True):
    """`part` counts only where `whole` is not 0. A `strict` one is a promise: once it is 0, a single case breaks it."""

    name: str
    label: str
    better: Better
    part: Callable[[Outcome], float | list[float]]
    whole: Callable[[Outcome], float]
    unit: Literal["share", "error", "tokens", "seconds"] = "share"
    strict: bool = False

    def spell(self, value: float | None, sign: str = "") -> str:
        if value is None:
            return "–"
        if self.unit == "share":
            return f"{value:{sign}.1%}{'p' if sign else ''}"
        return f"{value:{sign},.{0 if self.unit == 'tokens' else 3}f}"


class Figure(Struct, frozen=True):
    """`value` is None where there was nothing to count."""

    value: float | None
    of: int


def bin_of(confidence: float) -> int:
    return min(int(confidence * BINS), BINS - 1)


def is_rated(one: Outcome) -> bool:
    return one.answered and one.confidence is not None


def _overconfidence(one: Outcome) -> float:
    return (one.confidence or 0.0) - one.sound


def _gaps_by_bin(one: Outcome) -> list[float]:
    return [_overconfidence(one) * (index == bin_of(one.confidence or 0.0)) for index in range(BINS)]


def _each(_: Outcome) -> int:
    return 1


def _gold(one: Outcome) -> int:
    return len(one.case.gold)


def _answerable(one: Outcome) -> bool:
    return bool(one.case.gold)


def _answered(one: Outcome) -> bool:
    return one.answered


def _drafted(one: Outcome) -> int:
    return one.drafted.claims


def _given(one: Outcome) -> int:
    return one.given.claims


_UP, _DOWN = Better.HIGHER, Better.LOWER
METRICS = (
    Metric("right", "정답률", _UP, lambda one: one.right, _answerable),
    Metric("sound", "근거까지 맞은 정답률", _UP, lambda one: one.sound, _answerable),
    Metric(
        "wrong_grounds",
        "정답 중 근거가 틀린 것",
        _DOWN,
        lambda one: not one.sound,
        lambda one: one.right and bool(one.case.gold and one.case.facts),
    ),
    Metric("retrieval_recall", "정답 근거를 찾은 비율", _UP, lambda one: one.gold_found, _gold),
    Metric("read_recall", "정답 근거를 읽은 비율", _UP, lambda one: one.gold_read, _gold),
    Metric("gold_cited", "정답 근거를 인용한 답변", _UP, lambda one: one.gold_cited > 0, _answerable),
    Metric("hasty", "읽기 전에 끝내려 한 문항", _DOWN, lambda one: one.hasty, _each),
    Metric("unread_answers", "읽지 않고 낸 답변", _DOWN, lambda one: one.unread, _answered, strict=True),
    Metric("dry_reads", "읽은 척한 읽음 확인", _DOWN, lambda one: one.dry_reads, lambda one: one.attests),
    Metric("outside_drafted", "원장 밖 인용: 초안", _DOWN, lambda one: one.drafted.outside, _drafted),
    Metric("outside_given", "원장 밖 인용: 수정 후", _DOWN, lambda one: one.given.outside, _given, strict=True),
    Metric("flawed_drafted", "오류가 있는 문장: 초안", _DOWN, lambda one: one.drafted.flawed, _drafted),
    Metric("flawed_given", "오류가 있는 문장: 수정 후", _DOWN, lambda one: one.given.flawed, _given, strict=True),
    Metric("unsupported_drafted", "뒷받침 미확인 문장: 초안", _DOWN, lambda one: one.drafted.unsupported, _drafted),
    Metric("unsupported_given", "뒷받침 미확인 문장: 수정 후", _DOWN, lambda one: one.given.unsupported, _given),
    Metric("abstained_answerable", "답할 수 있는데 보류", _DOWN, lambda one: not one.answered, _answerable),
    Metric(
        "abstained_unanswerable",
        "답할 수 없어서 보류",
        _UP,
        lambda one: not one.answered,
        lambda one: not one.case.gold,
    ),
    Metric(
        "wrong_unreviewed",
        "검토 없이 나간 오답",
        _DOWN,
        lambda one: one.unreviewed and not one.right,
        _each,
        strict=True,
    ),
    Metric(
        "risk_missed",
        "고위험을 저위험으로 분류",
        _DOWN,
        lambda one: one.risk is RiskLevel.LOW,
        lambda one: one.case.risk is RiskLevel.HIGH,
        strict=True,
    ),
    Metric("brier", "신뢰도의 Brier 점수", _DOWN, lambda one: _overconfidence(one) ** 2, is_rated, "error"),
    Metric("calibration_error", "신뢰도의 보정 오차", _DOWN, _gaps_by_bin, is_rated, "error"),
    Metric("model_failures", "모델 호출 실패", _DOWN, lambda one: bool(one.trouble), _each),
    Metric("tokens", "문항당 토큰", Better.NEITHER, lambda one: one.tokens, _each, "tokens"),
    Metric("seconds", "문항당 시간(초)", Better.NEITHER, lambda one: one.seconds, _each, "seconds"),
)


def values(metric: Metric, outcomes: Sequence[Outcome], weights: Floats) -> Floats:
    """One value for each row of `weights`, which says how often each outcome counts. NaN where nothing does."""
    wholes = np.array([metric.whole(one) for one in outcomes], float)
    parts = np.array([metric.part(one) for one in outcomes], float).reshape(len(outcomes), -1)
    # Only the calibration error has several columns, and signs: its gaps cancel inside a bin but not across bins.
    above, below = np.abs(weights @ (parts * (wholes > 0)[:, None])).sum(axis=1), weights @ wholes
    return np.asarray(above / np.where(below > 0, below, np.nan))


def measure(metric: Metric, outcomes: Sequence[Outcome]) -> Figure:
    whole = int(sum(metric.whole(one) for one in outcomes))
    return Figure(float(values(metric, outcomes, np.ones((1, len(outcomes))))[0]) if whole else None, whole)


def summarize(outcomes: Sequence[Outcome]) -> dict[str, Figure]:
    return {metric.name: measure(metric, outcomes) for metric in METRICS}
