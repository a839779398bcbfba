"""Keep rare words out of the closed classes."""

import numpy as np
from scipy.sparse import csr_array

from wordkind.arrays import Bools, Ints
from wordkind.methods.model import UNPLACED
from wordkind.methods.placement import Placer

RARE_COUNT, RARE_SHARE = 8, 4e-6
"""A word is rare below this count or, in a large corpus, below this share of the tokens."""
CLOSED_SHARE = 0.001
"""A class is closed if rare words have less than this share of its tokens."""


def is_rare(counts: Ints) -> Bools:
    """(words,) Whether a word is too rare for its own contexts to prove it a function word."""
    rare: Bools = counts < max(RARE_COUNT, RARE_SHARE * counts.sum())
    return rare


def without_strays(classes: Ints, counts: Ints, rare: Bools, contexts: csr_array) -> Ints:
    """The classes, once rare words have moved from closed ones to the open one that fits best.

    A rare verb seen between a noun and "the" looks just like "of". But a class that has gone
    through thousands of tokens with hardly a new word is unlikely to have this one.
    """
    is_closed = np.bincount(classes, counts * rare) < CLOSED_SHARE * np.bincount(classes, counts)
    in_closed = is_closed[classes]
    strays = np.flatnonzero(rare & in_closed)
    if in_closed.all() or not len(strays):
        return classes
    open_classes, numbers = np.unique(classes[~in_closed], return_inverse=True)
    known = np.full(len(classes), UNPLACED)
    known[~in_closed] = numbers
    placed = Placer.fit(contexts, known).place(contexts[strays])
    moved = classes.copy()
    moved[strays[placed >= 0]] = open_classes[placed[placed >= 0]]
    return moved
