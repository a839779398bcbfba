"""The learned weights of cues, and their sums."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordkind._runtime.compiled import kernel
from wordkind.arrays import Floats, Ints
from wordkind.corpus.corpus import Corpus
from wordkind.methods.pos.tagging.cues import Entries, Surroundings
from wordkind.methods.pos.tagging.hashing import Keys

ENTRIES_AT_ONCE = 1024
"""So many cues are found before their weights are added, and the cache misses then overlap."""


@dataclass(frozen=True)
class CueWeights:
    """(cues, labels) weights for the sorted ``keys``, and (labels, next labels) ``transitions``."""

    keys: Keys
    weights: Floats
    transitions: Floats

    def scores(self, cues: Entries, rows: int) -> Floats:
        """(rows, labels) The sum of the weights of each row's cues."""
        sums = np.zeros((rows, self.weights.shape[1]), np.float32)
        self.add(cues, sums)
        return sums

    def add(self, cues: Entries, sums: Floats) -> None:
        """Add `scores` to ``sums``."""
        _add_weights(*cues, sums, self.weights, *self._index)

    @cached_property
    def _index(self) -> tuple[Keys, Ints, np.uint64]:
        """Keys are evenly spread, so their first bits tell nearly where each one is."""
        bits = len(self.keys).bit_length() + 1
        shift = np.uint64(64 - bits)
        sizes = np.bincount((self.keys >> shift).astype(int), minlength=1 << bits)
        # The highest key of all ends every search.
        ended = np.append(self.keys, ~np.uint64(0))
        return ended, (np.cumsum(sizes) - sizes).astype(np.int32), shift


class ContextScorer:
    """Adds what their surroundings say to the scores of tokens, in any text of one vocabulary."""

    def __init__(self, weights: CueWeights, surroundings: Surroundings) -> None:
        self._weights, self._surroundings = weights, surroundings
        self._of_neighbours = weights.scores(surroundings.of_neighbours(), surroundings.roles)

    def add(self, text: Corpus, scores: Floats) -> None:
        """Add to the text's (tokens, labels) ``scores``."""
        neighbours = self._surroundings.neighbours(text)
        _add_rows(neighbours, self._of_neighbours, scores)
        self._weights.add(self._surroundings.of_tokens(text, neighbours), scores)


@kernel
def _add_rows(rows: Ints, table: Floats, sums: Floats) -> None:
    for token in range(len(rows)):
        for row in rows[token]:
            for label in range(sums.shape[1]):
                sums[token, label] += table[row, label]


@kernel
def _add_weights(
    rows: Ints,
    keys: Keys,
    values: Floats,
    sums: Floats,
    weights: Floats,
    known: Keys,
    starts: Ints,
    shift: np.uint64,
) -> None:
    entries, places = np.empty(ENTRIES_AT_ONCE, np.int64), np.empty(ENTRIES_AT_ONCE, np.int64)
    for first in range(0, len(keys), ENTRIES_AT_ONCE):
        found = 0
        for entry in range(first, min(first + ENTRIES_AT_ONCE, len(keys))):
            key = keys[entry]
            at = np.int64(starts[key >> shift])
            at += known[at] < key  # The usual step, without a branch to mispredict.
            while known[at] < key:
                at += 1
            entries[found], places[found] = entry, at
            found += (known[at] == key) & (at < len(weights))
        for hit in range(found):
            row, value, at = rows[entries[hit]], values[entries[hit]], places[hit]
            for label in range(sums.shape[1]):
                sums[row, label] += value * weights[at, label]
