"""From the groups' ledgers to estimates with intervals, and to tests between contexts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import polars as pl

from wordkind.analyses.compare.cues import ENDING, SUBSTITUTES
from wordkind.analyses.compare.groups import ALL
from wordkind.analyses.compare.material import Key, Ledger
from wordkind.arrays import Floats, Ints, indicator
from wordkind.metrics.jackknife import Estimates, difference, estimate, holm, shared_training
from wordkind.metrics.measures import ratio

MIN_CHILDREN = 3
TESTED = ("frame_accuracy", "network_accuracy", "cluster_accuracy", "bits", "word_bits")
_OVER_PAIRS = ("frame_accuracy", "frame_accuracy_baseline", "frame_completeness")
_UNBOUNDED = ("bits", "word_bits", "explained")
_TEST_COLUMNS = {
    **dict.fromkeys(("analysis", "condition", "measure", "first", "second"), pl.String),
    **dict.fromkeys(("difference", "low", "high", "dz", "t"), pl.Float64),
    "df": pl.Int64,
    **dict.fromkeys(("p", "p_holm"), pl.Float64),
    "across": pl.String,
}


@dataclass(frozen=True, eq=False)
class Scored:
    """A group's labels, the owners of its units, and its scores from so many folds."""

    labels: dict[str, str]
    owners: pl.DataFrame
    ledger: Ledger
    folds: int


@dataclass(frozen=True, eq=False)
class Pool:
    """One group or several, as parts and wholes in which each group weighs 1.

    Attributes
    ----------
    by_cluster, by_fold
        (2, clusters or folds, keys) Parts and wholes. There are no folds if no model learned from
        more than one cluster, for then the clusters are independent.
    """

    labels: dict[str, str]
    keys: list[Key]
    by_cluster: Floats
    by_fold: Floats
    across: str

    @classmethod
    def of(cls, labels: dict[str, str], groups: Sequence[Scored]) -> "Pool":
        """Pool groups by child or, with too few children, by transcript."""
        keys = list(dict.fromkeys(key for group in groups for key in group.ledger))
        column_of = {key: column for column, key in enumerate(keys)}
        clusters, across = _clusters(pl.concat(group.owners for group in groups))
        by_cluster, by_fold = (
            np.zeros((2, rows, len(keys))) for rows in (clusters.max() + 1, groups[0].folds)
        )
        independent = True
        for group in groups:
            own, clusters = np.split(clusters, [len(group.owners)])
            independent &= own.min() == own.max()
            columns = [column_of[key] for key in group.ledger]
            scores = np.array(list(group.ledger.values())).transpose(1, 2, 0)
            scores *= np.nan_to_num(ratio(1.0, scores[1].sum(axis=0)))
            for totals, rows in (by_cluster, own), (by_fold, np.arange(len(own)) % group.folds):
                for total, values in zip(totals, scores, strict=True):
                    total[: rows.max() + 1, columns] += indicator(rows).T @ values
        return cls(labels, keys, by_cluster, by_fold[:, :0] if independent else by_fold, across)

    def results(self) -> pl.DataFrame:
        """A row a score that is defined, with its 95% interval."""
        found = self._corrected(lambda scores: estimate(*scores), self.keys)
        bounded = np.array([key.measure not in _UNBOUNDED for key in self.keys], bool)
        low, high = (np.where(bounded, end.clip(0, 1), end) for end in found.interval())
        keys = pl.DataFrame(self.keys, schema=dict.fromkeys(Key._fields, pl.String), orient="row")
        numbers = keys.with_columns(value=found.value, low=low, high=high, n=found.clusters)
        return self._labelled(numbers).drop_nulls("value")

    def tests(self, contexts: Sequence[str]) -> Iterator[pl.DataFrame]:
        """Every two contexts compared, by each measure under each condition.

        Holm's correction is over the pairs of one measure and condition.
        """
        column_of = {key: column for column, key in enumerate(self.keys)}
        firsts = [key for key in self.keys if (key.context, key.category) == (contexts[0], ALL)]
        for key in firsts:
            if key.measure in TESTED and key.analysis != "search":
                yield self._family(
                    key, {name: column_of[key._replace(context=name)] for name in contexts}
                )

    def _family(self, key: Key, columns: dict[str, int]) -> pl.DataFrame:
        pairs = list(combinations(columns, 2))
        first, second = ([columns[pair[side]] for pair in pairs] for side in (0, 1))

        def differences(scores: Floats) -> Estimates:
            return difference(scores[:, :, first], scores[:, :, second])

        found, corrected = differences(self.by_cluster), self._corrected(differences, [key])
        (low, high), (t, p) = corrected.interval(), corrected.test()
        family = pl.DataFrame(
            pairs, schema={"first": pl.String, "second": pl.String}, orient="row"
        ).select(
            *(
                pl.lit(getattr(key, name)).alias(name)
                for name in ("analysis", "condition", "measure")
            ),
            pl.all(),
            difference=found.value,
            low=low,
            high=high,
            dz=ratio(found.value, found.error * np.sqrt(found.clusters)),
            t=t,
            df=found.clusters - 1,
            p=p,
            p_holm=holm(p),
        )
        return self._labelled(family).drop_nulls("difference")

    def _corrected(self, measure: Callable[[Floats], Estimates], keys: Sequence[Key]) -> Estimates:
        found, folds = measure(self.by_cluster), self.by_fold.shape[1]
        if not folds:
            return found
        # The luck of one model is shared by its whole fold, so only the folds can show it.
        error = np.maximum(found.error, np.nan_to_num(measure(self.by_fold).error))
        paired = np.array([key.measure in _OVER_PAIRS for key in keys], bool)
        return found._replace(error=error * shared_training(found.clusters, folds, paired))

    def _labelled(self, rows: pl.DataFrame) -> pl.DataFrame:
        labels = (
            pl.repeat(value, pl.len(), dtype=pl.String).alias(name)
            for name, value in self.labels.items()
        )
        across = pl.repeat(self.across, pl.len(), dtype=pl.String)
        return rows.select(*labels, pl.all(), across=across).fill_nan(None)


