"""The results as the report reads them: one scope, such as a language, at a time."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from wordkind.analyses.compare.groups import ALL
from wordkind.analyses.compare.settings import CompareOptions
from wordkind.results import format_cell

MAX_SCOPES = 12

HEADLINES = {
    "frame_accuracy": ("frames", "frame accuracy"),
    "frame_coverage": ("frames", "frame coverage"),
    "network_accuracy": ("network", "network accuracy"),
    "cluster_accuracy": ("clustering", "cluster accuracy"),
    "bits": ("information", "bits about the category"),
    "word_bits": ("information", "bits about the word"),
}
"""The analysis of each main measure, and what to call it."""


@dataclass(frozen=True, eq=False)
class Scope:
    """The results and tests of some groups, pooled; and the results ``by_age``."""

    name: str
    results: pl.DataFrame
    tests: pl.DataFrame
    by_age: pl.DataFrame

    def rows(self, **where: Any) -> pl.DataFrame:
        """The results with these values. Unless it is given, the category is ``all``."""
        return self.results.filter(**{"category": ALL, **where})

    def headline(self, measure: str) -> pl.DataFrame:
        """A main measure for each context."""
        return self.rows(measure=measure, analysis=HEADLINES[measure][0], condition="")

    def lead(self, analysis: str, measure: str, condition: str = "") -> tuple[str, list[str]]:
        """The best context, if any, and those that a corrected test does not tell from it."""
        where: dict[str, Any] = {"analysis": analysis, "measure": measure, "condition": condition}
        ranked = self.rows(**where).sort("value", descending=True, maintain_order=True)
        best = ranked["context"][0] if len(ranked) else ""
        pairs = self.tests.filter(pl.col("p_holm").fill_null(1) >= 0.05, **where)
        rivals = [*pairs.filter(first=best)["second"], *pairs.filter(second=best)["first"]]
        return best, rivals


@dataclass(frozen=True, eq=False)
class View:
    """Every scope of a comparison. ``scope_name`` is the ``--by`` name that tells them apart."""

    scopes: list[Scope]
    scope_name: str
    settings: CompareOptions

    @classmethod
    def of(
        cls,
        results: pl.DataFrame,
        tests: pl.DataFrame,
        by: list[str],
        scope_name: str,
        settings: CompareOptions,
    ) -> "View":
        """Take each scope's pooled rows."""
        names = results[scope_name].unique(maintain_order=True).to_list() if scope_name else []
        scopes = []
        for name in [name for name in names if name != ALL][:MAX_SCOPES] or [ALL]:
            where = {key: name if key == scope_name else ALL for key in by}
            aged = [pl.col(k) != ALL if k == "age" else pl.col(k) == v for k, v in where.items()]
            by_age = results.filter(*aged) if "age" in by else results.clear()
            title = name if scope_name else "all groups"
            scopes.append(Scope(title, results.filter(**where), tests.filter(**where), by_age))
        return cls(scopes, scope_name, settings)

    @property
    def measures(self) -> list[str]:
        """The main measures that there are results of."""
        return [m for m in HEADLINES if any(len(scope.headline(m)) for scope in self.scopes)]

    def column(self, scope: Scope | None = None) -> list[str]:
        """The first cell of a row, or of a header; nothing where there is one scope."""
        return [scope.name if scope else self.scope_name] if self.scope_name else []


def with_interval(row: dict[str, Any], value: str = "value") -> str:
    """A value as a paper gives it: ``0.812 [0.790, 0.834]``."""
    shown, low, high = (format_cell(row[name]) for name in (value, "low", "high"))
    return f"{shown} [{low}, {high}]".replace(" ", "\u00a0") if low else shown
