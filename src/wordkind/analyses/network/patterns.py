"""A corpus as training patterns: a context in, a category out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordkind.analyses.network.settings import NetworkOptions
from wordkind.arrays import Ints
from wordkind.corpus.corpus import UNTAGGED, Corpus
from wordkind.counting.context import Context
from wordkind.counting.counts import BOUNDARY, GAP
from wordkind.counting.windows import mark_slots, top_words, windows_of

MIN_TRANSCRIPTS = 5
"""Fewer files are too few to resample, so they are cut into stretches."""


@dataclass(frozen=True, eq=False)
class Patterns:
    """Training patterns, in the order of the corpus.

    Attributes
    ----------
    inputs
        (patterns, banks) The active one of the ``units`` in each bank, or -1 next to a gap.
    targets, words, transcripts
        (patterns,) The category to predict, the word that has it (-1 for a boundary), and its file.
    """

    inputs: Ints
    units: int
    targets: Ints
    words: Ints
    transcripts: Ints
    categories: Sequence[str]


def make_patterns(
    corpus: Corpus, options: NetworkOptions, shuffle: np.random.Generator | None = None
) -> Patterns:
    """A pattern for each tagged token and, where boundaries are items, for each utterance's end.

    ``shuffle`` first puts the words and the boundaries in random order.
    """
    context = Context.parse(options.context)
    padded = mark_slots(corpus, options.boundaries, context.reach)
    is_word = padded >= 0
    # An utterance's end is a boundary that follows a word, gaps apart.
    items = np.flatnonzero(padded != GAP)
    items = items[is_word[items] | np.append(False, is_word[items[:-1]])]
    words = padded[items]
    last_token = np.cumsum(words >= 0) - 1
    categories = list(corpus.tag_names)
    targets = np.where(words >= 0, corpus.gold(options.gold)[last_token], len(categories))
    if (words == BOUNDARY).any():
        categories.append("boundary")
    utterances = np.searchsorted(corpus.offsets, last_token, "right") - 1
    transcripts = corpus.transcripts(max(options.folds, MIN_TRANSCRIPTS)).astype(np.int32)[
        utterances
    ]
    if shuffle:
        order = shuffle.permutation(len(items))
        padded[items], words, targets = words[order], words[order], targets[order]

    windows = windows_of(padded, context, top_words(len(corpus.words), None))
    kept = targets != UNTAGGED
    banks, units = [], 0
    for bank in windows.banks:
        codes = bank.codes[items[kept] - context.reach]
        used = np.bincount(codes + 1, minlength=len(bank.features) + 1)[1:] > 0
        banks.append(np.append(np.cumsum(used) - 1 + units, -1)[codes])
        units += int(used.sum())
    inputs = np.column_stack(banks).astype(np.int32)
    return Patterns(
        inputs, units, targets[kept].astype(np.int32), words[kept], transcripts[kept], categories
    )
