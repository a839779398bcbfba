"""Toolbox and Shoebox texts: lines that begin with a backslash and a marker."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from wordkind.errors import option
from wordkind.formats.conventions import kind_of
from wordkind.formats.interlinear.tiers import Tier, check_number
from wordkind.formats.interlinear.utterances import read_tiers
from wordkind.formats.job import Job
from wordkind.formats.passages import Passage
from wordkind.sources.documents import Document, UnreadableError

_MARKER = re.compile(r"[ \t]*+\\([^\s\\{}]{1,60})(?:\s|$)")
_HEADWORDS = ("lx", "lex")
_INTERLINEAR = ("text", "words", "morphemes", "tags")


class _Field(NamedTuple):
    marker: str
    line: int
    value: str


def recognise(sample: str) -> bool:
    """Whether the text has Toolbox's header, or its lines mostly begin with markers."""
    lines = [line for line in sample.split("\n") if line.strip()]
    marked = [bool(_MARKER.match(line)) for line in lines]
    opening = re.match(r"\s*\\(_sh|id|ref) ", sample)
    return bool(opening) or (any(marked[:5]) and sum(marked) > max(0.6 * len(lines), 1))


def read(document: Document, job: Job) -> Iterator[Passage]:
    """Each marker is a tier. The lines of a record that Toolbox wrapped are rows of one value."""
    fields = list(_fields(document, job))
    if not fields or (fields[0].marker in _HEADWORDS and not job.options.tiers):
        raise UnreadableError(
            "files that are not Toolbox texts",
            f"{document.name} is {'a dictionary' if fields else 'without markers'}, not a Toolbox "
            f"text. Name the marker to read with {option('tiers', 'text=MARKER')}, or add "
            f"{option('input_format', 'text')}.",
        )
    records = Tier("record")
    tiers = {field.marker: Tier(field.marker, records) for field in fields}
    check_number(document.name, len(tiers))
    for record in _records(fields):
        sentence = records.add("", record[0].line)
        lines = {field.marker: field.line for field in reversed(record)}
        for marker, value in _unwrapped(record).items():
            # Set afterwards, since the empty rows at its start keep the others in their places.
            tiers[marker].add("", lines[marker], sentence).value = value if value.strip() else ""
    return read_tiers(document.name, list(tiers.values()), job)


def _fields(document: Document, job: Job) -> Iterator[_Field]:
    """The fields. A line without a marker continues the one before."""
    marker, start = "", 0
    parts: list[str] = []
    for number, line in enumerate([*document.text().split("\n"), "\\_end"], 1):
        if found := _MARKER.match(line):
            if marker and not marker.startswith("_"):
                yield _Field(marker, start, " ".join(parts))
            marker, start, parts = found[1], number, [line[found.end() :].strip()]
        elif line.strip() and marker:
            parts.append(line.strip())
        elif line.strip():
            job.account.omit("titles and comments", document.name, number)


def _records(fields: list[_Field]) -> Iterator[list[_Field]]:
    """Sentences. One begins at each reference, and where text follows a free translation."""
    counts = Counter(field.marker for field in fields)
    kinds = {marker: kind_of(marker) for marker in counts}
    interlinear = {marker for marker in counts if kinds[marker] in _INTERLINEAR}
    # A file begins with its record marker. An \id further down may number the morphemes.
    first, *others = list(takewhile(lambda marker: marker not in interlinear, counts)) or ["ref"]
    openers = {first, "ref", *(marker for marker in others if kinds[marker] == "id")}
    closers = {marker for marker in counts if kinds[marker] == "translation"}
    # Where hardly any sentence has either, a second line of text is not a wrapped one.
    wraps = 6 * max(counts[marker] for marker in openers | closers) > max(counts.values())
    if not wraps:
        interlinear |= {marker for marker in counts if not kinds[marker]}
    record: list[_Field] = []
    seen: set[str] = set()
    closed: set[str] = set()
    for field in fields:
        opens = field.marker in openers and (field.marker in seen or not seen <= openers)
        if opens or field.marker in closed:
            yield record
            record, seen, closed = [], set(), set()
        record.append(field)
        seen.add(field.marker)
        if field.marker in closers or not wraps:
            closed = seen & interlinear
    yield record


def _unwrapped(record: list[_Field]) -> dict[str, str]:
    """Each marker's value, with a row for each block of lines that belong together."""
    rows: defaultdict[str, list[str]] = defaultdict(list)
    block = 0
    for marker, run in groupby(record, key=lambda field: field.marker):
        own = rows[marker]
        block = max(block, len(own))
        own += [""] * (block - len(own)) + [" ".join(field.value for field in run)]
    return {marker: "\n".join(own) for marker, own in rows.items()}
