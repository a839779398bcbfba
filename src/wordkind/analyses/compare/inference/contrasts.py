"""Follow every two contexts through the choices that a study could have made differently."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

import polars as pl

from wordkind.analyses.compare.settings import SENSITIVITY
from wordkind.report.charts import NOISE

AS_ANALYSED = "as analysed"
_COLUMNS = {
    **dict.fromkeys(("measure", "first", "second"), pl.String),
    "difference": pl.Float64,
    "ahead": pl.String,
    "reverses": pl.Boolean,
    **dict.fromkeys(("first_ahead", "second_ahead", "unclear"), pl.String),
    "crossing": pl.Float64,
}


def contrasts(
    tests: pl.DataFrame, sizes: Mapping[tuple[str, ...], float], by: list[str]
) -> pl.DataFrame:
    """A row for each two contexts and each measure, with the choices under which each is ahead.

    ``crossing`` is the size of sample at which their curves cross. ``sizes`` has the
    mean size of the samples in each pool, by its labels.
    """
    varied = tests.filter(pl.col("second") != NOISE, analysis=SENSITIVITY)
    parts = varied.group_by(*by, "measure", "first", "second", maintain_order=True).agg(
        "condition", "difference", "ahead"
    )
    rows = [
        (*(row[name] for name in (*by, "measure", "first", "second")), *_outcome_cells(row, size))
        for row in parts.iter_rows(named=True)
        if "" in row["condition"]
        for size in [sizes[tuple(row[name] for name in by)]]
    ]
    return pl.DataFrame(rows, dict.fromkeys(by, pl.String) | _COLUMNS, orient="row")


def _outcome_cells(row: dict[str, Any], size: float) -> Iterator[object]:
    """A contrast's cells, from lists of its conditions, its differences and the side ahead."""
    outcomes = list(zip(row["condition"], row["difference"], row["ahead"], strict=True))
    yield from outcomes[row["condition"].index("")][1:]
    yield {row["first"], row["second"]} <= set(row["ahead"])
    for side in row["first"], row["second"], "":
        yield "; ".join(name or AS_ANALYSED for name, _, ahead in outcomes if ahead == side)
    curve = [
        (float(name.removeprefix("size=") or size), difference, ahead)
        for name, difference, ahead in outcomes
        if not name or name.startswith("size=")
    ]
    yield crossing(sorted(curve))


def crossing(curve: Sequence[tuple[float, float, str]]) -> float | None:
    """Where a difference last changes sign, from (size, difference, the side ahead) by size.

    Curves that merely run together have no crossing: one of them must somewhere be ahead.
    """
    if not any(ahead for *_, ahead in curve):
        return None
    for (large, after, _), (small, before, _) in pairwise(reversed(curve)):
        if before * after < 0:
            return float(f"{small * (large / small) ** (before / (before - after)):.2g}")
    return None
