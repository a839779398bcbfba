"""Labelled words vote for the groups of words whose contexts are like their own."""

from collections.abc import Sequence

import numpy as np

from wordkind.arrays import Floats, Ints, shares_of
from wordkind.methods.pos.consensus import centres, squared_distances
from wordkind.methods.pos.features import Vocabulary
from wordkind.methods.pos.fine import softmax

COUNT_POWER = 0.75
"""A common word's vote counts for more, but not in proportion to its tokens."""


def vote(
    words: Vocabulary, runs: Sequence[Ints], given: Ints, size: int, *, reach: float, own: float
) -> Floats:
    """(words, size) Each label's share of the votes that a word's group gets.

    A vote fades with the squared distance over ``reach``, and common words vote more loudly. But
    for the share ``own``, a group then takes the mean of the clusters that it has in ``runs``.
    """
    groups, known = words.groups, given >= 0
    ballots = np.zeros((len(groups.tokens), size))
    np.add.at(ballots, (groups.of_word[known], given[known]), words.counts[known] ** COUNT_POWER)
    voters = np.flatnonzero(ballots.any(axis=1))
    votes = shares_of(softmax(-distances_to(words, voters) / reach) @ ballots[voters])
    shared = np.mean([centres(votes, np.sqrt(groups.tokens), run)[run] for run in runs], axis=0)
    return np.asarray(own * votes + (1 - own) * shared, np.float32)[groups.of_word]


def distances_to(words: Vocabulary, groups: Ints) -> Floats:
    """(all groups, these groups) People label common words, so rarity is left out of it."""
    points = words.groups.vectors[:, :-2]
    return squared_distances(points, points[groups])
