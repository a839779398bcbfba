"""Seeds from a list of words, from the report's seeds.tsv, or from a corrected lexicon."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from wordkind.corpus.account import Account
from wordkind.corpus.seeds import UNNAMED, Seeds, TaggedSentence
from wordkind.errors import WordkindError
from wordkind.formats.options import ReadOptions
from wordkind.formats.registry import FORMATS, UNLABELLED_TABLE, choose
from wordkind.progress import log
from wordkind.reading.class_files import LABELS, WORDS, Entry, column_of, entries_of, tidy
from wordkind.sources import workbooks
from wordkind.sources.documents import Document, UnreadableError, decode
from wordkind.sources.opening import open_sources
from wordkind.sources.rows import Sheet, find_header, heading, read_tables, top_rows

SAMPLE_ROWS = 200
MOST_REPEATS = 20
"""Among those rows, a list repeats a few ambiguous words, and a tagged corpus many more."""
STRAGGLERS = 0.1
"""A class counts as renamed although this share of its rows keep the old name."""
LEAST_RENAMED = 3
"""To change every row of a smaller class is to move its words, not to rename it."""

_LIKE_LISTS = (FORMATS["labelled"], FORMATS["columns"], FORMATS["text"], UNLABELLED_TABLE)
_CLASS_SHEET = {"class"}, {"name"}, {"typical"}
_NOT_CHECKED = ("", "no", "n", "0", "false", "na")


def is_word_list(path: str) -> bool:
    """Whether a path holds words with their labels, as against a tagged corpus."""
    for source in open_sources(path, Account()):
        if source.path.suffix.lower() in workbooks.SUFFIXES:
            return source.named
        return source.named and _lists_words(next(decode(source)))
    return False


def _lists_words(document: Document) -> bool:
    rows = top_rows(document.head, SAMPLE_ROWS)
    header = find_header(rows, WORDS, LABELS)
    column = column_of(list(map(heading, header.cells)), WORDS) if header else None
    if header and {"label", "source"} <= set(map(heading, header.cells)):
        return True
    words = [row.cell(column) if header else tuple(row.cells) for row in rows]
    if len(words) - len(set(words)) > MOST_REPEATS:
        return False
    try:
        is_ours = header or find_header(rows, *_CLASS_SHEET)
        return bool(is_ours) or choose(document, ReadOptions()) in _LIKE_LISTS
    except UnreadableError:
        return True


def read_word_list(path: str) -> Seeds:
    """The seeds in a table. A word that is listed with several labels may take any of them."""
    sheets = read_tables(path, WORDS, LABELS)
    names = _class_names(sheets)
    _require_answers(sheets)
    entries = entries_of(sheets)
    tokens: list[Entry] = []
    if "learned" in entries[0].cells:
        checked, classes = _corrections(entries, names)
    else:
        # The page keeps labels apart that differ only in capitals, and merges none by accident.
        entries = entries if any(map(_is_class, entries)) else _in_one_case(entries)
        tokens = [entry for entry in entries if entry.cells.get("position")]
        entries = [entry for entry in entries if not entry.cells.get("position")]
        checked = [entry for entry in entries if not _is_class(entry)]
        classes = [entry for entry in entries if _is_class(entry)]
    words: defaultdict[str, list[str]] = defaultdict(list)
    for word, label, cells in checked:
        words[word] += filter(None, (label, tidy(cells.get("also", ""))))
    sentences = [_tagged_sentence(entry, path) for entry in tokens]
    answered = [entry.word for entry in checked if _is_answer(entry)]
    return Seeds(words, {word: label for word, label, _ in classes}, sentences, answered=answered)


def _require_answers(sheets: Sequence[Sheet]) -> None:
    """Refuse the workbook that `ask` writes, if it is still as it was written."""
    for sheet in (sheet for sheet in sheets if "you_gave" in sheet.header):
        if not any(row.cell(column_of(sheet.header, LABELS)) for row in sheet.rows):
            raise WordkindError(
                f"{sheet.name} has questions but no answers. It may not have been saved. Type "
                "each answer in the column label, and save it."
            )


def _tagged_sentence(entry: Entry, path: str) -> TaggedSentence:
    """A row about one token: its sentence, and its position there, from 1."""
    sentence, position, occurrence = (
        entry.cells.get(name, "") for name in ("sentence", "position", "occurrence")
    )
    words, position, occurrence = sentence.split(" "), tidy(position), tidy(occurrence) or "0"
    is_numbered = (
        position.isdecimal() and occurrence.isdecimal() and 0 < int(position) <= len(words)
    )
    if not is_numbered or f" {entry.word} " not in f" {' '.join(words[int(position) - 1 :])} ":
        raise WordkindError(
            f"In {path}, the word {entry.word!r} is not at position {position} of its sentence, "
            f"{sentence[:60]!r}. The row may have been changed by a spreadsheet. Mend it or, to "
            "label the word wherever it stands, empty its position."
        )
    tags = [entry.label if at == int(position) else None for at in range(1, len(words) + 1)]
    return TaggedSentence(words, tags, int(occurrence))


def _in_one_case(entries: Sequence[Entry]) -> list[Entry]:
    """Labels that differ only in capitals are one, in its commonest spelling, or else its first."""
    spellings: dict[str, str] = {}
    for label, _ in Counter(entry.label for entry in entries).most_common():
        if (usual := spellings.setdefault(label.casefold(), label)) != label:
            log.info("The seeds' label %s is taken as %s.", label, usual)
    return [entry._replace(label=spellings[entry.label.casefold()]) for entry in entries]


def _is_class(entry: Entry) -> bool:
    # In a lexicon without the learned classes, no row can be known for a correction.
    return entry.cells.get("source", "").lower() == "class" or "placed" in entry.cells


def _is_answer(entry: Entry) -> bool:
    """Whether a row is marked as one, or stands in the workbook that `ask` writes."""
    return entry.cells.get("source", "").lower() == "answer" or "you_gave" in entry.cells


def _class_names(sheets: Sequence[Sheet]) -> dict[str, str]:
    """The names that were typed on the sheet of classes in lexicon.xlsx."""
    for sheet in sheets:
        if header := find_header(sheet.rows[:SAMPLE_ROWS], *_CLASS_SHEET):
            if len(sheets) == 1:
                raise WordkindError(
                    f"{sheet.name} has the workbook's classes but not its words: a CSV file holds "
                    "only one sheet. Give the workbook itself, saved as xlsx."
                )
            headings = list(map(heading, header.cells))
            label, name = headings.index("class"), headings.index("name")
            rows = (row for row in sheet.rows if row.line > header.line)
            return {row.cell(label): tidy(row.cell(name)) for row in rows if row.cell(name)}
    return {}


def _corrections(
    entries: Sequence[Entry], names: Mapping[str, str]
) -> tuple[list[Entry], list[Entry]]:
    """The rows of a lexicon that were moved or checked, and all as learned, but renamed."""
    learned = [tidy(entry.cells["learned"]) for entry in entries]
    renamed = _renamed_classes(learned, [entry.label for entry in entries])
    new_names = set(renamed.values())
    # Spreadsheets are apt to give a typed name a capital.
    known = {*learned, *new_names, *names.values()}
    spellings = {name.casefold(): name for name in sorted(known)}
    checked: list[Entry] = []
    classes: list[Entry] = []
    for (word, label, cells), was in zip(entries, learned, strict=True):
        if label not in known:
            label = spellings.setdefault(label.casefold(), label)
        if label not in new_names:  # It may be a class's old name or number.
            label = renamed.get(label, label)
        label, unmoved = (names.get(name, name) for name in (label, renamed.get(was, was)))
        is_checked = cells.get("checked", "").lower() not in _NOT_CHECKED
        if is_checked or label != unmoved:
            checked.append(Entry(word, _as_label(label), cells))
        if unmoved:
            classes.append(Entry(word, _as_label(unmoved), cells))
    return checked, classes


def _as_label(name: str) -> str:
    return UNNAMED + name if name.isdigit() else name


def _renamed_classes(learned: Sequence[str], labels: Sequence[str]) -> dict[str, str]:
    """The new name of each learned class whose rows were all changed."""
    now: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for old, label in zip(learned, labels, strict=True):
        now[old][label] += 1
    return {
        old: rows.most_common(1)[0][0]
        for old, rows in now.items()
        if old and rows.total() >= LEAST_RENAMED and rows[old] <= STRAGGLERS * rows.total()
    }
