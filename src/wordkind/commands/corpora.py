"""`read`, `inspect` and `export`."""

import logging
from collections import Counter
from collections.abc import Mapping
from typing import Any, TextIO, TypeAlias, get_args

from wordkind.data.account import Account
from wordkind.data.corpus import Corpus
from wordkind.data.errors import WordkindError, counted, listing
from wordkind.data.inspection import Inspection
from wordkind.data.options import ExportFormat, ReadOptions
from wordkind.reading.reader import Sources, read_corpus
from wordkind.store.exports import export_corpus

CorpusLike: TypeAlias = Corpus | Sources

log = logging.getLogger("wordkind")


def read(corpus: CorpusLike, **options: Any) -> Corpus:
    """Read a corpus.

    Parameters
    ----------
    corpus
        A file, folder, glob or archive, or a list of them; or sentences, each a string, a list of
        words or a list of (word, tag) pairs. A `Corpus` is returned as it is.
    **options
        The fields of `ReadOptions`, such as ``child="Anne"`` or ``younger_than="2;6"``.
    """
    reading = ReadOptions.take(options)
    refuse_unknown(options)
    if isinstance(corpus, Corpus):
        if reading not in (ReadOptions(), ReadOptions.take({"unit": corpus.unit})):
            raise WordkindError("This corpus is already read. Give the reading options to read().")
        return corpus
    result = read_corpus(corpus, reading)
    report_reading(result.describe(), result.account)
    return result


def report_reading(size: str, account: Account) -> None:
    """Log what was read, and what was left out."""
    formats = Counter(file.format for file in account.files)
    files = " and ".join(counted(number, f"{name} file") for name, number in formats.items())
    log.info("Read %s%s.", size, files and f" from {files}")
    if account.omissions:
        log.info("%s", account.describe())
    for note in account.notes:
        log.warning("%s", note)


def inspect(corpus: CorpusLike, *, everything: bool = False, **options: Any) -> Inspection:
    """Say what was read, selected and left out. ``everything`` lists each file and line."""
    return Inspection(read(corpus, **options), everything)


def export(
    corpus: CorpusLike, *, format: ExportFormat = "tsv", file: TextIO | None = None, **options: Any
) -> str:
    """The corpus as the analyses see it. With ``file``, write it there and return ""."""
    if format not in get_args(ExportFormat):
        raise WordkindError(f"{format!r} is not one of {listing(get_args(ExportFormat))}.")
    pieces = export_corpus(read(corpus, **options), format)
    if file is None:
        return "".join(pieces)
    file.writelines(pieces)
    return ""


def refuse_unknown(options: Mapping[str, Any]) -> None:
    """Raise the error that Python gives for a keyword that a function does not take."""
    if options:
        raise TypeError(f"unexpected keyword argument {next(iter(options))!r}")
