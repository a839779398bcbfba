"""Which columns of a table hold what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile

from wordkind.errors import listing, option
from wordkind.formats.conventions import (
    are_numbers,
    are_sentences,
    are_tags,
    is_called,
    kind_of,
    listed,
)
from wordkind.formats.options import ReadOptions
from wordkind.formats.table.headers import (
    body_rows,
    is_childes_db,
    named_header,
    unknown_header,
    width_of,
)
from wordkind.sources.documents import UnreadableError
from wordkind.sources.rows import TOP_ROWS, Row, heading

MISSING = ("", "NA", "N/A", "#N/A", "NULL", "NaN")
AGES = ("days", "months", "years", "age")
TWO_PART_SHARE, MANY_PART_SHARE = 0.8, 0.1
"""In a column of words, so many may have a space, as in Vietnamese, and so few several."""
VARIED_SHARE = 0.7
"""A column of sentences with fewer distinct ones repeats each for every word of it."""

_FIELD = re.compile(r"# .+:")
"""A line above the rows that describes the file, as in the Parallel Bible Corpus."""
_DESCRIPTIONS = (
    "speaker",
    "role",
    "child",
    *AGES,
    "transcript",
    "utterance",
    "morphemes",
    "glosses",
)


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


def find_layout(
    name: str, rows: Sequence[Row], options: ReadOptions, *, tabbed: bool, headed: bool
) -> Layout:
    """Choose the columns by the user's wishes, then by their names, and then by their content."""
    wishes = options.wishes("columns", [cell for row in rows[:TOP_ROWS] for cell in row.cells])
    wanted = [wish for names in wishes.values() for wish in names if not wish.isdigit()]
    asked = (row for row in rows[:TOP_ROWS] if any(is_called(cell, wanted) for cell in row.cells))
    # A column of words may have its tags few and far between.
    width = max(width_of(rows), 1 + (tabbed and _are_words([row.cells[0] for row in rows])))
    if headed:
        header: Row | None = rows[0]
        body = list(rows[1:])
    else:
        rows = list(dropwhile(lambda row: _FIELD.match(row.cell(0)), rows)) or rows
        header = named_header(rows, width) or next(asked, None) or unknown_header(rows, width)
        body = body_rows(rows, header)
    if header and not body:
        raise UnreadableError(
            "files that are empty",
            f"{name} has only a header, and no rows. Check that it was exported whole.",
        )
    names = list(header.cells) if header else [str(at + 1) for at in range(width)]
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
        _refuse_two_languages(name, names, examples, columns)
    if not {"text", "words"} & set(columns):
        named = [*wishes.get("text", ()), *wishes.get("words", ())]
        fault = f"is called {listing(named)}" if named else "clearly has text in it"
        raise UnreadableError(
            "files that are tables without a column of text",
            f"{name} is a table, but no column {fault}. Its columns: "
            f"{listing(filter(None, names), 30)}. Name one with {option('columns', 'text=NAME')}, "
            f"or with {option('columns', 'words=NAME')} if each row is a word.",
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


def _has_row_name(row: Row, names: int) -> bool:
    """R's write.table numbers each row, and gives that column no name."""
    return len(row.cells) == names + 1 and row.cells[0].isdigit()


def _speech(names: list[str], examples: list[list[str]], taken: set[int]) -> dict[str, int]:
    """The column of sentences, as ``text``, or else that with a word in each row, as ``words``."""
    if is_childes_db(names):
        headings = list(map(heading, names))
        at = headings.index("gloss")
        by_token = "token_order" in headings or "utterance_id" in headings
        return {"words" if by_token and not are_sentences(examples[at]) else "text": at}
    kinds = {
        at: kind_of(name)
        for at, name in enumerate(names)
        if at not in taken and examples[at] and not are_numbers(examples[at])
    }
    spaced = [at for at in kinds if are_sentences(examples[at])]
    text = sorted((at for at in kinds if kinds[at] == "text"), key=lambda at: at not in spaced)
    words = [at for at in kinds if kinds[at] == "words"]
    # Beside a column of words, a sentence that is repeated only says which words belong together.
    if text and (
        not words or words[0] in spaced or (text[0] in spaced and _vary(examples[text[0]]))
    ):
        return {"text": text[0]}
    if words:
        return {"text" if words[0] in spaced else "words": words[0]}
    unknown = [at for at in kinds if not kinds[at] and not are_tags(examples[at])]
    sentences = [at for at in unknown if at in spaced]
    tagged = any(at not in spaced and are_tags(examples[at]) for at in kinds)
    if (
        names[0] == "1"
        and len(names) > 1
        and (tagged or all(_are_words(examples[at]) for at in unknown))
    ):
        return {"words": _words_among(unknown or list(kinds) or [0], examples)}
    if len(sentences) == 1 or (len(names) == 1 and unknown):
        return {"text": (sentences or unknown)[0]}
    return {}


def _refuse_two_languages(
    name: str, names: list[str], examples: list[list[str]], columns: dict[str, int]
) -> None:
    """Nothing says which of two columns of sentences is the corpus, unless one is plainly text."""
    chosen = columns.get("text")
    if is_childes_db(names) or (chosen is not None and _is_plainly_text(names[chosen], names)):
        return
    rivals = [
        at
        for at, own in enumerate(names)
        if (kind_of(own) in ("", "text", "secondary") or heading(own) in ("source", "src"))
        and _are_long(examples[at])
    ]
    if len(rivals) > 1 and "words" not in columns:
        shown = listing(f"{names[at]} ({examples[at][0][:40]!r})" for at in rivals)
        raise UnreadableError(
            "files that are tables without a column of text",
            f"{name} has several columns of sentences, which may be in different languages: "
            f"{shown}. Name one with {option('columns', 'text=NAME')}.",
        )


def _is_plainly_text(name: str, names: list[str]) -> bool:
    """Not "English sentence", nor text_de beside text_fr."""
    parts, text = set(heading(name).split("_")), [n for n in names if kind_of(n) == "text"]
    is_only = text == [name] or heading(name) in (*listed("name text"), "primary_text")
    return is_only and parts.isdisjoint(listed("name secondary"))


def _are_long(values: list[str]) -> bool:
    is_label = are_numbers(values) and all(value.count(" ") < 4 for value in values)
    return are_sentences(values) and not is_label and not are_tags(values)


def _are_words(values: list[str]) -> bool:
    spaces = [value.count(" ") for value in values]
    divided, long = (sum(number > least for number in spaces) for least in (0, 1))
    return divided <= TWO_PART_SHARE * len(values) and long <= MANY_PART_SHARE * len(values)


def _words_among(columns: list[int], examples: list[list[str]]) -> int:
    """The first column, unless it is of a few codes in capitals, as tags are."""
    first = examples[columns[0]]
    codes = 2 * sum(map(str.isupper, first)) > len(first)
    swapped = codes and len(columns) > 1 and len(set(examples[columns[1]])) > len(set(first))
    return columns[1] if swapped else columns[0]


def _vary(values: list[str]) -> bool:
    return len(set(values)) > VARIED_SHARE * len(values)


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
        # Lemmas, unlike tags, are often the words themselves.
        words = set(examples[columns["words"]])
        after.sort(key=lambda at: 3 * sum(v in words for v in examples[at]) > len(examples[at]))
        found = after[:1] if columns["words"] == 0 else found or after or free
    return {"tags": found[0]} if found else {}
