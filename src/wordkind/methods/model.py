"""What every method of learning returns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from itertools import islice
from threading import Lock
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wordkind.arrays import Bools, Floats, Ints, indicator, shares_of
from wordkind.corpus.seeds import UNNAMED, Seeds
from wordkind.corpus.vocabulary import WordIndex
from wordkind.counting.counts import Counts
from wordkind.errors import counted
from wordkind.methods.suggestions import Suggestions
from wordkind.methods.tree import Tree
from wordkind.provenance import Provenance
from wordkind.results import Result, Table

Prepared = TypeVar("Prepared")

UNPLACED = -1
SHOWN_CLASSES = 100
WITH_PRIOR = "Learned with the prior from other languages. Its tags are suggestions; ? is unclear."
WITHOUT_PRIOR = "Learned from the corpus alone, with no prior."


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
    names
        What the classes are called, if the user's seed words named them.
    token_labels
        The user's labels that are no word's commonest, and so no class. Only tokens have them.
    seeds
        What the user told the learner, but for the classes of an earlier model.
    glosses
        Each word's commonest gloss or "", if the corpus has glosses.
    details
        The method's own arrays. The default method has each word's ``confidence``,
        ``second_leaf`` and ``second_share`` and, from the prior, its ``tag_chances``: a column
        for each universal tag, in alphabetical order.
    reading
        The options that the corpus was read with, and that `tag` and `score` therefore use.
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
    names: Sequence[str] = ()
    details: Mapping[str, NDArray[Any]] = field(default_factory=dict)
    reading: Mapping[str, Any] = field(default_factory=dict)
    token_labels: Sequence[str] = ()
    seeds: Seeds = field(default_factory=Seeds)
    glosses: Sequence[str] = ()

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
    def index(self) -> WordIndex:
        """Finds words in the vocabulary."""
        return WordIndex(self.words)

    def count_of(self, word: str) -> int:
        """How often exactly this spelling occurred."""
        at = self.index.exact.get(word)
        return 0 if at is None else int(self.counts[at])

    @cached_property
    def tree_classes(self) -> Ints:
        """(words,) The class that the tree itself gave each word, or -1."""
        return np.append(self.leaf_classes, UNPLACED)[self.leaves]

    @property
    def labels(self) -> list[str]:
        """Each class's name or, without names, its number. Any `token_labels` follow."""
        return [*(self.names or map(str, range(self.size))), *self.token_labels]

    @cached_property
    def second_classes(self) -> Ints:
        """(words,) The label that some of each word's tokens take instead, or -1."""
        leaves = self.details.get("second_leaf", np.full(len(self.words), -1))
        beyond = np.arange(self.size, len(self.labels))
        second = np.concatenate([self.leaf_classes, beyond, [UNPLACED]])[leaves]
        return np.where(second == self.classes, UNPLACED, second)

    @property
    def second_confidence(self) -> Floats:
        """(words,) For the second class, what ``confidence`` is for the first."""
        shares: Floats = self.details["second_share"]
        both = self.details.get("confidence", 1 - shares) / (1 - shares).clip(1e-6)
        second: Floats = np.minimum(shares * both, 1)
        return second

    @property
    def certain(self) -> Bools:
        """(words,) Whether the user gave the word its class, as a certain seed."""
        certain: Bools = self.details.get("confidence", np.zeros(len(self.words))) == 1
        return certain

    @cached_property
    def word_suggestions(self) -> Suggestions | None:
        """Each word's suggested universal tag, if the model was learned with the prior."""
        chances = self.details.get("tag_chances")
        return None if chances is None else Suggestions.of(chances, int(self.counts.sum()))

    @cached_property
    def class_suggestions(self) -> Suggestions | None:
        """Each class's suggested universal tag: the one that most of its tokens should have."""
        if (chances := self.details.get("tag_chances")) is None:
            return None
        return Suggestions.of(self.mean_by_class(chances), int(self.counts.sum()))

    def mean_by_class(self, chances: Floats) -> Floats:
        """(classes, tags) The mean of its words' chances over each class's tokens."""
        weights = self.counts[:, None].astype(np.float32)
        return shares_of(indicator(self.classes).T @ (chances * weights))

    @cached_property
    def worth_labelling(self) -> Floats:
        """(words,) How many errors a label for each word is expected to mend."""
        # However sure a word is of an unnamed class, it still lacks its label.
        is_named = np.array([not name.startswith(UNNAMED) for name in self.labels])[self.classes]
        worth: Floats = self.counts * (1 - self.details["confidence"].astype(float) * is_named)
        worth[self.certain] = 0
        return worth

    def to_label(self, number: int = 12) -> list[str]:
        """The words most worth giving as seeds."""
        if "confidence" not in self.details:
            return []
        ranked = np.argsort(-self.worth_labelling, kind="stable")
        words = (self.words[word] for word in ranked[~self.certain[ranked]])
        return list(islice((word for word in words if word not in self.seeds.words), number))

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
        """A row a word: ``word``, ``class``, ``count``, ``placed`` and, from the default method,
        ``confidence`` and ``second_class``. The prior adds ``suggested_upos`` and
        ``upos_probability``, and a glossed corpus ``gloss``.
        """
        labels = pl.Series([*(self.labels if self.names else range(self.size)), None])
        how = (self.tree_classes < 0).astype(int) + (self.classes < 0)
        columns = {
            "word": pl.Series(self.words, dtype=pl.String),
            "class": labels[self.classes],
            "count": pl.Series(self.counts),
            "placed": pl.Series(["tree", "context", "unplaced"])[how],
        }
        if "confidence" in self.details:
            columns["confidence"] = pl.Series(self.details["confidence"].astype(float).round(3))
        if "second_leaf" in self.details:
            columns["second_class"] = labels[self.second_classes]
        if suggested := self.word_suggestions:
            columns |= suggested.columns()
        if self.glosses:
            columns["gloss"] = pl.Series([gloss or None for gloss in self.glosses], dtype=pl.String)
        return pl.DataFrame(columns)

    def correctable_lexicon(self) -> pl.DataFrame:
        """The lexicon with ``checked`` and ``learned``, by which corrections to it can be told."""
        checked = pl.Series([None, "yes"])[self.certain.astype(int)]
        lexicon = self.lexicon().with_columns(checked=checked, learned="class")
        # Scripts count on the places of the older columns.
        newer = [name for name in lexicon.columns if "upos" in name or name == "gloss"]
        return lexicon.select(pl.exclude(newer), *newer)

    def recut(self, leaf_classes: Ints, classes: Ints, provenance: Provenance) -> "Model":
        """The model with other classes. Names, measures and confidence belonged to the old ones."""
        details = {
            name: values
            for name, values in self.details.items()
            if name != "confidence" and not name.startswith("tagger_")
        }
        if "second_leaf" in details:
            leaves = details["second_leaf"]
            details["second_leaf"] = np.where(leaves < self.tree.leaves, leaves, -1)
        return replace(
            self,
            classes=classes,
            leaf_classes=leaf_classes,
            provenance=provenance,
            measures={},
            names=(),
            token_labels=(),
            seeds=Seeds(),
            details=details,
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
            "prior": self.class_suggestions is not None,
            "unplaced": int(np.count_nonzero(self.classes < 0)),
            **self.measures,
            "to_label": self.to_label(),
            "classes": [
                {
                    "class": self.names[label] if self.names else label,
                    "types": len(members),
                    "tokens": int(self.counts[members].sum()),
                    "typical": self.typical(label),
                    **self._suggested_for(label),
                }
                for label, members in enumerate(self.members)
            ],
        }

    def _suggested_for(self, label: int) -> dict[str, Any]:
        columns = self.class_suggestions.columns() if self.class_suggestions else {}
        return {name: column[label] for name, column in columns.items()}

    def tables(self) -> list[Table]:
        classes = self.to_dict()["classes"]
        largest = sorted(classes, key=lambda row: -row["tokens"])[:SHOWN_CLASSES]
        rows = [
            (row["class"], *_suggestion(row), row["types"], row["tokens"], _some(row["typical"]))
            for row in classes
            if row in largest
        ]
        columns = ["class", *["suggested"] * bool(self.class_suggestions), "types", "tokens"]
        title = self.describe() + (f": the {len(rows)} largest" if len(rows) < self.size else "")
        measures = "".join(
            f"{k.replace('_', ' ').capitalize()}: {v:,.4f}. " for k, v in self.measures.items()
        )
        if self.names and (words := self.to_label()):
            measures += f"Most worth labelling next: {' '.join(words)}\n"
        if "second_leaf" in self.details:
            measures += f"{WITH_PRIOR if self.class_suggestions else WITHOUT_PRIOR}\n"
        return [Table(title, [*columns, "typical"], rows, measures + self.signature)]


def once_a_model(prepare: Callable[[Model], Prepared]) -> Callable[[Model], Prepared]:
    """Keep a function's result for as long as its model lives. It must not refer to the model."""
    kept: WeakKeyDictionary[Model, Prepared] = WeakKeyDictionary()
    lock = Lock()

    @wraps(prepare)
    def prepared(model: Model) -> Prepared:
        with lock:
            if model not in kept:
                kept[model] = prepare(model)
            return kept[model]

    return prepared


def _suggestion(row: Mapping[str, Any]) -> list[str]:
    """A class's cell in the column of suggestions, where there is such a column."""
    if "suggested_upos" not in row:
        return []
    # Only what the user says is certain.
    tag, probability = row["suggested_upos"], min(row["upos_probability"], 0.99)
    return [f"{tag} {round(100 * probability)}%" if tag else "?"]


def _some(words: Sequence[str]) -> str:
    return " ".join(words[:8])
