"""What a word's spelling says about its class: its shape, its suffixes and its prefixes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
import regex

from wordkind._runtime.threads import in_blocks
from wordkind.arrays import Bools, Floats, Ints, indicator
from wordkind.corpus.affixes import beginnings, endings, numbered
from wordkind.corpus.capitals import lower_forms
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.vocabulary import in_lower_case, rank_words

PUNCTUATION, NUMBER, CAPITALISED, HYPHENATED, PLAIN = range(5)
SHAPES = 5
SPELLED_UNITS = ("word", "morpheme")
SUFFIX_LETTERS, PREFIX_LETTERS = 4, 3
PREFIX_WEIGHT = 0.5
"""In most languages a word's beginning says less about its class than its end does."""
BACK_OFF = 2.0
"""The estimate from a shorter affix counts as so many words with the longer one."""

_SHAPE_PATTERNS = r"^[^\p{L}\p{N}]*$", r"\p{N}", r"^[\p{Lu}\p{Lt}]", "-"
_SHAPE_TESTS = [regex.compile(pattern).search for pattern in _SHAPE_PATTERNS]
_ACRONYM = r"^\p{Lu}{2}"
_is_acronym = regex.compile(_ACRONYM).match
_AFFIXES = (
    slice(0),
    *(slice(-size, None) for size in range(1, SUFFIX_LETTERS + 1)),
    *(slice(size) for size in range(1, PREFIX_LETTERS + 1)),
)
"""What the words of each of `Spellings.groupings` share, besides their shape."""


def shapes_of(words: pl.Series) -> Ints:
    """(words,) The first of the shapes that fits each word."""
    fits = [words.str.contains(pattern).to_numpy() for pattern in _SHAPE_PATTERNS]
    return np.select(fits, list(range(PLAIN)), PLAIN)


def shape_of(word: str) -> int:
    """`shapes_of` for one word, without the millisecond that polars takes to start."""
    if word.isalpha():
        return CAPITALISED if word[0].istitle() else PLAIN
    return next(
        (shape for shape, fits in enumerate(_SHAPE_TESTS) if fits(word, concurrent=False)), PLAIN
    )


@dataclass(frozen=True)
class Spellings:
    """For each word, a number for its shape, and for each of its affixes within that shape."""

    shapes: Ints
    suffixes: Sequence[Ints] = ()
    prefixes: Sequence[Ints] = ()

    @classmethod
    def of(cls, words: Sequence[str], *, used: bool) -> Self:
        """The words' spellings or, if they are not ``used``, numbers that tell none apart."""
        if not used:
            return cls(np.full(len(words), PLAIN))
        series = pl.Series(words, dtype=pl.String)
        shapes = shapes_of(series)

        def within_shapes(affixes: pl.Series) -> Ints:
            return np.unique(numbered(affixes) * SHAPES + shapes, return_inverse=True)[1]

        return cls(
            shapes,
            list(map(within_shapes, endings(series, SUFFIX_LETTERS))),
            list(map(within_shapes, beginnings(series, PREFIX_LETTERS))),
        )

    def scores(self, shares: Floats) -> Floats:
        """(words, classes) Each class's log probability given the spelling, but for a constant.

        ``shares`` is every word's distribution over the classes. A word is judged by the other
        words of its shape, then by those that also end in its last letter, its last two, and so
        on; each step starts from the one before. No list of affixes is needed.
        """
        return np.vstack(in_blocks(self.scorer(shares), np.arange(len(shares))))

    def scorer(self, shares: Floats) -> Callable[[Ints], Floats]:
        """What gives some rows of `scores`."""
        usual, totals = shares.mean(axis=0), self.totals(shares)

        def scores(words: Ints) -> Floats:
            own = shares[words]

            def others(step: int) -> Floats:
                alike: Floats = totals[step].take(self.groupings[step][words], axis=0)
                alike -= own
                return np.maximum(alike, 0, out=alike)

            return self.judged(usual, others)

        return scores

    def totals(self, shares: Floats) -> list[Floats]:
        """For each of the `groupings`, (groups, classes) the sum of each group's ``shares``."""
        return [indicator(groups).T @ shares for groups in self.groupings]

    @property
    def groupings(self) -> list[Ints]:
        """The shapes, the suffixes and the prefixes, each from the shortest."""
        return [self.shapes, *self.suffixes, *self.prefixes]

    def judged(self, usual: Floats, others: Callable[[int], Floats]) -> Floats:
        """`scores`, from the ``others`` that are in a word's group at each of the `groupings`."""

        def refined(estimate: Floats, steps: range) -> Floats:
            for step in steps:
                prior, estimate = BACK_OFF * estimate, others(step)
                estimate += prior
                estimate /= estimate.sum(axis=1, keepdims=True)
            return estimate

        by_shape, first_prefix = refined(usual + 1e-6, range(1)), 1 + len(self.suffixes)
        scores: Floats = np.log(refined(by_shape, range(1, first_prefix)) + 1e-30)
        if self.prefixes:
            by_prefix = refined(by_shape, range(first_prefix, len(self.groupings)))
            scores += PREFIX_WEIGHT * np.log(by_prefix / by_shape + 1e-30)
        return scores


