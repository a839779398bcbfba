"""Check by simulation that the intervals of `compare` cover, and that its tests hold their level.

A draw is a few of Manchester's transcripts, chosen at random. The truth is the mean over draws.
For the tests, each utterance is reversed with probability one half, so that Ax and xB are equal.
"""

import sys
from dataclasses import replace

import numpy as np
import polars as pl
from harness import CORPORA, header, row

import wordkind
from wordkind._runtime.threads import in_threads
from wordkind.analyses.compare import battery, categories, groups, samples, summary
from wordkind.arrays import spans

DRAWS = int(sys.argv[1]) if len(sys.argv) > 1 else 150
DESIGNS = {"5 transcripts": (1, 5), "20 transcripts": (1, 20), "4 children": (4, 3)}
SETTINGS = wordkind.CompareOptions(contexts="Ax xB AxB")
ANALYSES = ["frames", "network", "clustering", "information"]
TOKENS = 4000


def mirrored(corpus, random):
    lengths = np.diff(corpus.offsets)
    order = spans(corpus.offsets[:-1], lengths)
    backward = np.repeat(corpus.offsets[:-1] + corpus.offsets[1:] - 1, lengths) - order
    order = np.where(np.repeat(random.random(len(corpus)) < 0.5, lengths), backward, order)
    return replace(corpus, ids=corpus.ids[order], gaps=corpus.gaps[:0]).with_tags(
        corpus.tag_names, corpus.tags[order]
    )


def draw(children, transcripts, seed):
    """The results of one draw as it is, and the tests of its mirrored form."""
    random = np.random.default_rng(seed)
    files = random.permutation(list(FILES))[: children * transcripts].reshape(children, -1)
    chosen = [
        groups.Group({}, pl.concat(FILES[file] for file in own).with_columns(child=pl.lit(str(at))))
        for at, own in enumerate(files)
    ]
    real, null = [], []
    for sample in samples.draw_samples(CORPUS, chosen, TOKENS, seed):
        mirror = replace(sample, corpus=mirrored(sample.corpus, random))
        for scored, of, contexts in (real, sample, "Ax AxB"), (null, mirror, "Ax xB"):
            settings, ledger = replace(SETTINGS, contexts=contexts, seed=seed), {}
            for analysis in ANALYSES:
                ledger |= battery.run_analysis((of, analysis), LABELLINGS, settings)
            scored.append(summary.Scored({}, of.owners, ledger, settings.folds))
    tests = pl.concat(summary.Pool.of({}, null).tests(["Ax", "xB"]))
    return summary.Pool.of({}, real).results().filter(category="all"), tests


CORPUS = categories.with_schemes(wordkind.read(CORPORA / "childes/Manchester.zip"))
LABELLINGS = categories.labellings(CORPUS, None)
FILES = {
    file: part
    for (file,), part in groups.describe_utterances(CORPUS).group_by("file", maintain_order=True)
    if part["tokens"].sum() >= 1000
}

header("Resampled", "Measure", "Covers, Ax", "Covers, AxB", "Rejects at .05")
for name, design in DESIGNS.items():
    found = list(in_threads(lambda seed, design=design: draw(*design, seed), range(DRAWS)))
    results, tests = (pl.concat(part).filter(condition="") for part in zip(*found, strict=True))
    covers = pl.col("value").mean().is_between("low", "high").mean()
    for measure in summary.TESTED[:4]:
        rates = [
            results.filter(measure=measure, context=c).select(covers).item() for c in ("Ax", "AxB")
        ]
        rates.append((tests.filter(measure=measure)["p"] < 0.05).mean())
        row(name, measure.replace("_", " "), *(f"{rate:.3f}" for rate in rates))
