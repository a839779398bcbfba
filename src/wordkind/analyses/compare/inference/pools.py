"""Add the groups' ledgers up into estimates with intervals.

A cluster, as in cluster-robust errors, is what the jackknife leaves out: a child or a transcript.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from wordkind.analyses.compare.groups import ALL
from wordkind.analyses.compare.scoring.ledger import BASELINE, WORD_ERROR, Key, Ledger
from wordkind.arrays import Bools, Floats, Ints, indicator
from wordkind.metrics.jackknife import Estimates, contrast, shared_training
from wordkind.metrics.measures import ratio

MIN_CHILDREN = 3
"""Fewer children cannot show how children vary, so errors are then across transcripts."""
IN_BITS = ("bits", "word_bits", "added_bits", "explained")
"""These are 0 where a cue says nothing, and can fall below it. Other measures are proportions."""
_OVER_PAIRS = ("frame_accuracy", "frame_accuracy_chance", "frame_completeness")
_UNSTEADY = ("network_accuracy", "cluster_accuracy")
SHARED_LUCK = 1.15
"""The folds of a network or a tree share luck that no fold shows, such as which common words fall
together. In simulation, their intervals covered about .94 without this widening."""


@dataclass(frozen=True, eq=False)
class ScoredGroup:
    """A group's labels, a row for each of its units, its scores, and its number of folds.

    A group ``is_nested`` if an older one holds all its speech.
    """

    labels: dict[str, str]
    unit_table: pl.DataFrame
    ledger: Ledger
    folds: int
    is_nested: bool = False


@dataclass(frozen=True, eq=False)
class Pool:
    """One group or several, as parts and wholes in which each group weighs 1.

    Attributes
    ----------
    by_cluster, by_fold
        (2, clusters or folds, keys) Parts and wholes. There are no folds if no model learned from
        more than one cluster, for then the clusters are independent.
    size
        The mean number of tokens in the groups' samples.
    """

    labels: dict[str, str]
    keys: list[Key]
    by_cluster: Floats
    by_fold: Floats
    across: str
    size: float

    @classmethod
    def of(cls, labels: dict[str, str], groups: Sequence[ScoredGroup]) -> "Pool":
        """Pool groups by child or, with too few children, by transcript."""
        keys = list(dict.fromkeys(key for group in groups for key in group.ledger))
        column_of = {key: column for column, key in enumerate(keys)}
        clusters, across = clusters_of(pl.concat(group.unit_table for group in groups))
        by_cluster, by_fold = (
            np.zeros((2, rows, len(keys))) for rows in (clusters.max() + 1, groups[0].folds)
        )
        independent = True
        for group in groups:
            own, clusters = np.split(clusters, [len(group.unit_table)])
            independent &= own.min() == own.max()
            columns = [column_of[key] for key in group.ledger]
            scores = np.array(list(group.ledger.values()), float).transpose(1, 2, 0)
            scores *= np.nan_to_num(ratio(1.0, scores[1].sum(axis=0)))
            for totals, rows in (by_cluster, own), (by_fold, np.arange(len(own)) % group.folds):
                for total, values in zip(totals, scores, strict=True):
                    total[: rows.max() + 1, columns] += indicator(rows).T @ values
        size = sum(int(group.unit_table["tokens"].sum()) for group in groups) / len(groups)
        by_fold = by_fold[:, :0] if independent else by_fold
        return cls(labels, keys, by_cluster, by_fold, across, size)

    @cached_property
    def columns(self) -> dict[Key, int]:
        """The place of each key."""
        return {key: column for column, key in enumerate(self.keys)}

    @cached_property
    def values(self) -> dict[Key, float]:
        """Each score."""
        return dict(zip(self.keys, ratio(*self.by_cluster.sum(axis=1)).tolist(), strict=True))

    def floors(self, keys: Sequence[Key]) -> list[Key]:
        """What each score must beat: noise or, where a learner overfits that, guessing."""
        return [
            key.by_guessing
            if self.values.get(key.by_guessing, -np.inf) > self.values[key.on_noise]
            else key.on_noise
            for key in keys
        ]

    def estimate(self, *terms: Sequence[Key], signs: Sequence[int] = (1,)) -> Estimates:
        """Signed sums of scores, with their errors. Each term has a key for each sum."""
        columns = [np.array([self.columns[key] for key in term], np.int64) for term in terms]
        found = contrast([self.by_cluster[:, :, at] for at in columns], signs)
        error = found.error
        if folds := self.by_fold.shape[1]:
            # The luck of one model is shared by its whole fold, so only the folds can show it.
            between = contrast([self.by_fold[:, :, at] for at in columns], signs).error
            error = np.maximum(error, np.nan_to_num(between))
            error *= np.where(_among(terms[0], _UNSTEADY), SHARED_LUCK, 1)
            error *= shared_training(found.clusters, folds, _among(terms[0], _OVER_PAIRS))
        for term in terms:
            words = (
                self.values.get(k.across_words, 0) if k.analysis == "cues" else 0 for k in term
            )
            error = np.hypot(error, np.fromiter(words, float))
        return found._replace(error=error)

    def results(self) -> pl.DataFrame:
        """A row a score that is defined, with its 95% interval."""
        keys = [key for key in self.keys if not key.measure.endswith(WORD_ERROR)]
        found, in_bits = self.estimate(keys), _among(keys, IN_BITS)
        low, high = np.where(in_bits, found.interval(), found.share_interval())
        numbers = key_columns(keys).with_columns(
            value=found.value, low=low, high=high, n=found.clusters
        )
        return labelled(numbers, self.labels, self.across).drop_nulls("value")


def _among(keys: Sequence[Key], measures: Sequence[str]) -> Bools:
    return np.array([key.measure.removesuffix(BASELINE) in measures for key in keys], bool)


def key_columns(keys: Sequence[Key]) -> pl.DataFrame:
    """A row a key."""
    columns = zip(*keys, strict=True) if keys else [()] * len(Key._fields)
    return pl.DataFrame(
        list(map(list, columns)), dict.fromkeys(Key._fields, pl.String), orient="col"
    )


def labelled(rows: pl.DataFrame, labels: Mapping[str, str], across: str) -> pl.DataFrame:
    """The rows between the labels of their groups and what their errors are across."""

    def constant(name: str, value: str) -> pl.Expr:
        return pl.repeat(value, pl.len(), dtype=pl.String).alias(name)

    first = [constant(name, value) for name, value in labels.items()]
    return rows.select(*first, pl.all(), constant("across", across)).fill_nan(None)


def clusters_of(units: pl.DataFrame) -> tuple[Ints, str]:
    """A number for each unit's child or, with too few children, its transcript; and which."""
    children = units["child"]
    if children.n_unique() >= MIN_CHILDREN and (children != "").all():
        return children.rank("dense").to_numpy().astype(np.int64) - 1, "children"
    across = "stretches" if "stretch" in units["kind"] else "transcripts"
    names = children + "\t" + units["transcript"]
    return names.rank("dense").to_numpy().astype(np.int64) - 1, across


def pools(groups: Sequence[ScoredGroup]) -> Iterator[Pool]:
    """Each group; then the groups that share a scope and an age, a scope, and nothing."""
    by = list(groups[0].labels)
    scope = scope_name(groups)
    seen: set[tuple[str, ...]] = set()
    for kept in (by, [scope, "age"], [scope], []):
        members: dict[tuple[str, ...], list[ScoredGroup]] = {}
        # Pooled over cumulative ages, the earliest speech would count again at every age.
        for group in (group for group in groups if "age" in kept or not group.is_nested):
            labels = tuple(group.labels[name] if name in kept else ALL for name in by)
            members.setdefault(labels, []).append(group)
        for labels, chosen in members.items():
            if labels not in seen:
                yield Pool.of(dict(zip(by, labels, strict=True)), chosen)
        seen |= set(members)


def scope_name(groups: Sequence[ScoredGroup]) -> str:
    """The ``--by`` name whose values are reported side by side, or "" if there is none."""
    names = [name for name in groups[0].labels if name not in ("child", "age")]
    return next((name for name in names if len({g.labels[name] for g in groups}) > 1), "")
