"""A module a format, and the choice among them."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from wordkind.errors import option
from wordkind.formats import mail, phonemes, tagged, talkbank
from wordkind.formats.chat import reader as chat
from wordkind.formats.conllu import reader as conllu
from wordkind.formats.elan import reader as elan
from wordkind.formats.flex import reader as flex
from wordkind.formats.job import Job
from wordkind.formats.options import ReadOptions
from wordkind.formats.passages import Passage
from wordkind.formats.table import reader as table
from wordkind.formats.text import reader as text
from wordkind.formats.toolbox import reader as toolbox
from wordkind.sources import workbooks
from wordkind.sources.documents import Document, UnreadableError

SAMPLE = 1 << 13


class Format(NamedTuple):
    """How to recognise and read a format.

    ``voiced`` formats can say who is speaking. ``unit`` is what they give besides words.
    """

    label: str
    read: Callable[[Document, Job], Iterator[Passage]]
    recognise: Callable[[str], bool] | None = None
    suffixes: tuple[str, ...] = ()
    voiced: bool = False
    unit: str = ""


# In the order in which they are tried.
FORMATS = {
    "chat": Format("CHAT", chat.read, chat.recognise, (".cha", ".cex"), True, "morpheme"),
    "talkbank": Format("TalkBank XML", talkbank.read, talkbank.recognise, (), True, "morpheme"),
    "elan": Format("ELAN", elan.read, elan.recognise, (".eaf",), True, "morpheme"),
    "flex": Format("FLEx", flex.read, flex.recognise, (".flextext",), True, "morpheme"),
    "toolbox": Format("Toolbox", toolbox.read, toolbox.recognise, (), True, "morpheme"),
    "mail": Format("mail", mail.read, mail.recognise, (".eml", ".mbox")),
    "table": Format("table", table.read, table.recognise, voiced=True),
    "conllu": Format("CoNLL", conllu.read, conllu.recognise, (".conllu", ".conllx"), voiced=True),
    "columns": Format("columns", tagged.read_columns, tagged.recognise_columns, (".conll",)),
    "tagged": Format("word/TAG", tagged.read_inline, tagged.recognise_inline),
    "phonemes": Format("phonemes", phonemes.read, phonemes.recognise, unit="phoneme"),
    "text": Format("text", text.read_prose),
    "lines": Format("lines", text.read_lines),
    "tokenized": Format("tokenized", text.read_tokenized),
}
UNLABELLED_TABLE = Format("table", table.read, None, (".csv", ".tsv", *workbooks.SUFFIXES), True)
"""A table by its name, though no header says where the text is."""
WORD_LIST = Format("table", table.read, table.lists_words, voiced=True)

_XML = [FORMATS[name] for name in ("talkbank", "elan", "flex")]

_FOREIGN = {
    "a web page": re.compile(r"\s*<(!doctype html|html)", re.IGNORECASE),
    "XML of another kind than ELAN's, FLEx's or TalkBank's": re.compile(r"\s*<(\?xml|\w+ xmlns)"),
    "JSON": re.compile(r'\s*(\[\s*)?\{\s*"'),
    "rich text": re.compile(r"\{\\rtf"),
    "a PDF": re.compile("%PDF-"),
    "a file of Toolbox's settings": re.compile(r"\s*\\\+\w"),
}


def choose(document: Document, options: ReadOptions) -> Format:
    """The format that the user named, or else the one that the name and the content show."""
    if not document.head.strip():
        raise UnreadableError(
            "files that are empty",
            f"{document.name} is empty. Check that it was saved or copied whole.",
        )
    if options.tokenized or options.input_format != "auto":
        return FORMATS["tokenized" if options.tokenized else options.input_format]
    sample, suffix = document.head[:SAMPLE], document.path.suffix.lower()
    if len(document.head) > SAMPLE:
        sample = sample.rpartition("\n")[0] or sample
    foreign = next((kind for kind, start in _FOREIGN.items() if start.match(sample)), None)
    for candidate in _XML if foreign else FORMATS.values():
        if candidate.recognise and candidate.recognise(sample):
            listed = candidate is FORMATS["table"] and table.lists_words(sample)
            return WORD_LIST if listed else candidate
    if foreign:
        raise UnreadableError(
            "files in formats that wordkind does not read",
            f"{document.name} is {foreign}, which wordkind does not read. Export its text as "
            "plain text, CHAT or CoNLL-U. If it is plain text, add "
            f"{option('input_format', 'text')}.",
        )
    if suffix in UNLABELLED_TABLE.suffixes and options.unit != "phoneme":
        return FORMATS["table"] if options.columns else UNLABELLED_TABLE
    # Let the reader that the name promises try, and say what is wrong if it fails.
    promised = (candidate for candidate in FORMATS.values() if suffix in candidate.suffixes)
    return next(promised, FORMATS["phonemes" if options.unit == "phoneme" else "text"])
