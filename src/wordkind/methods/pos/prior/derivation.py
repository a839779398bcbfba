"""Which words look like another word plus an affix."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wordkind.arrays import Floats, Ints

LONGEST_AFFIX = 6
LEAST_USES = 2
"""An affix that joins only one pair of words is likely an accident."""
PRIOR_MISSES = 3
"""Pseudo-words that end in an affix's letters and have no base, which weaken a rare affix."""
CHANCE_SQUARE = 6
"""A base whose length squared is this counts half."""


class Derivations(NamedTuple):
    """Word ``derived[i]`` is ``bases[i]`` plus the affix numbered ``affixes[i]``.

    ``strengths[i]`` is the share of the words with that affix's letters that have such a base,
    damped where the base is short enough to match by chance.
    """

    derived: Ints
    bases: Ints
    affixes: Ints
    strengths: Floats

    def table(self, rows: Ints, columns: Ints, words: int) -> csr_array:
        """(words, words) The strengths. Affixes serve as columns too, being fewer than words."""
        width = max(words, int(columns.max(initial=0)) + 1)
        return csr_array((self.strengths, (rows, columns)), shape=(words, width))


def by_suffix(words: Sequence[str]) -> Derivations:
    """Every way to read a word as another plus a suffix. For prefixes, reverse the words."""
    numbers = {word: number for number, word in reversed(list(enumerate(words)))}
    splits = [
        (number, word[:-length], word[-length:])
        for number, word in enumerate(words)
        for length in range(1, min(LONGEST_AFFIX, len(word) - 1) + 1)
    ]
    endings = Counter(suffix for _, _, suffix in splits)
    splits = [split for split in splits if split[1] in numbers]
    uses = Counter(suffix for _, _, suffix in splits)
    splits = [split for split in splits if uses[split[2]] >= LEAST_USES]
    affixes = {suffix: number for number, suffix in enumerate(uses)}
    strengths = [
        uses[suffix]
        / (endings[suffix] + PRIOR_MISSES)
        * len(base) ** 2
        / (len(base) ** 2 + CHANCE_SQUARE)
        for _, base, suffix in splits
    ]
    return Derivations(
        np.array([number for number, _, _ in splits], int),
        np.array([numbers[base] for _, base, _ in splits], int),
        np.array([affixes[suffix] for _, _, suffix in splits], int),
        np.array(strengths, float),
    )
