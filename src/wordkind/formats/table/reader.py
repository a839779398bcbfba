"""A table with an utterance or a word in each row: CSV, TSV, or a sheet of a workbook."""

import re
from collections.abc import Iterator
from itertools import groupby

from wordkind.corpus.account import Origin, Use
from wordkind.formats.conventions import kind_of
from wordkind.formats.job import Job
from wordkind.formats.passages import PASSAGE_TOKENS, Passage, Style, Utterance, gather
from wordkind.formats.spelling import is_punctuation
from wordkind.formats.table import childes_db
from wordkind.formats.table.headers import is_childes_db, named_header, width_of
from wordkind.formats.table.layout import MISSING, Layout, find_layout
from wordkind.formats.table.voices import Voices
from wordkind.formats.text.reader import PROSE, prose_passage, require_spaces
from wordkind.sources.documents import Document
from wordkind.sources.rows import Row, read_rows, top_rows

SAMPLE_ROWS = 500
MOST_TITLES = 8
PASSAGE_CHARACTERS = 1 << 20

_COMMENT = re.compile(r"#.* |\S+ +\S+ +\S|```")


def recognise(sample: str) -> bool:
    """Whether a header names a column of text or words, above rows that are as wide as it is."""
    rows = top_rows(sample, 50)
    header = named_header(rows, width_of(rows))
    if not header or len(set(header.cells) - {""}) < 2:
        return False
    if any(len(cell.split()) > 4 for cell in header.cells):
        return False
    width, widths = len(header.cells), [len(row.cells) for row in rows if row.line > header.line]
    if len(rows) - len(widths) > MOST_TITLES or not widths:
        return False
    # In prose, a space follows each comma.
    if len(re.findall(r"[,;]\s", sample)) > 0.9 * len(re.findall(r"[,;\t]", sample)):
        return set(widths) == {width} and len(widths) > 2 and not header.cells[-1].endswith(".")
    return sum(1 < own <= width + 1 for own in widths) >= 0.7 * len(widths)


def lists_words(sample: str) -> bool:
    """Whether a table has each word once, as a lexicon does and running text does not."""
    rows = top_rows(sample, SAMPLE_ROWS)
    header = named_header(rows, width_of(rows))
    kinds = list(map(kind_of, header.cells)) if header else []
    if "words" not in kinds or "text" in kinds:
        return False
    words = [row.cell(kinds.index("words")) for row in rows]
    return len(set(words)) > 0.9 * len(words)


def read(document: Document, job: Job) -> Iterator[Passage]:
    """Read the selected rows."""
    name = document.name
    top = top_rows(document.head, SAMPLE_ROWS, sheet=bool(document.sheet)) or [Row(0, [""])]
    layout = find_layout(name, top, job.options.roles("columns"), tabbed="\t" in document.head)
    roles = {at: role for role, at in layout.columns.items()}
    if layout.header or "text" in layout.columns or layout.columns["words"] or job.options.columns:
        job.account.uses += [
            Use("columns", name, own, roles.get(at, ""), " ".join(layout.examples[at][:8])[:200])
            for at, own in enumerate(layout.names)
            if own
        ]
    rows = _body(document, layout, job)
    if is_childes_db(layout.names):
        return childes_db.read(name, rows, layout, job)
    voices = Voices(name, layout, job)
    if "words" in layout.columns:
        return gather(Style(), _word_rows(rows, layout, voices))
    require_spaces(name, "\n".join(layout.examples[layout.columns["text"]]), job)
    if "tags" in layout.columns:
        return gather(PROSE, _tagged_rows(name, _with_text(rows, layout, voices), layout, job))
    return _prose(_with_text(rows, layout, voices), layout.columns["text"])


def _body(document: Document, layout: Layout, job: Job) -> Iterator[Row]:
    """The rows of data, empty ones too."""
    header, width = layout.header, len(layout.names)
    for row in read_rows(document):
        if header and (row.cells == header.cells or header.line < row.line < layout.first_line):
            job.account.omit("header lines", document.name, row.line, bool(row.cells))
        elif row.line < layout.first_line:
            job.account.omit("titles and comments", document.name, row.line, bool(row.cells))
        elif len(row.cells) > width and layout.columns.get("text") == width - 1:
            # The commas of the sentence were not put in quotation marks.
            yield Row(row.line, [*row.cells[: width - 1], ", ".join(row.cells[width - 1 :])])
        elif len(row.cells) > width and header and "text" in layout.columns:
            job.account.omit("rows with more cells than the header", document.name, row.line)
        else:
            yield row


def _with_text(rows: Iterator[Row], layout: Layout, voices: Voices) -> Iterator[tuple[Origin, Row]]:
    column = layout.columns["text"]
    for row in rows:
        if row.cell(column) in MISSING:
            voices.omit("rows without text", row)
        elif origin := voices.selected(row):
            yield origin, row


def _prose(rows: Iterator[tuple[Origin, Row]], column: int) -> Iterator[Passage]:
    """A passage for each run of rows from one origin, or for each megabyte of it."""
    for origin, run in groupby(rows, key=lambda pair: pair[0]):
        cells, size = [], 0
        for _, row in run:
            cells.append(row.cell(column))
            if (size := size + len(cells[-1])) > PASSAGE_CHARACTERS:
                yield prose_passage(origin, "\n\n".join(cells), "")
                cells, size = [], 0
        yield prose_passage(origin, "\n\n".join(cells), "")


def _tagged_rows(
    name: str, rows: Iterator[tuple[Origin, Row]], layout: Layout, job: Job
) -> Iterator[Utterance]:
    """The tags are one for each token, or one for each that is not punctuation."""
    for origin, row in rows:
        tokens, cell = row.cell(layout.columns["text"]).split(), row.cell(layout.columns["tags"])
        tags = [] if cell in MISSING else cell.split()
        if len(tags) != len(tokens) and len(tags) == sum(not is_punctuation(t) for t in tokens):
            remaining = iter(tags)
            tags = ["" if is_punctuation(token) else next(remaining) for token in tokens]
        if tags and len(tags) != len(tokens):
            job.account.omit("tags that do not line up (the words stay)", name, row.line)
        yield origin, tokens, tags if len(tags) == len(tokens) else None


def _word_rows(rows: Iterator[Row], layout: Layout, voices: Voices) -> Iterator[Utterance]:
    """An utterance ends where its number or its speaker changes or, without numbers, at a blank."""
    word_at, tag_at, number_at = map(layout.columns.get, ("words", "tags", "utterance"))
    missing = MISSING if layout.header else ()
    first, number = Row(0, []), ""
    words: list[str] = []
    tags: list[str] = []

    def ends_before(row: Row) -> bool:
        if not row.cells or row.cells[0] == "-DOCSTART-":
            return number_at is None
        return (
            row.cell(number_at) not in ("", number)
            or voices.differ(first, row)
            or len(words) >= PASSAGE_TOKENS
        )

    for row in rows:
        if words and ends_before(row):
            if origin := voices.selected(first):
                yield origin, words, tags
            words, tags = [], []
        word, tag = row.cell(word_at), row.cell(tag_at)
        if word == "-DOCSTART-" or (len(row.cells) == 1 and _COMMENT.match(row.cells[0])):
            voices.omit("titles and comments", row)
        elif word:
            if not words:
                first, number = row, row.cell(number_at)
            words.append(word)
            tags.append("" if tag in missing else tag)
        else:
            voices.omit("rows without text", row)
    if words and (origin := voices.selected(first)):
        yield origin, words, tags
