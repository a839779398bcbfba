"""From a tree to a class for every word."""

import numpy as np
from scipy.sparse import csr_array

from wordkind.arrays import Ints
from wordkind.methods.model import UNPLACED
from wordkind.methods.placement import Placer
from wordkind.methods.tree import Tree


def cut_classes(
    tree: Tree,
    leaves: Ints,
    counts: Ints,
    contexts: csr_array,
    *,
    classes: int | None,
    height: float | None = None,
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
        in_tree = leaves >= 0
        weights = counts[in_tree][np.argsort(leaves[in_tree])] if outliers else None
        leaf_classes = tree.cut(classes or max(2, round(tree.leaves**0.5)), weights)
    word_classes = np.append(leaf_classes, np.int32(UNPLACED))[leaves]
    if len(others := np.flatnonzero(word_classes < 0)):
        placer = Placer.fit(contexts, word_classes)
        word_classes[others] = placer.place(contexts)[others]
    return leaf_classes, word_classes
