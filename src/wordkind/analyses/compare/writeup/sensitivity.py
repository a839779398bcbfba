"""The tables that show how far each contrast depends on the study's choices."""

from typing import Any

import polars as pl

from wordkind.analyses.compare.inference.contrasts import AS_ANALYSED
from wordkind.analyses.compare.settings import SENSITIVITY
from wordkind.analyses.compare.writeup.conclusions import verdict
from wordkind.analyses.compare.writeup.view import HEADLINES, TREATMENTS, Scope, View, rounded
from wordkind.reading.tagsets import BUILT_IN
from wordkind.results import Cell, Table


def reversals(view: View) -> Table:
    """The contrasts that reverse, or whose curves cross."""
    rows: list[list[Cell]] = [
        [
            *view.column(scope),
            HEADLINES[row["measure"]].label,
            "\u00a0".join([row["first"], "against", row["second"]]),
            row["ahead"] or "neither",
            _exceptions(row),
            row["crossing"] and int(row["crossing"]),
        ]
        for scope in view.scopes
        for row in scope.contrasts.filter(
            pl.col("reverses") | pl.col("crossing").is_not_null()
        ).iter_rows(named=True)
    ]
    columns = ["measure", "contrast", "ahead as analysed", "but", f"curves cross at ({view.unit})"]
    note = "A crossing is interpolated between the sizes that were run, so it is rough."
    return Table("Contrasts that depend on a choice", [*view.column(), *columns], rows, note)


def _exceptions(row: dict[str, Any]) -> str:
    sides = {row["first"]: row["first_ahead"], row["second"]: row["second_ahead"]}
    found = [
        f"{side} is ahead {'; '.join(map(_choice, choices.split('; ')))}."
        for side, choices in sides.items()
        if choices and side != row["ahead"]
    ]
    return " ".join(found) or "The other is higher at some size, though not reliably."


def _choice(condition: str) -> str:
    """A condition, such as ``size=5000``, in words."""
    name, _, value = condition.partition("=")
    match name:
        case "boundaries":
            return next(words for treatment, words in TREATMENTS.items() if treatment == value)
        case "tagset":
            return f"with the tag set {value}" if value in BUILT_IN else f"with {value}"
        case "basis":
            return f"by {value}"
        case "size":
            return f"with {int(value):,} tokens"
        case "frames":
            return f"with {int(value):,} frames"
    return AS_ANALYSED


def under_choices(view: View, scope: Scope, measure: str) -> Table:
    """One measure of each context under each other choice."""
    usual = scope.ahead(SENSITIVITY, "", measure)
    rows: list[list[Cell]] = []
    for condition in sorted(scope.conditions(SENSITIVITY, measure), key=lambda c: c.split("=")[0]):
        where = SENSITIVITY, condition, measure
        scores, ahead = scope.scores(*where), scope.ahead(*where)
        turned = [
            f"{other} over {side}" + ("" if ahead.get(pair) == other else " (not reliably)")
            for pair, side in usual.items()
            if side and set(pair) <= set(scores)
            for other in set(pair) - {side}
            if scores[other]["value"] > scores[side]["value"]
        ]
        values = (scores[name]["value"] if name in scores else None for name in view.contexts)
        noise = rounded(max(scope.on_noise(*where).values(), default=None))
        found = verdict(scope.lead(*where))
        rows.append([_choice(condition), *values, noise, found, "; ".join(turned) or "none"])
    columns = ["choice", *view.contexts, "highest on noise", "verdict", "contrasts reversed"]
    title = f"{HEADLINES[measure].label.capitalize()} under other choices: {scope.name}"
    return Table(title, columns, rows)
