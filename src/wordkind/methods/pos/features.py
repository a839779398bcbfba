"""What can be seen of a word, as features from which its label can be learned."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import csr_array, hstack

from wordkind.arrays import Floats, Ints, indicator, shares_of
from wordkind.corpus.affixes import beginnings, numbered
from wordkind.methods.pos.consensus import kmeans
from wordkind.methods.pos.fine import neighbouring_classes
from wordkind.methods.pos.groups import Groups
from wordkind.methods.pos.regression import Block
from wordkind.methods.pos.spelling import Spellings

CLUSTERINGS = (14, 24, 48) * 8
"""The number of clusters in each run of k-means."""
SHORTEST_STEM, LONGEST_STEM = 4, 6
NEIGHBOUR_WORDS = 2000
"""Only so many of the commonest words are features of their neighbours."""
WEIGHTS = {
    "shape": 2.0,
    "suffixes": 0.7,
    "prefixes": 0.4,
    "stems": 0.6,
    "length": 0.8,
    "fine class": 0.7,
    "clusters": 0.25,
    "neighbouring words": 0.7,
    "neighbouring fine classes": 1.0,
    "neighbouring labels": 1.2,
    "universal tags": 2.0,
}
"""The scale of each kind of feature. A larger one is penalised less, and so trusted more."""


@dataclass(frozen=True)
class Vocabulary:
    """The words, with all that has been learned of them without labels.

    ``pairs`` counts adjacent words, and ``shares`` spreads each word over the fine classes.
    With the prior, ``chances`` spreads each over the universal tags.
    Without spelling, every word's ``letters`` are the same.
    """

    letters: pl.Series
    counts: Ints
    pairs: csr_array
    spellings: Spellings
    shares: Floats
    groups: Groups
    chances: Floats | None = None


def clusterings(groups: Groups, random: np.random.Generator) -> list[Ints]:
    """Many divisions of the groups, coarse and fine. Words that often share a cluster are alike."""
    # A small vocabulary cannot fill so many clusters.
    sizes = (max(min(wanted, len(groups.tokens) // 4), 2) for wanted in CLUSTERINGS)
    return [kmeans(groups.vectors, groups.tokens, size, random)[0] for size in sizes]


def features(words: Vocabulary, runs: Sequence[Ints], guesses: Floats) -> list[Block]:
    """Blocks with a row for each word. ``guesses`` spreads each word over the labels."""
    letters, spellings, pairs = words.letters, words.spellings, words.pairs.astype(np.float32)
    stems = list(map(numbered, beginnings(letters, LONGEST_STEM, SHORTEST_STEM)))
    categories: dict[str, Sequence[Ints]] = {
        "shape": [spellings.shapes],
        "suffixes": spellings.suffixes,
        "prefixes": spellings.prefixes,
        "stems": stems,
        "length": [letters.str.len_chars().to_numpy().clip(max=8)],
        "clusters": [run[words.groups.of_word] for run in runs],
    }
    sparse: list[Any] = [
        WEIGHTS[cue] * _shared(way) for cue, ways in categories.items() for way in ways
    ]
    for side in (pairs.T.tocsr(), pairs):
        common = side[:-1, :NEIGHBOUR_WORDS].multiply(1 / words.counts[:, None])
        sparse.append(WEIGHTS["neighbouring words"] * common.sqrt())
    blocks: list[Block] = [hstack(sparse, format="csr", dtype=np.float32)]
    blocks.append(WEIGHTS["fine class"] * words.shares)
    for cue, classes in ("fine classes", words.shares), ("labels", guesses.astype(np.float32)):
        sides = neighbouring_classes(pairs, classes)
        blocks += [WEIGHTS[f"neighbouring {cue}"] * np.sqrt(shares_of(side)) for side in sides]
    if words.chances is not None:
        blocks.append(WEIGHTS["universal tags"] * np.sqrt(words.chances))
    return blocks


def _shared(categories: Ints) -> csr_array:
    """A column for each category that has several words. The others could carry nothing over."""
    return indicator(categories)[:, np.bincount(categories) > 1]
