"""Number the words of a corpus, and find the words of one vocabulary in another."""

import unicodedata
from collections.abc import Sequence
from functools import cached_property
from itertools import repeat

import numpy as np
import polars as pl

from wordkind.arrays import Ints

_CAPITAL_I = {False: {"İ": "i"}, True: {"İ": "i", "I": "ı"}}


def rank_words(spellings: pl.Series, counts: Ints) -> tuple[list[str], Ints, Ints]:
    """Pool equal spellings and number them by falling count, then by spelling.

    Returns the words, their counts, and the new id of each spelling (-1 if it never occurs).
    """
    # One sort takes half the memory of grouping and joining, and polars is slow to give that back.
    order = spellings.arg_sort().to_numpy()
    in_order = spellings[order]
    is_new = in_order.ne_missing(in_order.shift()).to_numpy()
    firsts = np.flatnonzero(is_new)
    totals = np.add.reduceat(counts[order], firsts, dtype=np.int64)
    ranked = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]
    ranks, ids = np.full(len(firsts), -1, np.int32), np.empty(len(order), np.int32)
    ranks[ranked] = np.arange(len(ranked))
    ids[order] = ranks[np.cumsum(is_new) - 1]
    return in_order[firsts[ranked]].to_list(), totals[ranked], ids


def find(spellings: pl.Series, words: pl.Series) -> Ints:
    """The index of each spelling among distinct ``words``, or -1."""
    numbered = words.to_frame("word").with_row_index()
    found = spellings.to_frame("word").join(numbered, "word", "left", maintain_order="left")
    return found["index"].cast(pl.Int32).fill_null(-1).to_numpy(writable=True)


class WordIndex:
    """Finds spellings in a vocabulary.

    A spelling that is missing takes the first word that differs from it only in case, in the
    composition of its accents or in the shape of its apostrophes.
    """

    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        self.exact = {word: at for at, word in enumerate(words)}

    @cached_property
    def _loose(self) -> dict[str, int]:
        """Only the words that are not their own loose form, since ``exact`` has the others."""
        found: dict[str, int] = {}
        for at, word in enumerate(self._words):
            if (loose := _loosened(word)) != word:
                found.setdefault(loose, min(at, self.exact.get(loose, at)))
        return found

    def find(self, spellings: Sequence[str]) -> Ints:
        """The index of each spelling, or -1."""
        found = np.fromiter(map(self.exact.get, spellings, repeat(-1)), np.int32, len(spellings))
        for at in np.flatnonzero(found < 0).tolist():
            loose = _loosened(spellings[at])
            found[at] = self._loose.get(loose, self.exact.get(loose, -1))
        return found


def match_words(spellings: Sequence[str], words: Sequence[str]) -> Ints:
    """The index of each spelling in another vocabulary, or -1, as `WordIndex` finds it."""
    return WordIndex(words).find(spellings)


def lowered(words: pl.Series, *, dotless: bool = False) -> pl.Series:
    """The words in lower case. ``dotless`` follows Unicode's rule for Turkish and Azeri."""
    return words.str.replace_many(_CAPITAL_I[dotless]).str.to_lowercase()


def in_lower_case(word: str, *, dotless: bool = False) -> str:
    """`lowered`, for one word."""
    for capital, small in _CAPITAL_I[dotless].items():
        word = word.replace(capital, small)
    return word.lower()


def _loosened(word: str) -> str:
    if word.isascii():
        return word.lower()
    return in_lower_case(unicodedata.normalize("NFC", word)).replace("’", "'").replace("‘", "'")