class SpellingJudge:
    """Gives `Spellings.scores` for new words, each by the same old words."""

    def __init__(self, words: Sequence[str], shares: Floats, *, used: bool) -> None:
        self._spellings, self._used = Spellings.of(words, used=used), used
        self._usual = shares.mean(axis=0)
        # The last row, of zeros, is for an affix that no old word has.
        self._totals = [np.pad(of, ((0, 1), (0, 0))) for of in self._spellings.totals(shares)]
        self._rows = []
        for groups, affix in zip(self._spellings.groupings, _AFFIXES, strict=False):
            found, firsts = np.unique(groups, return_index=True)
            shapes = self._spellings.shapes[firsts].tolist()
            affixes = [words[first].lower()[affix] for first in firsts.tolist()]
            keys = zip(shapes, affixes, strict=True)
            self._rows.append(dict(zip(keys, found.tolist(), strict=True)))

    def scores(self, words: Sequence[str]) -> Floats:
        """(words, classes) The log probability of each class, but for a constant."""
        seen = [(shape_of(word) if self._used else PLAIN, word.lower()) for word in words]

        def others(step: int) -> Floats:
            rows, affix = self._rows[step], _AFFIXES[step]
            at = [rows.get((shape, letters[affix]), -1) for shape, letters in seen]
            totals: Floats = self._totals[step][at]
            return totals

        return self._spellings.judged(self._usual, others)


def first_words(corpus: Corpus, is_punctuation: Bools) -> Ints:
    """(utterances,) The token with which each begins, past an opening quotation mark or dash."""
    first = corpus.offsets[:-1].copy()
    for _ in range(2):
        first += is_punctuation[corpus.ids[first]] & (first + 1 < corpus.offsets[1:])
    return first


def as_first_word(word: str) -> str:
    """How to take a word that has never been seen, if it begins a sentence."""
    return word if _is_acronym(word, concurrent=False) else in_lower_case(word)


def uncapitalised(corpus: Corpus) -> pl.Series:
    """Each word's spelling, lowered where its capital is mostly that of a sentence's first word."""
    words = pl.Series(corpus.words, dtype=pl.String)
    first = first_words(corpus, shapes_of(words) == PUNCTUATION)
    inside = corpus.counts - np.bincount(corpus.ids[first], minlength=len(words))
    lower, lower_inside, _ = lower_forms(words, words, inside)
    acronym = words.str.contains(_ACRONYM).to_numpy() & (lower_inside == 0)
    folds = (2 * inside <= corpus.counts) & ((lower_inside > inside) | (inside == 0)) & ~acronym
    return lower.zip_with(pl.Series(folds), words)


def fold_capitals(corpus: Corpus) -> tuple[list[str], Ints, Ints]:
    """The vocabulary and counts once first words are lowered, and each word's id in it."""
    return rank_words(uncapitalised(corpus), corpus.counts)
