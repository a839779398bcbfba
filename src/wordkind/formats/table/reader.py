"""A table with an utterance or a word in each row: CSV, TSV, or a sheet of a workbook."""

import re
from collections.abc import Iterator
from itertools import chain, groupby

from wordkind.corpus.account import Origin
from wordkind.corpus.layers import join_parts
from wordkind.errors import WordkindError, option
from wordkind.formats.conventions import kind_of
from wordkind.formats.interlinear.roles import use_of
from wordkind.formats.interlinear.transcription import is_placeholder
from wordkind.formats.job import Job
from wordkind.formats.passages import (
    PASSAGE_TOKENS,
    Detail,
    Passage,
    Style,
    Utterance,
    chunks,
    gather,
)
from wordkind.formats.spelling import is_punctuation
from wordkind.formats.table import childes_db
from wordkind.formats.table.headers import is_childes_db, named_header, width_of
from wordkind.formats.table.layout import MISSING, Layout, find_layout
from wordkind.formats.table.voices import Voices
from wordkind.formats.text.checks import markup_in, require_spaces
from wordkind.formats.text.reader import PROSE
from wordkind.sources.added_columns import MARK
from wordkind.sources.documents import Document
from wordkind.sources.rows import Row, read_rows, top_rows

SAMPLE_ROWS = 500
GLIMPSED_ROWS = 50
"""So many rows show whether a file is a table at all."""
MOST_TITLES = 8
LONGEST_HEADING = 4
"""In words. A longer cell is text."""
PROSE_SPACING = 0.9
"""In prose, a space follows nearly every comma."""
FITTING_SHARE = 0.7
"""So many rows are about as wide as the header. Others are notes, or have unquoted commas."""
RECORD_SHARE = 0.8
"""So many lines have a separator, in a table without a known header."""
LIST_DISTINCT_SHARE = 0.9
"""A list repeats only its homonyms. Running text repeats far more of its words."""
LONGEST_RECORD = 1000
"""Lines that are longer on average are paragraphs, each of which has a slip of some kind."""
PASSAGE_CHARACTERS = 1 << 20

_NEW_DOCUMENT = "-DOCSTART-"  # As in CoNLL-2003.
_BETWEEN_MORPHEMES = re.compile(r"(?<=[^\s=-])\s?[-=](?=.)")
_COMMENT = re.compile(r"#.* |\S+ +\S+ +\S|```")


def recognise(sample: str) -> bool:
    """Whether a header names a column of text or words, above rows that are as wide as it is."""
    rows = top_rows(sample, GLIMPSED_ROWS)
    header = named_header(rows, width_of(rows))
    if not header or len(set(header.cells) - {""}) < 2:
        return False
    if any(len(cell.split()) > LONGEST_HEADING for cell in header.cells):
        return False
    width, widths = len(header.cells), [len(row.cells) for row in rows if row.line > header.line]
    if len(rows) - len(widths) > MOST_TITLES or not widths:
        return False
    if len(re.findall(r"[,;]\s", sample)) > PROSE_SPACING * len(re.findall(r"[,;\t]", sample)):
        return set(widths) == {width} and len(widths) > 2 and not header.cells[-1].endswith(".")
    return sum(1 < own <= width + 1 for own in widths) >= FITTING_SHARE * len(widths)


def names_text(sample: str) -> bool:
    """Whether a table's one column has a heading such as "text"."""
    header = named_header(top_rows(sample, 1), 1)
    return header is not None and kind_of(header.cells[0]) == "text"


def looks_like_records(sample: str) -> bool:
    """Whether nearly every line has tabs inside it, or commas or semicolons with no space after."""
    lines = [line.strip() for line in sample.split("\n") if line.strip()]
    # In prose, such a comma is only ever inside a number.
    patterns = "\t", r"(?<!\d),(?![\s\"'’”]|$)|,(?=[^\W\d]|\"\w)", r";(?=[\w\"])"
    for pattern in patterns if len(sample) < LONGEST_RECORD * len(lines) else ():
        parted = [bool(re.search(pattern, line)) for line in lines]
        titles = parted.index(True) if any(parted[:MOST_TITLES]) else 0
        if sum(parted) >= max(RECORD_SHARE * (len(lines) - titles), titles + 2):
            return True
    return False


