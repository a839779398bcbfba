"""Elman's (1990) simple recurrent network, which learns to predict the next word."""

import numpy as np

from wordkind._runtime.compiled import inlined, kernel, logistic
from wordkind.arrays import Floats, Ints


def train_recurrent(
    stream: Ints,
    words: int,
    *,
    hidden: int = 150,
    passes: int = 6,
    rate: float = 0.1,
    seed: int = 0,
) -> tuple[Floats, float]:
    """Train on a stream of word ids, then run through it once more with the weights fixed.

    Returns each word's mean hidden state, (words, hidden), and the mean summed squared error.
    """
    random = np.random.default_rng(seed)
    # The last column of the two matrices that read the hidden layer is their bias.
    shapes = (words, hidden), (hidden, hidden + 1), (words, hidden + 1)
    weights = [random.normal(0, 0.1, shape) for shape in shapes]
    for step in [rate] * passes + [0.0]:  # The last pass only measures.
        states = np.zeros((words, hidden))
        error = _pass(stream, weights[0], weights[1], weights[2], states, step)
    seen = np.bincount(stream[:-1], minlength=words).clip(1)
    return states / seen[:, None], error / (len(stream) - 1)


@kernel
def _pass(
    stream: Ints, inputs: Floats, recurrent: Floats, outputs: Floats, states: Floats, rate: float
) -> float:
    words, size = inputs.shape
    context, hidden, blame = np.full(size + 1, 0.5), np.ones(size + 1), np.empty(size + 1)
    context[size] = 1
    total = 0.0
    for at in range(len(stream) - 1):
        word = stream[at]
        for h in range(size):
            hidden[h] = logistic(inputs[word, h] + _dot(recurrent, h, context))
            states[word, h] += hidden[h]
        blame[:] = 0
        for o in range(words):
            value = logistic(_dot(outputs, o, hidden))
            error = (1.0 if o == stream[at + 1] else 0.0) - value
            total += error * error
            step = rate * error * value * (1 - value)
            for h in range(size + 1):
                blame[h] += step * outputs[o, h]
                outputs[o, h] += step * hidden[h]
        for h in range(size):
            step = blame[h] * hidden[h] * (1 - hidden[h])
            inputs[word, h] += step
            for c in range(size + 1):
                recurrent[h, c] += step * context[c]
        context[:] = hidden
    return total


@inlined
def _dot(matrix: Floats, row: int, vector: Floats) -> float:
    total = 0.0
    for column in range(len(vector)):
        total += matrix[row, column] * vector[column]
    return total
