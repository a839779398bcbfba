"""What every method of learning returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from wordkind.data.arrays import Ints
from wordkind.data.counts import Counts
from wordkind.data.display import Result, Table
from wordkind.data.errors import counted
from wordkind.data.provenance import Provenance
from wordkind.data.tree import Tree

UNPLACED = -1
SHOWN_CLASSES = 100


@dataclass(frozen=True, eq=False, repr=False)
class Model(Result):
    """Word classes, the tree above them, and the contexts that they were learned from.

    Attributes
    ----------
    words, counts
        The vocabulary, by falling count.
    classes
        (words,) Each word's class, numbered from 0 along the tree, or -1 if it has no context.
    leaves
        (words,) Each word's leaf of the tree, or -1 if it is not in the tree.
    leaf_classes
        (leaves,) The class that the cut gave each leaf, or -1 for an outlier.
    measures
        What the method measured of its own result, such as bits and perplexity.
    """

    words: Sequence[str]
    counts: Ints
    classes: Ints
    tree: Tree
    leaves: Ints
    leaf_classes: Ints
    contexts: Counts
    unit: str
    provenance: Provenance
    measures: Mapping[str, float] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Model of {self.describe()}>"

    @property
    def size(self) -> int:
        """The number of classes."""
        return int(self.leaf_classes.max()) + 1

    @property
    def signature(self) -> str:
        """The version, settings and input that produced the model."""
        return self.provenance.signature

    @property
    def targets(self) -> int:
        """How many of the commonest words are in the tree."""
        return int(np.count_nonzero(self.leaves >= 0))

    @cached_property
    def tree_classes(self) -> Ints:
        """(words,) The class that the tree itself gave each word, or -1."""
        return np.append(self.leaf_classes, UNPLACED)[self.leaves]

    @cached_property
    def members(self) -> list[Ints]:
        """The word ids of each class, commonest first."""
        order = np.argsort(self.classes, kind="stable")
        return list(np.split(order, np.searchsorted(self.classes[order], range(self.size)))[1:])

    def typical(self, label: int, number: int = 10) -> list[str]:
        """The commonest of the words that the tree itself put in a class."""
        members = self.members[label]
        return [self.words[word] for word in members[self.tree_classes[members] >= 0][:number]]

    def lexicon(self) -> pl.DataFrame:
        """A row a word: ``word``, ``class``, ``count`` and ``placed`` (tree, context, unplaced)."""
        how = (self.tree_classes < 0).astype(int) + (self.classes < 0)
        return pl.DataFrame(
            {
                "word": pl.Series(self.words, dtype=pl.String),
                "class": pl.Series(self.classes).replace(UNPLACED, None),
                "count": self.counts,
                "placed": pl.Series(["tree", "context", "unplaced"])[how],
            }
        )

    def class_tree(self) -> Tree:
        """The top of the tree, in which leaf ``c`` is class ``c``."""
        classes, leaves = np.unique(self.leaf_classes, return_index=True)
        return self.tree.restrict(leaves[classes >= 0])

    def paths(self) -> list[str]:
        """Each class's path from the root, as bits. A prefix names a broader class."""
        return self.class_tree().paths()

    def newick(self) -> str:
        """The tree in Newick notation, each leaf named by its commonest word."""
        first = np.unique(self.leaves[: self.targets], return_index=True)[1]
        return self.tree.newick([self.words[word] for word in first])

    def describe(self) -> str:
        """The size of the model, in a phrase."""
        return f"{counted(self.size, 'class')} of {counted(len(self.words), self.unit)}"

    def to_dict(self) -> dict[str, Any]:
        return {
            "signature": self.signature,
            "types": len(self.words),
            "targets": self.targets,
            "unplaced": int(np.count_nonzero(self.classes < 0)),
            **self.measures,
            "classes": [
                {
                    "class": label,
                    "types": len(members),
                    "tokens": int(self.counts[members].sum()),
                    "typical": self.typical(label),
                }
                for label, members in enumerate(self.members)
            ],
        }

    def tables(self) -> list[Table]:
        classes = self.to_dict()["classes"]
        largest = sorted(classes, key=lambda row: -row["tokens"])[:SHOWN_CLASSES]
        rows = [
            (row["class"], row["types"], row["tokens"], " ".join(row["typical"][:8]))
            for row in sorted(largest, key=lambda row: row["class"])
        ]
        title = self.describe() + (f": the {len(rows)} largest" if len(rows) < self.size else "")
        measures = "".join(
            f"{k.replace('_', ' ').capitalize()}: {v:,.4f}. " for k, v in self.measures.items()
        )
        return [
            Table(title, ["class", "types", "tokens", "typical"], rows, measures + self.signature)
        ]