def lists_words(sample: str) -> bool:
    """Whether a table has each word once, as a lexicon does and running text does not."""
    rows = top_rows(sample, SAMPLE_ROWS)
    header = named_header(rows, width_of(rows))
    kinds = list(map(kind_of, header.cells)) if header else []
    if "words" not in kinds or "text" in kinds:
        return False
    words = [row.cell(kinds.index("words")) for row in rows]
    return len(set(words)) > LIST_DISTINCT_SHARE * len(words)


def read(document: Document, job: Job) -> Iterator[Passage]:
    """Read the selected rows of a file or a sheet."""
    head = document.head
    return read_table(
        document.name, read_rows(document), job, tabbed="\t" in head, annotated=MARK in head
    )


def read_table(
    name: str,
    rows: Iterator[Row],
    job: Job,
    *,
    tabbed: bool = False,
    headed: bool = False,
    annotated: bool = False,
) -> Iterator[Passage]:
    """Read any rows. If they are ``headed``, the first is known to name the columns."""
    layout, rows = lay_out_rows(name, rows, job, tabbed=tabbed, headed=headed)
    roles = {at: role for role, at in layout.columns.items()}
    if layout.header or "text" in layout.columns or layout.columns["words"] or job.options.columns:
        job.account.uses += [
            use_of("columns", name, own, roles.get(at, ""), layout.examples[at])
            for at, own in enumerate(layout.names)
            if own
        ]
    if is_childes_db(layout.names):
        return childes_db.read(name, rows, layout, job)
    voices = Voices(name, layout, job)
    if "words" in layout.columns:
        return gather(Style(), _word_rows(rows, layout, voices, job))
    cells = [" ".join(cell.split()) for cell in layout.examples[layout.columns["text"]]]
    require_spaces(name, sample := "\n".join(cells), job)
    if not job.options.columns and (markup := markup_in(sample)):
        column = layout.names[layout.columns["text"]]
        raise WordkindError(
            f"In {name}, the column {column} is {markup}, which would be read as words. Clean it "
            f"or, if it is plain text, name it with {option('columns', f'text={column}')}."
        )
    if "tags" in layout.columns or _is_detailed(layout, job) or annotated:
        return gather(PROSE, _token_rows(name, _with_text(rows, layout, voices), layout, job))
    return _prose(_with_text(rows, layout, voices), layout.columns["text"])


def lay_out_rows(
    name: str, rows: Iterator[Row], job: Job, *, tabbed: bool, headed: bool = False
) -> tuple[Layout, Iterator[Row]]:
    """Which columns hold what, and the rows of data."""
    held: list[Row] = []
    top: list[Row] = []
    for row in rows:
        held.append(row)
        top += [row] if row.cells else []
        if len(top) == SAMPLE_ROWS:
            break
    layout = find_layout(name, top or [Row(0, [""])], job.options, tabbed=tabbed, headed=headed)
    return layout, _body(name, chain(held, rows), layout, job)


def _body(name: str, rows: Iterator[Row], layout: Layout, job: Job) -> Iterator[Row]:
    """The rows of data, empty ones too."""
    header, width = layout.header, len(layout.names)
    for row in rows:
        if header and (row.cells == header.cells or header.line < row.line < layout.first_line):
            job.account.omit("header lines", name, row.line, bool(row.cells))
        elif row.line < layout.first_line:
            job.account.omit("titles and comments", name, row.line, bool(row.cells))
        elif len(row.cells) > width and layout.columns.get("text") == width - 1:
            # The commas of the sentence were not put in quotation marks.
            yield row._replace(cells=[*row.cells[: width - 1], ", ".join(row.cells[width - 1 :])])
        elif len(row.cells) > width and header and "text" in layout.columns:
            job.account.omit("rows with more cells than the header", name, row.line)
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
                yield Passage.of_text(PROSE, origin, "\n\n".join(cells), "")
                cells, size = [], 0
        yield Passage.of_text(PROSE, origin, "\n\n".join(cells), "")


