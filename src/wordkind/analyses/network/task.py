"""Train and test networks on one set of patterns."""

from functools import cached_property

import numpy as np

from wordkind.analyses.network.patterns import Patterns
from wordkind.analyses.network.result import Trial
from wordkind.analyses.network.scoring import count_answers, judge
from wordkind.analyses.network.settings import NetworkOptions
from wordkind.arrays import Bools, Ints
from wordkind.counting.windows import number_pairs
from wordkind.errors import WordkindError, option

MIN_PATTERNS = 50
MAX_CELLS = 200_000_000
"""A test holds a response to every distinct input. This many numbers take 1.6 GB."""


class Task:
    """Patterns, with each distinct input and case listed once, so that testing is quick.

    Attributes
    ----------
    inputs, rows
        The distinct inputs, and each pattern's row among them.
    cases, case_rows, case_targets
        Each pattern's case, which is its input with its target; and those two for each case.
    """

    def __init__(self, patterns: Patterns, settings: NetworkOptions) -> None:
        if len(patterns.targets) < MIN_PATTERNS:
            raise WordkindError(
                f"The corpus is too small: it gives {len(patterns.targets)} tagged patterns, and a "
                f"network needs at least {MIN_PATTERNS}. Give more text, or more of its tags."
            )
        self.patterns, self.settings, size = patterns, settings, len(patterns.categories)
        self.rows: Ints = np.zeros(len(patterns.targets), np.int32)
        for units in patterns.inputs.T:
            self.rows = number_pairs(self.rows, units + 1, patterns.units + 1)[0]
        self.inputs = np.empty((self.rows.max() + 1, patterns.inputs.shape[1]), np.int32)
        self.inputs[self.rows] = patterns.inputs
        if len(self.inputs) * max(size, settings.hidden) > MAX_CELLS:
            raise WordkindError(
                f"{len(self.inputs):,} distinct contexts are too many for {size:,} categories and "
                f"{settings.hidden} hidden units. Use a smaller {option('tagset')}, a narrower "
                f"{option('context')}, or less of the corpus."
            )
        self.cases, pairs = number_pairs(self.rows, patterns.targets, size)
        self.case_rows, self.case_targets = np.divmod(pairs, size)

    def run(self, trained: Bools, tested: Bools, seed: int) -> Trial:
        """Train one network, and test it after each epoch."""
        from wordkind.analyses.network import feedforward  # numba is slow to import.

        patterns, settings = self.patterns, self.settings
        counts = np.bincount(self.cases[tested], minlength=len(self.case_rows))
        cases = np.flatnonzero(counts)
        used, rows = np.unique(self.case_rows[cases], return_inverse=True)
        inputs, targets = self.inputs[used], self.case_targets[cases]
        answers, errors, curve = np.zeros(len(counts), np.int32), np.zeros(len(counts)), []

        weights = feedforward.first_weights(
            patterns.units, len(patterns.categories), settings, seed
        )
        lesson = patterns.inputs[trained], patterns.targets[trained]
        for _ in feedforward.train(weights, *lesson, settings):
            answers[cases], errors[cases] = judge(
                feedforward.respond(weights, inputs), rows, targets
            )
            scores = answers == self.case_targets, errors
            curve.append([np.average(values, weights=counts) for values in scores])
        return Trial(tested, self.cases, answers, errors, np.array(curve))

    def right_by_counts(self, trained: Bools, tested: Bools) -> int:
        """How many of the tested patterns plain counts get right."""
        answers = (
            self._ceiling if trained.all() else count_answers(self.patterns, self.rows, trained)
        )
        return int(np.count_nonzero((answers == self.patterns.targets) & tested))

    @cached_property
    def _ceiling(self) -> Ints:
        return count_answers(self.patterns, self.rows, np.ones(len(self.rows), bool))
