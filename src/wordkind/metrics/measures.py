"""Every measure, from one table of counts: a row a class, a column a gold category."""

import numpy as np

from wordkind.arrays import Floats, Ints


def contingency(
    rows: Ints, columns: Ints, shape: tuple[int, int], weights: Ints | Floats | None = None
) -> Floats:
    """How often each row label meets each column label. The labels are broadcast together."""
    keys = (rows.astype(np.int64) * shape[1] + columns).ravel()
    cells = np.bincount(keys, None if weights is None else weights.ravel(), shape[0] * shape[1])
    return cells.reshape(shape).astype(np.float64)


def overall(table: Floats) -> dict[str, float]:
    """The measures of a whole table. One that is undefined is NaN.

    ``many_to_one``
        The share of items in their class's commonest category.
    ``one_to_one``
        The same, where no two classes may take one category; the best such matching.
    ``v_measure``
        The harmonic mean of homogeneity and completeness (Rosenberg and Hirschberg 2007).
    ``accuracy``, ``completeness``
        See `pairwise`.
    ``informativeness``
        See `informativeness`.
    """
    from scipy.optimize import linear_sum_assignment  # Slow to import, and seldom needed.

    total = table.sum()
    information, separate, _ = _information(table)
    return {
        "many_to_one": float(ratio(table.max(axis=1).sum(), total)),
        "one_to_one": float(ratio(table[linear_sum_assignment(table, maximize=True)].sum(), total)),
        "v_measure": 2 * information / separate if separate else 1.0,
        **pairwise(table),
        "informativeness": informativeness(table),
    }


def informativeness(table: Floats) -> float:
    """The mutual information of class and category over their joint entropy."""
    information, _, joint = _information(table)
    return information / joint if joint else 1.0


def _information(table: Floats) -> tuple[float, float, float]:
    """The mutual information of rows and columns, the sum of their entropies, and the joint one."""
    separate, joint = entropy(table.sum(axis=1)) + entropy(table.sum(axis=0)), entropy(table)
    return max(separate - joint, 0.0), separate, joint


def pairwise(table: Floats) -> dict[str, float]:
    """Of the pairs in one class, the share that are of one category; and the reverse."""
    hits = _pairs(table).sum()
    return {
        "accuracy": float(ratio(hits, _pairs(table.sum(axis=1)).sum())),
        "completeness": float(ratio(hits, _pairs(table.sum(axis=0)).sum())),
    }


def accuracy_by_class(table: Floats) -> Floats:
    """(classes,) Each class's own pairwise accuracy; NaN if it has no pair."""
    return ratio(_pairs(table).sum(axis=1), _pairs(table.sum(axis=1)))


def by_category(table: Floats) -> dict[str, Floats]:
    """(categories,) arrays of each measure.

    ``precision`` and ``recall`` name each class after its commonest category. ``accuracy`` is
    the chance that an item's classmate shares its category, and ``completeness`` the chance that
    another item of its category is its classmate.
    """
    sizes, totals, names = table.sum(axis=1), table.sum(axis=0), table.argmax(axis=1)
    right = np.bincount(names, table.max(axis=1), len(totals))
    hits = _pairs(table).sum(axis=0)
    return {
        "precision": ratio(right, np.bincount(names, sizes, len(totals))),
        "recall": ratio(right, totals),
        "accuracy": ratio(hits, (table * (sizes[:, None] - 1)).sum(axis=0)),
        "completeness": ratio(hits, _pairs(totals)),
    }


def mean_of_defined(values: Floats) -> Floats:
    """The mean down the first axis of the values that are not NaN."""
    return ratio(np.nansum(values, axis=0), np.isfinite(values).sum(axis=0))


def ratio(part: Floats | Ints | float, whole: Floats | Ints | float) -> Floats:
    """``part / whole``, and NaN where the whole is 0."""
    shares: Floats = np.true_divide(part, np.where(whole, whole, np.nan))
    return shares


def _pairs(counts: Floats) -> Floats:
    """Ordered pairs, so twice the usual number; the factor cancels in every ratio."""
    return counts * (counts - 1)


def entropy(counts: Floats | Ints) -> float:
    """The entropy of counts, in bits."""
    shares = counts[counts > 0] / counts.sum()
    return float(-(shares * np.log2(shares)).sum()) + 0.0  # Never -0.0.
