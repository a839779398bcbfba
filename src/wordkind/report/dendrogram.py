"""Lay a tree out as lines, for a figure to draw."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordkind.arrays import Floats, Ints
from wordkind.methods.model import Model
from wordkind.methods.tree import Tree


@dataclass(frozen=True)
class Dendrogram:
    """A tree with a row a leaf.

    Attributes
    ----------
    items, labels
        The word or class on each row, top to bottom, and what to call it.
    brackets
        (merges, 4, 2) For each merge, the four (distance, row) corners of its bracket.
    low, high
        The distances at which the leaves and the root are drawn.
    """

    items: list[int]
    labels: list[str]
    brackets: Floats
    low: float
    high: float


def lay_out(tree: Tree, items: Ints, labels: Sequence[str], *, trim: bool) -> Dendrogram:
    """Lay out a tree whose leaves are ``items``. ``trim`` cuts the leaves' long bare stems."""
    high = float(tree.heights.max(initial=0))
    lowest = float(tree.heights.min(initial=high))
    low = max(lowest - 0.1 * ((high - lowest) or high), 0) if trim else 0.0
    points = [(low, float(row)) for row in np.argsort(tree.order)]
    brackets = []
    for (left, right), height in zip(tree.merges.tolist(), tree.heights.tolist(), strict=True):
        upper, lower = points[left], points[right]
        brackets.append([upper, (height, upper[1]), (height, lower[1]), lower])
        points.append((height, (upper[1] + lower[1]) / 2))
    rows = tree.order.tolist()
    return Dendrogram(
        items[rows].tolist(),
        [labels[row] for row in rows],
        np.reshape(brackets, (-1, 4, 2)),
        low,
        high,
    )


def word_tree(model: Model, words: Ints) -> Dendrogram:
    """The part of a model's tree that joins these target words."""
    labels = [model.words[word] for word in words]
    return lay_out(model.tree.restrict(model.leaves[words]), words, labels, trim=False)


def class_tree(model: Model, labels: Sequence[str]) -> Dendrogram:
    """The top of a model's tree, with a leaf for each class."""
    return lay_out(model.class_tree(), np.arange(model.size), labels, trim=True)
