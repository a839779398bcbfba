"""The cues of the search and the curves: any context, substitute words, and word endings."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations

import numpy as np
import polars as pl

from wordkind.analyses.compare.material import Material
from wordkind.analyses.compare.prediction import Problem, evidence, pool
from wordkind.arrays import Floats, Ints, indicator
from wordkind.corpus.affixes import endings, numbered
from wordkind.counting.context import Context

SUBSTITUTES, ENDING = "substitutes", "ending"
WITH = " with "
REACH = 3
ENDING_LETTERS = 3
SUBSTITUTE_WORDS = 100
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
    """Predicts a problem's targets from a named cue, or from several joined by ``WITH``."""

    material: Material
    problem: Problem
    _singles: dict[tuple[int, ...], Floats] = field(default_factory=dict, init=False)

    @cached_property
    def prior(self) -> Floats:
        """(scored, targets) What is expected without any cue."""
        return self.problem.prior()

    def predict(self, cue: str) -> Floats:
        """(scored, targets) What is expected with the cue."""
        parts = [part for name in cue.split(WITH) for part in self._evidence(name)]
        return pool(self.problem, self.prior, parts)

    def _evidence(self, name: str) -> list[Floats]:
        if name in (ENDING, SUBSTITUTES):
            return self._endings if name == ENDING else [self._substitutes]
        return [self._context(offsets) for offsets in Context.parse(name).groups]

    def _context(self, offsets: tuple[int, ...]) -> Floats:
        if (found := self._singles.get(offsets)) is None:
            found = evidence(self.problem.counts(self.material.bank(offsets).codes), self.prior)
            if len(offsets) == 1:
                self._singles[offsets] = found
        return found

    @cached_property
    def _endings(self) -> list[Floats]:
        """What the *other* words with each ending are, since an ending can be a whole word."""
        corpus = self.material.sample.corpus
        by_type = replace(
            self.problem, weights=(self.problem.weights > 0) * self.material.type_weights
        )
        own, prior = by_type.counts(corpus.ids), by_type.prior()
        return [
            evidence((by_type.counts(numbered(ending)[corpus.ids]) - own).clip(0), prior)
            for ending in endings(pl.Series(corpus.words, dtype=pl.String), ENDING_LETTERS)
        ]

    @cached_property
    def _substitutes(self) -> Floats:
        """Predict which word fills the slot, and take the categories of the likely words.

        Past the commonest words, all those of one category are one substitute.
        """
        problem, size = self.problem, self.problem.size
        known = problem.targets >= 0
        pairs = self.material.sample.corpus.ids.astype(np.int64) * size + problem.targets
        found, numbers, counts = np.unique(pairs[known], return_inverse=True, return_counts=True)
        common = np.argsort(-counts, kind="stable")[:SUBSTITUTE_WORDS]
        substitute_of: Ints = found % size
        categories = np.append(np.arange(size), substitute_of[common])
        substitute_of[common] = size + np.arange(len(common))
        targets = np.full(len(pairs), -1)
        targets[known] = substitute_of[numbers]
        words = Predictor(self.material, replace(problem, targets=targets, size=len(categories)))
        likely = words.predict(SUBSTITUTE_CONTEXT) @ indicator(categories)
        return np.asarray(np.log(likely / self.prior), np.float32)
