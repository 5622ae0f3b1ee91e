"""Whether reviewed outcomes justify a lower threshold for the auto route.

The bands below the threshold are tested from the top, and the first that fails ends the test. That fixed order keeps
the stated confidence over all of them, and no good band can carry a bad one.
"""

from collections.abc import Iterator, Sequence
from math import ceil, exp, lgamma, log, log1p

from msgspec import Struct

from wonjang.errors import InputError
from wonjang.policy.routing import Policy

BAND = 0.05


class Outcome(Struct, frozen=True):
    """A reviewed decision that only the threshold kept from auto. `setup` is its kind, model and prompt."""

    confidence: float
    wrong: bool
    input: str
    setup: tuple[str, ...] = ()


class Band(Struct, frozen=True):
    low: float
    high: float
    reviewed: int
    wrong: int
    bound: float


class Calibration(Struct, frozen=True):
    """`needed` is how many reviews a band needs if none is wrong."""

    current: float
    proposed: float | None
    error_rate: float
    confidence: float
    needed: int
    setup: tuple[str, ...]
    bands: tuple[Band, ...]

    @property
    def basis(self) -> str:
        counts = "; ".join(f"{band.low:g}-{band.high:g}: {band.wrong}/{band.reviewed}" for band in self.bands)
        return f"calibrate: error ≤ {self.error_rate:g} at confidence {self.confidence:g} ({counts})"


def calibrate(
    outcomes: Sequence[Outcome], policy: Policy, error_rate: float = 0.05, confidence: float = 0.95
) -> Calibration:
    """Counts only the latest setup, since one model's record says nothing of another's. `outcomes` are oldest first."""
    if not (0.0001 <= error_rate < 0.5 and 0.5 < confidence < 1):
        raise InputError("허용 오류율은 0.0001 이상 0.5 미만, 신뢰수준은 0.5 초과 1 미만이어야 합니다.")
    setup = outcomes[-1].setup if outcomes else ()
    counted = [outcome for outcome in outcomes if outcome.setup == setup]
    bands, proposed = [], None
    for low, high in _bands(policy):
        inside = [outcome for outcome in counted if low <= outcome.confidence < high]
        # The same question asked again is no new trial.
        reviewed, wrong = len({one.input for one in inside}), len({one.input for one in inside if one.wrong})
        bound = error_bound(wrong, reviewed, confidence)
        bands.append(Band(low, high, reviewed, wrong, bound))
        if bound > error_rate:
            break
        proposed = low
    needed = ceil(log1p(-confidence) / log1p(-error_rate))
    return Calibration(policy.auto_threshold, proposed, error_rate, confidence, needed, setup, tuple(bands))


def error_bound(wrong: int, reviewed: int, confidence: float) -> float:
    """The exact one-sided (Clopper-Pearson) upper bound on the error rate."""
    low, high = 0.0, 1.0
    for _ in range(40 if wrong < reviewed else 0):
        middle = (low + high) / 2
        low, high = (middle, high) if _chance_of_at_most(wrong, reviewed, middle) > 1 - confidence else (low, middle)
    return high


def _chance_of_at_most(wrong: int, trials: int, rate: float) -> float:
    return sum(
        exp(lgamma(trials + 1) - lgamma(k + 1) - lgamma(trials - k + 1) + k * log(rate) + (trials - k) * log1p(-rate))
        for k in range(wrong + 1)
    )


def _bands(policy: Policy) -> Iterator[tuple[float, float]]:
    high = policy.auto_threshold
    while high > policy.recommended_threshold:
        low = max(round(high - BAND, 4), policy.recommended_threshold)
        yield low, high
        high = low
