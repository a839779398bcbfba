"""The forward-backward algorithm, which lets neighbouring tokens' labels inform each other."""

import numpy as np

from wordkind._runtime.compiled import inlined, kernel
from wordkind.arrays import Floats, Ints
from wordkind.corpus.corpus import Corpus
from wordkind.methods.pos.fine import LOWEST_SCORE
from wordkind.methods.pos.tagging.frames import chains_of
from wordkind.methods.pos.tagging.sentences import GivenTags

_FLOOR = np.float32(LOWEST_SCORE)


def probabilities(text: Corpus, scores: Floats, given: GivenTags, transitions: Floats) -> Floats:
    """(tokens, labels) The marginals of each sentence's chain, in which given tags are fixed.

    ``scores`` are used up.
    """
    potentials = np.exp(below_best(scores), out=scores)
    potentials[given.tokens] = 0
    potentials[given.tokens, given.labels] = 1
    steps = np.exp(transitions, dtype=np.float32)
    return forward_backward(potentials, steps, chains_of(text), False)[0]


@kernel
def below_best(scores: Floats) -> Floats:
    """Lower each row of scores, in place, until its best is 0. Minus infinity stays."""
    for row in scores:
        best = row[0]
        for label in range(len(row)):
            best = max(best, row[label])
        for label in range(len(row)):
            lowered = row[label] - best
            row[label] = _FLOOR if -np.inf < lowered < _FLOOR else lowered
    return scores


@kernel
def forward_backward(
    potentials: Floats, transitions: Floats, offsets: Ints, counts_pairs: bool
) -> tuple[Floats, Floats, Floats]:
    """The marginals of linear chains, where chain ``c`` is ``offsets[c]:offsets[c + 1]``.

    A sequence of labels weighs the product of its (tokens, labels) ``potentials`` and its
    (labels, next labels) ``transitions``. Returns each token's probabilities, the expected count of
    each transition if it ``counts_pairs``, and a factor for each token, whose product over a chain
    is its total weight.
    """
    size, reverse = potentials.shape[1], transitions.T.copy()
    marginals, factors = np.empty_like(potentials), np.empty(len(potentials), np.float32)
    pairs = np.zeros((size, size), np.float32)
    # What the tokens so far say of this one's label, and the same once its own potentials count.
    heard, passed = np.empty(size, np.float32), np.empty(size, np.float32)
    for chain in range(len(offsets) - 1):
        start, stop = offsets[chain], offsets[chain + 1]
        heard[:] = 1
        for at in range(start, stop):
            if at > start:
                _multiply(passed, transitions, heard)
            total = np.float32(0)
            for label in range(size):
                passed[label] = heard[label] * potentials[at, label]
                total += passed[label]
            factors[at], scale = total, np.float32(1) / total
            for label in range(size):
                passed[label] *= scale
                marginals[at, label] = passed[label]
        heard[:] = 1
        for at in range(stop - 1, start, -1):
            scale = np.float32(1) / factors[at]
            for label in range(size):
                passed[label] = heard[label] * potentials[at, label] * scale
            for before in range(size if counts_pairs else 0):
                chance = marginals[at - 1, before]
                for label in range(size):
                    pairs[before, label] += chance * passed[label]
            _multiply(passed, reverse, heard)
            for label in range(size):
                marginals[at - 1, label] *= heard[label]
    return marginals, pairs * transitions, factors


@inlined
def _multiply(vector: Floats, matrix: Floats, product: Floats) -> None:
    """``vector @ matrix``, four rows at a time, so that the product is stored less often."""
    size = len(vector)
    for column in range(size):
        product[column] = 0
    for row in range(0, size - 3, 4):
        a, b, c, d = vector[row], vector[row + 1], vector[row + 2], vector[row + 3]
        for column in range(size):
            product[column] += (
                a * matrix[row, column]
                + b * matrix[row + 1, column]
                + c * matrix[row + 2, column]
                + d * matrix[row + 3, column]
            )
    for row in range(size - size % 4, size):
        a = vector[row]
        for column in range(size):
            product[column] += a * matrix[row, column]
