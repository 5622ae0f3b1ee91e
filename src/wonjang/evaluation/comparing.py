"""Two runs on the same questions: paired differences, with intervals that hold for all the metrics at once.

Some twenty metrics can each signal a regression. With an ordinary interval for each, two runs of one model would often
fail. So the questions are resampled, and the intervals are made as wide as the largest standardized deviation requires.
"""

from collections.abc import Sequence
from enum import StrEnum, auto

import numpy as np
from msgspec import Struct

from wonjang.errors import InputError
from wonjang.evaluation.metrics import METRICS, Better, Figure, Floats, Metric, measure, values
from wonjang.evaluation.outcomes import Outcome
from wonjang.evaluation.runs import Run, Setup

RESAMPLES = 2000
FEWEST_QUESTIONS = 5  # that count towards a metric in each run, for it to get an interval
_NOISE = 1e-9


class Change(StrEnum):
    WORSE = auto()
    BETTER = auto()
    UNCLEAR = auto()  # no change, or none that these questions can tell from chance
    COST = auto()


class Difference(Struct, frozen=True):
    """`difference` is B less A."""

    a: Figure
    b: Figure
    difference: float | None
    interval: tuple[float, float] | None
    change: Change


class Comparison(Struct, frozen=True):
    a: Setup
    b: Setup
    level: float
    metrics: dict[str, Difference]
    regressions: tuple[str, ...]
    warnings: tuple[str, ...]


def compare(a: Run, b: Run, *, level: float = 0.95, tolerance: float = 0.0) -> Comparison:
    """A regression is an interval that lies more than `tolerance` on the worse side, or a broken promise."""
    if not (0.5 <= level <= 0.999 and 0 <= tolerance < 1):
        raise InputError("신뢰수준은 0.5부터 0.999까지, 허용 폭은 0 이상 1 미만이어야 합니다.")
    first, second = zip(*paired(a, b), strict=True)
    figures = [(measure(metric, first), measure(metric, second)) for metric in METRICS]
    margins = _margins(first, second, level)
    metrics = {
        metric.name: _difference(metric, *pair, margin, tolerance)
        for metric, pair, margin in zip(METRICS, figures, margins.tolist(), strict=True)
    }
    regressions = tuple(name for name, one in metrics.items() if one.change is Change.WORSE)
    warnings = ("두 실행의 법령 자료가 다릅니다. 차이가 모델 때문이 아닐 수 있습니다.",) * (
        a.setup.corpus != b.setup.corpus
    )
    return Comparison(a.setup, b.setup, level, metrics, regressions, warnings)


def paired(a: Run, b: Run) -> list[tuple[Outcome, Outcome]]:
    if a.setup.set_sha256 != b.setup.set_sha256:
        raise InputError("두 실행의 문항이 달라 짝지어 비교할 수 없습니다.")
    return list(zip(a.outcomes, b.outcomes, strict=True))


def _margins(first: Sequence[Outcome], second: Sequence[Outcome], level: float) -> Floats:
    """Half of each metric's interval, or NaN where too few questions count towards it."""
    random, count = np.random.default_rng(0), len(first)
    weights = random.multinomial(count, np.full(count, 1 / count), RESAMPLES).astype(float)
    drawn = np.array([values(metric, second, weights) - values(metric, first, weights) for metric in METRICS])
    enough = np.array(
        [min(_counted(metric, first), _counted(metric, second)) >= FEWEST_QUESTIONS for metric in METRICS]
    )
    resampled = np.ma.masked_invalid(drawn)
    spread = resampled.std(axis=1).filled(0)
    deviations = np.abs(resampled - resampled.mean(axis=1)[:, None]).filled(0) / np.maximum(spread, _NOISE)[:, None]
    deciding = enough & np.array([metric.better is not Better.NEITHER for metric in METRICS])
    together = np.quantile(deviations[deciding].max(axis=0, initial=0), level)
    # A cost decides nothing, so it does not widen the others, and its own interval is never narrower than it needs.
    return np.where(enough, spread * np.maximum(together, np.quantile(deviations, level, axis=1)), np.nan)


def _counted(metric: Metric, outcomes: Sequence[Outcome]) -> int:
    return sum(bool(metric.whole(one)) for one in outcomes)


def _difference(metric: Metric, a: Figure, b: Figure, margin: float, tolerance: float) -> Difference:
    difference = None if a.value is None or b.value is None else b.value - a.value
    reach = np.inf if metric.better is Better.NEITHER else 1.0
    interval = None
    if difference is not None and not np.isnan(margin):
        interval = max(difference - margin, -reach), min(difference + margin, reach)
    gains = [metric.better * edge for edge in interval or (0.0,)]
    if metric.better is Better.NEITHER:
        change = Change.COST
    elif (metric.strict and not a.value and b.value) or max(gains) < -tolerance - _NOISE:
        change = Change.WORSE
    else:
        change = Change.BETTER if min(gains) > _NOISE else Change.UNCLEAR
    return Difference(a, b, difference, interval, change)
