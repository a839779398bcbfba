"""Tests between groups: whether a context scores higher at one age, say, than at another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import polars as pl

from wordkind.analyses.compare.groups import ALL
from wordkind.analyses.compare.inference.context_tests import (
    TESTED,
    beyond_noise,
    corrected,
    difference_columns,
    p_in_direction,
)
from wordkind.analyses.compare.inference.pools import (
    Pool,
    ScoredGroup,
    clusters_of,
    key_columns,
    labelled,
    scope_name,
)
from wordkind.analyses.compare.scoring.ledger import Key
from wordkind.analyses.compare.settings import LEARNERS, TRANSFER
from wordkind.arrays import Floats
from wordkind.metrics.jackknife import Estimates, welch
from wordkind.progress import log

MAX_LEVELS = 20
"""With more values than this, only neighbouring ages are compared, and no other groups."""
WITHIN_CORPORA = ("age", "speaker", "role")
"""Groups that differ in these have the same tags, even where corpora do not."""
TRAINING, ITSELF = "training", "itself"


def group_tests(groups: Sequence[ScoredGroup], *, share_tags: bool = True) -> pl.DataFrame:
    """Every two values of each ``--by`` name, within each scope, by each context and measure.

    Unless the groups ``share_tags``, those from different corpora have unlike scores.
    """
    by, scope = list(groups[0].labels), scope_name(groups)
    transfers = list(_transfer_tests(groups, by, scope))
    groups = [replace(group, ledger=_main_scores(group)) for group in groups]
    nothing = Estimates(np.empty(0), np.empty(0), np.empty(0, np.int64))
    empty = _rows(dict.fromkeys(by, ""), "", ("", ""), [], nothing, np.empty(0), "")
    tests = [empty]
    for factor in (name for name in by if share_tags or name in WITHIN_CORPORA):
        strata: dict[str, list[ScoredGroup]] = {}
        for group in groups:
            if group.ledger and (factor == "age" or not group.is_nested):
                strata.setdefault(
                    group.labels[scope] if scope not in ("", factor) else ALL, []
                ).append(group)
        for stratum, members in strata.items():
            labels = {name: stratum if name == scope else ALL for name in by}
            tests += _factor_tests(labels, factor, members, any(g.is_nested for g in groups))
    found = pl.concat(tests + transfers).drop_nulls("difference")
    family = found.select(pl.struct(*by, "factor", "measure").rank("dense")).to_series().to_numpy()
    return corrected(found, family).select(pl.exclude("across"), "across").fill_nan(None)


def _transfer_tests(
    groups: Sequence[ScoredGroup], by: list[str], scope: str
) -> Iterator[pl.DataFrame]:
    """What a group learns from its own speech, less what it learns from another's."""
    strata: dict[str, list[ScoredGroup]] = {}
    for group in groups:
        if not group.is_nested and any(key.analysis == TRANSFER for key in group.ledger):
            strata.setdefault(group.labels.get(scope, ALL), []).append(group)
    for stratum, members in strata.items():
        pool = Pool.of({}, members)
        own = {(key.context, key.measure): key for key in _main_scores(members[0])}
        taught = [
            key
            for key in pool.keys
            if key.analysis == TRANSFER and key.measure in TESTED and key.category == ALL
            if (key.context, key.measure) in own
        ]
        if taught:
            keys = [own[key.context, key.measure] for key in taught]
            labels = {name: stratum if name == scope else ALL for name in by}
            pair = ITSELF, taught[0].condition.partition("=")[2]
            yield _rows(
                labels, TRAINING, pair, keys, *beyond_noise(pool, keys, taught), pool.across
            )


def _main_scores(group: ScoredGroup) -> dict[Key, tuple[Floats, Floats]]:
    return {
        own: group.ledger[own]
        for key in group.ledger
        if key.measure in TESTED and key.analysis in LEARNERS and key.on_noise in group.ledger
        if (key.condition, key.category) == ("", ALL)
        for own in (key, key.on_noise, key.by_guessing)
        if own in group.ledger
    }


