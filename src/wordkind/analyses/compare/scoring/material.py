"""A sample made ready for one analysis: its contexts, targets and folds, and ways to score it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce

import numpy as np

from wordkind._runtime.compiled import kernel
from wordkind.analyses.compare.categories import Labelling
from wordkind.analyses.compare.groups import ALL
from wordkind.analyses.compare.samples import BORROWED, Sample
from wordkind.analyses.compare.scoring.ledger import BANDS, Key, Ledger
from wordkind.analyses.compare.settings import SENSITIVITY, CompareOptions
from wordkind.arrays import Bools, Floats, Ints, shares_of
from wordkind.counting.context import Boundaries, Context
from wordkind.counting.windows import Bank, mark_slots, number_pairs, number_through, windows_of
from wordkind.metrics.measures import contingency

REACH = 3
"""How far the search looks each way. Few other contexts look further."""
FEW_FOLDS = 2
"""A variation of one sample among many is tested on only this many of its folds."""
KEPT_BANKS = 12
"""The contexts that are cached. The search builds each wide frame from a narrower, recent one."""
MIN_CATEGORY_TOKENS = 20
"""A category with fewer scored tokens gets no score of its own."""


@dataclass(frozen=True, eq=False)
class Material:
    """A sample under one labelling and one choice of settings. Arrays have an item a token.

    A copy shares the ledger and the contexts, so it must keep the boundaries.
    """

    sample: Sample
    labelling: Labelling
    settings: CompareOptions
    boundaries: Boundaries
    analysis: str = ""
    condition: str = ""
    shuffle: int | None = None
    ledger: Ledger = field(default_factory=dict)
    _places: dict[int, tuple[Ints, Ints]] = field(default_factory=dict)
    _banks: dict[tuple[int | None, tuple[int, ...]], Bank] = field(default_factory=dict)

    @property
    def is_noise(self) -> bool:
        """Whether this is one of the sample's shuffles."""
        return self.shuffle is not None

    def shuffled(self, draw: int = 0) -> "Material":
        """Noise: each unit's words in random order, and each word with another's form.

        Words keep their tags, and utterances their lengths. Scores go to the same ledger.
        """
        random, corpus = self.random(1 + draw), self.sample.corpus
        # Borrowed words stay in their own folds, as the others do by staying in their units.
        homes = np.where(self.units == BORROWED, -1 - self.folds, self.units).astype(np.int16)
        order, mixed = np.empty(len(homes), np.int64), random.permutation(len(homes))
        order[np.argsort(homes, kind="stable")] = mixed[np.argsort(homes[mixed], kind="stable")]
        layers = {name: layer.take(order) for name, layer in corpus.layers.items()}
        others = random.permutation(len(corpus.words))
        cues = {
            name: cue.of(others) if cue.of_words else cue for name, cue in self.sample.cues.items()
        }
        noise = replace(corpus, ids=corpus.ids[order], layers=layers)
        return replace(self, sample=replace(self.sample, corpus=noise, cues=cues), shuffle=draw)

    @cached_property
    def units(self) -> Ints:
        """Each token's unit."""
        return np.repeat(self.sample.units, np.diff(self.sample.corpus.offsets))

    @cached_property
    def folds(self) -> Ints:
        """Each token's fold."""
        return np.repeat(self.sample.folds, np.diff(self.sample.corpus.offsets))

    @cached_property
    def teaches(self) -> Bools:
        """Whether a token is learned from: every one, unless some are borrowed for that."""
        borrowed: Bools = self.units == BORROWED
        return borrowed if borrowed.any() else ~borrowed

    @property
    def tested_folds(self) -> int:
        """How many of the folds are held out in turn."""
        is_brief = self.sample.is_one_of_many and self.analysis == SENSITIVITY
        return FEW_FOLDS if is_brief else self.settings.folds

    @cached_property
    def tested(self) -> Ints:
        """The tokens of those folds."""
        return np.flatnonzero(self.folds < self.tested_folds)

    def splits(self) -> list[tuple[Bools, Ints]]:
        """For each fold, whether a token is learned from, and the tokens that are held out."""
        return [
            (self.teaches & (self.folds != fold), np.flatnonzero(self.folds == fold))
            for fold in np.flatnonzero(np.bincount(self.folds[self.tested]))
        ]

    @cached_property
    def targets(self) -> Ints:
        """Each token's category, or -1."""
        return self.labelling.targets(self.sample.corpus)

    @property
    def categories(self) -> int:
        """How many categories there are."""
        return len(self.labelling.names)

    @cached_property
    def type_weights(self) -> Floats:
        """Weights under which each word counts once."""
        return 1 / self.sample.corpus.counts[self.sample.corpus.ids]

    @cached_property
    def weights(self) -> Floats:
        """How much each token counts in a score."""
        return self.type_weights if self.settings.basis == "type" else np.ones(len(self.units))

    @cached_property
    def bands(self) -> Ints:
        """The frequency band of each token's word, in the folds that it is predicted from."""
        ids, shape = self.sample.corpus.ids, (len(self.sample.corpus.words), self.settings.folds)
        counts = contingency(ids, self.folds, shape)
        elsewhere = counts.sum(axis=1, keepdims=True) - counts
        bands: Ints = np.searchsorted(list(BANDS.values()), elsewhere, "right") - 1
        return bands[ids, self.folds]

    def judged_categories(self, tokens: Ints) -> dict[int, str]:
        """The categories that have enough of these tokens for a score of their own."""
        counts = np.bincount(self.targets[tokens])
        return {
            at: self.labelling.names[at]
            for at in np.flatnonzero(counts >= MIN_CATEGORY_TOKENS).tolist()
        }

    def random(self, stream: int = 0) -> np.random.Generator:
        """Draws that do not depend on which other analyses were run."""
        return np.random.default_rng([self.settings.seed, stream])

    def bank(self, offsets: tuple[int, ...]) -> Bank:
        """The words at these offsets from each token, taken jointly.

        Most wide frames occur once, and so predict nothing. The search does not number those.
        """
        if (bank := self._banks.pop((self.shuffle, offsets), None)) is None:
            if len(offsets) > 1:
                start = self.bank(offsets[:-1])
                start = (
                    _recurring(start) if len(offsets) > 2 and self.analysis == "search" else start
                )
                bank = _joint(start, self.bank(offsets[-1:]))
            else:
                bank = self._neighbours(offsets[0])
        if len(self._banks) >= KEPT_BANKS:
            del self._banks[next(iter(self._banks))]
        self._banks[self.shuffle, offsets] = bank
        return bank

    def _neighbours(self, offset: int) -> Bank:
        """Where a token's neighbours stand is the same on noise, so it is found once."""
        corpus, reach = self.sample.corpus, max(abs(offset), REACH)
        if reach not in self._places:
            numbered = replace(corpus, ids=np.arange(corpus.tokens, dtype=np.int32))
            padded = mark_slots(numbered, self.boundaries, reach)
            self._places[reach] = padded, np.flatnonzero(padded >= 0)
        padded, tokens = self._places[reach]
        (bank,) = windows_of(padded, Context(((offset,),)), corpus.ids).banks
        return Bank(bank.codes[tokens - abs(offset)].astype(np.int32), bank.features)

    def features(self, context: str) -> tuple[Ints, int]:
        """(tokens, banks) Features numbered through all the banks, or -1; and their number."""
        features, starts = number_through(list(map(self.bank, Context.parse(context).groups)))
        return features, int(starts[-1])

    def features_with(self, other: "Material", context: str) -> tuple[Ints, int]:
        """`features` for this material's tokens and then another shuffle's, numbered alike."""

        def both(offset: int) -> Bank:
            own, others = self.bank((offset,)), other.bank((offset,))
            return Bank(np.concatenate([own.codes, others.codes]), own.features)

        banks = [reduce(_joint, map(both, offsets)) for offsets in Context.parse(context).groups]
        features, starts = number_through(banks)
        return features, int(starts[-1])

    def key(self, context: str, measure: str) -> Key:
        """The key of a score of this material, over all categories."""
        key = Key(self.analysis, self.condition, context, ALL, measure)
        return key.on_noise if self.is_noise else key

    def record(self, key: Key, tokens: Ints, parts: Floats, wholes: Floats) -> None:
        """Record a score from a part and a whole for each of some tokens."""
        self.record_levels({0: key}, np.zeros(len(tokens), np.int32), tokens, parts, wholes)

    def record_levels(
        self, keys: Mapping[int, Key], levels: Ints, tokens: Ints, parts: Floats, wholes: Floats
    ) -> None:
        """Record a score for each level, such as a category, from the tokens that have it."""
        width = len(self.sample.unit_table) + 1  # Borrowed tokens go to a first column.
        sums = np.zeros((2, max(max(keys, default=0), levels.max(initial=0)) + 1, width))
        parts, wholes = (np.ascontiguousarray(of, float) for of in (parts, wholes))
        _add_up(levels.astype(np.int32, copy=False), tokens, self.units, parts, wholes, sums)
        self.ledger.update({key: (sums[0, at, 1:], sums[1, at, 1:]) for at, key in keys.items()})

    def record_in_bands(self, key: Key, tokens: Ints, parts: Floats, wholes: Floats) -> None:
        """Record a score and, under the study's own settings, the same in each frequency band."""
        self.record(key, tokens, parts, wholes)
        if not key.condition:
            self.record_levels(key.in_bands, self.bands[tokens], tokens, parts, wholes)

    def record_word_errors(self, key: Key, tokens: Ints, values: Floats) -> None:
        """Record how far a mean that was recorded in bands depends on a few words.

        A cue in a word's form is right or wrong for that word in every transcript, so transcripts
        cannot show this luck. It is the error of the mean with each word as one cluster. The cue
        is weighed on all the words, so each band has their error as well as its own.
        """
        ids, weights = self.sample.corpus.ids[tokens], self.weights[tokens]

        def error_over(weights: Floats) -> float:
            shares = shares_of(weights[None])[0]
            residuals = np.bincount(ids, shares * (values - (shares * values).sum()))
            return float(np.sqrt(np.square(residuals).sum()))

        errors = {key: error_over(weights)}
        for band, own in key.in_bands.items():
            errors[own] = errors[key] + error_over(weights * (self.bands[tokens] == band))
        for own, error in errors.items():
            self.ledger[own.across_words] = error * self.ledger[own][1], self.ledger[own][1]

    def record_answers(self, context: str, measure: str, answers: Ints) -> None:
        """Record the share of right answers, beside that of the commonest category."""
        tokens = self.tested[self.targets[self.tested] >= 0]
        if not len(tokens):
            return
        targets, weights = self.targets[tokens], self.weights[tokens]
        key, right = self.key(context, measure), (answers[tokens] == targets) * weights
        self.record_in_bands(key, tokens, right, weights)
        if not self.is_noise:
            self._record_guessing(key.by_guessing, tokens)
        if not self.condition:
            judged = self.judged_categories(tokens)
            keys = {at: key._replace(category=name) for at, name in judged.items()}
            self.record_levels(keys, targets, tokens, right, weights)

    def _record_guessing(self, key: Key, tokens: Ints) -> None:
        """Record what the best constant answer scores, overall and in each frequency band.

        On noise a network gives every token one answer, and which is luck. Rare words are mostly
        nouns, so one lucky answer would pass for learning unless the band's best is the floor.
        """
        targets, weights = self.targets[tokens], self.weights[tokens]
        own = weights * (self.units[tokens] != BORROWED)
        self.record(key, tokens, (targets == np.bincount(targets, own).argmax()) * weights, weights)
        if not self.condition:
            bands = self.bands[tokens]
            best = contingency(bands, targets, (len(BANDS), self.categories), own).argmax(axis=1)
            right = (targets == best[bands]) * weights
            self.record_levels(key.in_bands, bands, tokens, right, weights)


def _recurring(bank: Bank) -> Bank:
    is_single = np.bincount(bank.codes + 1)[bank.codes + 1] == 1
    return Bank(np.where(is_single, -1, bank.codes), bank.features)


def _joint(left: Bank, right: Bank) -> Bank:
    """As `join_banks`, but without the words of each frame, which no score needs."""
    return Bank(*number_pairs(left.codes, right.codes, len(right.features)))


@kernel
def _add_up(
    levels: Ints, tokens: Ints, units: Ints, parts: Floats, wholes: Floats, sums: Floats
) -> None:
    for at in range(len(tokens)):
        sums[0, levels[at], units[tokens[at]] + 1] += parts[at]
        sums[1, levels[at], units[tokens[at]] + 1] += wholes[at]
