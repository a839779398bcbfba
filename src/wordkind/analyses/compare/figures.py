"""The figures of a comparison's report. Each function yields nothing where it has no data."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from wordkind.analyses.compare.cues import ENDING, SUBSTITUTES, WITH
from wordkind.analyses.compare.groups import ALL
from wordkind.analyses.compare.summary import TESTED
from wordkind.analyses.compare.tables import SHOWN_CATEGORIES
from wordkind.analyses.compare.view import HEADLINES, View
from wordkind.report.charts import Series, band_figure, interval_figure, map_figure
from wordkind.report.study import Figure

_SETTING = pl.col("condition").str.extract(r"=(\d+)").cast(pl.Int64)


def contexts(view: View) -> Iterator[Figure]:
    """Every main measure of every context."""
    names = view.settings.context_names
    place = pl.col("context").replace_strict(names, range(len(names)), return_dtype=pl.Int64)
    panels = {
        HEADLINES[measure][1]: {
            scope.name: _series(rows, place)
            for scope in view.scopes
            if len(rows := scope.headline(measure))
        }
        for measure in view.measures
        if measure in TESTED
    }
    if panels:
        yield interval_figure(
            "contexts", "Held-out scores of each context, with 95% intervals.", names, panels
        )


def accuracy_against_coverage(view: View) -> Iterator[Figure]:
    """What more frames gain and lose."""
    panels = {}
    for scope in view.scopes:
        rows = scope.rows(analysis="frames").filter(pl.col("condition") != "")
        coverage = rows.filter(measure="frame_coverage").select(
            "context", "condition", coverage="value"
        )
        rows = rows.filter(measure="frame_accuracy").join(
            coverage, ["context", "condition"], maintain_order="left"
        )
        if len(rows):
            panels[scope.name] = _by_context(rows, pl.col("coverage"))
    caption = "Accuracy against coverage, as the number of frames grows from 10 to 1,000."
    if panels:
        yield band_figure(
            "accuracy-coverage",
            caption,
            panels,
            ("share of the tokens in a frame", "frame accuracy"),
        )


def by_age(view: View) -> Iterator[Figure]:
    """Each measure at each age: a row of panels a scope."""
    measures = [measure for measure in view.measures if measure in TESTED]
    scopes = [scope for scope in view.scopes if len(scope.by_age)]
    panels = {}
    for scope in scopes:
        for measure in measures:
            analysis, label = HEADLINES[measure]
            rows = scope.by_age.filter(
                analysis=analysis, measure=measure, category=ALL, condition=""
            )
            panels[": ".join([*view.column(scope), label])] = _by_context(
                rows.sort("months", maintain_order=True), pl.col("months")
            )
    caption = "Held-out scores by the child's age, with 95% intervals."
    if panels:
        yield band_figure(
            "ages", caption, panels, ("age in months", "score"), columns=len(measures), shared="col"
        )


def context_by_category(view: View, categories: list[str]) -> Iterator[Figure]:
    """How much each cue says about each category."""
    names = view.settings.context_names
    cues = [*names, SUBSTITUTES, ENDING, SUBSTITUTES + WITH + ENDING]
    categories, panels = categories[:SHOWN_CATEGORIES], {}
    for scope in view.scopes:
        rows = scope.results.filter(measure="explained")
        if shares := {
            (cue, name): value for cue, name, value in rows["context", "category", "value"].rows()
        }:
            panels[scope.name] = np.array(
                [[shares.get((cue, name), np.nan) for name in categories] for cue in cues]
            )
    caption = "The percentage of the doubt about each category that each cue removes."
    if panels:
        yield map_figure("context-by-category", caption, cues, categories, panels)


def learning_curves(view: View) -> Iterator[Figure]:
    """Accuracy by the amount of speech: a row of panels a scope."""
    panels, columns = {}, 0
    for scope in view.scopes:
        parts = scope.results.filter(measure="balanced_accuracy").partition_by("category")
        columns = max(columns, len(parts))
        for rows in parts:
            name = rows["category"][0]
            title = "all together" if name == ALL else f"{name} or not"
            panels[": ".join([*view.column(scope), title])] = _by_context(rows, _SETTING)
    caption = "How well each cue tells the categories apart, after so many words of speech."
    if panels:
        labels = "words heard", "balanced accuracy"
        yield band_figure("learning-curves", caption, panels, labels, columns=columns, log=True)


def _by_context(rows: pl.DataFrame, place: pl.Expr) -> dict[str, Series]:
    return {part["context"][0]: _series(part, place) for part in rows.partition_by("context")}


def _series(rows: pl.DataFrame, place: pl.Expr) -> Series:
    return Series(
        *rows.select(place.alias("place"), "value", "low", "high").cast(pl.Float64).to_numpy().T
    )
