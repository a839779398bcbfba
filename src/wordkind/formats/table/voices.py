"""Who speaks in a row of a table, and to which child at what age."""

import re

from wordkind.corpus.account import Origin
from wordkind.errors import WordkindError, option
from wordkind.formats.conventions import fold
from wordkind.formats.job import Job
from wordkind.formats.selection import DAYS_A_MONTH, chat_age, usual_role
from wordkind.formats.table.layout import AGES, MISSING, Layout
from wordkind.sources.rows import Row

_ROLES = ("transcript", "speaker", "role", "child", *AGES)
_DIGITS = 7
"""The numbers of transcripts are padded, so that they sort as numbers do."""
_MONTHS_IN = {"days": 1 / DAYS_A_MONTH, "months": 1, "years": 12}


def number_in(cell: str) -> float | None:
    """The number in a cell, with a decimal point or a decimal comma; or None."""
    found = re.fullmatch(r"\d{1,15}([.,]\d*)?([eE]\+?\d{1,2})?", cell)
    return float(cell.replace(",", ".")) if found else None


class Voices:
    """The origins of one table's rows."""

    def __init__(self, name: str, layout: Layout, job: Job) -> None:
        self._name, self._layout, self._job = name, layout, job
        self._columns = {role: at for role, at in layout.columns.items() if role in _ROLES}
        self._origins: dict[tuple[str, ...], Origin] = {}

    def selected(self, row: Row) -> Origin | None:
        """The origin of the utterance in a row, unless the selection leaves it out."""
        origin = self.origin(row)
        return origin if self._job.selects(origin, self._name, row.line) else None

    def origin(self, row: Row) -> Origin:
        """Where the utterance in a row comes from."""
        key = tuple(map(row.cell, self._columns.values()))
        if key not in self._origins:
            cells = dict.fromkeys(_ROLES, "") | {
                role: fold(cell, lower=False)
                for role, cell in zip(self._columns, key, strict=True)
                if cell not in MISSING
            }
            part = cells["transcript"]
            part = part.zfill(_DIGITS) if part.isdigit() else part
            self._origins[key] = Origin(
                f"{self._name}/{part}" if part else self._name,
                cells["speaker"],
                usual_role(cells["role"] or cells["speaker"]) or cells["role"],
                cells["child"],
                self._age(cells, row),
            )
        return self._origins[key]

    def differ(self, first: Row, later: Row) -> bool:
        """Whether a later row names another speaker or recording. An empty cell names none."""
        return any(later.cell(at) not in ("", first.cell(at)) for at in self._columns.values())

    def omit(self, what: str, row: Row) -> None:
        """Record a row that is left out, unless it is empty."""
        self._job.account.omit(what, self._name, row.line, bool(row.cells))

    def _age(self, cells: dict[str, str], row: Row) -> float | None:
        unit = next((unit for unit in AGES if cells[unit]), "age")
        cell, number = cells[unit], number_in(cells[unit])
        if number is not None and unit != "age":
            return round(number * _MONTHS_IN[unit], 9)
        if not cell or chat_age(cell) is not None:
            return chat_age(cell)
        if self._job.options.younger_than or self._job.options.older_than:
            column = self._layout.names[self._columns[unit]]
            raise WordkindError(
                f"{self._name}, line {row.line:,}, has the age {cell:.30}, which "
                + (
                    "is neither a plain number nor written as 2;6.15. Correct it."
                    if number is None
                    else "could be days, months or years. Say which: "
                    f"{option('columns', f'months={column}')}."
                )
            )
        self.omit("ages in no clear unit (the words stay)", row)
        return None
