"""The formats, and the choice among them."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from wordkind.errors import option
from wordkind.formats import mail, phonemes, subtitles, tagged, talkbank, timed
from wordkind.formats.chat import reader as chat
from wordkind.formats.conllu import reader as conllu
from wordkind.formats.elan import reader as elan
from wordkind.formats.flex import reader as flex
from wordkind.formats.job import Job
from wordkind.formats.options import ReadOptions
from wordkind.formats.passages import Passage
from wordkind.formats.table import reader as table
from wordkind.formats.table import records
from wordkind.formats.text import labelled, usfm, verses
from wordkind.formats.text import reader as text
from wordkind.formats.text.checks import is_mostly_figures, markup_in
from wordkind.formats.toolbox import reader as toolbox
from wordkind.sources import workbooks
from wordkind.sources.documents import Document, UnreadableError

SAMPLE = 1 << 13


class Format(NamedTuple):
    """How to recognise and read a format. `writers` has those that can be written back.

    Attributes
    ----------
    suffixes
        The names that promise it, for a file whose content does not show it.
    voiced
        Whether it can say who is speaking.
    unit
        What it gives besides words.
    is_plain
        Whether it is a way of reading plain text.
    """

    label: str
    read: Callable[[Document, Job], Iterator[Passage]]
    recognise: Callable[[str], bool] | None = None
    suffixes: tuple[str, ...] = ()
    voiced: bool = False
    unit: str = ""
    is_plain: bool = False


_analysed = partial(Format, voiced=True, unit="morpheme")
_plain = partial(Format, is_plain=True)
_table = partial(Format, "table", table.read, voiced=True)

# In the order in which they are tried: those that declare themselves come first.
FORMATS = {
    "chat": _analysed("CHAT", chat.read, chat.recognise, (".cha", ".cex")),
    "talkbank": _analysed("TalkBank XML", talkbank.read, talkbank.recognise),
    "elan": _analysed("ELAN", elan.read, elan.recognise, (".eaf",)),
    "flex": _analysed("FLEx", flex.read, flex.recognise, (".flextext",)),
    "textgrid": _analysed("TextGrid", timed.read_textgrid, timed.recognise_textgrid),
    "parquet": Format("Parquet", records.read_parquet, records.recognise_parquet, voiced=True),
    "jsonl": Format(
        "JSON Lines",
        records.read_json_lines,
        records.recognise_json_lines,
        (".jsonl",),
        voiced=True,
    ),
    "usfm": _plain("USFM", usfm.read, usfm.recognise, (".usfm",)),
    "toolbox": _analysed("Toolbox", toolbox.read, toolbox.recognise),
    "mail": Format("mail", mail.read, mail.recognise, (".eml", ".mbox")),
    "subtitles": Format("subtitle", subtitles.read, subtitles.recognise),
    "vertical": Format("vertical", tagged.read_vertical, tagged.recognise_vertical),
    "table": _table(table.recognise),
    "elan-export": _analysed("ELAN export", timed.read_elan_export, timed.recognise_elan_export),
    "conllu": Format("CoNLL", conllu.read, conllu.recognise, (".conllu", ".conllx"), voiced=True),
    "columns": Format("columns", tagged.read_columns, tagged.recognise_columns, (".conll",)),
    "tagged": Format("word/TAG", tagged.read_inline, tagged.recognise_inline),
    "phonemes": Format("phonemes", phonemes.read, phonemes.recognise, unit="phoneme"),
    "labelled": _plain("labelled text", labelled.read, voiced=True),
    "verses": _plain("verse-numbered text", verses.read),
    "text": _plain("text", text.read_prose),
    "lines": _plain("lines", text.read_lines),
    "tokenized": _plain("tokenized", text.read_tokenized),
}
UNLABELLED_TABLE = _table(suffixes=(".csv", ".tsv", *workbooks.SUFFIXES))
"""A table by its name, though no header says where the text is."""
WORD_LIST = _table(table.lists_words)
_FOREIGN = {
    "a web page": re.compile(r"\s*<(!doctype html|html)", re.IGNORECASE),
    "XML of another kind than ELAN's, FLEx's or TalkBank's": re.compile(r"\s*<(\?xml|\w+ xmlns)"),
    "JSON that is not a record on each line": re.compile(r'\s*(\[\s*)?\{\s*"|\s*\[\s*[\["]'),
    "rich text": re.compile(r"\{\\rtf"),
    "a PDF": re.compile("%PDF-"),
    "a file of Toolbox's settings": re.compile(r"\s*\\\+\w"),
}
_MARKUP_SUFFIXES = {
    ".html": "HTML",
    ".htm": "HTML",
    ".tex": "LaTeX",
    ".yaml": "YAML",
    ".yml": "YAML",
    ".po": "a catalogue of translations",
    ".sbv": "subtitles in YouTube's format",
    ".sql": "SQL",
    ".arff": "a table in Weka's format",
}
_DESPITE_LOOKS = [FORMATS[name] for name in ("talkbank", "elan", "flex", "jsonl")]


def choose(document: Document, options: ReadOptions) -> Format:
    """The format that the user named, or else the one that the name and the content show."""
    if not document.head.strip():
        raise UnreadableError(
            "files that are empty",
            f"{document.name} is empty. Check that it was saved or copied whole.",
        )
    named = FORMATS.get("tokenized" if options.tokenized else options.input_format)
    if named and options.insists_on("tokenized") and options.insists_on("input_format"):
        return named
    sample, suffix = document.head[:SAMPLE], document.path.suffix.lower()
    if len(document.head) > SAMPLE:
        sample = sample.rpartition("\n")[0] or sample
    foreign = next((kind for kind, start in _FOREIGN.items() if start.match(sample)), None)
    is_table = suffix in UNLABELLED_TABLE.suffixes and options.unit != "phoneme"
    for candidate in _DESPITE_LOOKS if foreign else FORMATS.values():
        if is_table and candidate is FORMATS["tagged"]:
            break  # The rest are guesses, and count for less than the file's name.
        if candidate.recognise and candidate.recognise(sample):
            listed = candidate is FORMATS["table"] and table.lists_words(sample)
            return WORD_LIST if listed else candidate
    if foreign:
        raise _not_read(document, foreign)
    if is_table:
        return FORMATS["table"] if options.columns or table.names_text(sample) else UNLABELLED_TABLE
    # Let the reader that the name promises try, and say what is wrong if it fails.
    if promised := next((form for form in FORMATS.values() if suffix in form.suffixes), None):
        return promised
    if named and named.is_plain:
        return named  # A model's way of reading plain text.
    return FORMATS["phonemes"] if options.unit == "phoneme" else _kind_of_text(document, sample)


def _kind_of_text(document: Document, sample: str) -> Format:
    """Prose is what is left, but it must look like prose."""
    by_name = _MARKUP_SUFFIXES.get(document.path.suffix.lower())
    if markup := by_name or markup_in(text.without_lone_tags(sample)):
        raise _not_read(document, markup)
    if table.looks_like_records(sample):
        return UNLABELLED_TABLE
    if labelled.recognise(sample) and not verses.outnumber_lines(sample):
        return FORMATS["labelled"]
    if verses.recognise(sample):
        return FORMATS["verses"]
    if is_mostly_figures(sample):
        raise _not_read(document, "text among times or other figures")
    return FORMATS["text"]


def _not_read(document: Document, kind: str) -> UnreadableError:
    return UnreadableError(
        "files in formats that wordkind does not read",
        f"{document.name} is {kind}, which wordkind does not read. Export its text as plain "
        f"text, or as a table. If it is plain text, add {option('input_format', 'text')}.",
    )
