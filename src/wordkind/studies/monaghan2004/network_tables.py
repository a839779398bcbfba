"""The networks' results, beside the published ones."""

from pathlib import Path

import numpy as np
import polars as pl

from wordkind.data.arrays import Bools
from wordkind.data.corpus import Corpus
from wordkind.data.display import Cell, Table
from wordkind.data.frames import Frames
from wordkind.data.network import Networks, format_test
from wordkind.data.scores import beside
from wordkind.data.study import Claim, Findings, Measurement
from wordkind.report.figures import curve_figure, dot_figure
from wordkind.scoring.measures import mean_of_defined
from wordkind.scoring.networks import compare
from wordkind.scoring.statistics import t_test

PUBLISHED_CONTROL = {  # error, t and chi-square; each control got .229 right
    "Ax": (0.920, -189.808, 75014.859),
    "AxB": (0.910, 4.418, None),
    "AxB-c": (0.920, -329.487, 82422.148),
    "ABx": (0.920, -221.728, 60841.166),
}
PUBLISHED = {
    row["category"]: row
    for row in pl.read_csv(
        Path(__file__).with_name("tables-3-and-4.tsv"), separator="\t"
    ).to_dicts()
}


def totals(found: Findings, name: str, nets: dict[str, Networks]) -> None:
    """Each network as a whole: beside the paper, beyond it, and against the others."""
    rows: list[list[Cell]] = []
    beyond: list[list[Cell]] = []
    for key, net in nets.items():
        training, held, control = (
            net.scores[part] for part in ("training", "held_out", "shuffled")
        )
        correct, error = (PUBLISHED["all"][f"{key} {measure}"] for measure in ("correct", "error"))
        control_error, t, chi_square = PUBLISHED_CONTROL[key]
        found.measurements += [
            Measurement(name, key, "all", *row)
            for row in [
                ("correct", training["correct"], correct, training["low"], training["high"]),
                ("error", training["error"], error, None, None),
                ("correct_baseline", control["correct"], 0.229, control["low"], control["high"]),
                ("error_baseline", control["error"], control_error, None, None),
                ("t_against_baseline", net.tests["t"]["statistic"], t, None, None),
                (
                    "chi_square_against_baseline",
                    net.tests["chi_square"]["statistic"],
                    chi_square,
                    None,
                    None,
                ),
                ("held_out_correct", held["correct"], None, held["low"], held["high"]),
            ]
        ]
        extra = {
            "correct_deviation": training["deviation"],
            "correct_without_boundaries": training["without_boundaries"],
            "ceiling": training["counts"],
            "held_out_error": held["error"],
            "held_out_correct_without_boundaries": held["without_boundaries"],
            "held_out_counts": held["counts"],
        }
        found.measure(name, key, "all", **extra)
        rows.append(
            [
                key,
                beside(training["correct"], control["correct"]),
                beside(float(correct), 0.229),
                beside(training["error"], control["error"]),
                beside(float(error), control_error),
                "; ".join(format_test(*test) for test in net.tests.items()),
            ]
        )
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
    columns = ["network", "correct", "published", "error", "published", "against the control"]
    note = "On the training data. In brackets: the shuffled control."
    found.exhibits.append(Table("Experiments 2 and 3: the networks", columns, rows, note))
    columns = [
        "network",
        "without boundaries",
        "ceiling",
        "held out",
        "95%",
        "without boundaries",
        "plain counts",
    ]
    note = "The first two columns are on the training data, and the rest on held-out transcripts."
    found.exhibits.append(Table("What the paper does not report", columns, beyond, note))
    panels = {
        title: {
            key: (list(range(1, 6)), net.conditions[part].curve()[:, 0].tolist())
            for key, net in nets.items()
        }
        for title, part in [
            ("Correct, training data", "training"),
            ("Correct, held out", "held_out"),
        ]
    }
    found.exhibits.append(curve_figure("learning", "Learning curves.", panels, "epoch"))

    for key, text, learns in [
        ("Ax", "learns", True),
        ("AxB", "stays at the shuffled baseline", False),
    ]:
        scores = nets[key].scores
        beats = scores["training"]["low"] > scores["shuffled"]["high"]
        evidence = (
            f"{scores['training']['correct']:.3f} correct and {scores['held_out']['correct']:.3f} "
            f"held out, against {scores['shuffled']['correct']:.3f}"
        )
        found.claims.append(Claim(name, f"The {key} network {text}", beats == learns, evidence))
    for better, worse in [("Ax", "AxB"), ("AxB-c", "AxB"), ("AxB-c", "ABx"), ("ABx", "Ax")]:
        everything = np.ones(len(nets[better].patterns.targets), bool)
        _claim_better(
            found, name, nets, f"{better} beats {worse}", {better: everything, worse: everything}
        )


