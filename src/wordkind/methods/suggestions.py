"""The universal tags that the prior suggests for a model's words and classes."""

from typing import NamedTuple, Self

import numpy as np
import polars as pl

from wordkind.arrays import Floats, Ints, percent
from wordkind.corpus.universal import UPOS

WITHHELD = -1
LEAST_PROBABILITY = 0.5
"""A tag that is more likely wrong than right is not suggested."""
LEAST_TOKENS = 1000
"""From a smaller corpus, no tag is suggested."""


class Suggestions(NamedTuple):
    """For each word or class, an index into `UPOS` or -1, and the likeliest tag's probability.

    That is the chance that a token of the word or class has the tag.
    """

    tags: Ints
    probabilities: Floats

    @classmethod
    def of(cls, chances: Floats, tokens: int) -> Self:
        """The likeliest tag in each row, unless the evidence from so many tokens is too thin."""
        best = chances.max(axis=1).astype(float).round(3)
        is_clear = (best >= LEAST_PROBABILITY) & (tokens >= LEAST_TOKENS)
        return cls(np.where(is_clear, chances.argmax(axis=1), WITHHELD), best)

    @property
    def names(self) -> list[str | None]:
        """Each tag's name, or None where it is withheld."""
        return [None if tag == WITHHELD else UPOS[tag] for tag in self.tags.tolist()]

    @property
    def percentages(self) -> Ints:
        """The probabilities for display. A suggestion is never shown as certain."""
        return np.minimum(percent(self.probabilities), 99)

    def columns(self) -> dict[str, pl.Series]:
        """As the lexicon and the table of classes have them."""
        return {
            "suggested_upos": pl.Series(self.names, dtype=pl.String),
            "upos_probability": pl.Series(self.probabilities),
        }
