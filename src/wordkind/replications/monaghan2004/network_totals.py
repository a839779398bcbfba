"""Each network as a whole, beside the published numbers and beyond them."""

from typing import Any

from wordkind.analyses.network.result import Networks, format_test
from wordkind.analyses.network.settings import NetworkOptions
from wordkind.metrics.scores import beside
from wordkind.replications.monaghan2004 import published
from wordkind.report.charts import curve_figure
from wordkind.report.study import Findings, Measurement
from wordkind.results import Cell, Table


def beside_the_paper(found: Findings, name: str, nets: dict[str, Networks]) -> None:
    """The scores on the training data, with their controls."""
    rows: list[list[Cell]] = []
    for key, net in nets.items():
        training, control = net.scores["training"], net.scores["shuffled"]
        correct, error = (published.CATEGORIES["all"][f"{key} {m}"] for m in ("correct", "error"))
        control_error, t, chi_square = published.CONTROLS[key]
        measured: list[tuple[Any, ...]] = [
            ("correct", training["correct"], correct, training["low"], training["high"]),
            ("error", training["error"], error),
            (
                "correct_baseline",
                control["correct"],
                published.CONTROL_CORRECT,
                control["low"],
                control["high"],
            ),
            ("error_baseline", control["error"], control_error),
            ("t_against_baseline", net.tests["t"]["statistic"], t),
            ("chi_square_against_baseline", net.tests["chi_square"]["statistic"], chi_square),
        ]
        found.measurements += [Measurement(name, key, "all", *row) for row in measured]
        rows.append(
            [
                key,
                beside(training["correct"], control["correct"]),
                beside(float(correct), published.CONTROL_CORRECT),
                beside(training["error"], control["error"]),
                beside(float(error), control_error),
                "; ".join(format_test(*test) for test in net.tests.items()),
            ]
        )
    columns = [
        "network",
        "correct",
        "published correct",
        "error",
        "published error",
        "against the control",
    ]
    note = "On the training data. In brackets: the shuffled control."
    found.exhibits.append(Table("Experiments 2 and 3: the networks", columns, rows, note))


def beyond_the_paper(found: Findings, name: str, nets: dict[str, Networks]) -> None:
    """The scores without boundaries and on held-out transcripts, and the learning curves."""
    beyond: list[list[Cell]] = []
    for key, net in nets.items():
        training, held = net.scores["training"], net.scores["held_out"]
        score = held["correct"], None, held["low"], held["high"]
        found.measurements.append(Measurement(name, key, "all", "held_out_correct", *score))
        extra = {
            "correct_deviation": training["deviation"],
            "correct_without_boundaries": training["without_boundaries"],
            "ceiling": training["counts"],
            "held_out_error": held["error"],
            "held_out_correct_without_boundaries": held["without_boundaries"],
            "held_out_counts": held["counts"],
        }
        found.measure(name, key, "all", **extra)
        beyond.append(
            [
                key,
                training["without_boundaries"],
                training["counts"],
                held["correct"],
                f"{held['low']:.3f} to {held['high']:.3f}",
                held["without_boundaries"],
                held["counts"],
            ]
        )
    columns = [
        "network",
        "training, words only",
        "training, ceiling",
        "held out",
        "its 95% interval",
        "held out, words only",
        "held out, plain counts",
    ]
    note = (
        "Each is a share correct. Words only leaves out the boundaries as targets. Plain counts "
        "answer with the input's commonest category, which on the training data is the ceiling."
    )
    found.exhibits.append(Table("What the paper does not report", columns, beyond, note))
    epochs = list(range(1, NetworkOptions.epochs + 1))
    panels = {
        title: {
            key: (epochs, net.conditions[part].curve()[:, 0].tolist()) for key, net in nets.items()
        }
        for title, part in [("Training data", "training"), ("Held out", "held_out")]
    }
    found.exhibits.append(
        curve_figure("learning", "Learning curves.", panels, ("epoch", "share correct"))
    )
