"""How suggestions are marked in MISC, so that they can be told from a person's tags."""

import re
from collections.abc import Container
from urllib.parse import quote

UPOS_COLUMN, XPOS_COLUMN, MISC_COLUMN = 3, 4, 9
EMPTY = "_"
PREFIX = "Wordkind"
_RECORDS = {UPOS_COLUMN: f"{PREFIX}UPOS", XPOS_COLUMN: f"{PREFIX}XPOS"}


def without_suggestion(fields: list[str]) -> list[str]:
    """A token as it was before it was annotated. A tag that has since been changed stays."""
    if len(fields) <= MISC_COLUMN or PREFIX not in fields[MISC_COLUMN]:
        return fields
    fields, entries = list(fields), fields[MISC_COLUMN].split("|")
    for column, record in _RECORDS.items():
        if f"{record}={_escaped(fields[column])}" in entries:
            fields[column] = EMPTY
    fields[MISC_COLUMN] = "|".join(e for e in entries if not e.startswith(PREFIX)) or EMPTY
    return fields


def with_suggestion(
    fields: list[str],
    label: str,
    confidence: str,
    universal: Container[str],
    *,
    is_accepted: bool = False,
) -> list[str]:
    """A token with a label in its empty UPOS or XPOS. A class goes to MISC if XPOS is taken.

    A label that ``is_accepted`` is the user's own, and so gets no record.
    """
    fields, label = list(fields), "_".join(label.split())
    column = UPOS_COLUMN if label in universal else XPOS_COLUMN
    if is_accepted and fields[column] in (EMPTY, label):
        fields[column] = label
        return fields
    if fields[column] == EMPTY:
        fields[column], record = label, _RECORDS[column]
    elif column == XPOS_COLUMN:
        record = f"{PREFIX}Tag"
    else:
        return fields
    entries = [] if fields[MISC_COLUMN] == EMPTY else [fields[MISC_COLUMN]]
    entries.append(f"{record}={_escaped(label)}")
    entries += [f"{PREFIX}Confidence={confidence}"] if confidence else []
    fields[MISC_COLUMN] = "|".join(entries)
    return fields


def _escaped(label: str) -> str:
    return re.sub(r"[%|=]", lambda sign: quote(sign[0], safe=""), label)
