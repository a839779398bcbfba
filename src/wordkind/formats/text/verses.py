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
    """The text without each number that follows the last or leads to the next."""
    values = [_value(found) for found in _NUMBER.finditer(text)]
    # A number in the text itself may stand between those of two verses.
    counting = (
        own - 1 in values[max(at - 3, 0) : at] or own + 1 in values[at : at + 4]
        for at, own in enumerate(values)
    )
    return _NUMBER.sub(lambda found: "" if next(counting) else found[0], text)


def read(document: Document, job: Job) -> Iterator[Passage]:
    """Read it as prose."""
    text = document.text()
    plain = without_numbers(text)
    removed = len(_NUMBER.findall(text)) - len(_NUMBER.findall(plain))
    job.account.omit("numbers of verses", document.name, 0, removed)
    return read_prose(replace(document, head=plain, rest=iter(())), job)


def _value(number: regex.Match[str]) -> int:
    return int(unicodedata.normalize("NFKC", number[1]))