def _clusters(owners: pl.DataFrame) -> tuple[Ints, str]:
    children = owners["child"]
    if children.n_unique() >= MIN_CHILDREN and (children != "").all():
        return np.unique(children, return_inverse=True)[1], "children"
    across = "transcripts" if owners["transcript"].all() else "stretches"
    return np.unique(owners["name"], return_inverse=True)[1], across


def pools(groups: Sequence[Scored]) -> Iterator[Pool]:
    """Each group; then the groups that share a scope and an age, a scope, and nothing."""
    by = list(groups[0].labels)
    scope = scope_name(groups)
    seen: set[tuple[str, ...]] = set()
    for kept in (by, [scope, "age"], [scope], []):
        members: dict[tuple[str, ...], list[Scored]] = {}
        for group in groups:
            labels = tuple(group.labels[name] if name in kept else ALL for name in by)
            members.setdefault(labels, []).append(group)
        for labels, chosen in members.items():
            if labels not in seen:
                yield Pool.of(dict(zip(by, labels, strict=True)), chosen)
        seen |= set(members)


def scope_name(groups: Sequence[Scored]) -> str:
    """The ``--by`` name whose values are reported side by side, or "" if there is none."""
    names = [name for name in groups[0].labels if name not in ("child", "age")]
    return next((name for name in names if len({g.labels[name] for g in groups}) > 1), "")


def words_needed(results: pl.DataFrame, by: list[str]) -> pl.DataFrame:
    """Where each learning curve gets halfway from chance to perfect, as more rows of results.

    The interval is where the ends of the curve's own intervals get there.
    """
    curves = results.filter(analysis="curves")
    categories = pl.col("category").n_unique().over(by) - 1
    curves = curves.with_columns(
        goal=pl.when(pl.col("category") == ALL).then((1 + 1 / categories) / 2).otherwise(0.75),
        words=pl.col("condition").str.strip_prefix("words=").cast(pl.Float64).log(),
    )

    def crossing(name: str) -> pl.Expr:
        level, words = pl.col(name) - pl.col("goal"), pl.col("words")
        between = words - level * words.diff() / level.diff()
        return between.fill_null(words).filter(level >= 0).first().exp().round()

    return (
        curves.group_by(*by, "analysis", "context", "category", maintain_order=True)
        .agg(
            pl.first("n", "across"),
            value=crossing("value"),
            low=crossing("high"),
            high=crossing("low"),
        )
        .with_columns(condition=pl.lit(""), measure=pl.lit("words_needed"))
        .drop_nulls("value")
        .select(results.columns)
    )


def summarise(
    groups: Sequence[Scored], contexts: Sequence[str]
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The results of every group and pool, and the tests of the pools that are reported."""
    by, scope = list(groups[0].labels), scope_name(groups)
    results, tests = [], [pl.DataFrame(schema=dict.fromkeys(by, pl.String) | _TEST_COLUMNS)]
    for pool in pools(groups):
        if all(label == ALL for name, label in pool.labels.items() if name != scope):
            results.append(pool.results())
            tests += pool.tests(contexts) if len(contexts) > 1 else []
        else:
            # Every cue for every category in every group would be nine tenths of the table.
            named = pl.col("context").is_in([*contexts, SUBSTITUTES, ENDING])
            results.append(pool.results().filter(named | (pl.col("category") == ALL)))
    measured = pl.concat(results)
    return pl.concat([measured, words_needed(measured, by)]), pl.concat(tests)


def with_months(results: pl.DataFrame, sizes: pl.DataFrame, by: list[str]) -> pl.DataFrame:
    """Add the mean age of the speech behind each row that has an age."""

    def months(labels: tuple[str, ...]) -> float | None:
        where = {name: label for name, label in zip(by, labels, strict=True) if label != ALL}
        return sizes.filter(**where).select(pl.mean("months")).item() if "age" in where else None

    labels = results.select(by).unique()
    labels = labels.with_columns(months=pl.Series(map(months, labels.rows()), dtype=pl.Float64))
    return results.join(labels, by, maintain_order="left").select(
        *by, "months", pl.exclude(*by, "months")
    )
