"""Add columns to a table, in a text file or a workbook."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise, zip_longest

from wordkind.formats.job import Job
from wordkind.formats.passages import chunks
from wordkind.formats.table.layout import Layout
from wordkind.formats.table.reader import lay_out_rows
from wordkind.formats.table.sheets import with_cells
from wordkind.formats.tagged import with_tabs
from wordkind.formats.writing import (
    NOTHING,
    Original,
    Suggestion,
    Suggestions,
    accepted_in,
    label_of,
    without_marks,
)
from wordkind.sources import workbooks
from wordkind.sources.added_columns import HEADINGS, MARK, AddedColumns
from wordkind.sources.documents import Document
from wordkind.sources.rows import dialect_of, raw_cells, read_rows

# A spreadsheet would take a cell of a CSV file that begins so for a formula.
_FORMULA = ("=", "+", "-", "@")


def write(original: Original, suggestions: Suggestions, job: Job) -> bytes:
    """Each row gains its tags, their confidence, and a record of what was suggested."""
    title = original.document.sheet
    if not title:
        return _write_lines(original, original.read_again(), suggestions, job)
    text = workbooks.sheet_texts(original.name, original.data)[title]
    sheet = replace(original.document, head=text, rest=iter(()))
    cells = _added_cells(original, sheet, suggestions, job)[1]
    rows = [line.split("\t") for line in text.split("\n")]
    start = next((at for at in map(AddedColumns().find, rows) if at is not None), None)
    return with_cells(original.name, original.data, title, start, cells)


def write_columns(original: Original, suggestions: Suggestions, job: Job) -> bytes:
    """`write` for a word and its tag on each line, which may have spaces between them."""
    document = original.read_again()
    spaced = "\t" not in document.head
    return _write_lines(original, with_tabs(document), suggestions, job, spaced=spaced)


def _write_lines(
    original: Original,
    document: Document,
    suggestions: Suggestions,
    job: Job,
    *,
    spaced: bool = False,
) -> bytes:
    """`write` for a text file, whose rows were read from ``document``."""
    separator, quoted = (" ", False) if spaced else dialect_of(document.head, sheet=False)
    document = replace(document, head=document.text(), rest=iter(()))
    layout, added = _added_cells(original, document, suggestions, job)
    lines = original.lines()
    starts = [row.line for row in read_rows(document) if row.line <= len(lines)]
    rows = {}
    for start, stop in pairwise([*starts, len(lines) + 1]):
        text = "".join(chain(*lines[start - 1 : stop - 1])).removesuffix(end := lines[stop - 2][1])
        rows[start] = raw_cells(text, separator, quoted=quoted), end
    header = layout.header.line if layout.header else None
    width = max(len(layout.names), len(rows[header][0]) if header else 0)
    # R's write.table leaves the column of row numbers without a name.
    unnamed = layout.header is not None and len(layout.names) > len(layout.header.cells)
    parts, earlier = list(chain(*lines[: starts[0] - 1])), AddedColumns()
    for number, (cells, end) in rows.items():
        if number in added:
            new = [_written(cell, separator, quoted=quoted) for cell in added[number]]
            if (at := earlier.find([cell.strip(' "') for cell in cells])) is None:
                at = (
                    len(cells)
                    if spaced
                    else max(len(cells), width - (unnamed and number == header))
                )
            cells = [*cells, *[""] * (at - len(cells))]
            cells[at : at + len(new)] = new
        parts += [separator.join(cells), end]
    return original.encode("".join(parts))


def _added_cells(
    original: Original, document: Document, suggestions: Suggestions, job: Job
) -> tuple[Layout, dict[int, Sequence[str]]]:
    """The layout, and the three cells for each line that begins a row."""
    tabbed = "\t" in document.head
    layout, body = lay_out_rows(original.name, read_rows(document), job, tabbed=tabbed)
    data = {row.line: row for row in body}
    added: dict[int, Sequence[str]] = {}
    for row in read_rows(document):
        found = suggestions.on(row.line)
        if layout.header and row.cells == layout.header.cells:
            added[row.line] = HEADINGS
        elif found or (
            row.cells and row.line >= layout.first_line and (layout.header or row.corrections)
        ):
            tokens = 1
            if "text" in layout.columns:
                tokens = len(chunks(data.get(row.line, row).cell(layout.columns["text"])))
            tokens = max(tokens, max(found, default=0) + 1)
            if row.corrections and "words" in layout.columns and tokens == 1:
                row = row._replace(corrections=[" ".join(filter(None, row.corrections))])
            if len(row.corrections) not in (0, tokens):
                raise original.lost_correction(row.line)
            added[row.line] = _cells([found.get(at, []) for at in range(tokens)], row.corrections)
    return layout, added


def _cells(tokens: list[list[Suggestion]], corrections: Sequence[str]) -> list[str]:
    tags, confidences, suggested = [], [], []
    for found, correction in zip_longest(tokens, corrections):
        given = correction or accepted_in(found)
        label = "" if given else label_of(found)
        tags.append(given or label or NOTHING)
        confidences.append((label and min(s.confidence for s in without_marks(found))) or NOTHING)
        suggested.append(label or NOTHING)
    shown = (" ".join(cell) if set(cell) != {NOTHING} else "" for cell in (tags, confidences))
    return [*shown, MARK + " ".join(suggested)]


def _written(cell: str, separator: str, *, quoted: bool) -> str:
    if separator == " ":
        return cell or NOTHING
    cell = f"'{cell}" if separator != "\t" and cell.startswith(_FORMULA) else cell
    needs_quotes = quoted and (separator in cell or '"' in cell)
    return '"' + cell.replace('"', '""') + '"' if needs_quotes else cell
