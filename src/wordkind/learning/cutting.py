"""From a tree to a class for every word."""

import numpy as np

from wordkind.data.arrays import Ints
from wordkind.data.counts import Counts
from wordkind.data.model import UNPLACED
from wordkind.data.tree import Tree
from wordkind.learning.placement import Placer


def cut_classes(
    tree: Tree,
    leaves: Ints,
    counts: Ints,
    contexts: Counts,
    *,
    classes: int | None,
    height: float | None,
    depth: int | None = None,
    outliers: bool = True,
) -> tuple[Ints, Ints]:
    """The class of each leaf (-1 for an outlier) and of each word.

    The tree decides for the words in its classes; outliers and the words outside the tree are
    placed by their contexts. ``outliers`` needs a leaf for each word in the tree.
    """
    if height is not None:
        leaf_classes = tree.cut_at(height)
    elif depth is not None:
        leaf_classes = tree.cut_depth(depth)
    else:
        weights = counts[leaves >= 0] if outliers else None
        leaf_classes = tree.cut(classes or max(2, round(tree.leaves**0.5)), weights)
    word_classes = np.append(leaf_classes, np.int32(UNPLACED))[leaves]
    if len(others := np.flatnonzero(word_classes < 0)):
        placer = Placer.fit(contexts.table, word_classes)
        word_classes[others] = placer.place(contexts.table)[others]
    return leaf_classes, word_classes
