"""Run the whole of `compare` on speech that holds no cue, and count what it claims.

Usage: noise.py [DRAWS [SEED]]. The words of a few transcripts are shuffled, and each word gets a
random spelling, a random pronunciation and a random cue of the user's own.
"""

import logging
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
from harness import CORPORA, header, row

import wordkind

TRANSCRIPTS, TOKENS = 8, 5000
SPEECH = wordkind.read([CORPORA / f"childes/{name}.zip" for name in ("Brown", "Suppes")])
UTTERANCES = SPEECH.utterances().with_row_index()


def noise(children, random):
    files = [
        file
        for child in children
        for file in random.permutation(
            UTTERANCES.filter(child=child)["file"].unique(maintain_order=True)
        )[:TRANSCRIPTS]
    ]
    part = SPEECH.select(UTTERANCES["file"].is_in(files))
    order = random.permutation(part.tokens)
    words = ["".join(random.choice(list("ptkmnslaeiou"), 9)) for _ in part.words]
    shuffled = replace(part, words=words, ids=part.ids[order], gaps=part.gaps[:0])
    return shuffled.with_tags(part.tag_names, part.tags[order])


def claims(children, random, lexicon):
    """A row for each family of tests, which Holm's correction holds to a level of .05."""
    corpus = noise(children, random)
    sounds = (word[: random.integers(2, 9)] for word in corpus.words)
    lexicon.write_text("".join(map("{}\t{}\n".format, corpus.words, sounds)))
    own = dict(zip(corpus.words, random.integers(4, size=len(corpus.words)).tolist(), strict=True))
    found = wordkind.compare(
        corpus,
        size=TOKENS,
        pronunciations=lexicon,
        cues={"own": own},
        train_on=children[0] if len(children) > 1 else None,
        seed=int(random.integers(1000)),
    )
    is_band = pl.col("condition").str.starts_with("frequency=")
    kind = pl.when(is_band).then(pl.lit("frequency bands")).otherwise("analysis")
    tests = pl.concat(
        [
            found.tests.select("condition", "measure", "ahead", kind=kind),
            found.group_tests.select(
                condition="factor", measure="measure", ahead="ahead", kind=pl.lit("between groups")
            ),
        ]
    )
    return tests.group_by("kind", "condition", "measure").agg(false=(pl.col("ahead") != "").any())


if __name__ == "__main__":
    logging.disable()
    draws = int(sys.argv[1]) if len(sys.argv) > 1 else 30
    seed = int(sys.argv[2]) if len(sys.argv) > 2 else 0
    random, names = np.random.default_rng(seed), UTTERANCES["child"].unique().sort().to_list()
    with tempfile.TemporaryDirectory() as scratch:
        families = pl.concat(
            claims(random.permutation(names)[:number].tolist(), random, Path(scratch, "sounds.tsv"))
            for number in [1, 1, 3] * (draws // 3)
        )
    header("Tests", "Families", "With a false claim")
    for kind, number, share in (
        families.group_by("kind").agg(pl.len(), pl.mean("false")).sort("kind").rows()
    ):
        row(kind, number, f"{share:.3f}")
