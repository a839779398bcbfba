"""Score networks' answers."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wordkind.analyses.network.patterns import Patterns
from wordkind.analyses.network.result import Condition, Trial
from wordkind.arrays import Bools, Floats, Ints, shares_of
from wordkind.metrics.measures import contingency, mean_of_defined, ratio
from wordkind.metrics.statistics import bootstrap, chi_square, t_test


def judge(outputs: Floats, rows: Ints, targets: Ints) -> tuple[Ints, Floats]:
    """The answer and the summed squared error of patterns whose outputs are ``outputs[rows]``."""
    errors = np.einsum("ij,ij->i", outputs, outputs)[rows] - 2 * outputs[rows, targets] + 1
    return outputs.argmax(axis=1).astype(np.int32)[rows], errors


def gather(patterns: Patterns, trials: Sequence[Trial]) -> Condition:
    """Average several networks' results, pattern by pattern."""
    tested, correct, error = np.zeros((3, len(patterns.targets)))
    for trial in trials:
        tested[trial.tested] += 1
        correct[trial.tested] += trial.answers == patterns.targets[trial.tested]
        error[trial.tested] += trial.errors
    return Condition(patterns, trials, ratio(correct, tested), ratio(error, tested))


def summarise(condition: Condition, counts: float, seed: int) -> dict[str, Any]:
    """A condition's measures. ``counts`` is what plain counts score on the same patterns."""
    patterns, tested = condition.patterns, np.isfinite(condition.correct)

    def over(chosen: Bools) -> dict[str, float]:
        values = {"correct": condition.correct[chosen], "error": condition.error[chosen]}
        return {name: float(mean_of_defined(of)) for name, of in values.items()}

    runs = [float(trial.curve[-1, 0]) for trial in condition.trials]
    low, high = bootstrap(condition.correct[tested], patterns.transcripts[tested], seed)
    return {
        **over(tested),
        "low": low,
        "high": high,
        "runs": runs,
        "deviation": float(np.std(runs, ddof=1)) if len(runs) > 1 else np.nan,
        "without_boundaries": over(patterns.words >= 0)["correct"],
        "counts": counts,
        "categories": {
            name: over(patterns.targets == at) for at, name in enumerate(patterns.categories)
        },
    }


def count_answers(patterns: Patterns, rows: Ints, trained: Bools) -> Ints:
    """(patterns,) The commonest category of each whole input among the ``trained`` patterns.

    On those patterns no network can do better. An input that they lack takes the summed
    distributions of its banks, and failing those the commonest category of all.
    """
    targets, size = patterns.targets[trained], len(patterns.categories)
    votes = contingency(rows[trained], targets, (int(rows.max()) + 1, size))
    unseen = ~votes.any(axis=1)
    examples = np.empty(len(votes), np.int64)
    examples[rows] = np.arange(len(rows))
    # A vote too small to outweigh any count, which breaks ties toward the commoner category.
    votes += 1e-9 * np.bincount(targets, minlength=size) / len(targets)
    for units in patterns.inputs.T:
        table = contingency(units[trained] + 1, targets, (patterns.units + 1, size))
        table[0] = 0
        votes[unseen] += shares_of(table)[units[examples[unseen]] + 1]
    answers: Ints = votes.argmax(axis=1).astype(np.int32)[rows]
    return answers


def compare(first: Condition, second: Condition, *, paired: bool) -> dict[str, dict[str, float]]:
    """The paper's tests of two conditions' first networks. They treat tokens as independent."""
    trials = first.trials[0], second.trials[0]
    right = (
        int(np.count_nonzero(trial.answers == condition.patterns.targets))
        for trial, condition in zip(trials, (first, second), strict=True)
    )
    return {
        "t": t_test(trials[0].errors, trials[1].errors, paired=paired)._asdict(),
        "chi_square": chi_square(next(right), next(right), len(trials[0].errors))._asdict(),
    }
