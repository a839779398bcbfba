"""Figures for a paper, as SVG and PDF with real text in them."""

import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import cycle
from typing import Any

import matplotlib
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure as Canvas

from wordkind.report.dendrogram import Dendrogram
from wordkind.report.study import Figure

ROW_INCHES = 0.145
LETTER_INCHES = 0.062


# Okabe and Ito's colours, each with a marker of its own, so that they also part in grey.
_COLOURS = "#0072b2", "#d55e00", "#009e73", "#000000", "#cc79a7", "#e69f00", "#56b4e9"
INKS = list(zip(_COLOURS, "os^DvxP", strict=True))
_STYLE: dict[Any, Any] = {
    "font.size": 8,
    "axes.titlesize": 9,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "text.parse_math": False,  # $ is a word too.
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
    "svg.hashsalt": "wordkind",  # Otherwise ids are random, and no two runs give the same bytes.
}


def tree_figure(name: str, caption: str, panels: Mapping[str, Dendrogram]) -> Figure:
    """Dendrograms side by side under their titles, on one scale of distance."""
    trees = panels.values()
    rows = max(len(tree.labels) for tree in trees)
    width = sum(2.3 + LETTER_INCHES * min(max(map(len, tree.labels)), 80) for tree in trees)
    low, high = min(tree.low for tree in trees), max(tree.high for tree in trees)
    with drawing():
        canvas = Canvas(figsize=(width, 0.8 + ROW_INCHES * rows), layout="constrained")
        row_of_axes = canvas.subplots(1, len(panels), squeeze=False)[0]
        for axes, (title, tree) in zip(row_of_axes, panels.items(), strict=True):
            axes.add_collection(LineCollection(list(tree.brackets), color="black", linewidth=0.7))
            axes.set(xlim=(high + 0.03 * (high - low) + 1e-6, low), ylim=(rows - 0.3, -0.7))
            axes.set(title=title, xlabel="1 − similarity")
            axes.set_yticks(range(len(tree.labels)), [label[:80] for label in tree.labels])
            axes.tick_params("y", left=False, labelleft=False, labelright=True, length=0, pad=2)
            axes.spines["left"].set_visible(False)
        return save_figure(canvas, name, caption)


def dot_figure(
    name: str, caption: str, rows: Sequence[str], series: Mapping[str, Sequence[float]], axis: str
) -> Figure:
    """Several proportions for each of some rows."""
    with drawing():
        canvas = Canvas(figsize=(5.2, 0.7 + 0.2 * max(len(rows), 5)), layout="constrained")
        axes = canvas.subplots()
        for (label, values), (colour, marker) in zip(series.items(), cycle(INKS)):
            axes.plot(
                values,
                range(len(rows)),
                marker,
                label=label,
                color=colour,
                fillstyle="none",
                clip_on=False,
            )
        axes.set_yticks(range(len(rows)), rows)
        axes.set(xlabel=axis, xlim=(0, 1), ylim=(len(rows) - 0.5, -0.5), axisbelow=True)
        axes.grid(axis="y", color="0.9")
        canvas.legend(loc="outside right center")
        return save_figure(canvas, name, caption)


@contextmanager
def drawing() -> Iterator[None]:
    """The style of every figure."""
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        # The SVG leaves its text to the viewer's fonts, so it shows any script all the same.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def save_figure(canvas: Canvas, name: str, caption: str) -> Figure:
    """A finished canvas as SVG and PDF, without dates, so that the bytes repeat."""

    def saved(form: str, date: str) -> bytes:
        with drawing(), io.BytesIO() as file:
            canvas.savefig(file, format=form, metadata={date: None})
            canvas.set_layout_engine("none")
            return file.getvalue()

    # Embedding the fonts takes as long as all the drawing, so a PDF waits until it is wanted.
    return Figure(name, caption, saved("svg", "Date"), partial(saved, "pdf", "CreationDate"))
