"""Figures of estimates with their intervals, in grids of panels."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

import numpy as np

from wordkind.arrays import Floats
from wordkind.report.figures import INKS, figure
from wordkind.report.panels import LINE_INCHES, Scale, Sheet, grid, inches_for
from wordkind.report.study import Figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

COLUMNS = 4
DARK_FROM = 0.55
"""A cell of a higher share is too dark for black text."""
NOISE = "noise"
"""The series of this name is a baseline, and is drawn in grey."""
Curve: TypeAlias = tuple[Sequence[float], Sequence[float]]


class Series(NamedTuple):
    """Values at some places along an axis, with the ends of their intervals."""

    places: Floats
    values: Floats
    low: Floats
    high: Floats


Panels: TypeAlias = Mapping[str, Mapping[str, Series]]


@figure
def band_figure(
    canvas: "Canvas",
    panels: Panels,
    axes_labels: tuple[str, str],
    *,
    columns: int = COLUMNS,
    log: bool = False,
    shared: Literal["all", "column", "none"] = "all",
    bottom: float | None = None,
) -> None:
    """Labelled curves, each in a band. ``shared`` says which panels have one vertical scale."""
    inks, curves = _inks(panels), [list(series.values()) for series in panels.values()]
    places = [series.places for own in curves for series in own]
    across = Scale.around(np.concatenate([[], *places]), log=log)
    step = {"all": 1, "column": columns, "none": len(panels)}[shared]
    box = (2.8, 1.9) if len(panels) < 3 else (2.0, 1.6) if columns < 4 else (1.6, 1.4)
    margins = {"left": 0.65, "between": 0.25 if step == 1 else 0.45, "right": _legend_inches(inks)}
    for at, panel in enumerate(grid(canvas, list(panels), columns, box, **margins)):
        alike = [np.ravel(series[1:]) for own in curves[at % step :: step] for series in own]
        up = Scale.around(np.concatenate([[] if bottom is None else [bottom], *alike]))
        panel.axes(across, up, label_up=panel.starts_row or step > 1)
        for label, series in list(panels.values())[at].items():
            x, has = panel.x(across, series.places), np.isfinite(series.low + series.high)
            edges = [panel.y(up, end[has]) for end in (series.low, series.high)]
            band = np.column_stack([[*x[has], *x[has][::-1]], [*edges[0], *edges[1][::-1]]])
            if label != NOISE and len(band):
                panel.sheet.shapes([band], color=inks[label]["color"], alpha=0.13, linewidth=0)
            panel.sheet.line(x, panel.y(up, series.values), **inks[label])
    sheet, (width, height) = Sheet(canvas), canvas.get_size_inches()
    sheet.text((margins["left"] + width - margins["right"]) / 2, LINE_INCHES, axes_labels[0])
    sheet.text(0.8 * LINE_INCHES, height / 2, axes_labels[1], rotation=90)
    _legend(sheet, inks)


def curve_figure(
    name: str,
    caption: str,
    panels: Mapping[str, Mapping[str, Curve]],
    axes_labels: tuple[str, str],
    *,
    log: bool = False,
) -> Figure:
    """`band_figure` for curves that have no intervals, on a scale that starts at 0."""
    series = {
        title: {label: Series(*np.array([x, y, y, y], float)) for label, (x, y) in curves.items()}
        for title, curves in panels.items()
    }
    return band_figure(name, caption, series, axes_labels, log=log, bottom=0)


@figure
def interval_figure(canvas: "Canvas", rows: Sequence[str], panels: Panels, columns: int) -> None:
    """A dot on a line for each estimate. A series' places are indices into ``rows``.

    The panels of one column have one scale.
    """
    inks = {label: ink | {"linestyle": "none"} for label, ink in _inks(panels).items()}
    dots = [label for label in inks if label != NOISE]
    shifts = dict(zip(dots, np.linspace(-0.5, 0.5, len(dots) + 2)[1:-1], strict=True))
    inks |= {NOISE: inks[NOISE] | {"marker": "|", "markersize": 7}} if NOISE in inks else {}
    up, parts = Scale.of_names(rows, downward=True), list(panels.values())
    box = 1.45, len(rows) * (0.14 + 0.06 * len(dots))
    margins = {"left": inches_for(rows), "between": 0.25, "right": _legend_inches(inks)}
    for at, panel in enumerate(grid(canvas, list(panels), columns, box, **margins)):
        alike = [np.ravel(s[1:]) for own in parts[at % columns :: columns] for s in own.values()]
        across = Scale.around(np.concatenate([[], *alike]))
        x, ends = panel.x(across, list(across.ticks)), (panel.bottom, panel.bottom + panel.height)
        panel.sheet.strokes((x, x), ends, color="0.92", linewidth=0.6, zorder=0)
        panel.axes(across, up, label_up=panel.starts_row)
        for label, (places, values, low, high) in parts[at].items():
            y = panel.y(up, places + shifts.get(label, 0))
            if label != NOISE:
                reach = panel.x(across, low), panel.x(across, high)
                panel.sheet.strokes(reach, (y, y), color=inks[label]["color"], linewidth=1)
            panel.sheet.line(panel.x(across, values), y, **inks[label])
    _legend(Sheet(canvas), inks)


@figure
def map_figure(
    canvas: "Canvas", rows: Sequence[str], columns: Sequence[str], panels: Mapping[str, Floats]
) -> None:
    """(rows, columns) shares as shaded cells, each with its percentage. NaN is left blank."""
    from matplotlib import colormaps

    across, up = Scale.of_names(columns), Scale.of_names(rows, downward=True)
    box = 0.27 * len(columns), 0.2 * len(rows)
    margins = {"left": inches_for(rows), "between": 0.3, "below": inches_for(columns)}
    corners = np.array([[-0.5, 0.5, 0.5, -0.5], [-0.5, -0.5, 0.5, 0.5]])
    boxes = grid(canvas, list(panels), 2, box, **margins)
    for panel, shares in zip(boxes, panels.values(), strict=True):
        cells = np.argwhere(np.isfinite(shares))
        outlines = [
            np.column_stack([panel.x(across, column + corners[0]), panel.y(up, row + corners[1])])
            for row, column in cells
        ]
        filled = shares[tuple(cells.T)]
        shades = colormaps["Blues"](filled.clip(0, 1))
        panel.sheet.shapes(outlines, facecolors=shades, edgecolors="white", linewidth=0.5)
        for outline, share in zip(outlines, filled.tolist(), strict=True):
            (x, y), colour = outline.mean(axis=0), "white" if share > DARK_FROM else "black"
            panel.sheet.text(x, y, str(round(100 * share)), color=colour, size=6.5)
        for x, name in zip(panel.x(across, range(len(columns))).tolist(), columns, strict=True):
            panel.sheet.text(x, panel.bottom - 0.05, name, va="top", rotation=90)
        if panel.starts_row:
            panel.label_rows(up)


def _inks(panels: Panels) -> dict[str, dict[str, Any]]:
    """One style for each label, in whichever panels it stands."""
    labels = dict.fromkeys(label for series in panels.values() for label in series)
    inks: dict[str, dict[str, Any]] = {
        label: {"color": colour, "marker": marker, "markersize": 3.2, "linewidth": 1}
        for label, (colour, marker) in zip([own for own in labels if own != NOISE], cycle(INKS))
    }
    baseline = {"color": "0.55", "linestyle": "--", "linewidth": 1}
    return inks | ({NOISE: baseline} if NOISE in labels else {})


def _legend_inches(inks: Mapping[str, object]) -> float:
    return 0.55 + inches_for(list(inks))


def _legend(sheet: Sheet, inks: Mapping[str, Mapping[str, Any]]) -> None:
    width, height = sheet.canvas.get_size_inches()
    x = width - _legend_inches(inks) + 0.25
    for at, (label, ink) in enumerate(inks.items()):
        y = height / 2 + (len(inks) / 2 - at) * LINE_INCHES
        sheet.line([x, x + 0.12, x + 0.24], [y] * 3, markevery=[1], **ink)
        sheet.text(x + 0.32, y, label, "left")
