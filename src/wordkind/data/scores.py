"""Scores of classes against gold tags."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import polars as pl

from wordkind.data.display import Cell, Result, Table, format_cell

BASES = ("token", "type")
SHOWN_CATEGORIES = 25


class Score(NamedTuple):
    """One measure of one category (``all`` for the whole), over ``items`` tokens or types."""

    basis: str
    category: str
    items: int
    measure: str
    value: float
    chance: float


@dataclass(frozen=True, repr=False)
class Scores(Result):
    """Every score of a set of classes. ``scores["many_to_one"]`` is the value by token.

    ``coverage`` is the share of the scored tokens whose word the classes list.
    """

    rows: Sequence[Score]
    coverage: float
    signature: str

    def __getitem__(self, measure: str) -> float:
        return self.get(measure).value

    def __repr__(self) -> str:
        return f"<Scores: many-to-one {self['many_to_one']:.3f}, V-measure {self['v_measure']:.3f}>"

    def get(self, measure: str, *, basis: str = "token", category: str = "all") -> Score:
        """One score, with its chance level."""
        for row in self.rows:
            if (row.measure, row.basis, row.category) == (measure, basis, category):
                return row
        raise KeyError((measure, basis, category))

    def frame(self) -> pl.DataFrame:
        """A row a score."""
        return pl.DataFrame(list(self.rows), schema=list(Score._fields), orient="row")

    def to_dict(self) -> dict[str, Any]:
        result: dict[str, Any] = {"signature": self.signature, "coverage": self.coverage}
        result |= {basis: {"items": 0, "categories": {}} for basis in BASES}
        for row in self.rows:
            entry = result[row.basis]
            if row.category != "all":
                entry = entry["categories"].setdefault(row.category, {})
            entry |= {"items": row.items, row.measure: {"value": row.value, "chance": row.chance}}
        return result

    def tables(self) -> list[Table]:
        tokens, types = (self.to_dict()[basis] for basis in BASES)
        whole: list[list[Cell]] = [
            [name.replace("_", "-"), *tokens[name].values(), *types[name].values()]
            for name in tokens
            if name not in ("items", "categories")
        ]
        title = f"{tokens['items']:,} tokens of {types['items']:,} types"
        note = f"The classes list the words of {self.coverage:.1%} of the tokens. {self.signature}"
        columns = ["measure", "by token", "chance", "by type", "chance"]
        return [
            _category_table("token", tokens["categories"]),
            _category_table("type", types["categories"]),
            Table(title, columns, whole, note),
        ]


def _category_table(basis: str, categories: dict[str, Any]) -> Table:
    measures = ["precision", "recall", "accuracy", "completeness"]
    largest = sorted(categories.items(), key=lambda item: -item[1]["items"])[:SHOWN_CATEGORIES]
    rows = [
        [name, scores["items"], *(beside(*scores[measure].values()) for measure in measures)]
        for name, scores in largest
    ]
    more = len(categories) - len(largest)
    note = f"--json has {more:,} more categories; --tagset universal merges them." if more else ""
    title = f"Categories by {basis} (chance in brackets)"
    return Table(title, ["category", f"{basis}s", *measures], rows, note)


def beside(value: float | None, chance: float | None) -> str:
    """A value with its chance level in brackets."""
    shown, level = format_cell(value), format_cell(chance)
    return f"{shown} ({level})" if shown and level else shown
