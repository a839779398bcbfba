"""Read the user's table of cues, and the words that the incremental learner knows."""

import re
import unicodedata
from collections.abc import Mapping

from wordkind.analyses.compare.categories import NOUN, VERB
from wordkind.errors import WordkindError, listing
from wordkind.reading.class_files import WORDS, column_of, read_class_file
from wordkind.sources.rows import read_tables

MAX_STRAYS = 0.2
"""A column in which a larger share of the cells are not numbers holds labels."""
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_MISSING = ("", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL")


def read_cue_table(path: str) -> dict[str, dict[str, object]]:
    """For each column besides the words, the value of each word."""
    sheets = [sheet for sheet in read_tables(path, WORDS) if sheet.header]
    columns: dict[str, dict[str, str]] = {}
    for sheet in sheets:
        words = column_of(sheet.header, WORDS)
        named = [(at, name) for at, name in enumerate(sheet.header) if name and at != words]
        for at, name in named:
            values = columns.setdefault(name, {})
            for row in (
                row for row in sheet.rows if row.cell(words) and row.cell(at) not in _MISSING
            ):
                if values.setdefault(row.cell(words), row.cell(at)) != row.cell(at):
                    raise WordkindError(
                        f"{sheet.name}, line {row.line:,}, gives {row.cell(words)!r} a second "
                        f"{name}. A cue has one value for each word, so keep one of the rows."
                    )
    if not any(columns.values()):
        raise WordkindError(
            f"{path} has no cues. Its header must name a column word and a column for each cue, "
            "with a row for each word below."
        )
    return {name: _typed(path, name, values) for name, values in columns.items()}


def _typed(path: str, name: str, values: Mapping[str, str]) -> dict[str, object]:
    """A column as numbers, if it mostly is. One stray cell must not turn it into labels."""
    plain = {word: unicodedata.normalize("NFKC", value) for word, value in values.items()}
    strays = [word for word, value in plain.items() if not _NUMBER.fullmatch(value)]
    if len(strays) > MAX_STRAYS * len(plain):
        return dict(values)
    commas = [word for word, value in plain.items() if "," in value]
    if all(_THOUSANDS.fullmatch(plain[word]) for word in commas):
        strays += commas
    if strays:
        raise WordkindError(
            f"In {path}, the column {name} holds numbers, but {strays[0]!r} has "
            f"{values[strays[0]]!r}, which is not plainly one. Write it as in 1234.5, or empty it."
        )
    return {word: float(value.replace(",", ".")) for word, value in plain.items()}


def read_known_words(path: str) -> dict[str, int]:
    """0 for each noun that the file lists, and 1 for each verb."""
    kinds = dict.fromkeys(NOUN, 0) | dict.fromkeys(VERB, 1)
    labels = {word: label.lower() for word, label in read_class_file(path).items()}
    if {kinds.get(label) for label in labels.values()} != {0, 1}:
        raise WordkindError(
            f"{path} has the labels {listing(sorted(set(labels.values())))}. The incremental "
            "learner needs some nouns and some verbs, and nothing else: label them noun and verb."
        )
    return {word: kinds[label] for word, label in labels.items()}
