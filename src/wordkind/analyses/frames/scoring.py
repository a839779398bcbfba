"""Score the groups that frames make, as Mintz (2003) does."""

from collections.abc import Iterator, Sequence

import numpy as np

from wordkind.arrays import Floats, Ints, commonest
from wordkind.metrics.chance import beside_chance
from wordkind.metrics.measures import (
    accuracy_by_class,
    by_category,
    contingency,
    mean_of_defined,
    pairwise,
    ratio,
)
from wordkind.metrics.scores import Score


def frame_tables(
    frames: Ints, words: Ints, tags: Ints, shape: tuple[int, int]
) -> dict[str, Floats]:
    """(frames, categories) counts by type and by token.

    By type, a word counts once in each frame, under its commonest tag there.
    """
    width = int(words.max()) + 1
    entries, entry_ids = np.unique(frames.astype(np.int64) * width + words, return_inverse=True)
    bases = {
        "type": (entries // width, commonest(entry_ids, tags, len(entries))),
        "token": (frames, tags),
    }
    return {
        basis: contingency(rows[labels >= 0], labels[labels >= 0], shape)
        for basis, (rows, labels) in bases.items()
    }


def score_frames(
    basis: str, table: Floats, coverage: Floats, tag_names: Sequence[str], shuffles: int, seed: int
) -> Iterator[Score]:
    """Scores beside those of the same words dealt out to the same frames at random."""
    from scipy.stats import random_table  # Slow to import, and needed only with gold tags.

    def whole(counts: Floats) -> dict[str, float]:
        mean = float(mean_of_defined(accuracy_by_class(counts)))
        return {**pairwise(counts), "mean_frame_accuracy": mean}

    def parts(counts: Floats) -> dict[str, Floats]:
        measures = by_category(counts)
        return {name: measures[name] for name in ("accuracy", "completeness")}

    # Tables with these margins have the distribution that permuting the words would give.
    cells = np.ix_(table.any(axis=1), table.any(axis=0))
    margins = (table[cells].sum(axis=axis).astype(np.int64) for axis in (1, 0))
    tables, random = random_table(*margins), np.random.default_rng(seed)

    def shuffled() -> Iterator[Floats]:
        for _ in range(shuffles):
            counts = table.copy()
            if min(counts[cells].shape) > 1:
                counts[cells] = tables.rvs(random_state=random)
            yield counts

    for score in beside_chance(basis, table, shuffled(), tag_names, whole, parts):
        yield score
        if score.category != "all" and score.measure == "completeness":
            share = float(coverage[tag_names.index(score.category)])
            yield Score(*score[:3], "coverage", share, np.nan, np.nan, np.nan)


def category_coverage(tags: Ints, covered: Ints, categories: int) -> Floats:
    """(categories,) The share of each category's items that are among the ``covered``."""
    part, whole = (
        np.bincount(of + 1, minlength=categories + 1)[1:] for of in (tags[covered], tags)
    )
    return ratio(part, whole)
