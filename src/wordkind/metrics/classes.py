"""Score word classes by token and by type, beside chance."""

from collections.abc import Sequence

import numpy as np

from wordkind.arrays import Floats, Ints, commonest
from wordkind.metrics.chance import beside_chance
from wordkind.metrics.measures import by_category, contingency, overall
from wordkind.metrics.scores import Score

SHUFFLES = 20


def score_classes(
    words: Ints, classes: Ints, tags: Ints, tag_names: Sequence[str], *, seed: int
) -> list[Score]:
    """Score tokens that each have a word, a class and a gold tag.

    A type has its commonest class and its commonest tag. Chance is the mean score when the same
    classes are dealt out to the words at random, so that every class keeps its number of words.
    """
    size, width = int(classes.max()) + 1, len(tag_names)
    units, unit_ids = np.unique(words.astype(np.int64) * size + classes, return_inverse=True)
    cells, counts = np.unique(unit_ids * width + tags, return_counts=True)
    type_classes, type_tags = (commonest(words, of, int(words.max()) + 1) for of in (classes, tags))
    type_classes, type_tags = type_classes[type_tags >= 0], type_tags[type_tags >= 0]
    random = np.random.default_rng(seed)

    def by_token(labels: Ints) -> Floats:
        return contingency(labels[cells // width], cells % width, (size, width), counts)

    def by_type(labels: Ints) -> Floats:
        return contingency(labels, type_tags, (size, width))

    scores: list[Score] = []
    for basis, labels, table in ("token", units % size, by_token), ("type", type_classes, by_type):
        shuffled = (table(random.permutation(labels)) for _ in range(SHUFFLES))
        scores += beside_chance(basis, table(labels), shuffled, tag_names, overall, by_category)
    return scores
