"""Count adjacent words a shard at a time, and add the shards up in any order."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array, hstack

from wordkind._runtime.allocator import release_memory
from wordkind.arrays import Bools, Ints, int_holding
from wordkind.counting.context import Context
from wordkind.counting.counts import BOUNDARY, OTHER, Counts
from wordkind.counting.pairs import Pairs
from wordkind.counting.tally import tally

HELD_OUT_BITS = 5
"""One sentence in 2 to this power is held out."""
RELEASE_FROM_PAIRS = 1_000_000
"""Adding up so large a table sets the peak of memory, so what is free is handed back first."""


@dataclass(frozen=True)
class ShardPairs:
    """Counts under their own vocabulary. In the tables 0 is the boundary, and word i is i + 1."""

    spellings: pl.Series
    counts: Ints
    table: csr_array
    held: csr_array


def count_shard(
    spellings: pl.Series, counts: Ints, ids: Ints, offsets: Ints, gaps: Ints
) -> ShardPairs:
    """The pairs in some utterances, which have these ``counts`` of words. None spans a gap."""
    spellings = spellings.filter(counts > 0)
    words = np.cumsum(counts > 0, dtype=np.uint32).take(ids)
    size = len(spellings) + 1
    # Pair i + u of utterance u ends at token i, or at the boundary that closes the utterance.
    stream = np.insert(words, offsets, 0)
    keys = np.multiply(stream[:-1], size, dtype=np.uint32 if size < 1 << 16 else np.int64)
    keys += stream[1:]
    letters = np.append(np.int32(0), _letters_in(spellings)).take(words)
    held = np.repeat(_is_held_out(letters, offsets), np.diff(offsets) + 1)
    if len(gaps):
        keys, held = (np.delete(of, gaps.sum(axis=1)) for of in (keys, held))
    shape = size, size
    return ShardPairs(spellings, counts[counts > 0], tally(keys, shape), tally(keys[held], shape))


def _letters_in(spellings: pl.Series) -> Ints:
    """Counting by a pattern is slow, and most words are all letters."""
    letters = spellings.str.len_chars().to_numpy().astype(np.int32)
    marked = spellings.str.contains(r"\W")
    letters[marked.to_numpy()] -= spellings.filter(marked).str.count_matches(r"\W").to_numpy()
    return letters


def _is_held_out(letters: Ints, offsets: Ints) -> Bools:
    """(utterances,) By a hash of the words' lengths, so that a sentence's place is no matter."""
    starts, sizes = offsets[:-1], np.diff(offsets)
    if not len(starts):
        return starts.astype(bool)
    mixed = np.zeros(len(starts), np.uint64)
    samples = (letters[starts + sizes * quarter // 4] for quarter in range(4))
    for part in (sizes, np.add.reduceat(letters, starts), *samples):
        mixed = (mixed + part.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(29)
    return mixed < np.uint64(1 << (64 - HELD_OUT_BITS))


def renumber(table: csr_array, nodes: Ints, size: int) -> csr_array:
    """A square table with row and column i moved to ``nodes[i]``. Those that meet are added."""
    nodes = nodes.astype(np.int32)
    # Transposing is a counting sort, so twice puts the cells in order without comparing any.
    for _ in range(2):
        cells = table.data, nodes[table.indices], table.indptr
        table = csr_array(cells, shape=(table.shape[0], size)).T.tocsr()
        del cells
    table.sum_duplicates()
    return table


class WordSum:
    """A running total of the counts of spellings, which are numbered as they come."""

    def __init__(self) -> None:
        # polars keeps its table of categories for as long as some series has them.
        self._categories = pl.Categories.random()
        self._holder = pl.Series(dtype=pl.Categorical(self._categories))
        self.counts: Ints = np.zeros(0, np.int64)

    @property
    def spellings(self) -> pl.Series:
        """Those that have a count, in the order of their numbers."""
        return self._categories.to_series().fill_null("").head(len(self.counts))

    def numbers(self, spellings: pl.Series) -> Ints:
        """Each spelling's number. A new one gets the next."""
        return spellings.cast(self._holder.dtype).to_physical().to_numpy().astype(np.int32)

    def add(self, spellings: pl.Series, counts: Ints) -> Ints:
        """Add some counts, and return the spellings' numbers."""
        numbers = self.numbers(spellings)
        added = max(numbers.max(initial=-1) + 1 - len(self.counts), 0)
        self.counts = np.pad(self.counts, (0, added))
        np.add.at(self.counts, numbers, counts)
        return numbers


