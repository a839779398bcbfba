"""Multinomial logistic regression over blocks of features, dense or sparse."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_array

from wordkind.arrays import Floats, Ints
from wordkind.methods.pos.fine import softmax

Block: TypeAlias = Floats | csr_array

STEPS, RATE, MOMENTUM = 40, 0.25, 0.7
"""Of the gradient descent."""
LEAST_WEIGHT = 0.25
"""Words with less weight are subsampled, which saves most of the time on a large vocabulary."""


def regress(blocks: Sequence[Block], offsets: Floats, labels: Ints, weights: Floats) -> Floats:
    """(words, classes) Every word's scores, fitted to the labels of the words that have weight.

    Scores are ``offsets`` plus a linear function of the features, whose coefficients have a
    standard normal prior. scikit-learn's regression takes no offsets. The steps are AdaGrad's,
    with momentum, which suits features as unequal as a shape and a stem.
    """
    # Systematic subsampling: a word is kept whenever the running total passes a multiple.
    weights = np.diff(np.cumsum(weights) // LEAST_WEIGHT, prepend=0) * LEAST_WEIGHT
    rows = np.flatnonzero(weights)
    labels, weights = labels[rows], weights[rows]
    known, known_offsets = [block[rows] for block in blocks], offsets[rows]
    shapes = [(block.shape[1], offsets.shape[1]) for block in blocks]
    coefficients, speeds = ([np.zeros(shape, np.float32) for shape in shapes] for _ in range(2))
    squares = [np.ones(shape, np.float32) for shape in shapes]
    for _ in range(STEPS):
        errors = softmax(_scores(known, coefficients, known_offsets))
        errors[np.arange(len(rows)), labels] -= 1
        errors *= weights[:, None]
        for block, own, speed, square in zip(known, coefficients, speeds, squares, strict=True):
            gradient = block.T @ errors + own
            square += gradient**2
            speed *= MOMENTUM
            speed += gradient / np.sqrt(square)
            own -= RATE * speed
    return _scores(blocks, coefficients, offsets)


def _scores(blocks: Sequence[Block], coefficients: Sequence[Floats], offsets: Floats) -> Floats:
    scores = offsets.astype(np.float32)
    for block, own in zip(blocks, coefficients, strict=True):
        scores += block @ own
    return scores
