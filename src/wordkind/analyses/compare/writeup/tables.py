"""The tables of the main scores, of their tests, and of the data."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from wordkind.analyses.compare.groups import ALL
from wordkind.analyses.compare.inference.group_tests import ITSELF
from wordkind.analyses.compare.scoring.ledger import BANDS, BASELINE, MAJORITY
from wordkind.analyses.compare.settings import TRANSFER
from wordkind.analyses.compare.writeup.view import (
    HEADLINES,
    TREATMENTS,
    Scope,
    View,
    rounded,
    with_interval,
)
from wordkind.counting.context import Boundaries, Context
from wordkind.results import Cell, Table

SHOWN_GROUP_TESTS = 100
_READING = (
    "In brackets, 95% intervals. Noise is the same speech with its words shuffled, and guessing "
    "always answers the commonest category of the tokens that are scored."
)
_BOUNDARY_FRAMES = (
    "Here a boundary can be part of a frame. Such frames are so common that they hold most of the "
    "pairs, so frame accuracy is not comparable with Mintz's."
)
_TEST_COLUMNS = ["difference [95% interval]", "t", "df", "p", "p beyond noise", "p (Holm)", "ahead"]


def overview(view: View) -> list[Table]:
    """Each context by each main measure. A table has one treatment of boundaries."""
    meanings = "; ".join(f"{name} is {Context.parse(name).meaning}" for name in view.contexts)
    note = f"{meanings}. {_READING}"
    columns = [*view.column(), "measure", *view.contexts]
    tables = []
    for own in view.treatments:
        title, rows = f"Held-out scores, {TREATMENTS[own]}", list(_main_rows(view, own))
        has_frames = any(HEADLINES["frame_accuracy"].label in row for row in rows)
        caution = f" {_BOUNDARY_FRAMES}" if has_frames and own in ("mark", "cross") else ""
        tables.append(Table(title, columns, rows, note + caution))
    for own in view.treatments:
        if rows := list(_transfer_rows(view, own)):
            title = f"Other groups, trained on {view.design.settings.train_on}, {TREATMENTS[own]}"
            tables.append(Table(title, columns, rows, note))
    return tables or [Table("Held-out scores", columns, [])]


def _main_rows(view: View, treatment: Boundaries) -> Iterator[list[Cell]]:
    for scope in view.scopes:
        for measure in view.measures:
            where = view.under(treatment, measure)
            yield from _beside_noise(view, scope, where, HEADLINES[measure].label)


def _transfer_rows(view: View, treatment: Boundaries) -> Iterator[list[Cell]]:
    for scope in view.scopes:
        for measure in (name for name in view.tested if view.treatment(name) == treatment):
            for condition in scope.conditions(TRANSFER, measure):
                where = TRANSFER, condition, measure
                yield from _beside_noise(view, scope, where, HEADLINES[measure].label)


def _beside_noise(
    view: View, scope: Scope, where: tuple[str, str, str], label: str
) -> Iterator[list[Cell]]:
    """A row of scores, and a row for each of their baselines."""
    analysis, condition, measure = where
    if scores := scope.scores(*where):
        first = view.column(scope)
        yield [*first, label, *(with_interval(scores.get(name)) for name in view.contexts)]
        for suffix, title in (BASELINE, "on noise"), (MAJORITY, "by guessing"):
            if floors := scope.scores(analysis, condition, measure + suffix):
                cells = (rounded(floors.get(name, {}).get("value")) for name in view.contexts)
                yield [*("" for _ in first), f"\u2003{title}", *cells]


def by_frequency(view: View, measure: str) -> Table:
    """One measure for the words of each frequency band."""
    rows = [
        row
        for scope in view.scopes
        for band in BANDS
        for row in _beside_noise(
            view, scope, (HEADLINES[measure].analysis, f"frequency={band}", measure), band
        )
    ]
    columns = [*view.column(), "times met in training", *view.contexts]
    return Table(view.described(measure), columns, rows, _READING)


def context_tests(scope: Scope) -> Table:
    """The paired tests of the main measures."""
    main = [(headline.analysis, measure) for measure, headline in HEADLINES.items()]
    rows: list[list[Cell]] = [
        [
            HEADLINES[row["measure"]].label,
            f"{row['first']} − {row['second']}",
            _two_decimals(row["dz"]),
            *_test_cells(row),
        ]
        for row in scope.tests.filter(condition="").iter_rows(named=True)
        if (row["analysis"], row["measure"]) in main
    ]
    title = f"Paired tests across {scope.across}: {scope.name}"
    return Table(title, ["measure", "contrast", "dz", *_TEST_COLUMNS], rows)


def group_tests(view: View) -> Iterator[Table]:
    """The tests between groups, a table for each name that they differ in."""
    tests = view.summary.group_tests
    for (factor,), part in tests.group_by("factor", maintain_order=True):
        scope = [view.scope_name] if view.scope_name not in ("", factor) else []
        clearest = pl.col("p_holm").rank("ordinal") <= SHOWN_GROUP_TESTS
        rows: list[list[Cell]] = [
            [
                *(row[name] for name in scope),
                f"{row['first']} − {row['second']}",
                HEADLINES[row["measure"]].label,
                row["context"],
                row["across"],
                *_test_cells(row),
            ]
            for row in part.filter(clearest.fill_null(False)).iter_rows(named=True)
        ]
        reliable = len(part.filter(pl.col("ahead") != ""))
        note = f"{reliable:,} of {len(part):,} differences are reliable."
        if len(part) > SHOWN_GROUP_TESTS:
            note += f" These are the {SHOWN_GROUP_TESTS} with the least p; group_tests.tsv has all."
        columns = [*scope, "contrast", "measure", "context", "across", *_TEST_COLUMNS]
        yield Table(f"Tests by {factor}", columns, rows, note)


def _test_cells(row: dict[str, Any]) -> list[Cell]:
    p_values = (_p_value(row[name]) for name in ("p", "p_noise", "p_holm"))
    ahead = row["ahead"] or "neither"
    return [with_interval(row, "difference"), _two_decimals(row["t"]), row["df"], *p_values, ahead]


def _two_decimals(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}"


def _p_value(p: float | None) -> str:
    return "" if p is None else "<\u00a0.001" if p < 0.001 else f"{p:.3f}".removeprefix("0")


def each_group(view: View, measure: str) -> Table:
    """One measure in each group, and beneath it the same after training on another, if any."""
    by, teacher = view.design.by, view.design.settings.train_on
    scores = view.summary.results.filter(
        pl.col("measure").is_in([measure, measure + BASELINE]),
        (pl.col("analysis") == TRANSFER) | (pl.col("condition") == ""),
        pl.col("analysis").is_in([HEADLINES[measure].analysis, TRANSFER]),
        category=ALL,
    )
    own = view.design.sizes.select(by).join(scores, by, maintain_order="left_right")
    rows: list[list[Cell]] = []
    for (*labels, analysis), part in own.group_by(*by, "analysis", maintain_order=True):
        values = {
            (context, name): value
            for context, name, value in part["context", "measure", "value"].rows()
        }
        noise = [value for (_, name), value in values.items() if name != measure]
        source = [teacher if analysis == TRANSFER else ITSELF] if teacher else []
        cells = (rounded(values.get((context, measure))) for context in view.contexts)
        rows.append([*labels, *source, *cells, rounded(max(noise, default=None))])
    columns = [*by, *(["trained on"] if teacher else []), *view.contexts, "highest on noise"]
    return Table(f"{view.described(measure)}, in each group", columns, rows)


def sizes(view: View) -> Table:
    """The size of each group and of its sample."""
    table = view.design.sizes.drop("months")
    names = {"sampled": "tokens sampled", "scored": "of which with a category"}
    note = "A group without a sample is too small to judge." if table["sampled"].has_nulls() else ""
    return Table("Groups", table.rename(names).columns, table.rows(), note)


def left_out(view: View) -> Table:
    """What the reading left out."""
    rows = view.design.speech.left_out().rows()
    note = "wordkind inspect gives the file and the line of each."
    return Table("Left out in reading", ["corpus", "what", "how many"], rows, note)


def tag_map(tags: pl.DataFrame, tagset: str) -> Table:
    """Which of each corpus's tags went to each category."""
    merged = tags.group_by("corpus", "category", maintain_order=True).agg(
        pl.col("tag").str.join(" "), pl.sum("tokens")
    )
    rows = [
        (corpus, category or "(none)", tokens, names)
        for corpus, category, names, tokens in merged.rows()
    ]
    return Table(f"The map of tags: {tagset}", ["corpus", "category", "tokens", "tags"], rows)
