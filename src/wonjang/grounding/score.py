"""The learnt scores."""

import math
from collections.abc import Mapping

from msgspec import Struct


class Logistic(Struct, frozen=True):
    """A probability from named signals. `enough` is the least at which the answer is yes."""

    weights: dict[str, float]
    bias: float
    enough: float

    def probability(self, signals: Mapping[str, float]) -> float:
        return probability_of(self.bias + sum([weight * signals[name] for name, weight in self.weights.items()]))


def probability_of(log_odds: float) -> float:
    return 0.5 + math.tanh(log_odds / 2) / 2


def log_odds_of(probability: float) -> float:
    """Nothing is taken to be surer than 999 in 1,000."""
    bounded = min(0.999, max(0.001, probability))
    return math.log(bounded / (1 - bounded))
