"""CSV, TSV and workbooks as rows of strings. No cell is taken for a number or a missing value."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from wordkind.corpus.account import Account
from wordkind.errors import WordkindError
from wordkind.sources.added_columns import MARK, AddedColumns
from wordkind.sources.documents import Document, decode
from wordkind.sources.limits import MAX_COLUMNS, MAX_ROW
from wordkind.sources.opening import open_sources

SAMPLE = 1 << 16
TOP_ROWS = 30
"""The header is among so many rows that are not empty."""
TABBED_SHARE = 0.8
"""If so many lines have a tab, that is the separator, however many commas their text has."""
COMPARED_ROWS = 200
"""Otherwise it is the one that divides so many rows most evenly."""

_DECLARED = re.compile(r'"?sep=([^"\w\n])"?\n', re.IGNORECASE)
_OPENING_QUOTE = re.compile(r'"(?<![^\t\n]")')
# Spanning both tabs and lines, it would sooner be two words that each have a quotation mark.
_QUOTED_CELL = re.compile(r'"(?![\t\n])((?:[^"\t]|"")*+|(?:[^"\n]|"")*+)"(?![^\t\n])')


class Row(NamedTuple):
    """The cells of a row, trimmed, and the line or the row of the sheet where it begins."""

    line: int
    cells: list[str]
    corrections: Sequence[str] = ()
    """In an annotated copy, the tag that a person has given each token, or ""."""

    def cell(self, column: int | None) -> str:
        """One cell; "" if the row is too short, or if there is no such column."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    """A file of rows or one sheet of a workbook, without its titles and its empty rows.

    ``header`` holds the `heading` of each column. It is empty where no header was found, and
    ``rows`` then begins at the very top.
    """

    name: str
    header: list[str]
    rows: list[Row]


def read_tables(path: str, *wanted: Collection[str]) -> list[Sheet]:
    """Every table at a path. Its header is the first row with a name from each of ``wanted``.

    ``read_tables("lexicon.xlsx", {"word"}, {"class", "label"})`` finds ``Label;Word;Count``.
    """
    sheets = []
    for source in open_sources(path, Account()):
        for document in decode(source):
            rows = [row for row in read_rows(document) if row.cells]
            if header := find_header(rows[:TOP_ROWS], *wanted):
                rows = [row for row in rows if row.line > header.line and row.cells != header.cells]
            names = list(map(heading, header.cells)) if header else []
            sheets.append(Sheet(document.name, names, rows))
    return sheets


def heading(cell: str) -> str:
    """A column's name in one spelling: ``Part of speech`` and ``part.of.speech`` agree."""
    return "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", cell).casefold()))


def find_header(rows: Sequence[Row], *wanted: Collection[str]) -> Row | None:
    """The first row that has a heading from each of ``wanted``."""
    for row in rows if wanted else ():
        names = set(map(heading, row.cells))
        if not any(map(names.isdisjoint, wanted)):
            return row
    return None


def top_rows(text: str, count: int, *, sheet: bool = False) -> list[Row]:
    """The first rows that are not empty, from the head of a document."""
    separator, quoted = dialect_of(text, sheet=sheet)
    return _sample_rows(text, separator, count, quoted=quoted)


def read_rows(document: Document) -> Iterator[Row]:
    """Every row. Empty cells at the end of a row are left off, so an empty row has no cells."""
    separator, quoted = dialect_of(document.head, sheet=bool(document.sheet))
    lines, added = document.lines(), AddedColumns() if MARK in document.head else None
    if _DECLARED.match(document.head):
        next(lines)
    for number, line in lines:
        if len(line) > MAX_ROW:
            raise WordkindError(
                f"{document.name}, line {number:,}, is a row of over {MAX_ROW:,} characters, which "
                "is the limit. Divide it among several rows, or save it as plain text."
            )
        if quoted and '"' in line:
            yield _row(number, _quoted_cells(document.name, number, line, lines, separator), added)
        else:
            yield _row(number, line.split(separator, MAX_COLUMNS), added)


