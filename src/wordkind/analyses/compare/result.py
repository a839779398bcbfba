"""What `compare` returns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from wordkind.report.study import Study
from wordkind.results import Table

TABLES = ("results", "tests", "contrasts", "group_tests", "units", "groups", "tags")


@dataclass(frozen=True, repr=False)
class Comparison(Study):
    """Contexts compared across groups.

    Attributes
    ----------
    results, tests, contrasts, group_tests, units, groups, tags
        The tables that are written as ``results.tsv``, ``tests.tsv`` and so on.
    conclusions
        Which context leads by each measure, and which contrasts depend on a choice. Each is a
        heading, with a sentence on each line below it.
    too_small
        The names of the groups that were not scored.
    """

    results: pl.DataFrame
    tests: pl.DataFrame
    contrasts: pl.DataFrame
    group_tests: pl.DataFrame
    units: pl.DataFrame
    groups: pl.DataFrame
    tags: pl.DataFrame
    conclusions: Sequence[str]
    too_small: Sequence[str]
    overview: Sequence[Table]

    def __repr__(self) -> str:
        return f"<Comparison: {self.title}>"

    def frame(self) -> pl.DataFrame:
        """The results, one number a row."""
        return self.results

    def to_dict(self) -> dict[str, Any]:
        return {
            "signature": self.signature,
            "conclusions": list(self.conclusions),
            "too_small": list(self.too_small),
            **{name: getattr(self, name).to_dicts() for name in reversed(TABLES)},
        }

    def tables(self) -> list[Table]:
        *others, last = self.overview
        note = "\n\n".join(filter(None, [last.note, *self.conclusions, self.signature]))
        return [*(replace(table, note="") for table in others), replace(last, note=note)]
