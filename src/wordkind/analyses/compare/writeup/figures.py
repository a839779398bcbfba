"""The figures of a comparison's report. Each function yields nothing where it has no data."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import polars as pl

from wordkind.analyses.compare.groups import ALL
from wordkind.analyses.compare.inference.pools import MIN_CHILDREN
from wordkind.analyses.compare.scoring.cues import SUBSTITUTES, WITH
from wordkind.analyses.compare.scoring.ledger import BASELINE
from wordkind.analyses.compare.settings import SENSITIVITY
from wordkind.analyses.compare.word_cues import ENDING
from wordkind.analyses.compare.writeup.cue_tables import SHOWN_CATEGORIES
from wordkind.analyses.compare.writeup.view import HEADLINES, TREATMENTS, Scope, View
from wordkind.report.charts import NOISE, Series, band_figure, interval_figure, map_figure
from wordkind.report.study import Figure

_SETTING = pl.col("condition").str.extract(r"=(\d+)").cast(pl.Int64)
_BANDS = "Bands are 95% intervals, and the dashed line is the highest score on noise."


def contexts(view: View) -> Iterator[Figure]:
    """Every main measure of every context: a row of panels for each treatment of boundaries."""
    panels = {}
    for treatment in view.treatments if view.tested else []:
        for measure in view.tested:
            where, series = view.under(treatment, measure), {}
            for scope in (scope for scope in view.scopes if scope.scores(*where)):
                series[scope.name] = _along_contexts(view, scope.scores(*where).values())
            noise = [scope.scores(*where[:2], measure + BASELINE) for scope in view.scopes]
            if series:
                series[NOISE] = _along_contexts(
                    view, (row for own in noise for row in own.values())
                )
                panels[f"boundaries {treatment}: {HEADLINES[measure].label}"] = series
    caption = "Held-out scores of each context, with their 95% intervals and their scores on noise."
    if panels:
        # Without the sensitivity analysis, no measure has a panel in both rows.
        is_full = len(panels) == len(view.treatments) * len(view.tested)
        columns = len(view.tested) if is_full else len(panels)
        yield interval_figure("contexts", caption, view.contexts, panels, columns)


def _along_contexts(view: View, rows: Iterable[dict[str, Any]]) -> Series:
    cells = [(view.contexts.index(r["context"]), r["value"], r["low"], r["high"]) for r in rows]
    return Series(*np.array(cells, float).reshape(-1, 4).T)


def by_size(view: View) -> Iterator[Figure]:
    """Each measure at each size of sample: a row of panels a scope."""
    is_sized = pl.col("condition").str.contains("^(size=|$)")
    rows = {
        scope: scope.results.filter(is_sized, analysis=SENSITIVITY).with_columns(
            place=_SETTING.fill_null(scope.size)
        )
        for scope in view.scopes
        if any(scope.conditions(SENSITIVITY, measure, "size=") for measure in view.tested)
    }
    caption = f"Held-out scores by the size of the sample. {_treatments(view)} {_BANDS}"
    if rows:
        yield _each_measure(view, "sizes", caption, rows, f"{view.unit} in the sample")


def by_age(view: View) -> Iterator[Figure]:
    """Each measure at each age: a row of panels a scope."""
    main = pl.col("analysis").is_in([headline.analysis for headline in HEADLINES.values()])
    rows = {
        scope: scope.by_age.filter(main, category=ALL, condition="").with_columns(place="months")
        for scope in view.scopes
        if len(scope.by_age)
    }
    is_cumulative = view.design.settings.ages == "cumulative"
    speech = "on all the speech up to each age" if is_cumulative else "by the child's age"
    caption = f"Held-out scores {speech}. {_treatments(view)} {_BANDS}"
    if rows and view.tested:
        yield _each_measure(view, "ages", caption, rows, "age in months")


def _each_measure(
    view: View, name: str, caption: str, rows: dict[Scope, pl.DataFrame], axis: str
) -> Figure:
    panels = {
        ": ".join([*view.column(scope), HEADLINES[measure].label]): _curves(own, measure)
        for scope, own in rows.items()
        for measure in view.tested
    }
    labels, log = (axis, "score"), name == "sizes"
    if len(rows) == 1:
        return band_figure(name, caption, panels, labels, columns=3, log=log, shared="none")
    columns = len(view.tested)
    return band_figure(name, caption, panels, labels, columns=columns, log=log, shared="column")


def _treatments(view: View) -> str:
    """Which panels treat boundaries in which way."""
    *first, last = (TREATMENTS[own] for own in reversed(view.treatments or ["mark"]))
    return f"Frames are scored {first[0]}, and the rest {last}." if first else f"All are {last}."


def accuracy_against_coverage(view: View) -> Iterator[Figure]:
    """The trade that more frames make."""
    panels = {}
    for scope in view.scopes:
        rows = scope.results.filter(
            pl.col("condition").str.starts_with("frames="), analysis="frames"
        )
        coverage = rows.filter(measure="frame_coverage").select(
            "context", "condition", place="value"
        )
        rows = rows.filter(measure="frame_accuracy").join(
            coverage, ["context", "condition"], maintain_order="left"
        )
        if len(rows):
            panels[scope.name] = _curves(rows, "frame_accuracy")
    caption = "Accuracy against coverage, as the number of frames grows from 10 to 1,000."
    if panels:
        labels = "share of the tokens in a frame", "frame accuracy"
        yield band_figure("accuracy-coverage", caption, panels, labels)


def incremental(view: View) -> Iterator[Figure]:
    """The incremental learner's accuracy as it listens."""
    # The first points lie within a transcript or two, whose interval would fill the panel.
    ends = pl.when(pl.col("n") >= MIN_CHILDREN).then(pl.col("low", "high"))
    panels = {}
    for scope in view.scopes:
        rows = scope.results.filter(pl.col("condition").str.starts_with("heard="))
        # The speech may end before the last window does.
        place = _SETTING.clip(upper_bound=view.largest_sample)
        if len(rows):
            panels[scope.name] = _curves(
                rows.with_columns(ends, place=place), "incremental_accuracy"
            )
    caption = (
        "How well the incremental learner tells nouns from verbs that it does not know. Each point "
        f"scores the speech since the point before it. {_BANDS}"
    )
    if panels:
        labels = f"{view.unit} heard", "incremental accuracy"
        yield band_figure("incremental", caption, panels, labels, log=True)


