"""A sample made ready for the analyses, and the ledger in which they record their scores."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from wordkind.analyses.compare.categories import Labelling
from wordkind.analyses.compare.samples import Sample
from wordkind.analyses.compare.settings import CompareOptions
from wordkind.arrays import Floats, Ints
from wordkind.counting.context import Boundaries, Context
from wordkind.counting.windows import Bank, join_banks, number_through, open_windows, top_words
from wordkind.metrics.measures import contingency

KEPT_BANKS = 12
MIN_CATEGORY_TOKENS = 20


class Key(NamedTuple):
    """What a number measures. ``condition`` is a setting that differs from the study's own."""

    analysis: str
    condition: str
    context: str
    category: str
    measure: str


Ledger: TypeAlias = dict[Key, tuple[Floats, Floats]]
"""Every score as a part and a whole for each unit, so that units can be resampled."""


@dataclass(frozen=True, eq=False)
class Material:
    """A sample under one labelling and one choice of settings. Arrays have an item a token."""

    sample: Sample
    labelling: Labelling
    settings: CompareOptions
    boundaries: Boundaries
    ledger: Ledger
    _banks: dict[tuple[int, ...], Bank] = field(default_factory=dict, init=False)

    @cached_property
    def units(self) -> Ints:
        """Each token's unit."""
        return np.repeat(self.sample.units, np.diff(self.sample.corpus.offsets))

    @cached_property
    def folds(self) -> Ints:
        """Each token's fold. Units are dealt out in turn, so every fold has every age."""
        return self.units % self.settings.folds

    @cached_property
    def targets(self) -> Ints:
        """Each token's category, or -1."""
        return self.labelling.targets(self.sample.corpus)

    @property
    def categories(self) -> int:
        """How many categories there are."""
        return len(self.labelling.names)

    @cached_property
    def is_tagged(self) -> bool:
        """Whether enough tokens have a category to judge by."""
        return self.labelling.fits(self.sample.corpus)

    @cached_property
    def type_weights(self) -> Floats:
        """Weights under which each word counts once."""
        return 1 / self.sample.corpus.counts[self.sample.corpus.ids]

    @cached_property
    def weights(self) -> Floats:
        """How much each token counts in a score."""
        return self.type_weights if self.settings.basis == "type" else np.ones(len(self.units))

    def judged_categories(self, tokens: Ints) -> dict[int, str]:
        """The categories that have enough of these tokens for a score of their own."""
        counts = np.bincount(self.targets[tokens])
        return {
            at: self.labelling.names[at]
            for at in np.flatnonzero(counts >= MIN_CATEGORY_TOKENS).tolist()
        }

    def random(self) -> np.random.Generator:
        """Draws that do not depend on which other analyses were run."""
        return np.random.default_rng(self.settings.seed)

    def bank(self, offsets: tuple[int, ...]) -> Bank:
        """The words at these offsets from each token, taken jointly."""
        if (bank := self._banks.pop(offsets, None)) is None:
            if len(offsets) > 1:
                bank = join_banks(self.bank(offsets[:-1]), self.bank(offsets[-1:]))
            else:
                corpus = self.sample.corpus
                symbols = top_words(len(corpus.words), None)
                windows = open_windows(corpus, Context((offsets,)), self.boundaries, symbols)
                bank = Bank(windows.banks[0].codes[windows.slots >= 0], windows.banks[0].features)
        if len(self._banks) >= KEPT_BANKS:
            del self._banks[next(iter(self._banks))]
        self._banks[offsets] = bank
        return bank

    def features(self, context: str) -> tuple[Ints, int]:
        """(tokens, banks) Features numbered through all the banks, or -1; and their number."""
        features, starts = number_through(list(map(self.bank, Context.parse(context).groups)))
        return features, int(starts[-1])

    def by_unit(self, tokens: Ints, values: Floats) -> Floats:
        """(units, columns) Sum (tokens, columns) values within each unit."""
        shape = len(self.sample.owners), values.shape[1]
        return contingency(self.units[tokens, None], np.arange(shape[1]), shape, values)

    def record(self, keys: Sequence[Key], tokens: Ints, parts: Floats, wholes: Floats) -> None:
        """Record (tokens, keys) parts and wholes. One column of wholes serves every key."""
        parts = self.by_unit(tokens, parts)
        wholes = np.broadcast_to(self.by_unit(tokens, wholes), parts.shape)
        self.ledger.update(zip(keys, zip(parts.T, wholes.T, strict=True), strict=True))

    def record_mean(self, keys: Sequence[Key], tokens: Ints, values: Floats) -> None:
        """Record the weighted mean of (tokens, keys) values."""
        weights = self.weights[tokens, None]
        self.record(keys, tokens, values * weights, weights)
