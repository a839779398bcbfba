"""Figures of estimates with their intervals, in grids of panels."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import LogLocator

from wordkind.arrays import Floats
from wordkind.report.figures import INKS, drawing, save_figure
from wordkind.report.study import Figure

COLUMNS = 4
Curve: TypeAlias = tuple[Sequence[float], Sequence[float]]


class Series(NamedTuple):
    """Values at some places along an axis, with the ends of their intervals."""

    places: Floats
    values: Floats
    low: Floats
    high: Floats


def band_figure(
    name: str,
    caption: str,
    panels: Mapping[str, Mapping[str, Series]],
    axes_labels: tuple[str, str],
    *,
    columns: int = COLUMNS,
    log: bool = False,
    shared: bool | str = True,
    bottom: float | None = None,
) -> Figure:
    """Labelled curves, each in a band. ``shared`` says which panels have one vertical scale."""
    inks = _inks(panels)
    with drawing():
        canvas, grid = _grid(len(panels), columns, height=2.0, sharey=shared, sharex=True)
        for axes, (title, curves) in zip(grid, panels.items(), strict=True):
            for label, (places, values, low, high) in curves.items():
                colour, marker = inks[label]
                axes.plot(
                    places,
                    values,
                    label=label,
                    color=colour,
                    marker=marker,
                    markersize=3,
                    linewidth=1,
                )
                axes.fill_between(places, low, high, color=colour, alpha=0.13, linewidth=0)
            axes.set(title=title, xscale="log" if log else "linear")
            axes.minorticks_off()
            if log:
                axes.xaxis.set_major_locator(
                    LogLocator(subs=(1, 3) if np.ptp(np.log10(axes.get_xlim())) < 2.2 else (1,))
                )
                axes.xaxis.set_major_formatter("{x:,.0f}")
        if bottom is not None:
            canvas.axes[0].set_ylim(bottom=bottom)
        canvas.supxlabel(axes_labels[0], fontsize="medium")
        canvas.supylabel(axes_labels[1], fontsize="medium")
        _legend(canvas)
        return save_figure(canvas, name, caption)


def curve_figure(
    name: str,
    caption: str,
    panels: Mapping[str, Mapping[str, Curve]],
    axis: str,
    *,
    log: bool = False,
) -> Figure:
    """`band_figure` for curves that have no intervals, on a scale that starts at 0."""
    series = {
        title: {label: Series(*np.array([x, y, y, y], float)) for label, (x, y) in curves.items()}
        for title, curves in panels.items()
    }
    return band_figure(name, caption, series, (axis, ""), log=log, bottom=0)


def interval_figure(
    name: str, caption: str, rows: Sequence[str], panels: Mapping[str, Mapping[str, Series]]
) -> Figure:
    """A dot on a line for each estimate. A series' places are indices into ``rows``."""
    inks = _inks(panels)
    shifts = dict(zip(inks, np.linspace(-0.4, 0.4, len(inks) + 2)[1:-1], strict=True))
    with drawing():
        height = 0.7 + len(rows) * (0.16 + 0.07 * len(inks))
        canvas, grid = _grid(len(panels), COLUMNS, height=height, sharey=True)
        for axes, (title, series) in zip(grid, panels.items(), strict=True):
            for label, (places, values, low, high) in series.items():
                colour, marker = inks[label]
                axes.hlines(places + shifts[label], low, high, color=colour, linewidth=1)
                axes.plot(
                    values,
                    places + shifts[label],
                    marker,
                    label=label,
                    color=colour,
                    markersize=3.5,
                )
            axes.set_yticks(range(len(rows)), rows)
            axes.set(xlabel=title, ylim=(len(rows) - 0.5, -0.5), axisbelow=True)
            axes.grid(axis="x", color="0.92")
        if len(inks) > 1:
            _legend(canvas)
        return save_figure(canvas, name, caption)


def map_figure(
    name: str,
    caption: str,
    rows: Sequence[str],
    columns: Sequence[str],
    panels: Mapping[str, Floats],
) -> Figure:
    """(rows, columns) shares as shaded cells, each with its percentage. NaN is left blank."""
    with drawing():
        size = {"width": 0.4 + 0.27 * len(columns), "height": 1 + 0.2 * len(rows)}
        canvas, grid = _grid(len(panels), 2, **size, sharey=True)
        for axes, (title, shares) in zip(grid, panels.items(), strict=True):
            axes.pcolormesh(shares, cmap="Blues", vmin=0, vmax=1, edgecolors="white", linewidth=0.5)
            for row, column in np.argwhere(np.isfinite(shares)).tolist():
                share = shares[row, column]
                style = {
                    "color": "white" if share > 0.55 else "black",
                    "fontsize": 6.5,
                    "in_layout": False,
                }
                axes.text(
                    column + 0.5, row + 0.5, round(100 * share), ha="center", va="center", **style
                )
            axes.set_xticks(np.arange(len(columns)) + 0.5, columns, rotation=90)
            axes.set_yticks(np.arange(len(rows)) + 0.5, rows)
            axes.set(title=title, ylim=(len(rows), 0), frame_on=False)
            axes.tick_params(length=0)
        return save_figure(canvas, name, caption)


def _inks(panels: Mapping[str, Mapping[str, Series]]) -> dict[str, tuple[str, str]]:
    """One colour and marker for each label, in whichever panels it stands."""
    labels = dict.fromkeys(label for series in panels.values() for label in series)
    return dict(zip(labels, cycle(INKS)))


def _grid(
    panels: int, columns: int, *, height: float, width: float = 2.0, **sharing: Any
) -> tuple[Canvas, Iterator[Any]]:
    columns = min(columns, panels)
    rows = -(-panels // columns)
    canvas = Canvas(figsize=(width * columns + 1.5, height * rows + 0.3), layout="constrained")
    grid = canvas.subplots(rows, columns, squeeze=False, **sharing).ravel()
    for spare in grid[panels:]:
        spare.remove()
    return canvas, iter(grid[:panels])


def _legend(canvas: Canvas) -> None:
    handles = {line.get_label(): line for axes in canvas.axes for line in axes.get_lines()}
    canvas.legend(list(handles.values()), list(map(str, handles)), loc="outside right center")
