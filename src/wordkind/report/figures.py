"""Figures for a paper, as SVG and PDF with real text in them."""

import io
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import cycle
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec

from wordkind.report.dendrogram import Dendrogram
from wordkind.report.study import Figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

Contents = ParamSpec("Contents")

ROW_INCHES = 0.145
LETTER_INCHES = 0.062
"""The height of a row of text, and the mean width of a letter, at the figures' font size."""
MAX_LABEL = 80
MAX_DOT_ROWS = 40
"""A `dot_figure` of more rows would not fit on a page."""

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


def figure(
    paint: "Callable[Concatenate[Canvas, Contents], None]",
) -> Callable[Concatenate[str, str, Contents], Figure]:
    """From a function that paints a canvas, one that takes a name and a caption in its place.

    Loading matplotlib and drawing can take longer than a study, so both wait until they are needed.
    """

    def named(
        name: str, caption: str, /, *args: Contents.args, **kwargs: Contents.kwargs
    ) -> Figure:
        @cache
        def painted() -> "Canvas":
            from matplotlib.figure import Figure as Canvas

            canvas = Canvas()
            paint(canvas, *args, **kwargs)
            if layout := canvas.get_layout_engine():  # Once, for both formats.
                layout.execute(canvas)
                canvas.set_layout_engine(None)
            return canvas

        return Figure(name, caption, lambda form: _saved(painted, form))

    return named


def _saved(painted: "Callable[[], Canvas]", form: str) -> bytes:
    import matplotlib

    with matplotlib.rc_context(_STYLE), warnings.catch_warnings(), io.BytesIO() as file:
        # The SVG leaves its text to the viewer's fonts, so it shows any script all the same.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        date = "Date" if form == "svg" else "CreationDate"  # Without it, the bytes repeat.
        painted().savefig(file, format=form, metadata={date: None})
        return file.getvalue()


@figure
def tree_figure(canvas: "Canvas", panels: Mapping[str, Dendrogram]) -> None:
    """Dendrograms side by side under their titles, on one scale of distance."""
    from matplotlib.collections import LineCollection
    from matplotlib.transforms import offset_copy

    trees = panels.values()
    rows = max(len(tree.labels) for tree in trees)
    width = sum(2.3 + LETTER_INCHES * min(max(map(len, tree.labels)), MAX_LABEL) for tree in trees)
    low, high = min(tree.low for tree in trees), max(tree.high for tree in trees)
    canvas.set(size_inches=(width, 0.8 + ROW_INCHES * rows), layout_engine="constrained")
    row_of_axes = canvas.subplots(1, len(panels), squeeze=False)[0]
    for axes, (title, tree) in zip(row_of_axes, panels.items(), strict=True):
        axes.add_collection(LineCollection(list(tree.brackets), color="black", linewidth=0.7))
        axes.set(xlim=(high + 0.03 * (high - low) + 1e-6, low), ylim=(rows - 0.3, -0.7))
        axes.set(title=title, xlabel="1 − similarity")
        axes.set_yticks([])
        # Plain text, since a tick for each of many leaves takes several times as long to draw.
        beside = offset_copy(axes.get_yaxis_transform(), canvas, x=2, units="points")
        for row, label in enumerate(tree.labels):
            axes.text(1, row, label[:MAX_LABEL], transform=beside, va="center_baseline")
        axes.spines["left"].set_visible(False)


@figure
def dot_figure(
    canvas: "Canvas", rows: Sequence[str], series: Mapping[str, Sequence[float]], axis: str
) -> None:
    """Several proportions for each of some rows."""
    canvas.set(size_inches=(5.2, 0.7 + 0.2 * max(len(rows), 5)), layout_engine="constrained")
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
