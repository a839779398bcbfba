"""Choose frames, and find the tokens that fill them."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from wordkind.analyses.frames.settings import FrameOptions
from wordkind.analyses.ranking import by_frequency, places_among
from wordkind.arrays import Ints, number_by_appearance
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.vocabulary import match_words
from wordkind.counting.context import Context
from wordkind.counting.counts import BOUNDARY, GAP, OTHER, frame_name, parse_frame
from wordkind.counting.windows import number_through, open_windows, top_words
from wordkind.errors import WordkindError, option

MAX_FRAMES = 20_000
"""Each shuffle of the baseline scores a table with a row for every frame."""


@dataclass(frozen=True)
class Fillings:
    """Token ``tokens[i]`` of the corpus fills frame ``frames[i]``. Frames go by falling count.

    ``tied`` counts the frames that were left out although as common as the last one kept.
    """

    names: list[str]
    frames: Ints
    tokens: Ints
    tied: int = 0


def fill_frames(corpus: Corpus, options: FrameOptions) -> Fillings:
    """The frequent frames, or the one frame that was asked for."""
    context, asked = Context.parse(options.context), None
    if options.frame is not None:
        context, words = parse_frame(options.frame)
        known = match_words(words, corpus.words)
        asked = np.where(np.array(words) == "#", BOUNDARY, np.where(known < 0, GAP, known))
        if BOUNDARY in asked and options.boundaries in ("stop", "ignore"):
            options = replace(options, boundaries="mark")
    windows = open_windows(corpus, context, options.boundaries, top_words(len(corpus.words), None))
    features, firsts = number_through(windows.banks)
    filled = features[windows.slots >= 0].T
    banks = np.repeat(np.arange(len(windows.banks)), np.diff(firsts))
    counts = np.bincount(filled[filled >= 0], minlength=len(banks))

    if asked is not None:
        ranks = counts * (windows.banks[0].features == asked).all(axis=1)
    elif options.rank == "words":
        ranks = (counts > 0) * _word_counts(corpus, context, [b.features for b in windows.banks])
    else:
        ranks = counts
    chosen, tied = _choose(ranks, options)
    frames = places_among(chosen, len(banks))[filled]
    names = [
        frame_name(context.groups[bank], windows.banks[bank].features[at].tolist(), corpus.words)
        for bank, at in zip(banks[chosen], chosen - firsts[banks[chosen]], strict=True)
    ]
    return Fillings(names, frames[frames >= 0], np.nonzero(frames >= 0)[1], tied)


def _word_counts(corpus: Corpus, context: Context, features: list[Ints]) -> Ints:
    if any(len(group) > 1 for group in context.groups):
        raise WordkindError(
            f"{option('rank', 'words')} needs frames of one word, such as Ax. Leave it out."
        )
    counts = np.concatenate([[0, len(corpus)], corpus.counts])
    return counts[np.concatenate(features)[:, 0] - OTHER]


def _choose(ranks: Ints, options: FrameOptions) -> tuple[Ints, int]:
    """The frames to keep, and how many more tie with the last. Commoner words win a tie."""
    order = by_frequency(ranks)
    number = options.top
    if options.threshold is not None and options.frame is None:
        least = options.threshold * (ranks.sum() if options.threshold < 1 else 1)
        number = int(np.count_nonzero(ranks[order] >= least))
    chosen = order[:number]
    if not len(chosen):
        raise WordkindError(
            f"The frame {options.frame!r} does not occur. Check its spelling, or try a shorter one."
            if options.frame is not None
            else f"No {options.context} frame is common enough: the commonest occurs "
            f"{ranks.max(initial=0):,} times. Lower {option('threshold')}, or give longer "
            "utterances."
        )
    if len(chosen) > MAX_FRAMES:
        raise WordkindError(
            f"That is {len(chosen):,} frames, and wordkind scores at most {MAX_FRAMES:,}. Lower "
            f"{option('top')}, or raise {option('threshold')}."
        )
    return chosen, int(np.count_nonzero(ranks[order[number:]] == ranks[chosen[-1]]))


def merge_frames(fillings: Fillings, corpus: Corpus, overlap: float) -> Fillings:
    """Join every two frames of which each has at least ``overlap`` of its words in the other."""
    from scipy.sparse.csgraph import connected_components  # Slow to import, and seldom needed.

    cells = fillings.frames, corpus.ids[fillings.tokens]
    words = csr_array((np.ones(len(fillings.frames)), cells)).sign()
    shared, sizes = (words @ words.T).tocoo(), np.diff(words.indptr)
    joined = shared.data >= overlap * np.maximum(sizes[shared.row], sizes[shared.col]) - 1e-9
    links = csr_array((shared.data[joined], (shared.row[joined], shared.col[joined])))
    groups = number_by_appearance(
        connected_components(links, directed=False)[1], np.arange(len(sizes))
    )
    names: list[list[str]] = [[] for _ in range(groups.max() + 1)]
    for name, group in zip(fillings.names, groups, strict=True):
        names[group].append(name)
    return replace(fillings, names=list(map(", ".join, names)), frames=groups[fillings.frames])
