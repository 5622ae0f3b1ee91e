"""The learnt support score."""

import math
from collections.abc import Mapping

from msgspec import Struct


class Logistic(Struct, frozen=True):
    """A probability from named signals. `enough` is the least at which the answer is yes."""

    weights: dict[str, float]
    bias: float
    enough: float

    def probability(self, signals: Mapping[str, float]) -> float:
        logit = self.bias + sum(weight * signals[name] for name, weight in self.weights.items())
        return 0.5 + math.tanh(logit / 2) / 2
