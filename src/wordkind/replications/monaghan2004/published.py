"""The paper's numbers for its networks."""

from pathlib import Path

import polars as pl

CONTROL_CORRECT = 0.229
CONTROLS = {  # error, t and chi-square
    "Ax": (0.920, -189.808, 75014.859),
    "AxB": (0.910, 4.418, None),
    "AxB-c": (0.920, -329.487, 82422.148),
    "ABx": (0.920, -221.728, 60841.166),
}

_TABLES = pl.read_csv(Path(__file__).with_name("tables-3-and-4.tsv"), separator="\t")
CATEGORIES = {row["category"]: row for row in _TABLES.to_dicts()}
"""Each category's row of Tables 3 and 4; ``all`` has the totals."""
