"""Intervals, and the tests that the papers use."""

from typing import NamedTuple

import numpy as np

from wordkind.arrays import Floats, Ints
from wordkind.metrics.measures import ratio

RESAMPLES = 1000


class Test(NamedTuple):
    """A test statistic, its degrees of freedom and its two-sided p."""

    statistic: float
    df: int
    p: float


def interval(samples: Floats) -> tuple[float, float]:
    """The middle 95% of the samples that are not NaN."""
    defined = samples[np.isfinite(samples)]
    low, high = np.percentile(defined, [2.5, 97.5]) if len(defined) else (np.nan, np.nan)
    return float(low), float(high)


def bootstrap(values: Floats, groups: Ints, seed: int) -> tuple[float, float]:
    """A 95% interval for the mean of values, from resampling the groups that they come in."""
    sizes = np.bincount(groups)
    sums, sizes = np.bincount(groups, values)[sizes > 0], sizes[sizes > 0]
    if len(sizes) < 2:
        return np.nan, np.nan
    draws = np.random.default_rng(seed).integers(
        len(sizes), size=(RESAMPLES, len(sizes)), dtype=np.int32
    )
    return interval(sums[draws].sum(axis=1) / sizes[draws].sum(axis=1))


def t_test(first: Floats, second: Floats, *, paired: bool) -> Test:
    """Student's t for the first mean less the second, of two samples of one size."""
    from scipy.special import stdtr  # scipy.stats is slow to import.

    size = len(first)
    if size < 2:
        return Test(np.nan, 0, np.nan)
    first, second = first.astype(np.float64), second.astype(np.float64)
    variance = (first - second).var(ddof=1) if paired else first.var(ddof=1) + second.var(ddof=1)
    t = float(ratio(first.mean() - second.mean(), np.sqrt(variance / size)))
    df = size - 1 if paired else 2 * size - 2
    return Test(t, df, float(2 * stdtr(df, -abs(t))))


def chi_square(first: int, second: int, size: int) -> Test:
    """Pearson's test, uncorrected, that two counts out of ``size`` each are the same share."""
    from scipy.special import chdtrc

    both = first + second
    statistic = float(ratio(2.0 * size * (first - second) ** 2, float(both * (2 * size - both))))
    return Test(statistic, 1, float(chdtrc(1, statistic)))
