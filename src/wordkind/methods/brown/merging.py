"""Merge the classes whose distinction carries the least information."""

import numpy as np
from scipy.sparse import csr_array

from wordkind._runtime.threads import in_threads
from wordkind.arrays import Floats, Ints, take_lowest
from wordkind.methods.brown import kernels
from wordkind.methods.brown.exchange import both_ways
from wordkind.methods.tree import Tree

PARTNERS = 8
"""How many of each class's nearest are scored exactly."""
TREE_STEP, SINGLY_MERGED = 0.1, 100
"""The top of the tree is built a merge at a time. Of the classes past so many, a share at once."""
CLASSES_A_PART = 125
"""A thread's share of the distances, which it holds all at once."""

# On this grid a dot product of unit vectors is exact in float32, whatever BLAS's order of adding.
_GRID = 2.0**11


def cheapest_merges(table: Ints, number: int) -> tuple[Ints, Floats]:
    """Up to ``number`` pairs of classes, no class twice, and what merging each would lose.

    ``table`` is as the kernels take it; its last class, the boundary, is never merged. A rough
    distance picks a few partners for each class, and only those are scored exactly.
    """
    size, totals = len(table) - 1, table.reshape(len(table), 2, -1).sum(axis=2)
    weights = totals[:-1].sum(axis=1).clip(1).astype(np.float32)
    roots = np.divide(table[:-1], weights[:, None] / _GRID**2, dtype=np.float32)
    np.rint(np.sqrt(roots, out=roots), out=roots)

    def nearest(rows: Ints) -> Ints:
        distances = (1.001 * _GRID**2 - roots[rows] @ roots.T) / (
            1 / weights + 1 / weights[rows, None]
        )
        distances[np.arange(len(rows)), rows] = np.inf
        return take_lowest(distances, min(PARTNERS, size - 1))[0]

    parts = 1 + size // CLASSES_A_PART
    partners = np.concatenate(list(in_threads(nearest, np.array_split(np.arange(size), parts))))
    ends = np.repeat(np.arange(size), partners.shape[1]), partners.ravel()
    candidates = np.column_stack(
        np.divmod(np.unique(np.minimum(*ends) * size + np.maximum(*ends)), size)
    )

    def exact(part: Ints) -> Floats:
        losses = np.empty(len(part))
        kernels.merge_losses(part, table, totals, losses)
        return losses

    losses = np.concatenate(list(in_threads(exact, np.array_split(candidates, parts))))
    taken: set[int] = set()
    chosen: list[int] = []
    # Past a few times the number asked for, a pair is dearer than what the next round will offer.
    for at in np.argsort(losses, kind="stable")[: 4 * number]:
        if len(chosen) < number and taken.isdisjoint(pair := candidates[at].tolist()):
            taken.update(pair)
            chosen.append(at)
    return candidates[chosen], losses[chosen].clip(0)


def merged(pairs: Ints, merges: Ints) -> tuple[Ints, Ints]:
    """Let the second class of each merge join the first. Returns the new counts and numbers."""
    labels = np.arange(len(pairs))
    labels[merges[:, 1]] = merges[:, 0]
    labels = np.unique(labels, return_inverse=True)[1]
    pool = csr_array((np.ones(len(labels), pairs.dtype), (labels, np.arange(len(labels)))))
    return np.asarray(pool @ (pool @ pairs).T).T, labels


def build_tree(pairs: Ints) -> Tree:
    """Merge the classes down to one. A node's height is the share of the bits lost so far."""
    leaves = len(pairs) - 1
    nodes = np.arange(leaves)
    joins: list[list[int]] = []
    lost: list[float] = []
    while len(nodes) > 1:
        merges, losses = cheapest_merges(
            both_ways(pairs), max(int(TREE_STEP * (len(nodes) - SINGLY_MERGED)), 1)
        )
        first = leaves + len(joins)
        joins += nodes[merges].tolist()
        lost += losses.tolist()
        nodes[merges[:, 0]] = first + np.arange(len(merges))
        nodes = np.delete(nodes, merges[:, 1])
        pairs = merged(pairs, merges)[0]
    return Tree(np.array(joins, np.int32), np.cumsum(lost) / max(sum(lost), 1e-9))
