"""How alike two texts are spelled."""

import unicodedata
from functools import lru_cache
from itertools import pairwise

COMPARED_CHARACTERS = 500
"""Longer texts of one alphabet share most pairs of letters, whatever they say."""


def likeness(first: str, second: str) -> float:
    """From 0 to 1, how far two texts share their pairs of letters. Accents and case are ignored."""
    ours = _letter_pairs(first[:COMPARED_CHARACTERS])
    theirs = _letter_pairs(second[:COMPARED_CHARACTERS])
    return 2 * len(ours & theirs) / (len(ours) + len(theirs))


@lru_cache(maxsize=1 << 12)
def _letter_pairs(text: str) -> frozenset[tuple[str, str]]:
    letters = filter(str.isalpha, unicodedata.normalize("NFD", text.casefold()))
    return frozenset(pairwise(["", *letters, ""]))
