"""Which row of a table is its header, and which columns hold what."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from wordkind.data.errors import listing
from wordkind.reading.conventions import (
    are_numbers,
    are_sentences,
    are_tags,
    is_called,
    kind_of,
    listed,
    share_of,
)
from wordkind.reading.documents import UnreadableError
from wordkind.reading.tables import TOP_ROWS, Row, heading

MISSING = ("", "NA", "N/A", "#N/A", "NULL", "NaN")
AGES = ("days", "months", "years", "age")

_DESCRIPTIONS = ("speaker", "role", "child", *AGES, "transcript", "utterance")
_CHILDES_DB = {"utterance_order", "token_order", "speaker_code", "speaker_role", "transcript_id"}


@dataclass(frozen=True)
class Layout:
    """``columns`` gives the place of each role. Without a header, ``names`` are numbers."""

    header: Row | None
    first_line: int
    names: list[str]
    columns: dict[str, int]
    examples: list[list[str]]

    def place(self, name: str) -> int | None:
        """Where the column with this heading is."""
        return next((at for at, own in enumerate(self.names) if heading(own) == name), None)


def is_childes_db(names: Sequence[str]) -> bool:
    """Whether these are columns of childes-db, in which the gloss is what was said."""
    headings = set(map(heading, names))
    return "gloss" in headings and not headings.isdisjoint(_CHILDES_DB)


def named_header(rows: Sequence[Row]) -> Row | None:
    """The row that names a column of text or of words."""
    width = _width(rows)
    first_full = next((row for row in rows if len(row.cells) >= width), None)
    for at, row in enumerate(rows[:TOP_ROWS]):
        kinds = _kinds(row)
        if is_childes_db(row.cells):
            return row
        if not {"text", "words"} & set(kinds) or _is_data(row, rows):
            continue
        if width == 1:
            if at < 5 and heading(row.cells[0]) in (*listed("name text"), *listed("name words")):
                return row
        elif len(kinds) > 1 or row is first_full:
            return row
    return None


def find_layout(name: str, rows: Sequence[Row], wishes: Mapping[str, Sequence[str]]) -> Layout:
    """Choose the columns by the user's wishes, then by their names, and then by their content."""
    wanted = [wish for names in wishes.values() for wish in names if not wish.isdigit()]
    asked = (row for row in rows[:TOP_ROWS] if any(is_called(cell, wanted) for cell in row.cells))
    header = named_header(rows) or next(asked, None) or _unknown_header(rows)
    body = _body(rows, header)
    names = list(header.cells) if header else [str(at + 1) for at in range(_width(body))]
    if header and body and all(_has_row_name(row, len(names)) for row in body):
        names.insert(0, "")
    examples = [
        [row.cell(at) for row in body if row.cell(at) not in MISSING] for at in range(len(names))
    ]
    columns = {
        role: at
        for role, own in wishes.items()
        for at, called in reversed(list(enumerate(names)))
        if is_called(called, own) or str(at + 1) in own
    }
    if not {"text", "words"} & set(wishes):
        columns = _speech(names, examples, set(columns.values())) | columns
    if not {"text", "words"} & set(columns):
        raise UnreadableError(
            "files that are tables without a column of text",
            f"{name} is a table, but no column clearly has text in it. Its columns: "
            f"{listing(filter(None, names), 30)}. Name one with --columns text=NAME, or with "
            "--columns words=NAME if each row is a word.",
        )
    free = {heading(own): at for at, own in enumerate(names) if at not in columns.values()}
    for role in _DESCRIPTIONS:
        found = [free[own] for own in listed(f"column {role}") if own in free]
        settled = role in wishes or (role in AGES and not set(AGES).isdisjoint(columns))
        if found and not settled and (role != "utterance" or "words" in columns):
            columns[role] = found[0]
    if "tags" not in wishes:
        columns |= _tags(names, examples, columns, headed=header is not None)
    first_line = body[0].line if body else rows[-1].line + 1
    return Layout(header, first_line, names, columns, examples)


def _kinds(row: Row) -> list[str]:
    """What the cells that could be names of columns say that they are."""
    names = (cell for cell in row.cells if 1 < len(cell) < 40 and cell.count(" ") < 3)
    return list(filter(None, map(kind_of, names)))


def _width(rows: Sequence[Row]) -> int:
    """How many columns there are: the most that a tenth of the rows fill."""
    widths = Counter(len(row.cells) for row in rows)
    return max((width for width in widths if 10 * widths[width] >= len(rows)), default=1)


def _is_data(row: Row, rows: Sequence[Row]) -> bool:
    """Whether a cell is a number, a tag, or something that other rows have in its column."""
    # Under a header of several known names, "word" may well recur as a word.
    others = [other for other in rows if other.cells != row.cells] if len(_kinds(row)) < 2 else []
    few = len(others) // 100
    return any(
        cell.isdigit()
        or (len(row.cells) == 2 and share_of("parts of speech", [cell]) == 1)
        or (len(row.cells) > 1 and sum(other.cell(at) == cell for other in others) > few)
        for at, cell in enumerate(row.cells)
        if cell
    )


