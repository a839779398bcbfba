"""Count words by contexts."""

from functools import reduce
from operator import add

import numpy as np
from scipy.sparse import csr_array

from wordkind.counting.windows import open_windows
from wordkind.data.arrays import Ints, offsets_of
from wordkind.data.context import Boundaries, Context
from wordkind.data.corpus import BLOCK_TOKENS, Corpus
from wordkind.data.counts import Counts
from wordkind.data.parallel import in_threads
from wordkind.data.progress import announce


def count_contexts(
    corpus: Corpus, context: Context, boundaries: Boundaries, symbols: Ints
) -> Counts:
    """Finch and Chater's Hebbian table: one is added wherever a word and a context meet."""
    announce("Counting contexts")
    windows = open_windows(corpus, context, boundaries, symbols)
    firsts = offsets_of(np.array([len(bank.features) for bank in windows.banks])).tolist()
    shape = len(corpus.words), firsts[-1]
    key_type = np.int32 if shape[0] * shape[1] < 1 << 31 else np.int64

    def count_block(start: int) -> csr_array:
        block = slice(start, start + BLOCK_TOKENS)
        words = windows.slots[block]
        rows, is_word = words.astype(key_type) * shape[1], words >= 0
        keys = [
            (rows + first + bank.codes[block])[is_word & (bank.codes[block] >= 0)]
            for bank, first in zip(windows.banks, firsts, strict=False)
        ]
        return tally(np.concatenate(keys), shape)

    table = reduce(add, in_threads(count_block, range(0, len(windows.slots), BLOCK_TOKENS)))
    features = tuple(bank.features for bank in windows.banks)
    return Counts(table, context, boundaries, symbols, features)


def tally(keys: Ints, shape: tuple[int, int]) -> csr_array:
    """The table that counts cells given as ``row * columns + column``."""
    cells, counts = np.unique(keys, return_counts=True)
    rows, columns = np.divmod(cells, shape[1])
    starts = offsets_of(np.bincount(rows, minlength=shape[0])).astype(np.int32)
    return csr_array((counts, columns.astype(np.int32), starts), shape=shape)


def in_columns_of(counts: Counts, other: Counts) -> csr_array:
    """One table's counts in the columns of another. Features that the other lacks are left out."""

    def features(table: Counts) -> list[tuple[int, ...]]:
        return [(bank, *row) for bank, rows in enumerate(table.features) for row in rows.tolist()]

    column_of = {feature: column for column, feature in enumerate(features(other))}
    columns = np.array([column_of.get(feature, -1) for feature in features(counts)], np.int64)
    shared = np.flatnonzero(columns >= 0)
    shape = len(columns), len(column_of)
    return counts.table @ csr_array((np.ones_like(shared), (shared, columns[shared])), shape=shape)
