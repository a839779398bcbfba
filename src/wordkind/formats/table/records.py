"""Records as a table: JSON Lines, Parquet, data frames, and any other series of mappings."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice
from typing import Any, TypeAlias

import numpy as np
import polars as pl

from wordkind.errors import WordkindError
from wordkind.formats.conventions import are_sentences, is_called, kind_of
from wordkind.formats.job import Job
from wordkind.formats.passages import Passage
from wordkind.formats.table.reader import read_table
from wordkind.sources.documents import PARQUET, Document
from wordkind.sources.rows import Row

SAMPLE_RECORDS = 500
PARQUET_ROWS = 50_000

Numbered: TypeAlias = tuple[int, Any]


def recognise_json_lines(sample: str) -> bool:
    """Whether the first line is a JSON object or list, or the start of a very long one."""
    first, ends, _ = sample.lstrip().partition("\n")
    if not re.match(r'\{\s*"|\[\s*["\[]', first):
        return False
    try:
        json.loads(first)
    except (ValueError, RecursionError):
        return not ends
    return True


def read_json_lines(document: Document, job: Job) -> Iterator[Passage]:
    """A record, a list of tokens or a string on each line."""

    def records() -> Iterator[Numbered]:
        for number, line in document.lines():
            try:
                yield from [(number, json.loads(line))] if line.strip() else []
            except (ValueError, RecursionError):
                raise WordkindError(
                    f"{document.name}, line {number:,}, is not valid JSON. The file may be cut "
                    "short. JSON Lines has one whole record on each line."
                ) from None

    return read_records(document.name, records(), job)


def recognise_parquet(sample: str) -> bool:
    """Whether the document is only Parquet's mark, which stands for a file that is not text."""
    return sample == PARQUET


def read_parquet(document: Document, job: Job) -> Iterator[Passage]:
    """A record in each row. The row's number stands for its line."""
    assert document.source
    data = document.source.stream.read()

    def records() -> Iterator[Mapping[str, Any]]:
        try:
            table = pl.scan_parquet(data)
            for start in range(0, table.select(pl.len()).collect().item(), PARQUET_ROWS):
                yield from table.slice(start, PARQUET_ROWS).collect().iter_rows(named=True)
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
            raise WordkindError(
                f"{document.name} cannot be read as Parquet. It is probably damaged or cut short. "
                "Copy or export it again."
            ) from error

    return read_records(document.name, enumerate(records(), 1), job)


def read_records(name: str, records: Iterable[Numbered], job: Job) -> Iterator[Passage]:
    """Read numbered records. One with a list of tokens becomes a row for each token."""
    flat = ((number, _fields(record)) for number, record in records)
    first = list(islice(flat, SAMPLE_RECORDS))
    names = list(dict.fromkeys(key for _, fields in first for key in fields))
    lists = [key for key in names if any(isinstance(f.get(key), list) for _, f in first)]
    wishes = job.options.wishes("columns", names)
    if wished := [*wishes.get("words", ()), *wishes.get("text", ())]:
        tokens = next((key for key in lists if is_called(key, wished)), None)
    else:
        spoken = [key for key in names if kind_of(key) in ("words", "text")]
        # Beside a record's own text, a nested one is only a part of it, such as an entity's.
        spoken = [key for key in spoken if "." not in key] or spoken
        tokens = next((key for key in spoken if key in lists), None)
    # A list may also be of sentences, and then each is a row of text.
    items = [str(item) for _, fields in first[:20] for item in _listed(fields.get(tokens or ""))]
    if tokens and not are_sentences(items):
        wishes = {**wishes, "words": [tokens]}
        wishes.pop("text", None)
        columns = ",".join(f"{role}={','.join(own)}" for role, own in wishes.items())
        job = replace(job, options=replace(job.options, columns=columns))

    def rows() -> Iterator[Row]:
        yield Row(0, names)
        for number, fields in chain(first, flat):
            values = [fields.get(key) for key in names]
            size = len(_listed(fields.get(tokens))) if tokens else 0
            for at in range(size):
                yield Row(number, [_cell(_item(value, at, size)) for value in values])
            yield Row(number, [] if tokens else list(map(_cell, values)))

    return read_table(name, rows(), job, headed=True)


def _fields(record: Any, prefix: str = "") -> dict[str, Any]:
    """A record's values by name. Those of nested records are named as in ``translation.en``."""
    if not isinstance(record, Mapping):
        items = _listed(record)
        if items and all(isinstance(item, list) and len(item) == 2 for item in items):
            return {"tokens": [word for word, _ in items], "tags": [tag for _, tag in items]}
        return {"tokens" if isinstance(record, list) else "text": record}
    fields: dict[str, Any] = {}
    for key, value in record.items():
        value = value.tolist() if isinstance(value, np.ndarray) else value
        if _listed(value) and all(isinstance(item, Mapping) for item in value):
            # A record for each token or turn becomes a list for each of their fields.
            names = dict.fromkeys(name for item in value for name in item)
            value = {name: [item.get(name) for item in value] for name in names}
        if isinstance(value, Mapping):
            fields |= _fields(value, f"{prefix}{key}.")
        else:
            fields[f"{prefix}{key}"] = list(value) if isinstance(value, tuple) else value
    return fields


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _item(value: Any, at: int, size: int) -> Any:
    """What one token has of a value: its own item of a list, and the whole of anything else."""
    if not isinstance(value, list):
        return value
    return value[at] if len(value) == size else None


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return " ".join(map(_cell, value))
    if value is None or isinstance(value, bytes) or (isinstance(value, float) and value != value):
        return ""
    text = f"{value:.15g}" if isinstance(value, float) else str(value)
    # JSON can hold half of a surrogate pair, which is no character.
    return "" if text == "<NA>" else text.encode(errors="ignore").decode().strip()
