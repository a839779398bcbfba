"""Give a class to words outside the tree, by the contexts in which they occur."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wordkind.arrays import Floats, Ints
from wordkind.methods.model import UNPLACED

SMOOTHING = 0.5
BLOCK_CELLS = 1 << 20


@dataclass(frozen=True)
class Placer:
    """A naive Bayes model of the contexts of each class.

    Attributes
    ----------
    log_contexts
        (features, classes) The log probability of each context, given the class.
    log_prior
        (classes,) The log probability that a new word belongs to the class.
    """

    log_contexts: Floats
    log_prior: Floats

    @classmethod
    def fit(cls, table: csr_array, classes: Ints) -> "Placer":
        """Learn from the words that have a class.

        Every word counts once, however common: new words resemble the many, not the frequent.
        """
        known = np.flatnonzero(classes >= 0)
        rows, labels = table[known], classes[known]
        shares = 1 / rows.sum(axis=1).clip(1)
        sizes = np.bincount(labels)
        members = csr_array((shares, (labels, np.arange(len(known)))), (len(sizes), len(known)))
        profiles = (members @ rows).toarray()
        background = (profiles.sum(axis=0) + 1 / max(table.shape[1], 1)) / (len(known) + 1)
        profiles = (profiles + SMOOTHING * background) / (sizes[:, None] + SMOOTHING)
        return cls(np.ascontiguousarray(np.log(profiles).T), np.log(sizes))

    def place(self, table: csr_array) -> Ints:
        """(words,) The likeliest class of each row of contexts, or -1 if the row is empty."""
        step = max(BLOCK_CELLS // len(self.log_prior), 1)
        classes = np.full(table.shape[0], UNPLACED, np.int32)
        for start in range(0, len(classes), step):
            scores = table[start : start + step] @ self.log_contexts + self.log_prior
            classes[start : start + step] = scores.argmax(axis=1)
        classes[np.diff(table.indptr) == 0] = UNPLACED
        return classes
