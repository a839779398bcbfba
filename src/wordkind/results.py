"""Results as small tables, which the terminal, a notebook and the reports all draw."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

Cell = str | int | float | None


@dataclass(frozen=True)
class Table:
    """A titled table of plain values."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""

    def cells(self) -> list[list[str]]:
        """The rows, formatted for reading."""
        return [[format_cell(cell) for cell in row] for row in self.rows]

    def numeric(self) -> list[bool]:
        """For each column, whether it holds numbers alone."""
        return [
            not any(isinstance(row[column], str) for row in self.rows)
            for column in range(len(self.columns))
        ]

    def html(self) -> str:
        """The table as HTML, with every cell escaped."""
        sides = ["right" if numeric else "left" for numeric in self.numeric()]

        def line(tag: str, cells: Sequence[str]) -> str:
            inner = (
                f'<{tag} style="text-align:{side}"><bdi>{escape(cell)}</bdi></{tag}>'
                for side, cell in zip(sides, cells, strict=True)
            )
            return f"<tr>{''.join(inner)}</tr>"

        body = "".join(line("td", row) for row in self.cells())
        note = f'<p class="note">{escape(self.note)}</p>' if self.note else ""
        return (
            f"<table><caption>{escape(self.title)}</caption>"
            f"<thead>{line('th', self.columns)}</thead><tbody>{body}</tbody></table>{note}"
        )


def format_cell(cell: Cell) -> str:
    """A value as people read it: thousands separated, three decimals, nothing if undefined."""
    if cell is None or cell != cell:
        return ""
    if isinstance(cell, float):
        return f"{cell:,.3f}"
    return f"{cell:,}" if isinstance(cell, int) else cell


class Result(ABC):
    """Something that a command returns."""

    @abstractmethod
    def tables(self) -> list[Table]:
        """The result for people."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The result for programs, as ``--json`` prints it."""

    def _repr_html_(self) -> str:
        return "".join(table.html() for table in self.tables())

    def __str__(self) -> str:
        lines: list[str] = []
        for table in self.tables():
            rows = [list(table.columns), *table.cells()]
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            lines += [table.title, *("  ".join(map(str.ljust, row, widths)) for row in rows)]
            lines += [table.note, ""] if table.note else [""]
        return "\n".join(line.rstrip() for line in lines).rstrip()
