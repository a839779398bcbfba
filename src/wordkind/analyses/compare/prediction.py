"""How much a cue says about a target, judged only from the other folds of the corpus.

Like the network, this is supervised: its targets are gold categories, or words.
"""

from dataclasses import dataclass

import numpy as np

from wordkind._runtime.compiled import kernel
from wordkind.arrays import Floats, Ints, shares_of

DISCOUNT, CONCENTRATION = 0.6, 1.0
NEWTON_STEPS = 4
FITTED_CELLS, FITTED_TOKENS = 24_000, 500
WEIGHT_RANGE = (0.02, 2.0)


@dataclass(frozen=True)
class Problem:
    """Tokens with targets, in folds. Each ``scored`` token is predicted from the other folds.

    Attributes
    ----------
    targets, folds, weights
        (tokens,) A target from 0 to ``size``, or -1; a fold; how much the token counts in training.
    scored
        (scored,) Tokens that have a target, in random order.
    """

    targets: Ints
    size: int
    folds: Ints
    weights: Floats
    scored: Ints

    def counts(self, codes: Ints) -> Floats:
        """(scored, size) The targets that came with each token's code in the other folds."""
        counts = np.zeros((len(self.scored), self.size), np.float32)
        rows = np.full(len(codes), -1, np.int32)
        rows[self.scored] = np.arange(len(self.scored))
        codes, targets, folds = (a.astype(np.int32) for a in (codes, self.targets, self.folds))
        _count_elsewhere(codes, targets, folds, self.weights.astype(np.float64), rows, counts)
        return counts

    def prior(self) -> Floats:
        """(scored, size) The share of each target in the other folds."""
        counts = self.counts(np.zeros(len(self.targets), np.int32))
        return shares_of(counts + np.float32(0.5 * self.weights.mean()))


def evidence(counts: Floats, prior: Floats) -> Floats:
    """The log of how much likelier each target is after these counts, but for a constant.

    The counts are discounted toward the prior, as in a Pitman-Yor process.
    """
    discounts = DISCOUNT * np.minimum(counts, 1)
    unspent = CONCENTRATION + np.einsum("nk->n", discounts)[:, None]
    return np.asarray(np.log1p((counts - discounts) / (prior * unspent)), np.float32)


def pool(problem: Problem, prior: Floats, cues: list[Floats]) -> Floats:
    """(scored, size) The probability of each target, given the `evidence` of several cues.

    Cues overlap, so their evidence is weighted before it is added. The weights that serve the
    even folds are fitted on the odd ones, and the reverse.
    """
    odd, log_prior = problem.folds[problem.scored] % 2, np.log(prior)
    targets, importance = problem.targets[problem.scored], problem.weights[problem.scored]
    weights = np.empty((2, len(cues)), np.float32)
    for half in (0, 1):
        rows = np.flatnonzero((odd != half) & (importance > 0))[
            : max(FITTED_CELLS // problem.size, FITTED_TOKENS)
        ]
        weights[half] = fit_weights(
            np.stack([cue[rows] for cue in cues]),
            log_prior[rows],
            targets[rows],
            importance[rows],
        )
    for cue, weight in zip(cues, weights[odd].T, strict=True):
        log_prior += weight[:, None] * cue
    return _softmax(log_prior)


def fit_weights(cues: Floats, log_prior: Floats, targets: Ints, importance: Floats) -> Floats:
    """(cues,) The likeliest weights, by Newton's method, under a normal prior."""
    start = len(cues) ** -0.5
    weights = np.full(len(cues), start)
    seen, importance = cues[:, np.arange(len(targets)), targets], importance.astype(np.float32)
    # einsum, unlike BLAS, adds in the same order whatever the number of threads.
    for _ in range(NEWTON_STEPS):
        scores = log_prior + np.einsum("c,cnk->nk", weights.astype(np.float32), cues)
        weighted = cues * _softmax(scores)
        expected = np.einsum("cnk->cn", weighted)
        gradient = np.einsum("cn,n->c", seen - expected, importance) - (weights - start)
        moments = np.einsum("cnk,dnk->cd", weighted * importance[:, None], cues)
        hessian = moments - np.einsum("cn,dn->cd", expected * importance, expected)
        step = np.linalg.solve(hessian + np.eye(len(cues)), gradient)
        weights += step / max(2 * np.abs(step).max(), 1)
    return weights.clip(*WEIGHT_RANGE)


def _softmax(scores: Floats) -> Floats:
    """For thousands of calls on short rows, which NumPy's own reductions are slow to take."""
    odds = np.exp((scores - _row_maxima(scores)).clip(-30))
    shares: Floats = odds / np.einsum("nk->n", odds)[:, None]
    return shares


@kernel
def _row_maxima(scores: Floats) -> Floats:
    maxima = scores[:, :1].copy()
    for row in range(len(scores)):
        for column in range(scores.shape[1]):
            maxima[row, 0] = max(maxima[row, 0], scores[row, column])
    return maxima


@kernel
def _count_elsewhere(
    codes: Ints, targets: Ints, folds: Ints, weights: Floats, rows: Ints, counts: Floats
) -> None:
    # Each code's tokens form a chain, so one small table serves every code in turn.
    first, following = np.full(codes.max() + 1, -1, np.int32), np.empty(len(codes), np.int32)
    wanted = np.zeros(len(first), np.bool_)
    for token in range(len(codes)):
        if codes[token] >= 0 and targets[token] >= 0:
            following[token], first[codes[token]] = first[codes[token]], token
            wanted[codes[token]] |= rows[token] >= 0
    table = np.zeros((folds.max() + 1, counts.shape[1]))
    for code in np.flatnonzero(wanted):
        token = first[code]
        while token >= 0:
            for fold in range(len(table)):
                table[fold, targets[token]] += weights[token] * (fold != folds[token])
            token = following[token]
        token = first[code]
        while token >= 0:
            if rows[token] >= 0:
                for target in range(counts.shape[1]):
                    counts[rows[token], target] = table[folds[token], target]
            token = following[token]
        token = first[code]
        while token >= 0:
            for fold in range(len(table)):
                table[fold, targets[token]] = 0
            token = following[token]
