"""Figures for a paper, as SVG and PDF with real text in them."""

import io
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure as Canvas

from wordkind.data.study import Figure
from wordkind.report.dendrogram import Dendrogram

ROW_INCHES = 0.145
LETTER_INCHES = 0.062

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
    with _drawing():
        canvas = Canvas(figsize=(width, 0.8 + ROW_INCHES * rows), layout="constrained")
        row_of_axes = canvas.subplots(1, len(panels), squeeze=False)[0]
        for axes, (title, tree) in zip(row_of_axes, panels.items(), strict=True):
            axes.add_collection(LineCollection(list(tree.brackets), color="black", linewidth=0.7))
            axes.set(xlim=(high + 0.03 * (high - low) + 1e-6, low), ylim=(rows - 0.3, -0.7))
            axes.set(title=title, xlabel="1 − similarity")
            axes.set_yticks(range(len(tree.labels)), [label[:80] for label in tree.labels])
            axes.tick_params("y", left=False, labelleft=False, labelright=True, length=0, pad=2)
            axes.spines["left"].set_visible(False)
        return _save(canvas, name, caption)


@contextmanager
def _drawing() -> Iterator[None]:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        # The SVG leaves its text to the viewer's fonts, so it shows any script all the same.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def _save(canvas: Canvas, name: str, caption: str) -> Figure:
    svg, pdf = io.BytesIO(), io.BytesIO()
    canvas.savefig(svg, format="svg", metadata={"Date": None})
    canvas.set_layout_engine("none")
    canvas.savefig(pdf, format="pdf", metadata={"CreationDate": None})
    return Figure(name, caption, svg.getvalue(), pdf.getvalue())
