"""The lexicon as a workbook, for people."""

import io
from datetime import datetime

import polars as pl
import xlsxwriter

from wordkind.data.model import Model

MAX_ROWS = 30_000


def lexicon_workbook(model: Model) -> bytes:
    """The commonest words with their classes. Words are text cells, so ``=nya`` stays a word."""
    buffer = io.BytesIO()
    book = xlsxwriter.Workbook(buffer, {"in_memory": True})
    # A fixed date keeps the bytes the same from run to run.
    book.set_properties({"created": datetime(2000, 1, 1), "comments": model.signature})
    sheet, bold = book.add_worksheet("lexicon"), book.add_format({"bold": True})
    lexicon = model.lexicon().head(MAX_ROWS)
    sheet.set_column(0, 0, 24, book.add_format({"num_format": "@"}))
    sheet.set_column(1, lexicon.width - 1, 13)
    sheet.write_row(0, 0, lexicon.columns, bold)
    for column, values in enumerate(lexicon):
        write = sheet.write_string if values.dtype == pl.String else sheet.write_number
        for row, value in enumerate(values, 1):
            if value is not None:
                write(row, column, value)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(lexicon), lexicon.width - 1)

    about = book.add_worksheet("about")
    held = f"The {len(lexicon):,} commonest of {len(model.words):,} types; lexicon.tsv has all."
    about.write_column(0, 0, [held, model.signature])
    book.close()
    return buffer.getvalue()
