"""The letters that words begin and end with, which stand in for prefixes, stems and suffixes."""

import polars as pl

from wordkind.arrays import Ints


def endings(words: pl.Series, longest: int) -> list[pl.Series]:
    """Each word's last letter, its last two, and so on, in lower case."""
    lower = words.str.to_lowercase()
    return [lower.str.tail(letters) for letters in range(1, longest + 1)]


def beginnings(words: pl.Series, longest: int, shortest: int = 1) -> list[pl.Series]:
    """Each word's first letter, its first two, and so on, in lower case."""
    lower = words.str.to_lowercase()
    return [lower.str.head(letters) for letters in range(shortest, longest + 1)]


def numbered(affixes: pl.Series) -> Ints:
    """A number for each word, the same for words with the same affix."""
    return affixes.rank("dense").to_numpy()
