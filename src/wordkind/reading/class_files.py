"""Tables of words and classes: a lexicon, seeds, mkcls's classes, brown-cluster's paths."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordkind.errors import WordkindError
from wordkind.sources.rows import Row, Sheet, find_header, read_tables

WORDS = ("word", "words", "form", "wordform", "word_form", "token", "morpheme")
LABELS = ("class", "label", "tag", "pos", "upos", "category", "part_of_speech", "word_class")


class Entry(NamedTuple):
    """A word, its label, and the whole of its row by column, if the table has a header."""

    word: str
    label: str
    cells: dict[str, str]


def read_class_file(path: str) -> dict[str, str]:
    """Each word's class, from rows of ``word class …`` or of ``bits word count``."""
    return {entry.word: entry.label for entry in entries_of(read_tables(path, WORDS, LABELS))}


def entries_of(sheets: Sequence[Sheet]) -> list[Entry]:
    """The labelled words of the sheets that have a header or, if none has, of the first."""
    headed = [sheet for sheet in sheets if sheet.header]
    entries = [entry for sheet in headed for entry in _headed(sheet)]
    if sheets and not headed:
        entries = list(_plain(sheets[0]))
    if not (labelled := [entry for entry in entries if entry.word and entry.label]):
        raise WordkindError(
            f"{sheets[0].name if sheets else 'The file'} has no word with a class. "
            "Write word<TAB>class on each line, or fill the columns word and class of a table."
        )
    return labelled


def tidy(label: str) -> str:
    """A label in one spelling and on one line. pandas writes the class 3 as 3.0."""
    label = " ".join(re.findall(r"[^\s\x00-\x1f]+", unicodedata.normalize("NFC", label)))
    return re.sub(r"^(\d+)[.,]0$", r"\1", label)


def column_of(header: Sequence[str], names: Sequence[str]) -> int:
    """The column of the first of the names that a header has."""
    return next(header.index(name) for name in names if name in header)


def _headed(sheet: Sheet) -> Iterator[Entry]:
    word, label = column_of(sheet.header, WORDS), column_of(sheet.header, LABELS)
    for row in sheet.rows:
        cells = {name: row.cell(column) for column, name in enumerate(sheet.header)}
        yield Entry(row.cell(word), tidy(row.cell(label)), cells)


def _plain(sheet: Sheet) -> Iterator[Entry]:
    rows = sheet.rows
    if 2 * sum(len(row.cells) > 1 for row in rows) > len(rows):
        # Above a table, a lone cell is a title.
        rows = rows[next(at for at, row in enumerate(rows) if len(row.cells) > 1) :]
    rows = [Row(row.line, _fields(row.cells)) for row in rows]
    rows = [row for row in rows[bool(find_header(rows[:1], WORDS, LABELS)) :] if row.cell(1)]
    width = len(rows[0].cells) if rows else 0
    if odd := next((row for row in rows if len(row.cells) != width), None):
        raise WordkindError(
            f"{sheet.name}, line {odd.line:,}, has other columns than line {rows[0].line}, so it "
            "may not be a word and its class. Write word<TAB>class on each line, or add a header "
            "that names the columns word and class."
        )
    paths = width == 3 and all(re.fullmatch("[01]+", row.cells[0]) for row in rows)
    for row in rows:
        word, label = row.cells[1::-1] if paths else row.cells[:2]
        yield Entry(word, tidy(label), {})


def _fields(cells: list[str]) -> list[str]:
    """Typed by hand, a line may have spaces where the others have tabs."""
    return cells[0].split() if len(cells) == 1 else cells
