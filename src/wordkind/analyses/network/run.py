"""`network`: predict a category from a context."""

from functools import cached_property
from typing import Unpack

import numpy as np

from wordkind._runtime.threads import in_threads
from wordkind.analyses.network.patterns import Patterns, make_patterns
from wordkind.analyses.network.result import Networks, Trial
from wordkind.analyses.network.scoring import compare, count_answers, gather, judge, summarise
from wordkind.analyses.network.settings import NetworkKeywords, NetworkOptions
from wordkind.arrays import Bools, Ints
from wordkind.errors import WordkindError, option
from wordkind.formats.options import ReadOptions
from wordkind.keywords import takes
from wordkind.progress import announce
from wordkind.provenance import Provenance
from wordkind.reading.read import CorpusLike, read_as

MIN_PATTERNS = 50
MAX_CELLS = 200_000_000


@takes(NetworkOptions, ReadOptions)
def network(corpus: CorpusLike, **options: Unpack[NetworkKeywords]) -> Networks:
    """Train networks to predict each word's gold category from its context.

    Parameters
    ----------
    corpus
        Anything that `read` takes.
    **options

    Returns
    -------
    Networks

    References
    ----------
    Monaghan, P. and Christiansen, M. H. (2004). What distributional information is useful and
    usable for language acquisition?
    """
    settings = NetworkOptions.among(options)
    text = read_as(corpus, ReadOptions.among(options))
    task = _Task(make_patterns(text, settings), settings)
    everything = np.ones(len(task.patterns.targets), bool)
    seeds = range(settings.seed, settings.seed + settings.runs)
    # A plan is a condition, its task, the patterns to train on and to test on, and a seed.
    plans = [("training", task, everything, everything, seed) for seed in seeds]
    if settings.folds:
        folds = np.unique(task.patterns.transcripts, return_inverse=True)[1] % settings.folds
        if not folds.any():
            raise WordkindError(
                f"There is one utterance, so nothing to hold out. Add {option('folds', 0)}."
            )
        for run, seed in enumerate(seeds):
            held = folds == run % (folds.max() + 1)
            plans.append(("held_out", task, ~held, held, seed))
    if settings.control:
        shuffled = make_patterns(text, settings, np.random.default_rng(settings.seed))
        plans.append(("shuffled", _Task(shuffled, settings), everything, everything, settings.seed))

    announce("Training networks")
    results: dict[str, list[tuple[Trial, Ints]]] = {}
    for done, result in enumerate(in_threads(lambda plan: plan[1].run(*plan[2:]), plans)):
        announce("Training networks", f"{settings.context}, {done + 1} of {len(plans)}")
        results.setdefault(plans[done][0], []).append(result)
    conditions, scores = {}, {}
    for name, patterns in {name: task.patterns for name, task, *_ in plans}.items():
        conditions[name] = gather(patterns, [trial for trial, _ in results[name]])
        counts = float(np.mean(np.concatenate([right for _, right in results[name]])))
        scores[name] = summarise(conditions[name], counts, settings.seed)
    tests = {}
    if settings.control:
        tests = compare(conditions["training"], conditions["shuffled"], paired=False)
    signature = Provenance("network", settings.to_dict(), text.tagged_hash).signature
    return Networks(settings.context, conditions, scores, tests, signature)


class _Task:
    """Patterns, with each distinct input listed once so that testing is quick."""

    def __init__(self, patterns: Patterns, settings: NetworkOptions) -> None:
        if len(patterns.targets) < MIN_PATTERNS:
            raise WordkindError(
                f"The corpus is too small: it gives {len(patterns.targets)} tagged patterns, and a "
                f"network needs at least {MIN_PATTERNS}. Give more text, or more of its tags."
            )
        self.patterns, self.settings = patterns, settings
        self.rows: Ints = np.zeros(len(patterns.targets), np.int64)
        for units in patterns.inputs.T:
            keys = self.rows * (patterns.units + 1) + units + 1
            self.rows = np.unique(keys, return_inverse=True)[1]
        self.inputs = np.empty((self.rows.max() + 1, patterns.inputs.shape[1]), np.int32)
        self.inputs[self.rows] = patterns.inputs
        if len(self.inputs) * max(len(patterns.categories), settings.hidden) > MAX_CELLS:
            raise WordkindError(
                f"{len(self.inputs):,} distinct contexts are too many for "
                f"{len(patterns.categories):,} categories and {settings.hidden} hidden units. Use "
                f"a smaller {option('tagset')}, a narrower {option('context')}, or less of the "
                "corpus."
            )

    @cached_property
    def _ceiling(self) -> Ints:
        return count_answers(self.patterns, self.rows, np.ones(len(self.rows), bool))

    def run(self, trained: Bools, tested: Bools, seed: int) -> tuple[Trial, Ints]:
        """One network, tested after each epoch; and which patterns plain counts get right."""
        from wordkind.analyses.network import feedforward

        patterns, targets = self.patterns, self.patterns.targets[tested]
        used = np.bincount(self.rows[tested], minlength=len(self.inputs)) > 0
        inputs, rows, curve = self.inputs[used], (np.cumsum(used) - 1)[self.rows[tested]], []
        weights = feedforward.first_weights(
            patterns.units, len(patterns.categories), self.settings, seed
        )
        for _ in feedforward.train(
            weights, patterns.inputs[trained], patterns.targets[trained], self.settings
        ):
            answers, errors = judge(feedforward.respond(weights, inputs), rows, targets)
            curve.append((np.mean(answers == targets), errors.mean()))
        counted = self._ceiling if trained.all() else count_answers(patterns, self.rows, trained)
        return Trial(tested, answers, errors, np.array(curve)), counted[tested] == targets
