"""What `network` returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from wordkind.analyses.network.patterns import Patterns
from wordkind.analyses.ranking import by_frequency
from wordkind.arrays import Bools, Floats, Ints
from wordkind.metrics.measures import contingency
from wordkind.metrics.scores import SHOWN_CATEGORIES
from wordkind.results import Cell, Result, Table, format_cell

_COLUMNS = (
    "Correct is the share of the patterns whose category is the most active output. Plain counts "
    "answer with each input's commonest category."
)


class Trial(NamedTuple):
    """One network's answers to the ``tested`` patterns, and its (epochs, 2) correct and error.

    Patterns with the same input and target are one of the ``cases``, and share an answer and an
    error. Keeping those by case takes a small part of the memory.
    """

    tested: Bools
    cases: Ints
    case_answers: Ints
    case_errors: Floats
    curve: Floats

    @property
    def answers(self) -> Ints:
        """(tested,) The most active output."""
        return self.case_answers[self.cases[self.tested]]

    @property
    def errors(self) -> Floats:
        """(tested,) The squared error, summed over the outputs."""
        return self.case_errors[self.cases[self.tested]]


@dataclass(frozen=True, eq=False)
class Condition:
    """Networks that were trained alike.

    Attributes
    ----------
    correct, error
        (patterns,) How often the target's unit was the most active, and the squared error summed
        over the outputs, as means over the networks. NaN where none was tested.
    """

    patterns: Patterns
    trials: Sequence[Trial]
    correct: Floats
    error: Floats

    def curve(self) -> Floats:
        """(epochs, 2) The mean share correct and error after each epoch."""
        mean: Floats = np.mean([trial.curve for trial in self.trials], axis=0)
        return mean

    def confusions(self) -> Ints:
        """(targets, answers) Counts over all the networks."""
        size = len(self.patterns.categories)
        tables = [
            contingency(self.patterns.targets[trial.tested], trial.answers, (size, size))
            for trial in self.trials
        ]
        counts: Ints = np.sum(tables, axis=0).astype(np.int64)
        return counts


@dataclass(frozen=True, eq=False, repr=False)
class Networks(Result):
    """The results of `network`.

    ``conditions`` has the ``training`` data's and, if they were run, those of ``held_out``
    transcripts and of the ``shuffled`` corpus. ``scores`` has each one's measures, and ``tests``
    compares the first network with the shuffled one.
    """

    context: str
    conditions: Mapping[str, Condition]
    scores: Mapping[str, Mapping[str, Any]]
    tests: Mapping[str, Mapping[str, float]]
    signature: str

    def __repr__(self) -> str:
        return f"<Networks for {self.context}: {self.scores['training']['correct']:.3f} correct>"

    @property
    def patterns(self) -> Patterns:
        """The patterns of the corpus as it is."""
        return self.conditions["training"].patterns

    def to_dict(self) -> dict[str, Any]:
        details = {
            name: {
                **self.scores[name],
                "epochs": [{"correct": c, "error": e} for c, e in condition.curve().tolist()],
                "confusions": condition.confusions().tolist(),
            }
            for name, condition in self.conditions.items()
        }
        return {
            "signature": self.signature,
            "context": self.context,
            "patterns": len(self.patterns.targets),
            "input_units": self.patterns.units,
            "categories": list(self.patterns.categories),
            **details,
            "tests": dict(self.tests),
        }

    def tables(self) -> list[Table]:
        names = [name.replace("_", " ") for name in self.conditions]
        both = [f"{name} {measure}" for name in names for measure in ("correct", "error")]
        curves = np.hstack([condition.curve() for condition in self.conditions.values()]).tolist()
        epochs = [[epoch, *row] for epoch, row in enumerate(curves, 1)]

        confusions = self.conditions["training"].confusions().astype(float)
        sizes = np.bincount(self.patterns.targets, minlength=len(confusions))
        np.fill_diagonal(confusions, 0)
        categories: list[list[Cell]] = []
        for at in by_frequency(sizes, SHOWN_CATEGORIES):
            name = self.patterns.categories[at]
            cells = [scores["categories"][name] for scores in self.scores.values()]
            mistake = (
                self.patterns.categories[confusions[at].argmax()] if confusions[at].any() else ""
            )
            values = [cell[measure] for cell in cells for measure in ("correct", "error")]
            categories.append([name, int(sizes[at]), *values[:4], mistake])

        totals: list[list[Cell]] = [
            [
                name,
                scores["correct"],
                " to ".join(filter(None, map(format_cell, (scores["low"], scores["high"])))),
                *(scores[key] for key in ("deviation", "error", "without_boundaries", "counts")),
            ]
            for name, scores in zip(names, self.scores.values(), strict=True)
        ]
        tests = ", ".join(format_test(name, test) for name, test in self.tests.items())
        against = tests and f" Against the shuffled corpus: {tests}."
        note = f"{_COLUMNS}{against}\n{self.signature}"
        title = (
            f"{self.context}: {len(self.patterns.targets):,} patterns, "
            f"{self.patterns.units:,} input units"
        )
        columns = ["data", "correct", "95% over transcripts", "sd over runs", "error"]
        return [
            Table("Learning", ["epoch", *both], epochs),
            Table(
                "Categories",
                ["category", "patterns", *both[:4], "most often taken for"],
                categories,
            ),
            Table(title, [*columns, "without boundaries", "plain counts"], totals, note),
        ]


def format_test(name: str, test: Mapping[str, float]) -> str:
    """A test as a paper reports it."""
    p = "p < .001" if test["p"] < 0.001 else f"p = {test['p']:.3f}"
    return f"{name.replace('chi_square', 'χ²')}({test['df']}) = {test['statistic']:,.1f}, {p}"
