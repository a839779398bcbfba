"""Prose with the numbers of its verses among the words, as it is copied from a printed Bible."""

import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import regex

from wordkind.formats.job import Job
from wordkind.formats.passages import Passage
from wordkind.formats.text.reader import read_prose
from wordkind.sources.documents import Document

LEAST_VERSES = 4
LONGEST_VERSE = 80
"""In words, on average. Numbers that come more seldom are those of pages or sections."""
IN_ORDER_SHARE = 0.7
"""The rest begin a chapter, or belong to the text."""
REACH = 3
"""The next verse's number is among so many, since numbers of the text may come between."""

_NUMBER = regex.compile(
    r"(?<!\S)[\[(]?(?:\d{1,3}:)?(\d{1,3}|[⁰¹²³⁴-⁹]{1,3})[\])]?"  # 7, ⁷, [7] or 3:7
    r"(?=\s*+\p{P}?\p{Lu}|\s+\p{P}?\p{L}|(?<=[\])])\s*$)"
)


def recognise(sample: str) -> bool:
    """Whether most of the numbers before words count up, and come as often as verses do."""
    return _verses_in(sample) > 0


def outnumber_lines(sample: str) -> bool:
    """Whether there are verses within the lines, and not only one at the start of each."""
    return _verses_in(sample) > sum(bool(line.strip()) for line in sample.split("\n"))


def _verses_in(sample: str) -> int:
    """How many numbers count up, or 0 if they are too few to be those of verses."""
    numbers = [_value(found) for found in _NUMBER.finditer(sample)]
    verses = 1 + sum(later == earlier + 1 for earlier, later in pairwise(numbers))
    least = max(LEAST_VERSES, IN_ORDER_SHARE * len(numbers), len(sample.split()) / LONGEST_VERSE)
    return verses if verses >= least else 0


def without_numbers(text: str) -> str:
    """The text that is read, line for line."""
    return "".join(_between_numbers(text))


def _between_numbers(text: str) -> list[str]:
    """The text, cut at each number that follows an earlier one or leads to a later one."""
    numbers = list(_NUMBER.finditer(text))
    values = list(map(_value, numbers))
    pieces, start = [], 0
    for at, (number, own) in enumerate(zip(numbers, values, strict=True)):
        earlier, later = values[max(at - REACH, 0) : at], values[at + 1 : at + 1 + REACH]
        if own - 1 in earlier or own + 1 in later:
            pieces.append(text[start : number.start()])
            start = number.end()
    return [*pieces, text[start:]]


def read(document: Document, job: Job) -> Iterator[Passage]:
    """Read it as prose."""
    pieces = _between_numbers(document.text())
    job.account.omit("numbers of verses", document.name, 0, len(pieces) - 1)
    return read_prose(replace(document, head="".join(pieces), rest=iter(())), job)


def _value(number: regex.Match[str]) -> int:
    return int(unicodedata.normalize("NFKC", number[1]))
