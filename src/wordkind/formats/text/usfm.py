"""USFM, in which Bible translations are kept: the scripture, without what editors add to it."""

import re
from collections.abc import Iterator

from wordkind.corpus.account import Origin
from wordkind.formats.job import Job
from wordkind.formats.passages import Passage
from wordkind.formats.text.checks import require_spaces
from wordkind.formats.text.reader import PROSE
from wordkind.sources.documents import Document

_OPENING = re.compile(r"\s*\\id\s[A-Z\d]{3}\b|\s*\\c\s\d")
_VERSE = re.compile(r"\\v\s\d")
# Footnotes, cross references, figures, sidebars, and other numberings of chapters and verses.
_NOTE = re.compile(r"\\(f|fe|ef|x|ex|fig|rq|ca|va|vp|cat)\s.*?\\\1\*|\\esb\s.*?\\esbe", re.DOTALL)
# Identification, titles, introductions, headings and references each take up a paragraph.
_EDITORIAL = re.compile(
    r"\\(?:id|ide|usfm|sts|rem|h|toca?|mte?|ms|mr|s|sr|r|sp|sd|cl|cp|cd|qa|periph"
    r"|i(?:mte?|s|p[iqr]?|m[iq]?|q|b|li|ot?|ex?))\d?(?=\s).*(?:\n(?![ \t]*\\).*)*"
)
_NUMBER = re.compile(r"\\[cv][^\S\n]+\d[\w,-]*")
_ATTRIBUTES = re.compile(r"\|[^\\]*(?=\\)")
_PARAGRAPH = re.compile(r"\\(?:p[moric]*|mi?|cls|li[mfh]?|lh|lf|tr|d|b)\d?(?=\s)")
# One space belongs to an opening marker, and none to a closing one.
_MARKER = re.compile(r"\\(?:\+?[a-z][a-z\d]*(?:-[se])?)?(?:\*|[^\S\n\f]?)")


def recognise(sample: str) -> bool:
    """Whether the text names a book or begins a chapter, and has verses or a book's headers."""
    is_scripture = _VERSE.search(sample) or re.search(r"\\(?:toc1|mt1?|usfm|ide) ", sample)
    return bool(_OPENING.match(sample) and is_scripture)


def scripture(text: str) -> str:
    """The text that is read, line for line. A form feed ends each paragraph."""

    def blank(found: re.Match[str]) -> str:
        return "\n" * found[0].count("\n")

    text = _EDITORIAL.sub(blank, _NOTE.sub(blank, text))
    text = _PARAGRAPH.sub("\f", _NUMBER.sub(" ", _ATTRIBUTES.sub(blank, text)))
    return _MARKER.sub("", text).replace("~", " ").replace("//", " ")


def read(document: Document, job: Job) -> Iterator[Passage]:
    """Sentences end at their punctuation and with a paragraph, but run on across verses."""
    text = document.text()
    for what, pattern in ("notes", _NOTE), ("titles, headings and introductions", _EDITORIAL):
        if first := pattern.search(text):
            line = 1 + text.count("\n", 0, first.start())
            job.account.omit(what, document.name, line, sum(1 for _ in pattern.finditer(text)))
    text = scripture(text)
    require_spaces(document.name, text, job)
    yield Passage.of_text(
        PROSE, Origin(document.name), text, "", line=job.place(1), empty_line_ends=False
    )