def _unknown_header(rows: Sequence[Row]) -> Row | None:
    """A first row of known names, though none is of text, or of short names above sentences."""
    width = _width(rows)
    first = next((row for row in rows if len(row.cells) >= width), None)
    if not first or _is_data(first, rows):
        return None
    if len(_kinds(first)) > 1:
        return first
    below = [row for row in rows if row.line > first.line]
    above_sentences = [
        cell
        for at, cell in enumerate(first.cells)
        if are_sentences([row.cell(at) for row in below])
    ]
    short = all(len(cell.split()) < min(width, 2) + 1 for cell in above_sentences)
    named = above_sentences and short and not any(cell[-1:] in ".?!" for cell in above_sentences)
    return first if named and (width > 1 or first.cells[0].istitle()) else None


def _body(rows: Sequence[Row], header: Row | None) -> list[Row]:
    """The rows under the titles, the header, and any second row that explains the header."""
    if not header:
        start = next((at for at, row in enumerate(rows) if len(row.cells) > 1), 0)
        # Where other words lack a tag too, a lone cell at the top may be one of them.
        titled = start < 5 and all(len(row.cells) > 1 for row in rows[start:])
        return list(rows[start if titled else 0 :])
    body = [row for row in rows if row.line > header.line and row.cells != header.cells]
    return body[1:] if len(body) > 1 and _explains(body[0], body[1:]) else body


def _explains(row: Row, below: Sequence[Row]) -> bool:
    cells = [cell for cell in row.cells if cell]
    bracketed = all(cell[0] + cell[-1] in ("()", "[]", "<>") and len(cell) > 2 for cell in cells)
    renamed = len(_kinds(row)) == len(cells) > 1
    return (bracketed or renamed) and not _is_data(row, below)


def _has_row_name(row: Row, names: int) -> bool:
    """R's write.table numbers each row, and gives that column no name."""
    return len(row.cells) == names + 1 and row.cells[0].isdigit()


def _speech(names: list[str], examples: list[list[str]], taken: set[int]) -> dict[str, int]:
    """The column of sentences, as ``text``, or else that with a word in each row, as ``words``."""
    if is_childes_db(names):
        headings = list(map(heading, names))
        at = headings.index("gloss")
        by_word = {"token_order", "utterance_id"} & set(headings) and not are_sentences(
            examples[at]
        )
        return {"words" if by_word else "text": at}
    kinds = {
        at: kind_of(name)
        for at, name in enumerate(names)
        if at not in taken and examples[at] and not are_numbers(examples[at])
    }
    spaced = [at for at in kinds if are_sentences(examples[at])]
    text = sorted((at for at in kinds if kinds[at] == "text"), key=lambda at: at not in spaced)
    words = [at for at in kinds if kinds[at] == "words"]
    # Beside a column of words, a sentence that is repeated only says which words belong together.
    if text and (not words or (text[0] in spaced and _vary(examples[text[0]]))):
        return {"text": text[0]}
    if words:
        return {"text" if words[0] in spaced else "words": words[0]}
    unknown = [at for at in kinds if not kinds[at] and not are_tags(examples[at])]
    if sentences := [at for at in unknown if at in spaced]:
        return {"text": sentences[0]} if len(sentences) == 1 else {}
    if len(names) == 1:
        return {"text": 0} if unknown else {}
    plain = [at for at in unknown if not _are_codes(examples[at])] or list(kinds)
    return {"words": plain[0]} if plain and names[0] == "1" else {}


def _vary(values: list[str]) -> bool:
    return len(set(values)) > 0.7 * len(values)


def _are_codes(values: list[str]) -> bool:
    """Whether the values are in capitals, as tags are."""
    return 2 * sum(value.isupper() for value in values) > len(values)


def _tags(
    names: list[str], examples: list[list[str]], columns: dict[str, int], *, headed: bool
) -> dict[str, int]:
    free = [at for at in range(len(names)) if at not in columns.values()]
    named = [at for at in free if kind_of(names[at]) == "tags"]
    found = sorted(named, key=lambda at: not are_tags(examples[at]))
    found += [at for at in free if not kind_of(names[at]) and are_tags(examples[at])]
    if "words" not in columns:
        # A label for the whole sentence is no use. There must be one for each word.
        spaced = are_sentences(examples[columns["text"]])
        found = [
            at for at in found if are_tags(examples[at]) or are_sentences(examples[at]) == spaced
        ]
    elif not headed:
        after = [at for at in free if at > columns["words"]]
        found = after[:1] if columns["words"] == 0 else found or after or free
    return {"tags": found[0]} if found else {}
