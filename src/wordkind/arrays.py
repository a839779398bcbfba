"""Array aliases, and the few array idioms that several packages need."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Bools: TypeAlias = NDArray[np.bool_]


def int_holding(most: int) -> type[np.int32] | type[np.int64]:
    """The type for numbers up to ``most``. The narrow one halves memory, and cache misses."""
    return np.int32 if most <= np.iinfo(np.int32).max else np.int64


def offsets_of(lengths: Ints | Bools) -> Ints:
    """Where each of a row of pieces starts, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The ranges ``start .. start + length``, one after another."""
    offsets = offsets_of(lengths)
    indices: Ints = np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])
    return indices


def commonest(groups: Ints, values: Ints, size: int) -> Ints:
    """Each group's commonest value that is not negative: the lowest in a tie, -1 if it has none."""
    known = values >= 0
    width = int(values.max(initial=0)) + 1
    keys, counts = np.unique(
        groups[known].astype(np.int64) * width + values[known], return_counts=True
    )
    ranked = keys[np.argsort(-counts, kind="stable")]
    found, first = np.unique(ranked // width, return_index=True)
    result = np.full(size, -1, np.int32)
    result[found] = ranked[first] % width
    return result


def number_by_appearance(labels: Ints, order: Ints) -> Ints:
    """Renumber labels from 0 as they first appear along ``order``. Negative labels become -1."""
    seen = labels[order]
    found, first = np.unique(seen[seen >= 0], return_index=True)
    numbers = np.argsort(np.argsort(first))
    return np.where(labels >= 0, numbers[np.searchsorted(found, labels)], -1).astype(np.int32)


def shares_of(counts: Floats) -> Floats:
    """Each row as shares of its sum. A row of zeros stays so."""
    shares: Floats = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1e-12)
    return shares


def indicator(labels: Ints) -> "csr_array":
    """(items, labels) A sparse matrix with a 1 at each item's label."""
    from scipy.sparse import csr_array  # Reading a corpus does not need SciPy.

    cells = np.ones(len(labels), np.float32), labels, np.arange(len(labels) + 1)
    return csr_array(cells, shape=(len(labels), int(labels.max(initial=0)) + 1))


def row_blocks(table: "csr_array", cells: int = 1 << 18) -> list[slice]:
    """Runs of rows with about so many filled cells each, for work that should stay in the cache."""
    firsts = np.unique(np.searchsorted(table.indptr, range(cells, table.nnz, cells))).tolist()
    edges = [0, *(first for first in firsts if first < table.shape[0]), table.shape[0]]
    return [slice(*pair) for pair in pairwise(edges)]


def take_lowest(table: Floats, number: int) -> tuple[Ints, Floats]:
    """(rows, number) The columns of each row's lowest cells, and their values, which are used up.

    A tie goes to the first column. For a few, this is far quicker than sorting.
    """
    rows, shape = np.arange(len(table)), (len(table), min(number, table.shape[1]))
    columns, values = np.empty(shape, np.int64), np.empty(shape, table.dtype)
    for rank in range(shape[1]):
        columns[:, rank] = lowest = table.argmin(axis=1)
        values[:, rank], table[rows, lowest] = table[rows, lowest], np.inf
    return columns, values


def percent(shares: Floats) -> Ints:
    """Proportions as whole percentages."""
    return np.rint(100 * shares).astype(np.int32)


def from_words(words: Sequence[str]) -> Ints:
    """Words as one array of bytes."""
    return np.frombuffer("\n".join(words).encode(), np.uint8)


def to_words(array: Ints) -> list[str]:
    """The inverse of `from_words`."""
    return array.tobytes().decode().split("\n")
