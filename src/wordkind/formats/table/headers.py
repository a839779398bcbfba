"""Which row of a table is its header, and which rows are its data."""

import re
from collections import Counter
from collections.abc import Sequence

from wordkind.formats.conventions import are_numbers, are_sentences, kind_of, listed, share_of
from wordkind.sources.rows import TOP_ROWS, Row, heading

MOST_TITLES = 4
"""So many rows may stand above a lone heading, or above rows without a header."""

_NAME = re.compile(r"\D{2,40}")
_NUMBERED = re.compile(r"\d\W\d|\d\d")
_CHILDES_DB = {"utterance_order", "token_order", "speaker_code", "speaker_role", "transcript_id"}


def is_childes_db(names: Sequence[str]) -> bool:
    """Whether these are columns of childes-db, in which the gloss is what was said."""
    headings = set(map(heading, names))
    theirs = "gloss" in headings and not headings.isdisjoint(_CHILDES_DB)
    return theirs and headings.isdisjoint(listed("name text"))


def named_header(rows: Sequence[Row], width: int) -> Row | None:
    """The row that names a column of text or of words."""
    first_full = next((row for row in rows if len(row.cells) >= width), None)
    for at, row in enumerate(rows[:TOP_ROWS]):
        kinds = _kinds(row)
        if is_childes_db(row.cells):
            return row
        if not {"text", "words"} & set(kinds) or _is_data(row, rows):
            continue
        if width == 1 and len(kinds) == 1:
            if at <= MOST_TITLES and heading(row.cells[0]) in (
                *listed("name text"),
                *listed("name words"),
            ):
                return row
        elif len(kinds) > 1 or row is first_full:
            return row
    return None


def _kinds(row: Row) -> list[str]:
    """What the cells that could be names of columns say that they are."""
    names = (cell for cell in row.cells if _NAME.fullmatch(cell) and cell.count(" ") < 3)
    return list(filter(None, map(kind_of, names)))


def width_of(rows: Sequence[Row]) -> int:
    """How many columns there are: the most that a tenth of the rows fill."""
    widths = Counter(len(row.cells) for row in rows)
    return max((width for width in widths if 10 * widths[width] >= len(rows)), default=1)


def _is_data(row: Row, rows: Sequence[Row]) -> bool:
    """Whether a cell is a number, a tag, or something that other rows have in its column."""
    # Under a header of several known names, "word" may well recur as a word.
    others = [other for other in rows if other.cells != row.cells] if len(_kinds(row)) < 2 else []
    few = len(others) // 100  # A heading such as "word" may be in the text, but seldom.
    return any(
        cell.isdigit()
        or (
            bool(others)
            and bool(_NUMBERED.search(cell))
            and are_numbers([o.cell(at) for o in others])
        )
        or (len(row.cells) == 2 and share_of("parts of speech", [cell]) == 1)
        or (len(row.cells) > 1 and sum(other.cell(at) == cell for other in others) > few)
        for at, cell in enumerate(row.cells)
        if cell
    )


def unknown_header(rows: Sequence[Row], width: int) -> Row | None:
    """A first row of known names, though none is of text, or of short names above sentences."""
    first = next((row for row in rows if len(row.cells) >= width), None)
    if not first or _is_data(first, rows):
        return None
    if len(_kinds(first)) > 1:
        return first
    below = [row for row in rows if row.line > first.line]
    above_sentences = [
        cell
        for at, cell in enumerate(first.cells)
        if are_sentences([row.cell(at) for row in below])
    ]
    short = all(len(cell.split()) < min(width, 2) + 1 for cell in above_sentences)
    named = above_sentences and short and not any(cell[-1:] in ".?!" for cell in above_sentences)
    return first if named and (width > 1 or first.cells[0].istitle()) else None


def body_rows(rows: Sequence[Row], header: Row | None) -> list[Row]:
    """The rows under the titles, the header, and any second row that explains the header."""
    if not header:
        start = next((at for at, row in enumerate(rows) if len(row.cells) > 1), 0)
        # Where other words lack a tag too, a lone cell at the top may be one of them.
        titled = start <= MOST_TITLES and all(len(row.cells) > 1 for row in rows[start:])
        return list(rows[start if titled else 0 :])
    body = [row for row in rows if row.line > header.line and row.cells != header.cells]
    return body[1:] if len(body) > 1 and _explains(body[0], body[1:]) else body


def _explains(row: Row, below: Sequence[Row]) -> bool:
    cells = [cell for cell in row.cells if cell]
    bracketed = all(cell[0] + cell[-1] in ("()", "[]", "<>") and len(cell) > 2 for cell in cells)
    renamed = len(_kinds(row)) == len(cells) > 1
    return (bracketed or renamed) and not _is_data(row, below)
