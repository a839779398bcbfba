"""Workbooks: the lexicon and the questions, which people fill in as seeds, and tagged tokens."""

import io
from datetime import datetime
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl
import xlsxwriter
from xlsxwriter.utility import xl_col_to_name

from wordkind.methods.model import Model

MAX_ROWS = 30_000
"""Of the lexicon. Nobody corrects more, and each costs time in every `learn`."""
SHEET_ROWS = 1_048_575
"""What a sheet holds under its header."""
INSTRUCTIONS = (
    "To name a class, type its name on the sheet classes, or fill its rows of the column class.",
    "To move a word, type another class, by number or by name, in the column class.",
    "To confirm a word, type yes in the column checked. Leave the column learned as it is.",
    "Then save, and run: wordkind learn CORPUS --seeds lexicon.xlsx -o ANOTHER-FOLDER",
)
KEEPING = "To keep your tagged tokens and dictionary, put --seeds THIS-FOLDER before that --seeds."
ASKING = (
    "Type each answer in the column label, and skip any that you do not know.",
    "A row with a position is about that one word of its sentence, counted from 1.",
    "Any other row is about the word wherever it stands. If it can have two labels, fill in also.",
    "Rows with you_gave are earlier answers that look like slips. Answer them only to change them.",
    "Then save, and run: wordkind learn CORPUS --seeds MODEL --seeds THIS-FILE -o ANOTHER-FOLDER",
)


def lexicon_workbook(model: Model) -> bytes:
    """The commonest words with their classes. Words are text cells, so ``=nya`` stays a word."""
    book = _new_book(buffer := io.BytesIO(), model.signature)
    text = book.add_format({"num_format": "@"})

    lexicon = model.correctable_lexicon().head(MAX_ROWS)
    sheet = _add_sheet(book, "lexicon", lexicon)
    sheet.set_column(0, 0, 24, text)
    sheet.set_column(1, 1, 13, text)
    learned = xl_col_to_name(lexicon.columns.index("learned"))
    changed = book.add_format({"bg_color": "#FFF2CC"})
    rule = {"type": "formula", "criteria": f'=$B2&""<>${learned}2&""', "format": changed}
    sheet.conditional_format(1, 1, len(lexicon), 1, rule)

    classes = pl.DataFrame(model.to_dict()["classes"]).select(
        "class", pl.lit(None).alias("name"), "types", "tokens", pl.col("typical").list.join(" ")
    )
    if suggested := model.class_suggestions:
        classes = classes.with_columns(**suggested.columns())
    sheet = _add_sheet(book, "classes", classes)
    sheet.set_column(1, 1, 18, text)
    sheet.set_column(4, 4, 80, text)

    held = f"The {len(lexicon):,} commonest of {len(model.words):,} types; lexicon.tsv has all."
    steps = [*INSTRUCTIONS, *[KEEPING] * bool(model.seeds.sentences or model.seeds.stems)]
    book.add_worksheet("about").write_column(0, 0, [*steps, "", held, model.signature])
    book.close()
    return buffer.getvalue()


def questions_workbook(questions: pl.DataFrame) -> bytes:
    """The questions, with empty columns for the answers after their first."""
    book = _new_book(buffer := io.BytesIO(), "")
    empty = {name: pl.lit(None) for name in ("label", "also")}
    table = questions.select("word", **empty).hstack(questions.drop("word"))
    sheet, text = _add_sheet(book, "questions", table), book.add_format({"num_format": "@"})
    sheet.set_column(0, len(empty), 17, text)
    sheet.set_column(sentences := table.columns.index("sentence"), sentences, 80, text)
    book.add_worksheet("about").write_column(0, 0, ASKING)
    book.close()
    return buffer.getvalue()


def tokens_workbook(tokens: pl.DataFrame) -> bytes:
    """A table of up to `SHEET_ROWS` tokens. Its rows wait on the disk, since they can be many."""
    with TemporaryDirectory() as scratch:
        book = _new_book(buffer := io.BytesIO(), "", {"constant_memory": True, "tmpdir": scratch})
        _add_sheet(book, "tokens", tokens)
        book.close()
    return buffer.getvalue()


def _new_book(buffer: io.BytesIO, comment: str, options: dict[str, Any] | None = None) -> Any:
    book = xlsxwriter.Workbook(buffer, options or {"in_memory": True})
    # A fixed date keeps the bytes the same from run to run.
    book.set_properties({"created": datetime(2000, 1, 1), "comments": comment})
    return book


def _add_sheet(book: Any, name: str, table: pl.DataFrame) -> Any:
    sheet = book.add_worksheet(name)
    sheet.set_column(0, table.width - 1, 17)
    sheet.write_row(0, 0, table.columns, book.add_format({"bold": True}))
    writers = [sheet.write_string if of == pl.String else sheet.write_number for of in table.dtypes]
    for row, values in enumerate(table.iter_rows(), 1):
        for column, value in enumerate(values):
            if value is not None:
                writers[column](row, column, value)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(table), table.width - 1)
    return sheet
