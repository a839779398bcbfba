"""What `compare` returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from wordkind.report.study import Study
from wordkind.results import Table


@dataclass(frozen=True, repr=False)
class Comparison(Study):
    """Contexts compared across groups.

    Attributes
    ----------
    results, tests, groups, tags
        The tables that are written as ``results.tsv``, ``tests.tsv``, ``groups.tsv``, ``tags.tsv``.
    conclusions
        Which context leads by each measure, in sentences.
    too_small
        The names of the groups that were not scored.
    """

    results: pl.DataFrame
    tests: pl.DataFrame
    groups: pl.DataFrame
    tags: pl.DataFrame
    conclusions: Sequence[str]
    too_small: Sequence[str]
    overview: Table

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
            **{
                name: getattr(self, name).to_dicts()
                for name in ("groups", "tags", "tests", "results")
            },
        }

    def tables(self) -> list[Table]:
        table = self.overview
        note = "\n".join([table.note, *self.conclusions, self.signature])
        return [Table(table.title, table.columns, table.rows, note)]
