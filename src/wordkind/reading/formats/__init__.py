"""A module a format, and the choice among them."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from wordkind.data.options import ReadOptions
from wordkind.reading.documents import Document, UnreadableError
from wordkind.reading.formats import chat, conllu, mail, phonemes, tagged, text
from wordkind.reading.job import Job
from wordkind.reading.passages import Passage

SAMPLE = 1 << 13


class Format(NamedTuple):
    """How to recognise and read a format. ``voiced`` formats can say who is speaking."""

    label: str
    read: Callable[[Document, Job], Iterator[Passage]]
    recognise: Callable[[str], bool] | None = None
    suffixes: tuple[str, ...] = ()
    voiced: bool = False


# In the order in which they are tried.
FORMATS = {
    "chat": Format("CHAT", chat.read, chat.recognise, (".cha", ".cex"), voiced=True),
    "conllu": Format("CoNLL", conllu.read, conllu.recognise, (".conllu", ".conllx"), voiced=True),
    "mail": Format("mail", mail.read, mail.recognise, (".eml", ".mbox")),
    "columns": Format("columns", tagged.read_columns, tagged.recognise_columns, (".conll",)),
    "tagged": Format("word/TAG", tagged.read_inline, tagged.recognise_inline),
    "phonemes": Format("phonemes", phonemes.read, phonemes.recognise),
    "text": Format("text", text.read_prose),
    "lines": Format("lines", text.read_lines),
    "tokenized": Format("tokenized", text.read_tokenized),
}

_FOREIGN = {
    "a web page": re.compile(r"\s*<(!doctype html|html)", re.IGNORECASE),
    "XML": re.compile(r"\s*<(\?xml|\w+ xmlns)"),
    "JSON": re.compile(r'\s*(\[\s*)?\{\s*"'),
    "rich text": re.compile(r"\{\\rtf"),
    "a PDF": re.compile("%PDF-"),
    "a Toolbox file": re.compile(r"\s*\\(_sh|id|ref) "),
}


def choose(document: Document, options: ReadOptions) -> Format:
    """The format that the user named, or else the one that the name and the content show."""
    if options.tokenized or options.input_format != "auto":
        return FORMATS["tokenized" if options.tokenized else options.input_format]
    sample, suffix = document.head[:SAMPLE], document.path.suffix.lower()
    if len(document.head) > SAMPLE:
        sample = sample.rpartition("\n")[0] or sample
    foreign = next((kind for kind, start in _FOREIGN.items() if start.match(sample)), None)
    if not foreign:
        for candidate in FORMATS.values():
            if candidate.recognise and candidate.recognise(sample):
                return candidate
    if foreign or suffix in (".csv", ".tsv"):
        raise UnreadableError(
            "files in formats that wordkind does not read",
            f"{document.name} is {foreign or 'a table'}, which wordkind does not read. Export its "
            "text as plain text, CHAT or CoNLL-U. If it is plain text, add --input-format text.",
        )
    # Let the reader that the name promises try, and say what is wrong if it fails.
    promised = (candidate for candidate in FORMATS.values() if suffix in candidate.suffixes)
    return next(promised, FORMATS["phonemes" if options.unit == "phoneme" else "text"])
