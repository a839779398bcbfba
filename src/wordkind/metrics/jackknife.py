"""Intervals and paired tests for ratios of sums, by leaving out one cluster at a time.

A cluster is a child or a transcript. With the few that studies have, the percentile bootstrap
gives intervals that are too short; the jackknife with Student's t does not.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import stdtr, stdtrit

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

    def test(self) -> tuple[Floats, Floats]:
        """Each value's t against zero, and its two-sided p."""
        t = ratio(self.value, self.error)
        return t, 2 * stdtr(np.maximum(self.clusters - 1, 1), -np.abs(t))


def estimate(parts: Floats, wholes: Floats) -> Estimates:
    """Each column's sum of ``parts`` over its sum of ``wholes``. A row is a cluster."""
    return _from_replicates(*_leave_out(parts, wholes), wholes > 0)


def difference(first: Floats, second: Floats) -> Estimates:
    """One (2, clusters, measures) parts and wholes less another. With equal wholes, a paired t."""
    (value, replicates), (other, others) = _leave_out(*first), _leave_out(*second)
    return _from_replicates(value - other, replicates - others, first[1] + second[1] > 0)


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