def _claim_better(
    found: Findings, name: str, nets: dict[str, Networks], text: str, chosen: dict[str, Bools]
) -> dict[str, list[float]]:
    """Claim that the first network does better on its ``chosen`` patterns than the second."""
    scores = {
        part: [
            float(mean_of_defined(nets[key].conditions[part].correct[on]))
            for key, on in chosen.items()
        ]
        for part in ("training", "held_out")
    }
    (first, second), (first_held, second_held) = scores.values()
    evidence = (
        f"{first:.3f} against {second:.3f}; held out, {first_held:.3f} against {second_held:.3f}"
    )
    found.claims.append(Claim(name, f"{text}, on the training data", first > second, evidence))
    return scores


def categories(
    found: Findings, name: str, nets: dict[str, Networks], title: str, first: str, second: str
) -> None:
    """Two networks, category by category."""
    patterns = nets[first].patterns
    conditions = [nets[key].conditions["training"] for key in (first, second)]
    errors = [condition.trials[0].errors for condition in conditions]
    present = [c for at, c in enumerate(patterns.categories) if (patterns.targets == at).any()]
    shown = [*(c for c in PUBLISHED if c in present), *(c for c in present if c not in PUBLISHED)]
    pair, rows = f"{first}-{second}", []
    series: dict[str, list[float]] = {}
    for category in [*shown, "all"]:
        published = PUBLISHED.get(category, {})
        whole = category == "all"
        chosen = (
            (patterns.targets >= 0)
            if whole
            else patterns.targets == patterns.categories.index(category)
        )
        row: list[Cell] = [category, beside(int(chosen.sum()), published.get("patterns"))]
        for measure in ("correct", "error"):
            for key, condition in zip((first, second), conditions, strict=True):
                value, paper = (
                    float(getattr(condition, measure)[chosen].mean()),
                    published.get(f"{key} {measure}"),
                )
                if not whole:
                    found.measurements.append(
                        Measurement(name, key, category, measure, value, paper)
                    )
                row.append(beside(value, None if paper is None else float(paper)))
                if measure == "correct":
                    series.setdefault(key, []).append(value)
                    series.setdefault(f"{key}, published", []).append(
                        np.nan if paper is None else paper
                    )
        t = t_test(errors[0][chosen], errors[1][chosen], paired=True).statistic
        found.measurements.append(
            Measurement(name, pair, category, "t", t, published.get(f"{pair} t"))
        )
        rows.append([*row, beside(t, published.get(f"{pair} t"))])
    tests = compare(conditions[0], conditions[1], paired=True)
    found.measure(name, pair, chi_square=tests["chi_square"]["statistic"])
    columns = [f"{key} {measure}" for measure in ("correct", "error") for key in (first, second)]
    note = "In brackets: published. " + "; ".join(format_test(*test) for test in tests.items())
    found.exhibits.append(
        Table(f"{title}: {first} and {second}", ["category", "n", *columns, "t"], rows, note)
    )
    if len(shown) <= 40:
        caption = f"{title}: the share correct in each category, on the training data."
        figure = title.lower().replace(" ", "")
        found.exhibits.append(dot_figure(figure, caption, [*shown, "all"], series, "correct"))


def general_discussion(
    found: Findings, name: str, corpus: Corpus, groups: dict[str, Frames], nets: dict[str, Networks]
) -> None:
    """Ax against AxB on the commonest words, and on the words of the frequent frames."""
    words = nets["Ax"].patterns.words
    ids = {word: at for at, word in enumerate(corpus.words)}
    checks = {
        "the 100 commonest words": dict.fromkeys(("Ax", "AxB"), (words >= 0) & (words < 100)),
        "the words of the 45 frames": {
            key: np.isin(words, [ids[word] for frame in groups[key].frames for word in frame.words])
            for key in ("Ax", "AxB")
        },
    }
    for check, chosen in checks.items():
        scores = _claim_better(found, name, nets, f"Ax beats AxB for {check}", chosen)
        for key, training, held in zip(chosen, *scores.values(), strict=True):
            found.measure(name, f"{key}, {check}", correct=training, held_out_correct=held)


def step_sizes(
    found: Findings, name: str, steps: dict[tuple[float, int], dict[str, Networks]]
) -> None:
    """Whether some other size of step gives the paper's pattern: Ax learning, and AxB not."""
    rows: list[list[Cell]] = []
    for (rate, epochs), nets in steps.items():
        rows.append([f"{rate:g}", epochs])
        for key, net in nets.items():
            training, held = (net.scores[part]["correct"] for part in ("training", "held_out"))
            found.measure(
                name,
                f"{key}, rate {rate:g}, {epochs} epochs",
                correct=training,
                held_out_correct=held,
            )
            rows[-1] += [training, held]
    columns = ["rate", "epochs", "Ax", "held out", "AxB", "held out"]
    note = "One seed, and one fifth of the transcripts held out. Published: Ax 0.524, AxB 0.229."
    found.exhibits.append(Table("Share correct by the size of the step", columns, rows, note))
