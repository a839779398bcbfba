"""Words with tags: ``word/TAG`` or ``word_TAG`` along a line, or a word a line in columns."""

import re
from collections.abc import Iterator
from itertools import takewhile

from wordkind.corpus.account import Origin
from wordkind.errors import option
from wordkind.formats.job import Job
from wordkind.formats.passages import Detail, Passage, Style, Utterance, gather
from wordkind.formats.table import reader as table
from wordkind.sources.added_columns import HEADINGS, MARK
from wordkind.sources.documents import Document, UnreadableError
from wordkind.sources.limits import MAX_COLUMNS
from wordkind.sources.rows import Row

SAMPLE_CHARACTERS, SAMPLE_TOKENS = 2000, 200
RECOGNISED_SHARE = 0.9
"""So many of the tokens or lines must fit for a format to be guessed. Files have a few slips."""
BELIEVED_SHARE = 0.5
"""So many suffice where the user, or the file's name, says that it is in that format."""
MOST_TITLES = 3
MOST_SPACED_COLUMNS = 6
"""A line with more items between spaces is a sentence."""

_TABBED = re.compile(r"[^\t]{1,60}\t[^\t]{0,30}(\t.*)?")
_INDENT = re.compile(r"(?m)^ +")
_STRUCTURE = re.compile(r"(?m)^</?[a-zA-Z][^<>\t\n]*>[ \t]*$")
_BREAK = re.compile(r"</?(?:s|p|u|doc|text)[ >]")
_SPACED_SUGGESTION = re.compile(rf"(?m) \S+ \S+ (?:{MARK}\S*|{HEADINGS[-1]})$")
_SPACES = re.compile(" +")
_SPACED = re.compile(r"\S+ +[^\sa-z]{1,12}( +\S+){0,3} *")


def recognise_inline(sample: str) -> bool:
    """Whether nearly every token ends in a separator and a tag."""
    return _separator(sample)[0] >= RECOGNISED_SHARE and len(sample.split(maxsplit=1)) > 1


def _separator(sample: str) -> tuple[float, str]:
    """The share of tokens that the likelier separator splits, and that separator."""
    tokens = sample[:SAMPLE_CHARACTERS].split()[:SAMPLE_TOKENS]
    return max(
        (sum(mark in token[1:-1] for token in tokens) / max(len(tokens), 1), mark) for mark in "_/"
    )


def read_inline(document: Document, job: Job) -> Iterator[Passage]:
    """A sentence a line. The last separator counts, so ``and/or/CC`` is the word ``and/or``."""
    share, separator = _separator(document.head)
    if share < BELIEVED_SHARE:
        raise _not_tagged(document, "word/TAG or word_TAG")
    return gather(Style(), _inline_sentences(document, separator, job))


def _inline_sentences(document: Document, separator: str, job: Job) -> Iterator[Utterance]:
    origin = Origin(document.name)
    for number, line in document.lines(wrap=True):
        words, tags = [], []
        for token in line.replace("\\/", "/").split():
            word, _, tag = token.rpartition(separator)
            words.append(word or token)
            tags.append(tag if word else "")
        if words:
            job.account.omit("missing tags (the words stay)", origin.file, number, tags.count(""))
            places = (Detail(number, item) for item in range(len(words)))
            yield Utterance(origin, words, tags, list(places) if job.layers else None)


def recognise_columns(sample: str) -> bool:
    """Whether nearly every line is a word and a tag."""
    lines = [line for line in _without_ours(sample[:SAMPLE_CHARACTERS]).split("\n") if line.strip()]
    titles = list(takewhile(lambda line: "\t" not in line.strip(), lines))
    if len(titles) <= MOST_TITLES and len(titles) < len(lines) / 3:
        del lines[: len(titles)]
    tabbed = [line.split("\t") for line in lines if _TABBED.fullmatch(line)]
    # Spaces in both columns would make it a table of sentences, or indented text.
    words = sum(fields[0].count(" ") + fields[1].strip().count(" ") < 2 for fields in tabbed)
    if not words:
        tags = [line.split()[1] for line in lines if _SPACED.fullmatch(line)]
        capitals = sum(tag.isascii() and tag.isupper() for tag in tags)
        words = len(tags) if 2 * capitals > len(tags) > 2 else 0
    return words >= RECOGNISED_SHARE * len(lines) > 0


def read_columns(document: Document, job: Job) -> Iterator[Passage]:
    """A word and its tag on each line, and an empty line after each sentence."""
    separator = "\t" if "\t" in document.head else None
    sample = _without_ours(document.head[:SAMPLE_CHARACTERS])
    lines = [line.split(separator) for line in sample.split("\n") if line.strip()]
    most = MAX_COLUMNS if separator else MOST_SPACED_COLUMNS
    if sum(2 <= len(fields) <= most for fields in lines) < BELIEVED_SHARE * len(lines):
        raise _not_tagged(document, "a word and a tag on each line")
    return table.read(with_tabs(document), job)


def with_tabs(document: Document) -> Document:
    """Columns with tabs between them, where the file has spaces."""
    if "\t" in document.head:
        return document
    return document.edited(lambda piece: _SPACES.sub("\t", _INDENT.sub("", piece)))


def recognise_vertical(sample: str) -> bool:
    """Whether tags on lines of their own enclose a word a line, as in Sketch Engine and CWB."""
    rows = [row for row in _STRUCTURE.sub("", sample).split("\n") if row.strip()]
    words = sum(" " not in row.partition("\t")[0] and "</" not in row for row in rows)
    return bool(_STRUCTURE.match(sample.lstrip())) and words > RECOGNISED_SHARE * len(rows) > 0


def read_vertical(document: Document, job: Job) -> Iterator[Passage]:
    """A sentence, a paragraph or a document ends an utterance. Other structures are passed over."""

    def rows() -> Iterator[Row]:
        for number, line in document.lines():
            if not _STRUCTURE.fullmatch(line):
                yield Row(number, line.strip().split("\t") if line.strip() else [])
            elif _BREAK.match(line):
                yield Row(number, [])

    return table.read_table(document.name, rows(), job, tabbed=True)


def _without_ours(sample: str) -> str:
    return _SPACED_SUGGESTION.sub("", sample)


def _not_tagged(document: Document, expected: str) -> UnreadableError:
    return UnreadableError(
        "files that are not what their names say",
        f"{document.name} does not have {expected}. If it is plain text, add "
        f"{option('input_format', 'text')}.",
    )
