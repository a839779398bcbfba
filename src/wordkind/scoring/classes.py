"""Score word classes by token and by type, beside chance."""

from collections.abc import Iterator, Sequence

import numpy as np

from wordkind.data.arrays import Floats, Ints, commonest
from wordkind.data.scores import Score
from wordkind.scoring.measures import by_category, contingency, overall, ratio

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
        return contingency(labels[cells // width], cells % width, width, counts)

    def by_type(labels: Ints) -> Floats:
        return contingency(labels, type_tags, width)

    scores: list[Score] = []
    for basis, labels, table in ("token", units % size, by_token), ("type", type_classes, by_type):
        shuffled = (table(random.permutation(labels)) for _ in range(SHUFFLES))
        scores += _beside_chance(basis, table(labels), shuffled, tag_names)
    return scores


def _beside_chance(
    basis: str, table: Floats, shuffled: Iterator[Floats], tag_names: Sequence[str]
) -> Iterator[Score]:
    totals = table.sum(axis=0)

    def measured(counts: Floats) -> dict[tuple[str, str, int], float]:
        values = {("all", name, int(totals.sum())): v for name, v in overall(counts).items()}
        categories = by_category(counts)
        for tag in np.flatnonzero(totals).tolist():
            for name, column in categories.items():
                values[tag_names[tag], name, int(totals[tag])] = float(column[tag])
        return values

    samples = np.array([list(measured(counts).values()) for counts in shuffled])
    chances = ratio(np.nansum(samples, axis=0), np.isfinite(samples).sum(axis=0)).tolist()
    for ((category, name, items), value), chance in zip(
        measured(table).items(), chances, strict=True
    ):
        yield Score(basis, category, items, name, value, chance)
