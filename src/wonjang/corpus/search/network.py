"""The small learnt functions of search, and where their weights are kept."""

from functools import cache
from importlib.resources import files

import msgspec
import numpy as np
from msgspec import Struct

from wonjang.corpus.search.ragged import Floats

WEIGHTS_FILE = "weights.json"
_MOST_DEVIATIONS = 5


class Weights(Struct, frozen=True):
    """A network with one hidden layer and a direct path, as it is stored. Matrices are by input."""

    inputs: list[str]
    mean: list[float]
    scale: list[float]
    hidden: list[list[float]]
    hidden_bias: list[float]
    out: list[list[float]]
    direct: list[list[float]]
    bias: list[float]


class Network:
    def __init__(self, weights: Weights) -> None:
        self.inputs = weights.inputs
        self._mean, self._scale = np.array(weights.mean), np.array(weights.scale)
        self._hidden, self._hidden_bias = (
            np.array(weights.hidden, np.float32),
            np.array(weights.hidden_bias, np.float32),
        )
        self._out, self._direct = np.array(weights.out, np.float32), np.array(weights.direct, np.float32)
        self._bias = np.array(weights.bias)

    def __call__(self, features: dict[str, Floats]) -> Floats:
        """One row of outputs for each row of the features."""
        scaled = standardised(np.column_stack([features[name] for name in self.inputs]), self._mean, self._scale)
        # einsum keeps to one thread; a BLAS call this small spends longer in waking its others.
        hidden = np.maximum(0, np.einsum("ri,ih->rh", scaled, self._hidden) + self._hidden_bias)
        outputs: Floats = np.einsum("rh,ho->ro", hidden, self._out) + np.einsum("ri,io->ro", scaled, self._direct)
        return np.asarray(outputs + self._bias)


def standardised(rows: Floats, mean: Floats, scale: Floats) -> Floats:
    """Clipped, so that a corpus unlike the one trained on cannot drive a network far from what it has seen."""
    return np.clip((rows - mean) / scale, -_MOST_DEVIATIONS, _MOST_DEVIATIONS).astype(np.float32)


def sigmoid(values: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(values / 2)


def softmax(values: Floats) -> Floats:
    raised = np.exp(values - values.max(initial=-1e9))
    return np.asarray(raised / max(raised.sum(), 1e-9))


@cache
def trained() -> dict[str, Network]:
    stored = msgspec.json.decode(files(__package__).joinpath(WEIGHTS_FILE).read_bytes(), type=dict[str, Weights])
    return {name: Network(weights) for name, weights in stored.items()}