def _factor_tests(
    labels: dict[str, str], factor: str, groups: Sequence[ScoredGroup], is_cumulative: bool
) -> Iterator[pl.DataFrame]:
    levels: dict[str, list[ScoredGroup]] = {}
    for group in groups:
        levels.setdefault(group.labels[factor], []).append(group)
    # Ages are written years;months-years;months, and must go in order of their ends.
    names = sorted(levels, key=_months if factor == "age" else None)
    if len(names) > MAX_LEVELS and factor != "age":
        log.info(
            "No tests between the %d values of %s; units.tsv has their scores.", len(names), factor
        )
        return
    # The oldest cumulative groups are of one size whatever their ages, so they need no matching.
    others = [name for name in labels if name != factor and not (is_cumulative and name == "age")]
    for pair in combinations(names, 2) if len(names) <= MAX_LEVELS else pairwise(names):
        first, second = _matched(levels[pair[0]], levels[pair[1]], others)
        both = [*first, *second]
        keys = [
            key
            for key in (both[0].ledger if both else ())
            if key.measure in TESTED and all(key in group.ledger for group in both)
        ]
        if keys:
            yield _rows(labels, factor, pair, keys, *difference(first, second, keys))


def _months(age: str) -> list[int]:
    return [int(number) for number in age.partition("-")[2].split(";")]


def _matched(
    first: Sequence[ScoredGroup], second: Sequence[ScoredGroup], others: Sequence[str]
) -> tuple[list[ScoredGroup], list[ScoredGroup]]:
    """Only like is set against like: two ages are compared in the children who have both."""

    def values(groups: Sequence[ScoredGroup], names: Sequence[str]) -> list[tuple[str, ...]]:
        return [tuple(group.labels[name] for name in names) for group in groups]

    crossed = [name for name in others if set(values(first, [name])) & set(values(second, [name]))]
    shared = set(values(first, crossed)) & set(values(second, crossed))
    one, other = (
        [group for group, own in zip(side, values(side, crossed), strict=True) if own in shared]
        for side in (first, second)
    )
    return one, other


def difference(
    first: Sequence[ScoredGroup], second: Sequence[ScoredGroup], keys: Sequence[Key]
) -> tuple[Estimates, Floats, str]:
    """Some groups' scores less others', its p once noise is taken from each, and its clusters.

    The test is paired where both sides have the same children or transcripts, and else Welch's.
    """
    clusters = clusters_of(pl.concat(group.unit_table for group in [*first, *second]))[0]
    own, others = np.split(clusters, [sum(len(group.unit_table) for group in first)])
    if len(np.intersect1d(own, others)):
        sides = {"first": first, "second": second}
        marked = [
            replace(group, ledger={k._replace(condition=side): s for k, s in group.ledger.items()})
            for side, groups in sides.items()
            for group in groups
        ]
        pool = Pool.of({}, marked)
        one, other = ([key._replace(condition=side) for key in keys] for side in sides)
        return *beyond_noise(pool, one, other), pool.across

    pools = Pool.of({}, first), Pool.of({}, second)
    found = _unpaired(pools, [pool.estimate(keys) for pool in pools], (first, second))
    net = _unpaired(
        pools, [p.estimate(keys, p.floors(keys), signs=(1, -1)) for p in pools], (first, second)
    )
    across = {pool.across for pool in pools}
    coarsest = next(name for name in ("children", "stretches", "transcripts") if name in across)
    return found, p_in_direction(net, np.sign(found.value)), coarsest


def _unpaired(
    pools: Sequence[Pool], found: Sequence[Estimates], sides: Sequence[Sequence[ScoredGroup]]
) -> Estimates:
    """Where one side has too few children to show how children vary, the other side shows it."""
    both = welch(*found)
    by_child = [pool.across == "children" for pool in pools]
    if by_child[0] == by_child[1]:
        return both
    many, few = by_child.index(True), by_child.index(False)
    children = pl.concat(group.unit_table for group in sides[few])["child"].n_unique()
    _, error, clusters = found[many]
    of_few = np.maximum(found[few].error, error * np.sqrt(clusters / children))
    return Estimates(both.value, np.hypot(error, of_few), clusters)


def _rows(
    labels: dict[str, str],
    factor: str,
    pair: tuple[str, str],
    keys: Sequence[Key],
    found: Estimates,
    p_noise: Floats,
    across: str,
) -> pl.DataFrame:
    tests = key_columns(keys).select("analysis", "measure", "context")
    tests = tests.with_columns(**difference_columns(found, p_noise))
    return labelled(tests, labels | {"factor": factor, "first": pair[0], "second": pair[1]}, across)
