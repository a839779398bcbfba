"""The sheets of an xlsx workbook as tab-separated text, a line a row."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable
from itertools import islice

from wordkind.errors import WordkindError
from wordkind.sources.limits import MAX_COLUMNS, MAX_SHEET_ROWS, MAX_WORKBOOK_BYTES, check_expansion

SUFFIXES = (".xlsx", ".xlsm")


def sheet_texts(name: str, data: bytes) -> dict[str, str]:
    """The text of each sheet, by its title."""
    import openpyxl  # Slow to import.

    try:
        _check_size(name, data)
        with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            texts = {}
            for sheet in book.worksheets:
                # Some programs declare a wrong size, and openpyxl would stop there.
                sheet.reset_dimensions()
                texts[sheet.title] = _text(sheet.iter_rows(values_only=True))
            return texts
    except WordkindError:
        raise
    except Exception as error:  # openpyxl passes on whatever a damaged part happens to raise.
        raise WordkindError(
            f"{name} cannot be read as a workbook ({error}). It is probably damaged or cut short. "
            "Open it in a spreadsheet program, and save it again as xlsx or CSV."
        ) from error


def _check_size(name: str, data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(entry.file_size for entry in archive.infolist())
    check_expansion(name, len(data), size)
    if size > MAX_WORKBOOK_BYTES:
        raise WordkindError(
            f"{name} unpacks to {size:,} bytes, and the limit for a workbook is "
            f"{MAX_WORKBOOK_BYTES:,}. Save its text as CSV."
        )


def _text(rows: Iterable[tuple[object, ...]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerows(map(_cell, row[:MAX_COLUMNS]) for row in islice(rows, MAX_SHEET_ROWS))
    return text.getvalue()


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()  # Spreadsheets take the words true and false for values.
    if isinstance(value, float):
        return f"{value:.15g}"
    return " ".join(str(value).replace("_x000D_", " ").split())
