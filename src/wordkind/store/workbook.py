"""The lexicon as a workbook, for people."""

import io
from datetime import datetime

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
    sheet.set_column(1, 3, 11)
    sheet.write_row(0, 0, lexicon.columns, bold)
    for row, (word, label, count, placed) in enumerate(lexicon.iter_rows(), 1):
        sheet.write_string(row, 0, word)
        if label is not None:
            sheet.write_number(row, 1, label)
        sheet.write_number(row, 2, count)
        sheet.write_string(row, 3, placed)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(lexicon), 3)

    about = book.add_worksheet("about")
    held = f"The {len(lexicon):,} commonest of {len(model.words):,} types; lexicon.tsv has all."
    about.write_column(0, 0, [held, model.signature])
    book.close()
    return buffer.getvalue()
