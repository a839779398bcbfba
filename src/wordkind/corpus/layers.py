"""What a corpus knows of each token besides its word."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from wordkind.arrays import Bools, Ints

TAGS, PREDICTED, CONFIDENCE = "tags", "predicted", "confidence"
MORPHEMES, GLOSSES, MORPHEME_TAGS, LEMMAS = "morphemes", "glosses", "morpheme_tags", "lemmas"
NO_VALUE = -1
NO_PART = "_"
"""In a layer with a part for each morpheme, this stands for a part that is missing."""


@dataclass(frozen=True, eq=False)
class Layer:
    """Token ``t`` has the value ``values[codes[t]]``, or none where its code is -1."""

    values: Sequence[str]
    codes: Ints

    def take(self, tokens: Ints | Bools | slice) -> "Layer":
        """The layer of some tokens."""
        return Layer(self.values, self.codes[tokens])

    def series(self) -> pl.Series:
        """Each token's value, or null."""
        return pl.Series([*self.values, None], dtype=pl.String)[self.codes]

    def __getitem__(self, token: int) -> str | None:
        return None if (code := self.codes[token]) == NO_VALUE else self.values[code]


class Morpheme(NamedTuple):
    """A part of a word, with its gloss and its tag if the file gives them."""

    form: str
    gloss: str | None
    tag: str | None


class Place(NamedTuple):
    """Where a token stands in its source. For a workbook, ``line`` is the row of the sheet."""

    file: str
    line: int


def join_parts(parts: Sequence[str]) -> str:
    """One value from a part for each of a word's morphemes; "" if every part is missing."""
    return " ".join("_".join(part.split()) or NO_PART for part in parts) if any(parts) else ""


def split_parts(value: str | None, number: int) -> list[str | None]:
    """The part for each of so many morphemes. A value of another length is the whole word's."""
    parts = (value or "").split()
    if len(parts) != number:
        return [None] * number
    return [None if part == NO_PART else part for part in parts]
