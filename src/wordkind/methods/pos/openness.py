"""Which labels the unlabelled words are likely to have, as against the seeds.

People give about as many seeds for conjunctions as for nouns, but most other words are nouns.
"""

import re
from collections.abc import Sequence

import numpy as np

from wordkind.arrays import Floats, Ints
from wordkind.methods.pos.features import Vocabulary

GUESS_WORDS = 600
"""The guess weighs as much as so many seeds, so that it fades beside a tagged text."""

NOUN = r"nn?|nouns?|noms?|nomen|nombres?|su[bs]+tanti[fv]\w*"
VERB = r"v[bit]?|verb(s|e[sn]?|os?|i)?"
OPEN_CLASSES = {
    NOUN: 30,
    VERB: 12,
    r"propn|n.?prop|nnp|names?|proper.*": 8,
    r"adj\w*|jj": 6,
    r"adv\w*|rb|num\w*|cd": 3,
}
"""Roughly how many more words such a class has than a closed one, in any language."""

COUNT_POWER, LENGTH_POWER, RARITY_POWER = 0.7, 1.5, 0.7
"""How much each sign of an open class counts, where the labels' names say nothing."""


def label_odds(
    words: Vocabulary, runs: Sequence[Ints], labels: Ints, names: Sequence[str]
) -> Floats:
    """(labels,) How much commoner each is among all words than among those with ``labels``."""
    seeds = np.bincount(labels[labels >= 0], minlength=len(names)).clip(1)
    sizes = _sizes_by_name(names, seeds)
    if sizes is None:
        sizes = seeds * _openness(words, runs, labels, seeds)
    odds: Floats = 1 + GUESS_WORDS * sizes / sizes.sum() / seeds
    return odds


def _sizes_by_name(names: Sequence[str], seeds: Ints) -> Floats | None:
    """Relative sizes, if the labels include familiar names for both nouns and verbs."""
    kinds = [
        next((kind for kind in OPEN_CLASSES if re.fullmatch(kind, name, re.IGNORECASE)), "")
        for name in names
    ]
    if NOUN not in kinds or VERB not in kinds:
        return None
    sizes = np.array([OPEN_CLASSES.get(kind, 0) / kinds.count(kind) for kind in kinds])
    # A tag that a corpus has only once or twice is smaller than even a closed class.
    return np.where(sizes > 0, sizes, np.minimum(seeds / seeds[sizes.argmax()], 1))


def _openness(words: Vocabulary, runs: Sequence[Ints], labels: Ints, seeds: Ints) -> Floats:
    """A large class has seeds that are common although long, and that cluster with rare words."""
    groups, known = words.groups, labels >= 0
    types = np.bincount(groups.of_word)
    rarity = np.mean(
        [(np.bincount(run, types) / np.bincount(run, groups.tokens))[run] for run in runs], axis=0
    )
    signs = (
        COUNT_POWER * np.log(words.counts)
        + LENGTH_POWER * np.log(words.letters.str.len_chars().to_numpy().clip(1))
        + RARITY_POWER * np.log(rarity[groups.of_word])
    )
    return np.exp(np.bincount(labels[known], signs[known], len(seeds)) / seeds)
