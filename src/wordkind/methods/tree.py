"""A dendrogram. No method recurses, so any depth is safe."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordkind.arrays import Floats, Ints, number_by_appearance
from wordkind.errors import WordkindError, option

OUTLIER_SHARE = 0.2
"""A branch is an outlier if it weighs less than this share of an average class."""


@dataclass(frozen=True, eq=False)
class Tree:
    """A binary tree, numbered as in SciPy: leaves first, then a node a merge, lowest first.

    Attributes
    ----------
    merges
        (leaves - 1, 2) The two children of each inner node.
    heights
        (leaves - 1,) The distance at which they join.
    """

    merges: Ints
    heights: Floats

    @cached_property
    def leaves(self) -> int:
        """The number of leaves."""
        return len(self.merges) + 1

    def totals(self, weights: Ints | Floats) -> Floats:
        """(nodes,) The weight of the leaves under each node."""
        totals = [float(weight) for weight in weights]
        for left, right in self.merges.tolist():
            totals.append(totals[left] + totals[right])
        return np.array(totals)

    def leaves_under(self, node: int) -> Ints:
        """The leaves under a node, from left to right."""
        merges, found, stack = self.merges.tolist(), [], [node]
        while stack:
            node = stack.pop()
            if node < self.leaves:
                found.append(node)
            else:
                stack += merges[node - self.leaves][::-1]
        return np.array(found)

    @cached_property
    def order(self) -> Ints:
        """Every leaf, from left to right."""
        return self.leaves_under(2 * self.leaves - 2)

    def around(self, leaf: int, limit: int) -> Ints:
        """The leaves of the largest subtree that holds ``leaf`` and at most ``limit`` leaves."""
        sizes, node = self.totals(np.ones(self.leaves)), leaf
        for parent, children in enumerate(self.merges.tolist(), self.leaves):
            if node in children and sizes[parent] <= limit:
                node = parent
        return self.leaves_under(node)

    def restrict(self, leaves: Ints) -> "Tree":
        """The tree that joins these leaves alone. Its leaf ``i`` is ``leaves[i]``."""
        renamed = [-1] * self.leaves
        for number, leaf in enumerate(leaves.tolist()):
            renamed[leaf] = number
        merges, kept = [], []
        for step, (left, right) in enumerate(self.merges.tolist()):
            pair = renamed[left], renamed[right]
            if min(pair) >= 0:
                merges.append(pair)
                kept.append(step)
            renamed.append(max(pair) if min(pair) < 0 else len(leaves) + len(merges) - 1)
        return Tree(np.array(merges, np.int32).reshape(-1, 2), self.heights[kept])

    def cut(self, classes: int, weights: Ints | None = None) -> Ints:
        """(leaves,) Exactly ``classes`` classes, numbered from left to right.

        With ``weights``, a light branch never makes a class of its own. It stays in the class
        that it hangs from or, where it hangs above several, gets -1.
        """
        if not 1 <= classes <= self.leaves:
            raise WordkindError(
                f"The tree has {self.leaves:,} leaves, so it cannot be cut into {classes:,} "
                f"classes. Ask for fewer classes, or learn with more {option('targets')}."
            )
        totals = self.totals(np.ones(self.leaves) if weights is None else weights)
        least = 0.0 if weights is None else OUTLIER_SHARE * totals[-1] / classes
        while len(roots := self._split(classes, totals, least)) < classes:
            least = least / 2 if least > 1 else 0
        return self._label(roots)

    def cut_at(self, height: float) -> Ints:
        """(leaves,) The classes whose members all join at or below ``height``."""
        return self.cut(1 + int(np.count_nonzero(self.heights > height)))

    def paths(self) -> list[str]:
        """Each leaf's path from the root: 0 for a left branch and 1 for a right one."""
        paths = [""] * (2 * self.leaves - 1)
        for node, (left, right) in reversed(list(enumerate(self.merges.tolist(), self.leaves))):
            paths[left], paths[right] = paths[node] + "0", paths[node] + "1"
            paths[node] = ""
        return paths[: self.leaves]

    def cut_depth(self, depth: int) -> Ints:
        """(leaves,) The classes whose paths share their first ``depth`` bits."""
        return np.unique([path[:depth] for path in self.paths()], return_inverse=True)[1].astype(
            np.int32
        )

    def _split(self, classes: int, totals: Floats, least: float) -> list[int]:
        """Undo merges from the top until there are enough branches that weigh ``least``."""
        root = 2 * self.leaves - 2
        root_of = {root: root}
        for node, children in zip(
            range(root, self.leaves - 1, -1), self.merges[::-1].tolist(), strict=True
        ):
            if len(root_of) == classes:
                break
            heavy = [child for child in children if totals[child] >= least]
            if node in root_of and heavy:
                above = root_of.pop(node)
                root_of |= {child: child if len(heavy) == 2 else above for child in heavy}
        return list(root_of.values())

    def _label(self, roots: list[int]) -> Ints:
        labels = np.full(2 * self.leaves - 1, -1)
        labels[roots] = roots
        for step in range(self.leaves - 2, -1, -1):
            if (label := labels[self.leaves + step]) >= 0:
                labels[self.merges[step]] = label
        return number_by_appearance(labels[: self.leaves], self.order)

    def linkage(self) -> Floats:
        """The tree as a SciPy linkage matrix."""
        sizes = self.totals(np.ones(self.leaves))[self.leaves :]
        return np.column_stack([self.merges, self.heights, sizes])

    def newick(self, names: Sequence[str]) -> str:
        """The tree in Newick notation, with branch lengths."""
        texts = {leaf: _newick_name(names[leaf]) for leaf in range(self.leaves)}
        heights = [0.0] * self.leaves + self.heights.tolist()
        for node, children in enumerate(self.merges.tolist(), self.leaves):
            branches = (f"{texts.pop(c)}:{heights[node] - heights[c]:.6f}" for c in children)
            texts[node] = f"({','.join(branches)})"
        return f"{texts.popitem()[1]};\n"


def _newick_name(name: str) -> str:
    # Newick reads a bare underscore as a space, so that is quoted too.
    return name if re.fullmatch(r"[^\W_]+", name) else "'" + name.replace("'", "''") + "'"
