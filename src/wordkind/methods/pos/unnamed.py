"""The unsupervised classes behind a run with seeds, and which of them stay without a name."""

from copy import deepcopy

import numpy as np

from wordkind.arrays import Floats, Ints, commonest
from wordkind.methods.pos.consensus import centres, consensus
from wordkind.methods.pos.features import Vocabulary
from wordkind.methods.pos.labels import Labels
from wordkind.methods.pos.votes import distances_to


def unsupervised_classes(
    words: Vocabulary, labels: Labels, size: int | None, natural: int, random: np.random.Generator
) -> tuple[Ints, Floats]:
    """Each group's class without the seeds, and how sure that is.

    Soft labels are names for classes that the user saw, so those are found again, from the same
    draws. There were as many as now but for the new labels, or else the ``natural`` number.
    """
    groups, soft, wanted = words.groups, labels.soft, size or natural

    def cluster(number: int) -> tuple[Ints, Floats]:
        number = min(max(number, 2), len(groups.tokens))
        return consensus(groups.vectors, groups.tokens, number, deepcopy(random))

    if not soft.any():
        return cluster(wanted)
    if size:
        wanted -= len(labels.names) - len(np.unique(labels.given[soft]))
    found, sure = cluster(wanted)
    classes, given = found[groups.of_word[soft]], labels.given[soft]
    has_one_name_each = np.array_equal(commonest(classes, given, len(found))[classes], given)
    return (found, sure) if has_one_name_each or wanted >= natural else cluster(natural)


def unnamed_labels(words: Vocabulary, labels: Labels, found: Ints, size: int | None) -> Ints:
    """(words,) New labels for the classes in ``found`` that have least to do with the seeds, or -1.

    They make the labels up to ``size`` or, without that, are the classes that have no seed.
    """
    groups, named = words.groups, len(labels.names)
    seeded = groups.of_word[labels.soft if labels.soft.any() else labels.certain]
    seeds = np.bincount(found[seeded], minlength=found.max() + 1)
    nearest = distances_to(words, np.unique(seeded)).min(axis=1)
    remoteness = centres(nearest, groups.tokens, found)
    number = size - named if size else min(int(np.count_nonzero(seeds == 0)), len(seeds) - named)
    chosen = np.lexsort((-remoteness, seeds))[: max(number, 2 - named)]
    extras = np.full(len(seeds), -1)
    extras[chosen] = named + np.arange(len(chosen))
    return extras[found][groups.of_word]
