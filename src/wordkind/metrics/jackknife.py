"""Intervals and paired tests for ratios of sums, by leaving out one cluster at a time.

A cluster is a child or a transcript. With the few that studies have, the percentile bootstrap
gives intervals that are too short; the jackknife with Student's t does not.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit, stdtr, stdtrit

from wordkind.arrays import Bools, Floats, Ints
from wordkind.metrics.measures import ratio


class Estimates(NamedTuple):
    """(measures,) arrays: a value, its standard error, and the clusters that it rests on."""

    value: Floats
    error: Floats
    clusters: Ints

    def interval(self) -> tuple[Floats, Floats]:
        """The ends of each 95% interval; NaN with fewer than two clusters."""
        margin = self.error * stdtrit(np.maximum(self.clusters - 1, 1), 0.975)
        return self.value - margin, self.value + margin

    def share_interval(self) -> tuple[Floats, Floats]:
        """The same for proportions.

        Near 0 or 1 the estimated error is too small, so on each side the interval reaches at least
        as far as that of the log odds.
        """
        (low, high), share = self.interval(), self.value.clip(0, 1)
        margin = np.nan_to_num(ratio(high - self.value, share * (1 - share)))
        odds = logit(share)
        low, high = np.minimum(low, expit(odds - margin)), np.maximum(high, expit(odds + margin))
        return np.minimum(low.clip(0, 1), self.value), np.maximum(high.clip(0, 1), self.value)

    def test(self) -> tuple[Floats, Floats]:
        """Each value's t against zero, and its two-sided p."""
        t = ratio(self.value, self.error)
        return t, 2 * stdtr(np.maximum(self.clusters - 1, 1), -np.abs(t))


def contrast(terms: Sequence[Floats], signs: Sequence[int]) -> Estimates:
    """The signed sum of some ratios, each given as (2, clusters, measures) parts and wholes.

    One less another, with equal wholes, is a paired t test.
    """
    values, replicates = zip(*(_leave_out(*term) for term in terms), strict=True)
    value, replicate = (
        np.einsum("t,t...->...", signs, np.array(of)) for of in (values, replicates)
    )
    return _from_replicates(value, replicate, np.any([term[1] > 0 for term in terms], axis=0))


def welch(first: Estimates, second: Estimates) -> Estimates:
    """One estimate less another that rests on other clusters. Degrees of freedom round down."""
    variances = [np.square(side.error) for side in (first, second)]
    shares = sum(
        ratio(np.square(variance), side.clusters - 1)
        for variance, side in zip(variances, (first, second), strict=True)
    )
    variance = variances[0] + variances[1]
    df = np.nan_to_num(ratio(np.square(variance), shares) + 1e-9, nan=1).astype(np.int64)
    return Estimates(first.value - second.value, np.sqrt(variance), df + 1)


def shared_training(clusters: Ints, folds: int, paired: Bools) -> Floats:
    """How much larger an error is where each held-out cluster also trains the others' models.

    The correction is Nadeau and Bengio's (2003) for cross-validation. A ``paired`` score counts
    pairs of clusters, so leaving one out really removes it from both sides.
    """
    folds_used = np.clip(clusters, 2, folds)
    for_pairs = ratio(2.0 * (clusters - 1), np.maximum(clusters - 2, 0))
    return np.where(paired, for_pairs, np.sqrt(1 + folds_used / (folds_used - 1)))


def holm(p: Floats) -> Floats:
    """Holm's correction of a family of p values. NaN stays NaN, and is not of the family."""
    order = np.argsort(p, kind="stable")[: np.count_nonzero(np.isfinite(p))]
    corrected = np.full(len(p), np.nan)
    corrected[order] = np.maximum.accumulate(p[order] * np.arange(len(order), 0, -1)).clip(0, 1)
    return corrected


def _leave_out(parts: Floats, wholes: Floats) -> tuple[Floats, Floats]:
    part, whole = parts.sum(axis=0), wholes.sum(axis=0)
    return ratio(part, whole), ratio(part - parts, whole - wholes)


def _from_replicates(value: Floats, replicates: Floats, present: Bools) -> Estimates:
    clusters = present.sum(axis=0)
    mean = ratio(np.where(present, replicates, 0).sum(axis=0), clusters)
    squares = np.square(np.where(present, replicates - mean, 0)).sum(axis=0)
    error = np.sqrt(ratio(squares * np.maximum(clusters - 1, 0), clusters))
    return Estimates(value, np.where(clusters > 1, error, np.nan), clusters)