class Pooling(NamedTuple):
    """The ``words`` of a first pass, and the node of each, from 1. Rare ones share the last."""

    words: WordSum
    nodes: Ints


class PairSum:
    """A running total of shards. Its memory follows the distinct pairs, not the tokens."""

    def __init__(self, pooling: Pooling | None = None) -> None:
        self._pooling = pooling
        self._words = pooling.words if pooling else WordSum()
        self._sums: list[tuple[csr_array, csr_array]] = []
        self.tokens = 0

    @property
    def words(self) -> int:
        """How many spellings have been seen."""
        return len(self._words.counts)

    @property
    def pairs(self) -> int:
        """At least this many distinct pairs have been seen."""
        return self._sums[0][0].nnz if self._sums else 0

    @property
    def _size(self) -> int:
        return 1 + (int(self._pooling.nodes.max()) if self._pooling else self.words)

    def add(self, shard: ShardPairs) -> None:
        """Add a shard's counts."""
        if self._pooling:
            # A file that has grown since the first pass may have new words. They are rare.
            known = np.append(self._pooling.nodes, self._size - 1)
            nodes = known.take(self._words.numbers(shard.spellings), mode="clip")
        else:
            nodes = self._words.add(shard.spellings, shard.counts) + 1
        nodes = np.append(0, nodes)
        self.tokens += int(shard.counts.sum())
        # No count passes twice the tokens. A sum of two tables has the wider of their types.
        kind = int_holding(2 * self.tokens)
        table, held = (
            renumber(with_counts_as(of, kind), nodes, self._size)
            for of in (shard.table, shard.held)
        )
        self._sums.append((table, held))
        # Adding tables of like size keeps the whole linear, but for a logarithm.
        while len(self._sums) > 1 and 3 * self._sums[-1][0].nnz >= self._sums[-2][0].nnz:
            self._fold()

    def total(self) -> ShardPairs:
        """Everything added so far. With a `Pooling`, its tables are by node."""
        while len(self._sums) > 1:
            self._fold()
        empty = tally(np.empty(0, np.int64), (self._size, self._size))
        table, held = self._sums.pop() if self._sums else (empty, empty)
        return ShardPairs(self._words.spellings, self._words.counts, table, held)

    def _fold(self) -> None:
        newer, older = self._sums.pop(), self._sums.pop()
        if older[0].nnz > RELEASE_FROM_PAIRS:
            release_memory()
        for table in older:
            _resize(table, *newer[0].shape)
        self._sums.append((older[0] + newer[0], older[1] + newer[1]))


def with_counts_as(table: csr_array, kind: type[np.int32] | type[np.int64]) -> csr_array:
    """The table with counts of another type. Unlike ``astype``, this shares the indices."""
    counts = table.data.astype(kind, copy=False)
    return csr_array((counts, table.indices, table.indptr), shape=table.shape)


def class_contexts(pairs: Pairs, classes: Ints, size: int | None = None) -> Counts:
    """Each word's counts of the classes just before and just after it. Pooled words have none."""
    size, nodes = size or int(classes.max()) + 1, len(classes)
    columns = np.append(classes, BOUNDARY).astype(np.int32) - OTHER
    counts = with_counts_as(pairs.table, kind := int_holding(pairs.table.data.sum()))
    cells = np.ones(nodes + 1, kind), columns, np.arange(nodes + 2, dtype=np.int32)
    to_class = csr_array(cells, shape=(nodes + 1, size - OTHER))
    before = (to_class.T.tocsr() @ counts).T.tocsr()
    table = hstack([before, counts @ to_class], format="csr")
    del before, counts
    table = with_counts_as(table, np.int64)
    _resize(table, nodes if nodes == len(pairs.words) else nodes - 1, table.shape[1])
    _resize(table, len(pairs.words), table.shape[1])
    table.sort_indices()
    alphabet = np.arange(OTHER, size, dtype=np.int32)[:, None]
    return Counts(table, Context.parse("A+B"), "mark", classes[pairs.nodes], (alphabet, alphabet))


def _resize(table: Any, rows: int, columns: int) -> None:
    """In place. SciPy's type stubs do not admit this call on a sparse array."""
    table.resize((rows, columns))
