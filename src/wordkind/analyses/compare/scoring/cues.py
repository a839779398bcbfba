"""Predict from a cue by its name: any context, substitute words, or one of a sample's cues."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from wordkind.analyses.compare.scoring.material import REACH, Material
from wordkind.analyses.compare.scoring.prediction import Problem, evidence, pool
from wordkind.arrays import Floats, Ints, indicator
from wordkind.counting.context import Context
from wordkind.counting.windows import number_pairs

SUBSTITUTES = "substitutes"
WITH = " with "
SUBSTITUTE_WORDS = 100
"""This many common words are substitutes by themselves. The rest stand for their category."""
# The contexts of the trigrams and bigrams that a word stands in.
SUBSTITUTE_CONTEXT = "-2&-1,-1,-1&1,1,1&2"


def every_context() -> list[str]:
    """Every set of offsets within reach, joint and separate, ordered so that banks are reused."""
    offsets = [offset for offset in range(-REACH, REACH + 1) if offset]
    sets = sorted(
        chosen for size in range(len(offsets)) for chosen in combinations(offsets, size + 1)
    )
    forms = ([(chosen,), tuple((offset,) for offset in chosen)] for chosen in sets)
    return list(dict.fromkeys(str(Context(groups)) for both in forms for groups in both))


@dataclass(frozen=True, eq=False)
class Predictor:
    """Predicts a problem's targets from a named cue, or from several joined by ``WITH``.

    With ``as_new``, a word is judged by the other words in its contexts, as if never heard before.
    """

    material: Material
    problem: Problem
    as_new: bool = False
    _named: dict[str, list[Floats]] = field(default_factory=dict, init=False)
    _singles: dict[tuple[int, ...], Floats] = field(default_factory=dict, init=False)

    @cached_property
    def prior(self) -> Floats:
        """(scored, targets) What is expected without any cue."""
        return self.problem.prior()

    def predict(self, cue: str) -> Floats:
        """(scored, targets) What is expected with the cue."""
        parts = [part for name in cue.split(WITH) for part in self._evidence(name)]
        return pool(self.problem, self.prior, parts)

    def gains(self, expected: Floats) -> Floats:
        """(scored,) The bits that a prediction gains over the prior, for each token's target."""
        gains: Floats = np.log2(expected.T.take(self.truth) / self.prior.T.take(self.truth))
        return gains

    @cached_property
    def truth(self) -> Ints:
        """(scored,) The place of each token's target in a flat (targets, scored) table."""
        scored = self.problem.scored
        return self.problem.targets[scored].astype(np.int64) * len(scored) + np.arange(len(scored))

    def _evidence(self, name: str) -> list[Floats]:
        if cue := self.material.sample.cues.get(name):
            if name not in self._named:
                self._named[name] = list(
                    map(self._of_words if cue.of_words else self._of, cue.parts)
                )
            return self._named[name]
        if name == SUBSTITUTES:
            return [self._substitutes]
        return [self._context(offsets) for offsets in Context.parse(name).groups]

    def _context(self, offsets: tuple[int, ...]) -> Floats:
        if (found := self._singles.get(offsets)) is None:
            found = self._of(self.material.bank(offsets).codes)
            if len(offsets) == 1:
                self._singles[offsets] = found
        return found

    def _of(self, codes: Ints) -> Floats:
        """The evidence of a code that each token has."""
        if not self.as_new:
            return evidence(self.problem.counts(codes), self.prior)
        corpus = self.material.sample.corpus
        with_word = number_pairs(codes, corpus.ids, len(corpus.words))[0]
        counts = self.problem.counts(codes)
        counts -= self.problem.counts(with_word)
        return evidence(counts, self.prior)

    def _of_words(self, codes: Ints) -> Floats:
        """What the *other* words with each code are, since a code may belong to one word alone."""
        by_type, own, prior = self._by_type
        counts = by_type.counts(codes[self.material.sample.corpus.ids])
        return evidence((counts - own).clip(0), prior)

    @cached_property
    def _by_type(self) -> tuple[Problem, Floats, Floats]:
        weights = (self.problem.weights > 0) * self.material.type_weights
        by_type = replace(self.problem, weights=weights)
        return by_type, by_type.counts(self.material.sample.corpus.ids), by_type.prior()

    @cached_property
    def _substitutes(self) -> Floats:
        """Predict which word fills the slot, and take the categories of the likely words.

        Past the commonest words, all those of one category are one substitute.
        """
        problem, size = self.problem, self.problem.size
        known = problem.targets >= 0
        numbers, found = number_pairs(self.material.sample.corpus.ids, problem.targets, size)
        common = np.argsort(-np.bincount(numbers[known]), kind="stable")[:SUBSTITUTE_WORDS]
        substitute_of: Ints = found % size
        categories = np.append(np.arange(size), substitute_of[common])
        substitute_of[common] = size + np.arange(len(common))
        targets = np.where(known, substitute_of[numbers], -1)
        words = Predictor(self.material, replace(problem, targets=targets, size=len(categories)))
        likely = (indicator(categories).T @ words.predict(SUBSTITUTE_CONTEXT).T).T
        return np.asarray(np.log(likely / self.prior), np.float32)
