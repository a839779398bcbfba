"""Every table of numbers that a comparison gives."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from wordkind.analyses.compare.design import Design
from wordkind.analyses.compare.groups import ALL
from wordkind.analyses.compare.inference.context_tests import context_tests
from wordkind.analyses.compare.inference.contrasts import contrasts
from wordkind.analyses.compare.inference.group_tests import group_tests
from wordkind.analyses.compare.inference.pools import ScoredGroup, pools, scope_name
from wordkind.analyses.compare.inference.units import unit_scores
from wordkind.analyses.compare.scoring.cues import SUBSTITUTES
from wordkind.analyses.compare.word_cues import ENDING


@dataclass(frozen=True, eq=False)
class Summary:
    """The tables. ``sizes`` has the mean size of the samples in each pool that is reported."""

    results: pl.DataFrame
    tests: pl.DataFrame
    group_tests: pl.DataFrame
    contrasts: pl.DataFrame
    units: pl.DataFrame
    sizes: dict[tuple[str, ...], float]


def summarise(groups: Sequence[ScoredGroup], design: Design) -> Summary:
    """The results of every group and pool, and the tests of the pools that are reported."""
    by, scope = list(groups[0].labels), scope_name(groups)
    contexts = design.settings.context_names
    parts, tested, mean_sizes = [], [], {}
    for pool in pools(groups):
        if all(label == ALL for name, label in pool.labels.items() if name != scope):
            parts.append(pool.results())
            tested.append(context_tests(pool, contexts))
            mean_sizes[tuple(pool.labels.values())] = pool.size
        else:
            # Every cue for every category in every group would be nine tenths of the table.
            named = pl.col("context").is_in([*contexts, SUBSTITUTES, ENDING])
            parts.append(pool.results().filter(named | (pl.col("category") == ALL)))
    results, tests = pl.concat(parts), pl.concat(tested)
    results = pl.concat([results, words_needed(results, by)])
    if "age" in by:
        results = with_months(results, design.sizes.drop_nulls("sampled"), by)
    return Summary(
        results=results,
        tests=tests,
        group_tests=group_tests(groups, share_tags=design.shares_tags),
        contrasts=contrasts(tests, mean_sizes, by),
        units=unit_scores(groups),
        sizes=mean_sizes,
    )


def words_needed(results: pl.DataFrame, by: list[str]) -> pl.DataFrame:
    """Where each learning curve gets halfway from chance to perfect, as more rows of results.

    The interval is where the ends of the curve's own intervals get there.
    """
    curves = results.filter(measure="balanced_accuracy")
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


def with_months(results: pl.DataFrame, sizes: pl.DataFrame, by: list[str]) -> pl.DataFrame:
    """Add the groups' mean age in months to each row that has an age."""

    def months(labels: tuple[str, ...]) -> float | None:
        where = {name: label for name, label in zip(by, labels, strict=True) if label != ALL}
        return sizes.filter(**where).select(pl.mean("months")).item() if "age" in where else None

    labels = results.select(by).unique()
    labels = labels.with_columns(months=pl.Series(map(months, labels.rows()), dtype=pl.Float64))
    return results.join(labels, by, maintain_order="left").select(
        *by, "months", pl.exclude(*by, "months")
    )
