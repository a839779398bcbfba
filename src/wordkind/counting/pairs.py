"""Counts of adjacent words: all that class-bigram clustering needs of a corpus."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from wordkind.arrays import Ints

HASHED_CELLS = 1 << 18
"""So many at a time, which spares a wide copy of the whole table."""


@dataclass(frozen=True, eq=False, repr=False)
class Pairs:
    """How often each word follows each other.

    Attributes
    ----------
    words, counts
        The vocabulary, by falling count.
    table
        (nodes + 1, nodes + 1) The pairs; the last row and column are the utterance boundary. Each
        word is a node, unless rare words were pooled: then the last node stands for all of those.
    held
        The part of ``table`` that comes from one sentence in 32, for measuring perplexity.
    reading
        The options that the corpus was read with.
    """

    words: Sequence[str]
    counts: Ints
    table: csr_array
    held: csr_array
    unit: str
    reading: Mapping[str, Any] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<{self.table.nnz:,} distinct pairs of {len(self.words):,} {self.unit}s>"

    @property
    def nodes(self) -> Ints:
        """(words,) Each word's row of the table."""
        return np.minimum(np.arange(len(self.words)), self.table.shape[0] - 2)

    @cached_property
    def text_hash(self) -> str:
        """A short hash of the words and the counts."""
        digest = hashlib.sha256("\n".join(self.words).encode())
        for table in (self.table, self.held):
            for array, kind in (table.indptr, "<i8"), (table.indices, "<i4"), (table.data, "<i8"):
                for at in range(0, len(array), HASHED_CELLS):
                    digest.update(np.ascontiguousarray(array[at : at + HASHED_CELLS], kind).data)
        return digest.hexdigest()[:12]
