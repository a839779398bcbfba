"""How much a reader accepts. Each is far above what real corpora hold; see docs/limits.md."""

MAX_CELL = 100 << 20
MAX_WORKBOOK_BYTES = 1 << 30
MAX_SHEET_ROWS = 1 << 20  # Excel's own limit.
MAX_SHEET_COLUMNS = 1000
