"""The three columns that `annotate` adds to a table, which are taken out again before it is read.

The last repeats the suggestion, so that a tag that a person has changed can be told from one that
they have not. It also marks the columns as ours, in a file without a header.
"""

import re
from collections.abc import Sequence
from itertools import zip_longest

HEADINGS = ("wordkind_tag", "wordkind_confidence", "wordkind_suggested")
MARK = "wordkind:"

_CONFIDENCE = re.compile(r"[\d.,_ ]*")


class AddedColumns:
    """Finds the added cells in the rows of one table, from the top down."""

    def __init__(self) -> None:
        self.start: int | None = None
        """Where they begin in the latest row that shows it. A person may empty the mark."""

    def find(self, cells: Sequence[str]) -> int | None:
        """Where they begin in this row, or None if the table has had none so far."""
        for at in range(len(HEADINGS), len(cells)):
            is_mark = cells[at].startswith(MARK) and _CONFIDENCE.fullmatch(cells[at - 1])
            if is_mark or tuple(cells[at - 2 : at + 1]) == HEADINGS:
                self.start = at - 2
        return self.start

    def split(self, cells: list[str]) -> tuple[list[str], list[str]]:
        """The table's own cells, and for each token the tag that a person gave it, or ""."""
        if (start := self.find(cells)) is None:
            return cells, []
        tag, _, mark = [*cells[start : start + 3], "", "", ""][:3]
        own = cells[:start] + cells[start + 3 :]
        if tag == HEADINGS[0]:
            return own, []
        pairs = zip_longest(tag.removeprefix("'").split(), mark.removeprefix(MARK).split())
        given = [now if now not in (before, None, "_") else "" for now, before in pairs]
        return own, given[: len(tag.split())] if any(given) else []
