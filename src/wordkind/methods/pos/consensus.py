"""The classes on which many runs of k-means agree, and a tree that holds them."""

import numpy as np

from wordkind.arrays import Floats, Ints, shares_of
from wordkind.methods.tree import Tree

RUNS = 60
"""Runs of k-means that vote. On a small corpus, one alone is a point or two less accurate."""
MOST_VOTE_COLUMNS = 1500
"""With many classes there are fewer runs, so that runs times classes stays within this."""
FINAL_RUNS = 12
"""The votes are clustered so many times, and the best result is kept."""
TIE_WEIGHT = 0.01
"""Of the points beside the votes. They decide where the runs draw too few distinctions."""
STEPS = 25
"""Of Lloyd's algorithm, at most."""
TRIES = 3
"""Candidates for each centre in greedy k-means++, as scikit-learn's ``n_local_trials``."""


def consensus(
    points: Floats, weights: Floats, size: int, random: np.random.Generator
) -> tuple[Ints, Floats]:
    """Each point's class, and the share of its class that the runs put with it.

    The runs' labels are themselves clustered, which evens out their accidents.
    """
    # Runs with somewhat fewer classes add what the broad divisions are.
    sizes = random.integers(size - size // 4, size + 1, min(RUNS, MOST_VOTE_COLUMNS // size))
    runs = [kmeans(points, weights, int(wanted), random)[0] for wanted in sizes]
    votes = np.hstack([np.eye(size, dtype=np.float32)[labels] for labels in runs])
    both = np.hstack([votes, TIE_WEIGHT * points])
    labels = min(
        (kmeans(both, weights, size, random) for _ in range(FINAL_RUNS)), key=lambda run: run[1]
    )[0]
    return labels, (votes * centres(votes, weights, labels)[labels]).sum(axis=1) / len(runs)


def kmeans(
    points: Floats, weights: Floats, size: int, random: np.random.Generator
) -> tuple[Ints, float]:
    """Weighted k-means from a greedy k-means++ start: ``size`` classes, none empty, and their cost.

    scikit-learn's takes longer to import than all these runs take.
    """
    squares = np.square(points).sum(axis=1)

    def distances(others: Floats) -> Floats:
        return squared_distances(points, others, squares)

    chosen = [random.choice(len(points), p=weights / weights.sum())]
    nearest = distances(points[chosen])[:, 0]
    for _ in range(size - 1):
        chances = weights * (nearest + 1e-9)
        chances[chosen] = 0
        tries = random.choice(len(points), TRIES, p=chances / chances.sum())
        after = np.minimum(nearest[:, None], distances(points[tries]))
        best = (weights @ after).argmin()
        chosen.append(tries[best])
        nearest = after[:, best]
    labels = distances(points[chosen]).argmin(axis=1)
    labels[chosen] = np.arange(size)
    for _ in range(STEPS):
        costs = distances(centres(points, weights, labels))
        moved = costs.argmin(axis=1)
        if np.array_equal(moved, labels) or len(np.unique(moved)) < size:
            break
        labels = moved
    return labels, float(weights @ costs[np.arange(len(labels)), labels])


def squared_distances(points: Floats, others: Floats, squares: Floats | None = None) -> Floats:
    """(points, others) Squared distances. ``squares``, the points' squared lengths, saves time."""
    squares = np.square(points).sum(axis=1) if squares is None else squares
    distances: Floats = squares[:, None] + np.square(others).sum(axis=1)
    distances -= points @ (2 * others).T
    return np.maximum(distances, 0, out=distances)


def centres(points: Floats, weights: Floats, labels: Ints) -> Floats:
    """(classes, dimensions) The weighted mean of each class."""
    members = np.zeros((labels.max() + 1, len(labels)), np.float32)
    members[labels, np.arange(len(labels))] = weights
    means: Floats = shares_of(members) @ points
    return means


def tree_over(points: Floats, weights: Floats, labels: Ints) -> Tree:
    """Ward's tree within each class, and then over the classes' centres."""
    from scipy.cluster.hierarchy import linkage  # Slow to import.
    from scipy.spatial.distance import pdist

    merges: list[Ints] = []
    heights: list[Floats] = []
    leaves = len(points)

    def join(nodes: Ints, vectors: Floats) -> int:
        if len(nodes) == 1:
            return int(nodes[0])
        steps = linkage(pdist(vectors), "ward")
        nodes = np.append(nodes, leaves + sum(map(len, merges)) + np.arange(len(steps)))
        merges.append(nodes[steps[:, :2].astype(int)])
        heights.append(steps[:, 2].astype(np.float64))
        return int(nodes[-1])

    members = [np.flatnonzero(labels == label) for label in range(labels.max() + 1)]
    roots = np.array([join(group, points[group]) for group in members])
    join(roots, centres(points, weights, labels))
    # The classes' own merges fill the lower half of the height, and those between them the upper.
    top = heights.pop() if len(roots) > 1 else np.zeros(0)
    inner = np.concatenate([[], *heights])
    height = np.append(
        0.5 * inner / (inner.max(initial=0) + 1e-9), 0.5 + 0.5 * top / (top.max(initial=0) + 1e-9)
    )
    order = np.argsort(height, kind="stable")
    numbers = np.append(np.arange(leaves), leaves + np.argsort(order)).astype(np.int32)
    return Tree(numbers[np.concatenate(merges)[order]], height[order])
