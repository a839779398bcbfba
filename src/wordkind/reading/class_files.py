"""Word classes that a program wrote: a lexicon.tsv, mkcls's classes or brown-cluster's paths."""

import re

from wordkind.data.account import Account
from wordkind.data.errors import WordkindError
from wordkind.reading.documents import decode
from wordkind.reading.sources import open_sources

_HEADERS = [["word", name] for name in ("class", "label", "tag", "pos")]


def read_class_file(path: str) -> dict[str, str]:
    """Each word's class, from lines of ``word class …`` or of ``bits word count``."""
    lines = [
        (number, _fields(line))
        for source in open_sources(path, Account())
        for number, line in next(decode(source, None)).lines()
        if line.strip()
    ]
    if lines and [field.lower() for field in lines[0][1][:2]] in _HEADERS:
        del lines[0]
    width = len(lines[0][1]) if lines else 0
    odd = next((number for number, fields in lines if len(fields) != width), None)
    if odd or width < 2:
        raise WordkindError(
            f"{path}, line {odd or 1}, is not a word and its class, or has other columns than the "
            "first line. Write word<TAB>class on each line, or give brown-cluster's paths file."
        )
    paths = width == 3 and all(re.fullmatch("[01]+", fields[0]) for _, fields in lines)
    pairs = (fields[1::-1] if paths else fields[:2] for _, fields in lines)
    return {word: label.strip() for word, label in pairs if label.strip()}


def _fields(line: str) -> list[str]:
    if "\t" in line:
        return line.split("\t")
    spaced = line.split()
    return spaced if len(spaced) > 1 else re.split("[,;]", line.strip())
