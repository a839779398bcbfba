"""Read lines that begin with a backslash and a marker."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from wordkind.corpus.account import Account
from wordkind.errors import option
from wordkind.formats.conventions import are_sentences, kind_of
from wordkind.formats.interlinear.speech import Word
from wordkind.formats.interlinear.tiers import Tier, check_number
from wordkind.formats.interlinear.utterances import read_tiers
from wordkind.formats.job import Job
from wordkind.formats.passages import Passage
from wordkind.formats.writing import correction_in
from wordkind.sources.documents import Document, UnreadableError

MARKED_SHARE = 0.6
"""So many of a file's lines begin with a marker. The others carry on a long field."""
MOST_ROWS = 6
"""A record is seldom wrapped into more rows. With more on average, the file marks no records."""

_MARKER = re.compile(r"(?m)^[ \t]*+\\([^\s\\{}]{1,60})(?!\S)")
SUGGESTIONS = "wk"
"""The marker of the lines that `annotate` adds."""
_HEADWORDS = ("lx", "lex", "le", "hw")
_DICTIONARY = re.compile(r"\s*\\_sh .*\b(?:MDF|dictionary|lexicon)", re.IGNORECASE)
_INTERLINEAR = ("text", "words", "morphemes", "tags")


class Field(NamedTuple):
    """A marker and its value, which may run on over several lines."""

    marker: str
    line: int
    value: str
    last_line: int


def recognise(sample: str) -> bool:
    """Whether the text has Toolbox's header, or its lines mostly begin with markers."""
    lines = [line for line in sample.split("\n") if line.strip()]
    marked = [bool(_MARKER.match(line)) for line in lines]
    opening = re.match(r"\s*\\(_sh|id|ref) ", sample)
    return bool(opening) or (any(marked[:5]) and sum(marked) > max(MARKED_SHARE * len(lines), 1))


def read(document: Document, job: Job) -> Iterator[Passage]:
    """Read the records."""
    fields = list(fields_of(document, job.account))
    own = [field for field in fields if field.marker != SUGGESTIONS]
    wishes = job.options.wishes("tiers", {field.marker for field in own})
    is_named = "text" in wishes or "words" in wishes
    if not own or (not is_named and _is_dictionary(document.head, own)):
        raise UnreadableError(
            "files that are not Toolbox texts",
            f"{document.name} is {'a dictionary' if own else 'without markers'}, not a Toolbox "
            f"text. Name the marker to read with {option('tiers', 'text=MARKER')}, or add "
            f"{option('input_format', 'text')}.",
        )
    corrections = Corrected(fields).of if len(own) < len(fields) else None
    return read_tiers(document.name, tiers_of(document.name, own), job, corrections)


def tiers_of(name: str, fields: list[Field]) -> list[Tier]:
    """Each marker is a tier. The lines of a record that Toolbox wrapped are rows of one value."""
    records = Tier("record")
    tiers = {marker: Tier(marker, records) for marker in dict.fromkeys(f.marker for f in fields)}
    check_number(name, len(tiers))
    for record in _records(fields):
        sentence = records.add("", record[0].line)
        if len({field.marker for field in record}) == len(record):  # Not wrapped, as is usual.
            for marker, line, value, last_line in record:
                tiers[marker].add(value if value.strip() else "", line, sentence)
                tiers[marker].rows.append((range(line, last_line + 1),))
            continue
        for marker, rows in _unwrapped(record).items():
            # Empty rows at its start keep the others in their places.
            value = "\n".join(" ".join(field.value for field in row) for row in rows)
            lines = [range(row[0].line, row[-1].last_line + 1) if row else range(0) for row in rows]
            tiers[marker].add(
                value if value.strip() else "", next(filter(None, lines))[0], sentence
            )
            tiers[marker].rows.append(lines)
    return list(tiers.values())


class Corrected:
    """Finds the tags that a person has given on our lines of suggestions."""

    def __init__(self, fields: list[Field]) -> None:
        self._fields, self._starts = fields, [field.line for field in fields]

    def line_for(self, word: Word) -> Field | None:
        """Our line for a word's row: the first that comes before the tier's next row."""
        row = word.tier.rows[word.annotation][word.row]
        for at in range(bisect_left(self._starts, row.stop), len(self._fields)):
            if (field := self._fields[at]).marker in (SUGGESTIONS, word.tier.name):
                return field if field.marker == SUGGESTIONS else None
        return None

    def of(self, word: Word) -> str:
        """A word's corrected tag, if its row has as many tags as words; or ""."""
        tags = ours.value.split() if (ours := self.line_for(word)) else []
        is_whole = len(tags) == len(word.row_text.split())
        return correction_in(tags[word.index_in_row]) if is_whole else ""


def _is_dictionary(head: str, fields: list[Field]) -> bool:
    """By its type, by its first marker, or as each record is a new word and its category."""
    first = fields[0].marker
    headwords = [field.value for field in fields if field.marker == first]
    kinds = {kind_of(marker) for marker in {field.marker for field in fields}}
    is_list = not are_sentences(headwords) and 2 * len(set(headwords)) > len(headwords)
    has_entries = is_list and "tags" in kinds and kinds.isdisjoint(("id", "text", "morphemes"))
    is_declared = is_list and kind_of(first) != "id" and bool(_DICTIONARY.match(head))
    return first in _HEADWORDS or has_entries or is_declared


def fields_of(document: Document, account: Account) -> Iterator[Field]:
    """The fields. A line without a marker continues the one before."""
    opening, *parts = _MARKER.split(document.text())
    for number, line in enumerate(opening.split("\n"), 1):
        account.omit("titles and comments", document.name, number, bool(line.strip()))
    for marker, text in zip(parts[::2], parts[1::2], strict=True):
        value = text.rstrip()
        if breaks := value.count("\n"):
            first, *others = map(str.strip, value.split("\n"))
            value = " ".join([first, *filter(None, others)])
        if not marker.startswith("_"):
            yield Field(marker, number, value if breaks else value.lstrip(), number + breaks)
        number += text.count("\n")


def _records(fields: list[Field]) -> Iterator[list[Field]]:
    """Sentences. One begins at each reference, and where text follows a free translation."""
    counts = Counter(field.marker for field in fields)
    kinds = {marker: kind_of(marker) for marker in counts}
    interlinear = {marker for marker in counts if kinds[marker] in _INTERLINEAR}
    # A file begins with its record marker. An \id further down may number the morphemes.
    first, *others = list(takewhile(lambda marker: marker not in interlinear, counts)) or ["ref"]
    openers = {first, "ref", *(marker for marker in others if kinds[marker] == "id")}
    closers = {marker for marker in counts if kinds[marker] == "translation"}
    # Where hardly any sentence has either, a second line of text is not a wrapped one.
    wraps = MOST_ROWS * max(counts[marker] for marker in openers | closers) > max(counts.values())
    if not wraps:
        interlinear |= {marker for marker in counts if not kinds[marker]}
    record: list[Field] = []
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


def _unwrapped(record: list[Field]) -> dict[str, list[list[Field]]]:
    """Each marker's fields, with a row for each block of lines that belong together."""
    rows: defaultdict[str, list[list[Field]]] = defaultdict(list)
    block = 0
    for marker, run in groupby(record, key=lambda field: field.marker):
        own = rows[marker]
        block = max(block, len(own))
        own += [*([] for _ in range(block - len(own))), list(run)]
    return rows
