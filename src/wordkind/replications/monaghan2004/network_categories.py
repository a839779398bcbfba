"""Tables 3 and 4: two networks, category by category."""

import numpy as np

from wordkind.analyses.network.patterns import Patterns
from wordkind.analyses.network.result import Networks, format_test
from wordkind.analyses.network.scoring import compare
from wordkind.arrays import Bools
from wordkind.metrics.scores import beside
from wordkind.metrics.statistics import t_test
from wordkind.replications.monaghan2004 import published
from wordkind.report.figures import MAX_DOT_ROWS, dot_figure
from wordkind.report.study import Findings, Measurement
from wordkind.results import Cell, Table


def table(found: Findings, name: str, title: str, nets: dict[str, Networks]) -> None:
    """The table and the figure that set the two ``nets`` side by side."""
    conditions = {key: net.conditions["training"] for key, net in nets.items()}
    first, second = conditions.values()
    pair, categories = "-".join(nets), _patterns_by_category(first.patterns)
    columns = [(key, measure) for measure in ("correct", "error") for key in nets]
    rows: list[list[Cell]] = []
    series: dict[str, list[float]] = {}
    for category, chosen in categories.items():
        paper = published.CATEGORIES.get(category, {})
        rows.append([category, beside(int(chosen.sum()), paper.get("patterns"))])
        for key, measure in columns:
            value = float(getattr(conditions[key], measure)[chosen].mean())
            printed = paper.get(f"{key} {measure}")
            rows[-1].append(beside(value, printed))
            if category != "all":  # The totals are recorded with their intervals elsewhere.
                found.measurements.append(Measurement(name, key, category, measure, value, printed))
            if measure == "correct":
                series.setdefault(key, []).append(value)
                series.setdefault(f"{key}, published", []).append(
                    np.nan if printed is None else printed
                )
        errors = (condition.trials[0].errors[chosen] for condition in (first, second))
        t, printed = t_test(*errors, paired=True).statistic, paper.get(f"{pair} t")
        found.measurements.append(Measurement(name, pair, category, "t", t, printed))
        rows[-1].append(beside(t, printed))

    tests = compare(first, second, paired=True)
    found.measure(name, pair, chi_square=tests["chi_square"]["statistic"])
    note = "In brackets: published. " + "; ".join(format_test(*test) for test in tests.items())
    header = ["category", "patterns", *map(" ".join, columns), "t of the errors"]
    found.exhibits.append(Table(f"{title}: {' and '.join(nets)}", header, rows, note))
    if len(categories) <= MAX_DOT_ROWS:
        caption = f"{title}: the share correct in each category, on the training data."
        figure = title.lower().replace(" ", "")
        found.exhibits.append(
            dot_figure(figure, caption, list(categories), series, "share correct")
        )


def _patterns_by_category(patterns: Patterns) -> dict[str, Bools]:
    """Each category that occurs, in the paper's order, and last ``all``."""
    chosen = {name: patterns.targets == at for at, name in enumerate(patterns.categories)}
    order = dict.fromkeys([*published.CATEGORIES, *chosen])
    present = {name: chosen[name] for name in order if name in chosen and chosen[name].any()}
    return present | {"all": patterns.targets >= 0}
