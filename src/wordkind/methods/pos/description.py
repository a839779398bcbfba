"""Describe a corpus's words without labels: by fine classes, and by groups with like contexts."""

from dataclasses import replace

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from wordkind.arrays import Floats, Ints
from wordkind.methods.pos.features import Vocabulary
from wordkind.methods.pos.fine import fine_classes
from wordkind.methods.pos.groups import make_groups
from wordkind.methods.pos.spelling import Spellings

FINE_CLASSES = (48, 128)
"""The fewest and the most, unless the corpus is too small to tell so many apart."""


def describe(
    words: list[str], counts: Ints, pairs: csr_array, *, spelling: bool, size: int
) -> Vocabulary:
    """The words, in enough detail to divide them into ``size`` classes."""
    spellings = Spellings.of(words, used=spelling)
    supported = max(int(counts.sum() ** 0.5 / 2), size)
    fine = min(int(np.clip(size, *FINE_CLASSES)), supported, len(words))
    shares = fine_classes(pairs, counts, spellings, fine)
    groups = make_groups(pairs, counts, shares, spellings.shapes, size)
    letters = pl.Series(words if spelling else [""] * len(words)).str.to_lowercase()
    return Vocabulary(letters, counts, pairs, spellings, shares, groups)


def with_chances(words: Vocabulary, chances: Floats, size: int) -> Vocabulary:
    """The words, grouped and described anew by their chances of the universal tags."""
    shapes = words.spellings.shapes
    groups = make_groups(words.pairs, words.counts, words.shares, shapes, size, chances)
    return replace(words, groups=groups, chances=chances)