def raw_cells(row: str, separator: str, *, quoted: bool) -> list[str]:
    """A row's cells as they are written. Joined again, they are the row."""
    if not quoted:
        return row.split(separator)
    sign = re.escape(separator)
    return re.findall(rf'{sign}((?: *"(?:[^"]|"")*+")?[^{sign}]*)', f"{separator}{row}")


def _row(line: int, cells: list[str], added: AddedColumns | None) -> Row:
    cells = [cell.strip() for cell in cells]
    cells, corrections = added.split(cells) if added else (cells, [])
    while cells and not cells[-1]:
        cells.pop()
    return Row(line, cells, corrections or ())


def _quoted_cells(
    name: str, number: int, line: str, following: Iterator[tuple[int, str]], separator: str
) -> list[str]:
    """The cells of the row that begins with ``line``, and may take up ``following`` lines."""

    def lines() -> Iterator[str]:
        yield f"{line}\n"
        for _, text in following:
            yield f"{text}\n"

    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW))
    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader)
    except csv.Error as error:
        if reader.line_num == 1 and "expected after" in str(error):
            # Typed by hand: "Stop" he said.
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        raise WordkindError(
            f"{name}, line {number:,}, opens a quotation mark that does not close with its cell. "
            'Close it, or write a quotation mark inside a quoted cell twice: "say ""hi""".'
        ) from None


def dialect_of(text: str, *, sheet: bool) -> tuple[str, bool]:
    """The separator, and whether quotation marks enclose cells."""
    if sheet:
        return "\t", True
    if declared := _DECLARED.match(text):
        return declared[1], True
    quoted = _tabs_are_quoted(text)
    lines = [line for line in text[:SAMPLE].split("\n") if line.strip()]
    for separator in ",;" if lines and "\t" not in lines[0] and "\t" in text else "":
        if _has_equal_rows(text, separator):
            return separator, True  # As in CLDF, the tabs are inside the cells.
    if sum("\t" in line for line in lines) > TABBED_SHARE * len(lines):
        return "\t", quoted

    def regularity(separator: str) -> float:
        rows = _sample_rows(text, separator, COMPARED_ROWS, quoted=quoted or separator != "\t")
        widths = Counter(len(row.cells) for row in rows)
        split = widths.total() - widths.pop(1, 0)
        # A few commas are punctuation in a table of one column.
        return (split + max(widths.values())) / len(rows) if 3 * split >= len(rows) > 0 else 0

    separator = max("\t;,", key=regularity)
    return separator, quoted or separator != "\t"


def _has_equal_rows(text: str, separator: str) -> bool:
    rows = [
        row
        for row in csv.reader(io.StringIO(text[:SAMPLE]), delimiter=separator)
        if "".join(row).strip()
    ]
    whole = rows[:-1] if len(text) > SAMPLE else rows
    return len(set(map(len, whole))) == 1 and len(whole) > 1 and len(whole[0]) > 2


def _tabs_are_quoted(text: str) -> bool:
    """Whether Excel or R wrote this text. In a lexicon.tsv, a quotation mark is a word."""
    at, needed = 0, '"' in text.partition("\n")[0]
    while opening := _OPENING_QUOTE.search(text, at):
        if not (cell := _QUOTED_CELL.match(text, opening.start())):
            return needed and "\n" not in text[opening.start() : -1]  # The text may be cut there.
        at, needed = cell.end(), needed or bool(re.search(r'[",;\s]', cell[1]))
    return needed


def _sample_rows(text: str, separator: str, count: int, *, quoted: bool) -> list[Row]:
    def rows() -> Iterator[Row]:
        reader = csv.reader(
            io.StringIO(text[:SAMPLE]),
            delimiter=separator,
            skipinitialspace=True,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        )
        line, added = 1, AddedColumns() if MARK in text else None
        for cells in reader:
            yield _row(line, cells[:MAX_COLUMNS], added)
            line = reader.line_num + 1

    declared = bool(_DECLARED.match(text))
    return list(islice((row for row in rows() if row.cells), declared, count))
