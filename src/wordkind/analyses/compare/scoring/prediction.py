"""How much a cue says about a target, judged only from the other folds of the corpus.

Like the network, this is supervised: its targets are gold categories, or words.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordkind._runtime.compiled import kernel
from wordkind.arrays import Floats, Ints, shares_of
from wordkind.metrics.measures import contingency

DISCOUNT, CONCENTRATION = 0.6, 1.0
"""The Pitman-Yor parameters: what each count gives up to the prior, and the prior's own count."""
NEWTON_STEPS, SETTLED = 4, 0.02
"""Newton's method squares its error, so after a step this small the weights are right to 0.001."""
FITTED_CELLS, FITTED_TOKENS = 24_000, 500
"""A few weights need few tokens: this many tokens times targets, but at least this many tokens."""
WEIGHT_RANGE = (0.02, 2.0)
"""Whatever the luck of the fitted tokens, no cue is turned round, or counted more than twice."""
SLICE_TOKENS = 16_384
"""Large tables are worked on in slices, whose temporary arrays stay in the processor's cache."""


@dataclass(frozen=True)
class Problem:
    """Tokens with targets, in folds. Each ``scored`` token is predicted from the other folds.

    Attributes
    ----------
    targets, folds, weights
        (tokens,) A target from 0 to ``size``, or -1; a fold; how much the token counts in training.
    scored
        (scored,) Tokens that have a target. In the order of the corpus they are counted faster.

    Tables of (scored, size) are kept column by column, which is how NumPy is fast on short rows.
    """

    targets: Ints
    size: int
    folds: Ints
    weights: Floats
    scored: Ints

    @cached_property
    def _counted(self) -> tuple[Ints, Ints, Ints, Floats, Ints]:
        """The tokens that teach or are scored; and their targets, folds, weights and rows."""
        rows = np.full(len(self.targets), -1, np.int32)
        rows[self.scored] = np.arange(len(self.scored))
        tokens = np.flatnonzero((rows >= 0) | ((self.weights > 0) & (self.targets >= 0)))
        targets, folds = (of[tokens].astype(np.int32) for of in (self.targets, self.folds))
        return tokens, targets, folds, self.weights[tokens].astype(float), rows[tokens]

    @cached_property
    def fitted(self) -> list[Ints]:
        """For the even folds and the odd, the rows of the other half on which cues are weighed."""
        odd, teaches = self.folds[self.scored] % 2, self.weights[self.scored] > 0
        most = max(FITTED_CELLS // self.size, FITTED_TOKENS)
        halves = (np.flatnonzero((odd != half) & teaches) for half in (0, 1))
        return [rows[:: 1 + len(rows) // most] for rows in halves]

    def counts(self, codes: Ints) -> Floats:
        """(scored, size) The targets that came with each token's code in the other folds."""
        tokens, targets, folds, weights, rows = self._counted
        counts = np.zeros((self.size, len(self.scored)), np.float32)
        if len(tokens):
            own = codes if len(tokens) == len(codes) else codes[tokens]
            _count_elsewhere(
                own.astype(np.int32, copy=False), targets, folds, weights, rows, counts
            )
        return counts.T

    def prior(self) -> Floats:
        """(scored, size) The share of each target in the other folds."""
        _, targets, folds, weights, _ = self._counted
        table = contingency(folds, targets, (int(self.folds.max()) + 1, self.size), weights)
        shares = shares_of(table.sum(axis=0) - table + 0.5 * self.weights.mean())
        return shares.T.astype(np.float32).take(self.folds[self.scored], axis=1).T


def evidence(counts: Floats, prior: Floats) -> Floats:
    """The log of how much likelier each target is after these counts, but for a constant.

    The counts are discounted toward the prior, as in a Pitman-Yor process. They are overwritten,
    since these tables are large.
    """
    for rows in _slices(len(counts)):
        odds, discounts = counts[rows], DISCOUNT * np.minimum(counts[rows], 1)
        odds -= discounts
        odds /= prior[rows]
        odds /= CONCENTRATION + discounts.sum(axis=1, keepdims=True)
        odds += 1
        np.log(odds, out=odds)
    return counts


def pool(problem: Problem, prior: Floats, cues: list[Floats]) -> Floats:
    """(scored, size) The probability of each target, given the `evidence` of several cues.

    Cues overlap, so their evidence is weighted before it is added. The weights that serve the
    even folds are fitted on the odd ones, and the reverse.
    """
    odd, scores = problem.folds[problem.scored] % 2, np.log(prior).T
    weights = np.empty((2, len(cues)), np.float32)
    for half, fitted in enumerate(problem.fitted):
        tokens = problem.scored[fitted]
        weights[half] = fit_weights(
            np.stack([cue.T.take(fitted, axis=1) for cue in cues]),
            scores.take(fitted, axis=1),
            problem.targets[tokens],
            problem.weights[tokens],
        )
    for rows in _slices(len(odd)):
        for cue, weight in zip(cues, weights.T.take(odd[rows], axis=1), strict=True):
            scores[:, rows] += weight * cue[rows].T
        _softmax(scores[:, rows])
    return scores.T


def _slices(length: int) -> Iterator[slice]:
    return (slice(start, start + SLICE_TOKENS) for start in range(0, length, SLICE_TOKENS))


def fit_weights(cues: Floats, log_prior: Floats, targets: Ints, importance: Floats) -> Floats:
    """(cues,) The likeliest weights for (cues, size, tokens) evidence, under a normal prior."""
    start = len(cues) ** -0.5
    weights, importance = np.full(len(cues), start), importance.astype(np.float32)
    seen = np.einsum("cn,n->c", cues[:, targets, np.arange(len(targets))], importance)
    # einsum, unlike BLAS, adds in the same order whatever the number of threads.
    for _ in range(NEWTON_STEPS):
        shares = _softmax(log_prior + np.einsum("c,ckn->kn", weights.astype(np.float32), cues))
        expected = np.einsum("ckn,kn->cn", cues, shares)
        weighted = expected * importance
        gradient = seen - weighted.sum(axis=1) - (weights - start)
        moments = np.einsum("ckn,dkn->cd", cues * (shares * importance), cues)
        hessian = moments - np.einsum("cn,dn->cd", weighted, expected)
        step = np.linalg.solve(hessian + np.eye(len(cues)), gradient)
        weights += step / max(2 * np.abs(step).max(), 1)
        if np.abs(step).max() < SETTLED:
            break
    return weights.clip(*WEIGHT_RANGE)


def _softmax(scores: Floats) -> Floats:
    """Each column as probabilities, in place. None is so small that its logarithm is infinite."""
    scores -= scores.max(axis=0)
    np.exp(np.maximum(scores, -30, out=scores), out=scores)
    scores /= scores.sum(axis=0)
    return scores


@kernel
def _count_elsewhere(
    codes: Ints, targets: Ints, folds: Ints, weights: Floats, rows: Ints, counts: Floats
) -> None:
    """Fill ``counts`` for `Problem.counts`. ``rows`` has each token's place among the scored."""
    # A counting sort by code. A code matters only if it recurs, and a scored token has it.
    ends = np.zeros(codes.max() + 2, np.int32)
    is_wanted = np.zeros(len(ends), np.bool_)
    for token in range(len(codes)):
        ends[codes[token] + 1] += 1
        is_wanted[codes[token] + 1] |= rows[token] >= 0
    is_wanted[0], place = False, 0
    for code in range(len(ends)):
        is_wanted[code] &= ends[code] > 1
        place, ends[code] = place + ends[code] * is_wanted[code], place
    tokens = np.empty(place, np.int32)
    for token in range(len(codes)):
        if is_wanted[codes[token] + 1]:
            tokens[ends[codes[token] + 1]] = token
            ends[codes[token] + 1] += 1

    # For one code at a time, count its targets by fold, and give each token the other folds' sum.
    table, is_met = np.zeros((len(counts), folds.max() + 1)), np.zeros(len(counts), np.bool_)
    met, start = np.empty(len(counts), np.int32), 0
    for end in ends:
        distinct = 0
        for at in range(start, end):
            target = targets[tokens[at]]
            table[target, folds[tokens[at]]] += weights[tokens[at]]
            if not is_met[target]:
                met[distinct], is_met[target] = target, True
                distinct += 1
        for one in range(distinct):
            total = 0.0
            for fold in range(table.shape[1]):
                total += table[met[one], fold]
            for fold in range(table.shape[1]):
                table[met[one], fold] = total - table[met[one], fold]
        for at in range(start, end):
            row, own = rows[tokens[at]], folds[tokens[at]]
            for one in range(distinct if row >= 0 else 0):
                counts[met[one], row] = table[met[one], own]
        for one in range(distinct):
            is_met[met[one]] = False
            for fold in range(table.shape[1]):
                table[met[one], fold] = 0
        start = end