def _token_rows(
    name: str, rows: Iterator[tuple[Origin, Row]], layout: Layout, job: Job
) -> Iterator[Utterance]:
    """Text with something for each token. Tags may also leave out the punctuation."""
    for origin, row in rows:
        text, cell = row.cell(layout.columns["text"]), row.cell(layout.columns.get("tags"))
        tokens, tags = chunks(text), [] if cell in MISSING else cell.split()
        if len(tags) != len(tokens) and len(tags) == sum(not is_punctuation(t) for t in tokens):
            remaining = iter(tags)
            tags = ["" if is_punctuation(token) else next(remaining) for token in tokens]
        if len(tags) != len(tokens):
            job.account.omit(
                "tags that do not line up (the words stay)", name, row.line, bool(tags)
            )
            tags = [""] * len(tokens)
        if len(row.corrections) == len(tokens):
            tags = [tag or given for tag, given in zip(tags, row.corrections, strict=True)]
        details = _details(row, len(tokens), layout) if _is_detailed(layout, job) else None
        start = 0
        for paragraph in re.split(r"\n\s*\n", text):
            part = slice(start, start := start + len(chunks(paragraph)))
            yield Utterance(origin, tokens[part], tags[part], details and details[part])


def _is_detailed(layout: Layout, job: Job) -> bool:
    return job.layers or "morphemes" in layout.columns or "glosses" in layout.columns


def _details(row: Row, tokens: int, layout: Layout) -> list[Detail]:
    """Morphemes and glosses count where they have one item for each token, as in CLDF."""

    def items(role: str) -> list[str]:
        cell = row.cell(layout.columns.get(role))
        if cell in MISSING:
            return []
        return (
            [cell]
            if tokens == 1 and "\t" not in cell
            else cell.split("\t" if "\t" in cell else None)
        )

    forms, glosses = items("morphemes"), items("glosses")
    if len(forms) == len(glosses):
        glosses = [
            gloss for form, gloss in zip(forms, glosses, strict=True) if not is_placeholder(form)
        ]
    forms = [form for form in forms if not is_placeholder(form)]
    layers = (
        [join_parts(_BETWEEN_MORPHEMES.split(item)) for item in own]
        if len(own) == tokens
        else [""] * tokens
        for own in (forms, glosses)
    )
    return list(map(Detail, [row.line] * tokens, range(tokens), *layers))


def _word_rows(
    rows: Iterator[Row], layout: Layout, voices: Voices, job: Job
) -> Iterator[Utterance]:
    """An utterance ends where its number or its speaker changes or, without numbers, at a blank."""
    word_at, tag_at, number_at = map(layout.columns.get, ("words", "tags", "utterance"))
    missing = MISSING if layout.header else ()
    first, number = Row(0, []), ""
    words: list[str] = []
    tags: list[str] = []
    details: list[Detail] = []

    def ends_before(row: Row) -> bool:
        if not row.cells or row.cells[0] == _NEW_DOCUMENT:
            return number_at is None
        return (
            row.cell(number_at) not in ("", number)
            or voices.differ(first, row)
            or len(words) >= PASSAGE_TOKENS
        )

    for row in rows:
        if words and ends_before(row):
            if origin := voices.selected(first):
                yield Utterance(origin, words, tags, details or None)
            words, tags, details = [], [], []
        word, tag = row.cell(word_at), row.cell(tag_at)
        if word == _NEW_DOCUMENT or (len(row.cells) == 1 and _COMMENT.match(row.cells[0])):
            voices.omit("titles and comments", row)
        elif word:
            if not words:
                first, number = row, row.cell(number_at)
            words.append(word)
            tags.append(
                "_".join(filter(None, row.corrections)) if tag in missing or not tag else tag
            )
            if _is_detailed(layout, job):
                details += _details(row, 1, layout)
        else:
            voices.omit("rows without text", row)
    if words and (origin := voices.selected(first)):
        yield Utterance(origin, words, tags, details or None)
