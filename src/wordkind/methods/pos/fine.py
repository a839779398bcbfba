"""Fine classes: by exchange on the contexts alone, then refined with spelling for rarer words."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from wordkind._runtime.allocator import release_memory
from wordkind._runtime.threads import in_blocks, in_threads
from wordkind.arrays import Floats, Ints, shares_of
from wordkind.methods.pos.spelling import Spellings
from wordkind.progress import announce

SETTLED_COUNT = 100
"""A word so common has contexts enough, and keeps the class that exchange gave it."""
ROUNDS = 8
"""Of placing the rarer words anew, each by where the others now are."""
CONTEXT_WEIGHT, SPELLING_WEIGHT = 0.45, 1.2
"""Powers on the two likelihoods. That of contexts is low, as tokens are not independent."""
SMOOTHING = 0.3
"""Pseudo-counts for each kind of neighbour, in a class's profile."""
THREADED_PAIRS = 100_000
"""With fewer, starting threads takes longer than the products do."""
LOWEST_SCORE = -25
"""A floor on log odds against the best. It keeps clear of denormal numbers, which are slow."""
LEAST_OVERLAP = 0.01
"""Pseudo-words, so that no fine class rules a label out."""


def fine_classes(pairs: csr_array, counts: Ints, spellings: Spellings, size: int) -> Floats:
    """(words, size) Each word's distribution over the fine classes."""
    # These load numba, which tagging does not need.
    from wordkind.methods.brown.exchange import Graph
    from wordkind.methods.brown.learner import merge_down

    announce("Clustering")
    partition = merge_down(Graph.of(pairs), min(2 * size, len(counts)), size)
    partition.improve()
    shares = np.eye(size, dtype=np.float32)[partition.classes]
    del partition
    pairs = pairs.astype(np.float32)
    release_memory()
    rare = np.flatnonzero(counts < SETTLED_COUNT)
    for done in range(ROUNDS if len(rare) else 0):
        announce("Placing the rarer words", f"round {done + 1} of {ROUNDS}")
        shares[rare] = _placed_anew(rare, pairs, shares, spellings)
    return shares


def _placed_anew(words: Ints, pairs: csr_array, shares: Floats, spellings: Spellings) -> Floats:
    """(words, classes) Their distributions, by where all the other words now are."""
    before, after = sides = neighbouring_classes(pairs, shares)
    of_before, of_after = _on_both_sides(lambda of: np.log(profiles(shares.T @ of)).T, sides, pairs)
    spelled = spellings.scorer(shares)

    def place(some: Ints) -> Floats:
        return posterior(before[some] @ of_before + after[some] @ of_after, spelled(some))

    return np.vstack(in_blocks(place, words))


def neighbouring_classes(pairs: csr_array, shares: Floats) -> tuple[Floats, Floats]:
    """(words, classes + 1) Expected counts of each class, and the boundary, before and after."""
    padded = np.pad(shares, (0, 1))
    padded[-1, -1] = 1
    before, after = _on_both_sides(lambda of: np.asarray(of @ padded), (pairs.T, pairs), pairs)
    return before[:-1], after[:-1]


def _on_both_sides(
    function: Callable[[Any], Floats], sides: Iterable[Any], pairs: csr_array
) -> Iterator[Floats]:
    """Both at once, if the corpus has pairs enough to repay a thread."""
    return (in_threads if pairs.nnz > THREADED_PAIRS else map)(function, sides)


def profiles(counts: Floats) -> Floats:
    """Each class's counts of neighbours as probabilities, smoothed toward those of all classes."""
    background = shares_of(counts.sum(axis=0, keepdims=True)) * counts.shape[1]
    return shares_of(counts + SMOOTHING * background + 1e-6)


def posterior(context_scores: Floats, spelling_scores: Floats) -> Floats:
    """Combine the log probabilities that contexts and spelling give."""
    return softmax(CONTEXT_WEIGHT * context_scores + SPELLING_WEIGHT * spelling_scores)


def label_chances(shares: Floats, overlap: Floats, spelling_scores: Floats) -> Floats:
    """(words, labels) From words' ``shares`` of the fine classes, and from their spelling.

    ``overlap`` is (fine classes, labels): how many words of each fine class have each label.
    """
    by_context = shares @ shares_of(overlap := overlap + LEAST_OVERLAP)
    return softmax(np.log(by_context / overlap.sum(axis=0)) + spelling_scores)


def softmax(scores: Floats) -> Floats:
    """Each row of log probabilities, known but for a constant, as probabilities."""
    return shares_of(np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), LOWEST_SCORE)))
