"""Fits the networks of search by gradient descent. They are small enough for numpy."""

from collections.abc import Callable, Sequence

import numpy as np

from wonjang.corpus.search.network import Weights, standardised
from wonjang.corpus.search.ragged import Floats

# Given an example's index and the network's outputs for it, the gradient of the loss by those outputs.
Gradient = Callable[[int, Floats], Floats]

BATCH = 16
DIGITS = 4


def fit(
    examples: Sequence[dict[str, Floats]],
    gradient: Gradient,
    chances: Floats,
    *,
    outputs: int = 1,
    hidden: int = 16,
    steps: int = 800,
    decay: float = 0.01,
    members: int = 3,
    start: float = 0.0,
) -> Weights:
    """The mean of several networks, which is itself one wider network. Examples are drawn by their `chances`."""
    inputs = list(examples[0])
    matrices = [np.column_stack([example[name] for name in inputs]) for example in examples]
    everything = np.concatenate(matrices[:: 1 + len(matrices) // 1000])
    mean, scale = everything.mean(axis=0), everything.std(axis=0) + 0.03
    matrices = [standardised(matrix, mean, scale) for matrix in matrices]
    fitted = []
    for seed in range(members):
        random = np.random.default_rng(seed)
        shapes = (len(inputs), hidden), (hidden,), (hidden, outputs), (len(inputs), outputs), (outputs,)
        parameters = [
            random.normal(0, spread, shape) for shape, spread in zip(shapes, (0.1, 0.1, 0.1, 0, 0), strict=True)
        ]
        parameters = [each.astype(np.float32) for each in parameters]
        parameters[-1] += start
        batches = random.choice(len(matrices), (steps, BATCH), p=chances / chances.sum())
        fitted.append(_descend(parameters, matrices, gradient, batches, decay))
    first, first_bias, out, direct, bias = zip(*fitted, strict=True)
    joined = np.hstack(first), np.hstack(first_bias), np.vstack(out) / members, np.mean(direct, 0), np.mean(bias, 0)
    return Weights(inputs, *(np.round(each.astype(float), DIGITS).tolist() for each in (mean, scale, *joined)))


def _descend(
    parameters: list[Floats], matrices: list[Floats], gradient: Gradient, batches: np.ndarray, decay: float
) -> list[Floats]:
    """Adam, at a rate that falls to nothing."""
    first, first_bias, out, direct, bias = parameters
    momenta, variances = ([np.zeros_like(each) for each in parameters] for _ in range(2))
    for step, batch in enumerate(batches.tolist(), start=1):
        rows = np.concatenate([matrices[index] for index in batch])
        hidden = np.maximum(0, rows @ first + first_bias)
        outputs = np.split(
            hidden @ out + rows @ direct + bias, np.cumsum([len(matrices[index]) for index in batch[:-1]])
        )
        by_output = np.concatenate(list(map(gradient, batch, outputs))).astype(np.float32) / BATCH
        by_hidden = (by_output @ out.T) * (hidden > 0)
        slopes = (
            rows.T @ by_hidden + decay * first,
            by_hidden.sum(axis=0),
            hidden.T @ by_output + decay * out,
            rows.T @ by_output + decay * direct,
            by_output.sum(axis=0),
        )
        rate = 0.02 * (1 - step / (len(batches) + 1))
        for parameter, slope, momentum, variance in zip(parameters, slopes, momenta, variances, strict=True):
            momentum += 0.1 * (slope - momentum)
            variance += 0.01 * (slope**2 - variance)
            parameter -= rate * momentum / (1 - 0.9**step) / (np.sqrt(variance / (1 - 0.99**step)) + 1e-7)
    return parameters
