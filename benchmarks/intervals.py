"""Check by simulation that the intervals of `compare` cover, and that its tests hold their level.

A sample is a few transcripts, chosen at random. The truth is the mean over draws.
Usage: intervals.py [DRAWS [SEED [CORPUS…]]]. The errors were set on Manchester with seed 0, so
judge them by another seed or other corpora.
"""

import sys
from dataclasses import replace

import numpy as np
import polars as pl
from harness import CORPORA, header, row
from threadpoolctl import threadpool_limits

import wordkind
from wordkind._runtime.threads import in_threads
from wordkind.analyses.compare import samples
from wordkind.analyses.compare.inference import context_tests, group_tests
from wordkind.analyses.compare.inference.pools import Pool, ScoredGroup
from wordkind.analyses.compare.reading import Speech
from wordkind.analyses.compare.scoring import battery
from wordkind.analyses.compare.settings import LEARNERS
from wordkind.arrays import spans

TOKENS, CHILDREN = 4000, 4
MEASURES = [name for name in context_tests.TESTED if name != "word_bits"]
PATHS = [CORPORA / f"childes/{name}.zip" for name in sys.argv[3:] or ["Manchester"]]
SPEECH = Speech.read(PATHS, wordkind.ReadOptions())
FILES = [part for part in SPEECH.utterances.partition_by("file") if part["tokens"].sum() >= 1400]
NAMES = np.array([part["child"][0] for part in FILES])


def reordered(corpus, order):
    moved = replace(corpus, ids=corpus.ids[order], gaps=corpus.gaps[:0])
    return moved.with_tags(corpus.tag_names, corpus.tags[order])


def mirrored(corpus, random):
    """Half of the utterances reversed, so that Ax and xB are equal."""
    lengths = np.diff(corpus.offsets)
    order = spans(corpus.offsets[:-1], lengths)
    backward = np.repeat(corpus.offsets[:-1] + corpus.offsets[1:] - 1, lengths) - order
    return reordered(
        corpus, np.where(np.repeat(random.random(len(corpus)) < 0.5, lengths), backward, order)
    )


def shuffled(corpus, random):
    return reordered(corpus, random.permutation(corpus.tokens))


def scored(transcripts, change, seed):
    """One sample's child and scores. With three transcripts, they are all of that one child."""
    random = np.random.default_rng([*seed, transcripts])
    child = random.choice(np.unique(NAMES))
    files = np.flatnonzero((child == NAMES) | (transcripts > 3))
    utterances = pl.concat(FILES[at] for at in random.permutation(files)[:transcripts])
    contexts = "Ax xB" if change is mirrored else "Ax AxB"
    settings = wordkind.CompareOptions(contexts=contexts, analyses=LEARNERS, seed=seed[1])
    drawn = samples.draw(utterances.sort("index").with_columns(child=pl.lit("")), TOKENS, settings)
    sample = samples.Sample.of(SPEECH.corpus, drawn)
    if change:
        sample = replace(sample, corpus=change(sample.corpus, random))
    ledger = {}
    for job in battery.jobs_for(sample, SPEECH.labellings, settings):
        ledger |= battery.run_job((sample, job))
    main = {key: of for key, of in ledger.items() if (key.condition, key.category) == ("", "all")}
    return child, ScoredGroup({}, sample.unit_table, main, settings.folds)


def bank(transcripts, change, draws, seed):
    """Many scored samples, from which the simulated studies take theirs."""
    with threadpool_limits(1):
        return list(in_threads(lambda at: scored(transcripts, change, (seed, at)), range(draws)))


def as_child(group, child, tag=""):
    """A sample as that of a child with transcripts of its own."""
    transcript = pl.lit(f"{child}{tag}") + pl.col("transcript")
    return replace(
        group,
        unit_table=group.unit_table.with_columns(
            transcript.alias("transcript"), child=pl.lit(str(child))
        ),
    )


def children(samples, number, random, first=0):
    chosen = random.choice(len(samples), number, replace=False)
    return [as_child(samples[at][1], first + place) for place, at in enumerate(chosen)]


def studies(banks, random):
    """Each design's draws, as lists of groups."""
    yield "5 transcripts", [[group] for _, group in banks[5]]
    yield "20 transcripts", [[group] for _, group in banks[20]]
    yield (
        f"{CHILDREN} children",
        [children(banks[3], CHILDREN, random) for _ in range(4 * len(banks[3]))],
    )


def coverage(banks, random):
    """How often an interval holds the mean over all draws."""
    header("Resampled", "Context", *MEASURES)
    for name, draws in studies(banks, random):
        results = pl.concat(Pool.of({}, groups).results() for groups in draws)
        covers = pl.col("value").mean().is_between("low", "high").mean()
        for context in ("Ax", "AxB"):
            rates = (
                results.filter(measure=m, context=context).select(covers).item() for m in MEASURES
            )
            row(name, context, *(f"{rate:.3f}" for rate in rates))


def level(banks, random, title, contexts, is_false):
    """How often the tests between contexts make a false claim."""
    header(title, *MEASURES)
    for name, draws in studies(banks, random):
        tests = pl.concat(
            context_tests.context_tests(Pool.of({}, groups), contexts).with_columns(draw=at)
            for at, groups in enumerate(draws)
        )
        claims = tests.group_by("measure", "draw").agg(false=is_false.any())
        row(name, *(f"{claims.filter(measure=m)['false'].mean():.3f}" for m in MEASURES))


def group_level(banks, random):
    """How often two groups from one population are found to differ."""

    def unpaired(bank, first, second):
        groups = children(bank, first + second, random)
        return groups[:first], groups[first:]

    def paired():
        sides = [], []
        for place, child in enumerate(random.choice(np.unique(NAMES), CHILDREN, replace=False)):
            own = [group for name, group in banks[3] if name == child]
            for side, at in zip(sides, random.choice(len(own), 2, replace=False), strict=True):
                side.append(as_child(own[at], place, at))
        return sides

    designs = {
        "5 transcripts against 5": lambda: unpaired(banks[5], 1, 1),
        "20 transcripts against 20": lambda: unpaired(banks[20], 1, 1),
        "4 children against 4": lambda: unpaired(banks[3], CHILDREN, CHILDREN),
        "4 children against 1": lambda: unpaired(banks[3], CHILDREN, 1),
        "4 children, twice each": paired,
    }
    header("Equal groups: p under .05", *MEASURES)
    keys = [key for measure in MEASURES for key in banks[3][0][1].ledger if key.measure == measure]
    for name, design in designs.items():
        p = [group_tests.difference(*design(), keys)[0].test()[1] for _ in range(2 * len(banks[3]))]
        rates = (np.array(p) < 0.05).reshape(-1, len(MEASURES), 2).mean(axis=(0, 2))
        row(name, *(f"{rate:.3f}" for rate in rates))


def report(real, equal, noise, random):
    coverage(real, random)
    group_level(real, random)
    differs = (pl.col("second") != "noise") & (pl.col("p") < 0.05)
    level(equal, random, "Equal contexts: p under .05", ["Ax", "xB"], differs)
    level(noise, random, "Noise: any context ahead", ["Ax", "AxB"], pl.col("ahead") != "")


if __name__ == "__main__":
    draws = int(sys.argv[1]) if len(sys.argv) > 1 else 400
    seed = int(sys.argv[2]) if len(sys.argv) > 2 else 2027
    banks = (
        {transcripts: bank(transcripts, change, number, seed) for transcripts in (3, 5, 20)}
        for change, number in [(None, draws), (mirrored, draws // 2), (shuffled, draws // 4)]
    )
    report(*banks, np.random.default_rng(seed))
