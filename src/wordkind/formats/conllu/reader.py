"""CoNLL-U and CoNLL-X: the syntactic words, with their tags."""

import re
from collections.abc import Iterator
from functools import lru_cache

from wordkind.corpus.account import Origin
from wordkind.corpus.layers import join_parts
from wordkind.errors import option
from wordkind.formats.conllu.marks import (
    EMPTY,
    PREFIX,
    UPOS_COLUMN,
    XPOS_COLUMN,
    without_suggestion,
)
from wordkind.formats.job import Job, SkippedError
from wordkind.formats.passages import PASSAGE_TOKENS, Detail, Passage, Style
from wordkind.formats.selection import TARGET_CHILD
from wordkind.sources.added_columns import MARK
from wordkind.sources.documents import Document, UnreadableError

_TOKEN = re.compile(r"^1(?:(?:\t[^\t\n]*){5,}|(?: +\S+){5} +[\d_]+(?: +\S+){3} *)$", re.MULTILINE)
_ANALYSIS = re.compile(r"\|(MSeg|M?Gloss)=([^|]*)")
_CODES = {TARGET_CHILD: "CHI", "Mother": "MOT", "Father": "FAT", "Investigator": "INV"}


def recognise(sample: str) -> bool:
    """Whether the text is numbered tokens in columns, with comments at most."""
    lines = [line for line in sample[:4000].split("\n") if line.strip() and line[0] != "#"]
    if f"\t{MARK}" in sample:
        return False  # A numbered table, which annotate has made wider.
    return bool(_TOKEN.search(sample)) and sum(line[0].isdigit() for line in lines) > len(lines) / 2


def read(document: Document, job: Job) -> Iterator[Passage]:
    """Read the selected sentences. UD-CHILDES gives speaker, child and age in comments."""
    if not _TOKEN.search(document.head):
        raise UnreadableError(
            "files that are not what their names say",
            f"{document.name} is not CoNLL-U or CoNLL-X: no line is a numbered word in columns. "
            f"If it is plain text, add {option('input_format', 'text')}.",
        )
    passage, reason, selected = Passage(Style(scheme="ud")), "", False
    for line, comments, words, tags, details in _sentences(document, job):
        origin = _origin(document.name, comments)
        reason = job.selection.rejects(origin)
        if reason:
            job.account.omit(f"utterances {reason}", document.name, line)
            continue
        selected = True
        passage.add(origin, words, tags, details or None)
        if len(passage.tokens) > PASSAGE_TOKENS:
            yield passage
            passage = Passage(passage.style)
    if reason and not selected:
        raise SkippedError(reason)
    yield passage


def _sentences(
    document: Document, job: Job
) -> Iterator[tuple[int, dict[str, str], list[str], list[str], list[Detail]]]:
    start = 1
    comments: dict[str, str] = {}
    words: list[str] = []
    tags: list[str] = []
    details: list[Detail] = []
    column = _tag_column(document.head)
    is_detailed = job.layers or any(key in document.head for key in ("Gloss=", "MSeg="))
    for number, line in document.lines():
        fields = _fields(line)
        # Files joined without an empty line between them start again at 1.
        if words and (fields[:1] == ["1"] or not line.strip()):
            yield start, comments, words, tags, details
            start, comments, words, tags, details = number + (not line.strip()), {}, [], [], []
        if line.startswith("#"):
            key, _, value = line[1:].partition("=")
            comments[key.strip()] = value.strip()
        elif len(fields) > XPOS_COLUMN and fields[0].isdigit():
            words.append(fields[1])
            tag = (without_suggestion(fields) if PREFIX in line else fields)[column]
            tags.append("" if tag == EMPTY else tag)
            if is_detailed:
                details.append(_detail(number, fields))
        elif re.match(r"\d+[-.]\d+\s", line):
            job.account.omit("multiword ranges and empty nodes", document.name, number)
        elif line.strip():
            job.account.omit("malformed lines", document.name, number)
    if words:
        yield start, comments, words, tags, details


def _fields(line: str) -> list[str]:
    """The format has tabs, but older treebanks have spaces."""
    return line.split("\t") if "\t" in line else line.split()


def _tag_column(head: str) -> int:
    """UPOS if any word has one, and otherwise XPOS. Two tag sets must not be mixed."""
    rows = (_fields(line[0]) for line in re.finditer(".+", head))
    words = (row for row in rows if len(row) > XPOS_COLUMN and row[0].isdigit())
    upos = (without_suggestion(row)[UPOS_COLUMN] for row in words)
    return UPOS_COLUMN if any(tag != EMPTY for tag in upos) else XPOS_COLUMN


def _detail(line: int, fields: list[str]) -> Detail:
    lemma = "" if fields[2] == EMPTY else fields[2]
    return Detail(line, 0, *_analysis(tuple(_ANALYSIS.findall(f"|{fields[-1]}"))), "", lemma)


@lru_cache(maxsize=1 << 14)
def _analysis(entries: tuple[tuple[str, str], ...]) -> tuple[str, str]:
    """Treebanks of glossed text have MSeg and MGloss, or Gloss, in MISC."""
    misc = dict(entries)
    morphemes = re.split("[-=]", misc.get("MSeg", ""))
    glosses = re.split("[-=]", misc["MGloss"]) if "MGloss" in misc else [misc.get("Gloss", "")]
    return join_parts(morphemes), join_parts(glosses)


def _origin(file: str, comments: dict[str, str]) -> Origin:
    role, age = comments.get("speaker_role", ""), comments.get("speaker_age", "")
    child = "/".join(comments[key] for key in ("corpus_name", "child_name") if key in comments)
    if "child_name" not in comments:
        return Origin(file, _CODES.get(role, role), role)
    # Despite its name, speaker_age is the target child's age in months, whoever is speaking.
    months = float(age) if re.fullmatch(r"\d+(\.\d*)?", age) else None
    return Origin(file, _CODES.get(role, role), role, child, months)
