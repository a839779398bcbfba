"""Spread a few labelled words' labels to the rest."""

import numpy as np

from wordkind.data.arrays import Floats, Ints, shares_of
from wordkind.learning.pos.consensus import centres, consensus, kmeans, squared_distances
from wordkind.learning.pos.groups import Groups

BANDWIDTH = 0.12
COUNT_POWER = 0.75
OWN_VOTE = 0.25
CLUSTERINGS = (14, 24) * 15


def follow_seeds(
    groups: Groups, seeds: Ints, labels: Ints, size: int, random: np.random.Generator
) -> tuple[Ints, Floats]:
    """Each group's class, and how sure that is. Group ``seeds[i]`` has class ``labels[i]``.

    Seeds vote for the groups near them, and common seeds more loudly. The votes are then averaged
    within many unsupervised clusterings. Classes past the labels go to the unsupervised classes
    that lie farthest from every seed.
    """
    # People label common words, so rarity must not keep the rare ones from following them.
    points, named = groups.vectors[:, :-2], np.eye(labels.max() + 1)[labels]
    distances = squared_distances(points, points[seeds]).astype(np.float64)
    nearest = distances.min(axis=1, keepdims=True)
    votes = shares_of(
        np.exp((nearest - distances) / BANDWIDTH) * groups.tokens[seeds] ** COUNT_POWER @ named
    )
    votes[seeds] = named
    # A small vocabulary cannot fill so many clusters.
    sizes = (max(min(wanted, len(points) // 5), 2) for wanted in CLUSTERINGS)
    runs = (kmeans(groups.vectors, groups.tokens, wanted, random)[0] for wanted in sizes)
    shared = np.mean([centres(votes, np.sqrt(groups.tokens), run)[run] for run in runs], axis=0)
    votes = OWN_VOTE * votes + (1 - OWN_VOTE) * shared
    classes, sure = votes.argmax(axis=1), votes.max(axis=1)

    if extras := size - named.shape[1]:
        found, agreement = consensus(groups.vectors, groups.tokens, size, random)
        remoteness = centres(nearest, groups.tokens, found)[:, 0] - 100 * np.bincount(
            found[seeds], minlength=size
        )
        for label, extra in enumerate(
            np.argsort(-remoteness, kind="stable")[:extras], named.shape[1]
        ):
            classes[found == extra], sure[found == extra] = label, agreement[found == extra]
    classes[seeds] = labels
    return np.unique(classes, return_inverse=True)[1], sure
