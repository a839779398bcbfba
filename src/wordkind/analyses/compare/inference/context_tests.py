"""Paired tests of each context against noise, and against each other context.

A difference counts only if noise does not explain it. So a test has a second p, ``p_noise``, and
``p_holm`` corrects the larger of the two: an intersection-union test.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import polars as pl

from wordkind.analyses.compare.groups import ALL
from wordkind.analyses.compare.inference.pools import IN_BITS, Pool, key_columns, labelled
from wordkind.analyses.compare.scoring.ledger import Key
from wordkind.arrays import Floats, Ints
from wordkind.metrics.jackknife import Estimates, holm
from wordkind.metrics.measures import ratio
from wordkind.report.charts import NOISE

TESTED = (
    "frame_accuracy",
    "network_accuracy",
    "cluster_accuracy",
    "bits",
    "word_bits",
    "incremental_accuracy",
)
LEVEL = 0.05


def context_tests(pool: Pool, contexts: Sequence[str]) -> pl.DataFrame:
    """Every two contexts, and each cue and noise, by each measure under each condition."""
    keys = [
        key
        for key in pool.keys
        if key.measure in (*TESTED, "added_bits")
        and key.category == ALL
        and key.analysis != "search"
        and not key.condition.startswith("heard=")
        and key.on_noise in pool.columns
    ]
    families: dict[Key, list[int]] = {}
    for at, key in enumerate(keys):
        families.setdefault(key._replace(context=""), []).append(at)
    family = np.zeros(len(keys), np.int64)
    for number, members in enumerate(families.values()):
        family[members] = number

    above = pool.estimate(keys, [key.on_noise for key in keys], signs=(1, -1))
    p_above = _p_above_guessing(pool, keys)
    against_noise = _rows(keys, [NOISE] * len(keys), above, p_above, family)

    pairs = [
        pair
        for members in families.values()
        for pair in combinations([at for at in members if keys[at].context in contexts], 2)
    ]
    sides = np.array(pairs, np.int64).reshape(-1, 2).T
    first, second = ([keys[at] for at in side] for side in sides)
    found, p_noise = beyond_noise(pool, first, second)
    p_noise = np.maximum(p_noise, p_above[np.where(found.value > 0, *sides)])
    between = _rows(first, [key.context for key in second], found, p_noise, family[sides[0]])
    tests = pl.concat([between, against_noise])
    return labelled(tests, pool.labels, pool.across).drop_nulls("difference")


def beyond_noise(
    pool: Pool, first: Sequence[Key], second: Sequence[Key]
) -> tuple[Estimates, Floats]:
    """Some scores less others; and the p that a difference remains net of their baselines."""
    found = pool.estimate(first, second, signs=(1, -1))
    net = pool.estimate(
        first, second, pool.floors(first), pool.floors(second), signs=(1, -1, -1, 1)
    )
    return found, p_in_direction(net, np.sign(found.value))


def p_in_direction(found: Estimates, sign: Floats | int) -> Floats:
    """The two-sided p where a value has this sign, and otherwise 1."""
    return np.where(found.value * sign > 0, np.nan_to_num(found.test()[1], nan=1), 1)


def _p_above_guessing(pool: Pool, keys: Sequence[Key]) -> Floats:
    """The p that each score is above its floor, and that bits are also above 0."""
    p = p_in_direction(pool.estimate(keys, pool.floors(keys), signs=(1, -1)), 1)
    in_bits = np.array([key.measure in IN_BITS for key in keys], bool)
    return np.where(in_bits, np.maximum(p, p_in_direction(pool.estimate(keys), 1)), p)


def difference_columns(found: Estimates, p_noise: Floats) -> dict[str, Floats | Ints]:
    """A difference with its interval and its tests, all from one standard error."""
    (low, high), (t, p) = found.interval(), found.test()
    numbers = {"difference": found.value, "low": low, "high": high, "t": t}
    return {**numbers, "df": found.clusters - 1, "p": p, "p_noise": p_noise}


def corrected(tests: pl.DataFrame, family: Ints) -> pl.DataFrame:
    """Add Holm's correction within each family, and the side that is reliably ``ahead``."""
    larger = np.maximum(tests["p"].to_numpy(), tests["p_noise"].to_numpy())
    p_holm = np.full(len(tests), np.nan)
    for number in np.unique(family):
        p_holm[family == number] = holm(larger[family == number])
    ahead = pl.when(pl.col("difference") > 0).then("first").otherwise("second")
    return tests.with_columns(p_holm=p_holm).with_columns(
        ahead=pl.when(pl.col("p_holm") < LEVEL).then(ahead).otherwise(pl.lit(""))
    )


def _rows(
    first: Sequence[Key], second: Sequence[str], found: Estimates, p_noise: Floats, family: Ints
) -> pl.DataFrame:
    tests = key_columns(first).select("analysis", "condition", "measure", first="context")
    tests = tests.with_columns(second=pl.Series(second, dtype=pl.String))
    numbers = difference_columns(found, p_noise)
    dz = ratio(numbers["t"], np.sqrt(found.clusters))
    tests = tests.with_columns(**numbers)
    return corrected(tests.insert_column(tests.columns.index("t"), pl.Series("dz", dz)), family)
