"""Number the words of a corpus, and find the words of one vocabulary in another."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from wordkind.arrays import Ints


def rank_words(spellings: pl.Series, counts: Ints) -> tuple[list[str], Ints, Ints]:
    """Pool equal spellings and number them by falling count, then by spelling.

    Returns the words, their counts, and the new id of each spelling (-1 if it never occurs).
    """
    ranked = (
        pl.DataFrame({"word": spellings, "count": counts.astype(np.int64)})
        .group_by("word")
        .agg(pl.col("count").sum())
        .filter(pl.col("count") > 0)
        .sort("count", "word", descending=[True, False])
    )
    return ranked["word"].to_list(), ranked["count"].to_numpy(), find(spellings, ranked["word"])


def find(spellings: pl.Series, words: pl.Series) -> Ints:
    """The index of each spelling among distinct ``words``, or -1."""
    numbered = words.to_frame("word").with_row_index()
    found = spellings.to_frame("word").join(numbered, "word", "left", maintain_order="left")
    return found["index"].cast(pl.Int32).fill_null(-1).to_numpy(writable=True)


def match_words(spellings: Sequence[str], words: Sequence[str]) -> Ints:
    """The index of each spelling in another vocabulary, or -1.

    A spelling that is missing takes the first word that differs from it only in case, in the
    composition of its accents or in the shape of its apostrophes.
    """
    wanted, known = (pl.Series(names, dtype=pl.String) for names in (spellings, words))
    found = find(wanted, known)
    if (missing := found < 0).any():
        loose = _loosen(known)
        firsts = loose.arg_unique()
        near = find(_loosen(wanted.filter(missing)), loose[firsts])
        found[missing] = np.append(firsts.to_numpy().astype(np.int32), -1)[near]
    return found


def lowered(words: pl.Series, *, dotless: bool = False) -> pl.Series:
    """The words in lower case. ``dotless`` follows Unicode's rule for Turkish and Azeri."""
    pairs = {"İ": "i", "I": "ı"} if dotless else {"İ": "i"}
    return words.str.replace_many(pairs).str.to_lowercase()


def _loosen(words: pl.Series) -> pl.Series:
    return lowered(words.str.normalize("NFC")).str.replace_all("[’‘]", "'")
