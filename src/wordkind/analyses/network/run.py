"""`network`: predict a category from a context."""

from collections.abc import Iterator
from typing import NamedTuple, Unpack

import numpy as np

from wordkind._runtime.allocator import release_memory
from wordkind._runtime.threads import in_threads
from wordkind.analyses.network.patterns import make_patterns
from wordkind.analyses.network.result import Networks, Trial
from wordkind.analyses.network.scoring import compare, gather, summarise
from wordkind.analyses.network.settings import NetworkKeywords, NetworkOptions
from wordkind.analyses.network.task import Task
from wordkind.arrays import Bools
from wordkind.corpus.corpus import Corpus
from wordkind.errors import WordkindError, option
from wordkind.formats.options import ReadOptions
from wordkind.keywords import takes
from wordkind.progress import announce
from wordkind.provenance import Provenance
from wordkind.reading.read import CorpusLike, read_as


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
    plans = list(_plans(text, settings))
    release_memory()
    announce("Training networks")
    trials: dict[str, list[tuple[_Plan, Trial]]] = {}
    for done, (plan, trial) in enumerate(zip(plans, in_threads(_Plan.run, plans), strict=True), 1):
        announce("Training networks", f"{settings.context}, {done} of {len(plans)}")
        trials.setdefault(plan.condition, []).append((plan, trial))

    conditions, scores, tests = {}, {}, {}
    for name, runs in trials.items():
        task = runs[0][0].task
        right = sum(task.right_by_counts(plan.trained, plan.tested) for plan, _ in runs)
        tested = sum(int(plan.tested.sum()) for plan, _ in runs)
        conditions[name] = gather(task.patterns, [trial for _, trial in runs])
        scores[name] = summarise(conditions[name], right / tested, settings.seed)
    if settings.control:
        tests = compare(conditions["training"], conditions["shuffled"], paired=False)
    signature = Provenance("network", settings.to_dict(), text.tagged_hash).signature
    return Networks(settings.context, conditions, scores, tests, signature)


class _Plan(NamedTuple):
    """One network to be trained, and the patterns that it is trained and tested on."""

    condition: str
    task: Task
    trained: Bools
    tested: Bools
    seed: int

    def run(self) -> Trial:
        return self.task.run(self.trained, self.tested, self.seed)


def _plans(corpus: Corpus, settings: NetworkOptions) -> Iterator[_Plan]:
    task = Task(make_patterns(corpus, settings), settings)
    everything = np.ones(len(task.patterns.targets), bool)
    seeds = range(settings.seed, settings.seed + settings.runs)
    for seed in seeds:
        yield _Plan("training", task, everything, everything, seed)
    if settings.folds:
        transcripts = task.patterns.transcripts
        present = np.flatnonzero(np.bincount(transcripts))
        if (folds := min(settings.folds, len(present))) == 1:
            raise WordkindError(
                f"There is one utterance, so nothing to hold out. Add {option('folds', 0)}."
            )
        for run, seed in enumerate(seeds):
            held = np.isin(transcripts, present[run % folds :: folds])
            yield _Plan("held_out", task, ~held, held, seed)
    if settings.control:
        shuffled = make_patterns(corpus, settings, np.random.default_rng(settings.seed))
        yield _Plan("shuffled", Task(shuffled, settings), everything, everything, settings.seed)