def context_by_category(view: View, categories: list[str]) -> Iterator[Figure]:
    """How much each cue says about each category."""
    cues = [*view.contexts, SUBSTITUTES, ENDING, SUBSTITUTES + WITH + ENDING]
    categories, panels = categories[:SHOWN_CATEGORIES], {}
    for scope in view.scopes:
        rows = scope.results.filter(measure="explained")["context", "category", "value"].rows()
        if shares := {(cue, name): value for cue, name, value in rows}:
            panels[scope.name] = np.array(
                [[shares.get((cue, name), np.nan) for name in categories] for cue in cues]
            )
    caption = "The percentage of the uncertainty about each category that each cue removes."
    if panels:
        yield map_figure("context-by-category", caption, cues, categories, panels)


def learning_curves(view: View) -> Iterator[Figure]:
    """Accuracy by the amount of speech: a row of panels a scope."""
    panels, columns = {}, 0
    for scope in view.scopes:
        rows = scope.results.filter(pl.col("measure").str.starts_with("balanced_accuracy"))
        parts = rows.with_columns(place=_SETTING).partition_by("category")
        columns = max(columns, len(parts))
        for part in parts:
            name = part["category"][0]
            title = "all together" if name == ALL else f"{name} or not"
            panels[": ".join([*view.column(scope), title])] = _curves(part, "balanced_accuracy")
    caption = f"How well each cue tells the categories apart, by the amount of speech. {_BANDS}"
    if panels:
        labels = f"{view.unit} heard", "balanced accuracy"
        yield band_figure("learning-curves", caption, panels, labels, columns=columns, log=True)


def _curves(rows: pl.DataFrame, measure: str) -> dict[str, Series]:
    """Each context's measure against the column ``place``, and the highest of their baselines."""
    parts = {
        part["context"][0]: part for part in rows.filter(measure=measure).partition_by("context")
    }
    noise = rows.filter(measure=measure + BASELINE).group_by("place").agg(pl.max("value"))
    parts |= {NOISE: noise.with_columns(low="value", high="value")} if len(noise) else {}
    numbers = pl.col("place", "value", "low", "high").cast(pl.Float64)
    return {
        name: Series(*part.select(numbers).sort("place", maintain_order=True).to_numpy().T)
        for name, part in parts.items()
    }
