"""A transcript's utterances, each a main tier with its dependent tiers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

START = "\n*"

TIER = r".*(?:\n[ \t].*)*"
"""A pattern for the rest of a tier, which may go on in indented lines."""
_OTHER_LINES = r"(?:\n(?!\*|%mor:).*)*"
_RECORD = re.compile(rf"\n\*(?:([^\s:]{{1,20}}):({TIER}){_OTHER_LINES}(?:\n%mor:({TIER}))?)?")


class Tiers(NamedTuple):
    """An entry for each record. One that is malformed has no speaker's code."""

    codes: list[str | None]
    mains: list[str]
    mors: list[str | None]


@dataclass(frozen=True)
class Records:
    """``text`` has `START` before each record, and ``lines`` the line that each begins on."""

    text: str
    lines: Sequence[int]

    @classmethod
    def in_file(cls, text: str) -> tuple[str, Self]:
        """What comes before the first record, and the records."""
        text = f"\n{text}\n"
        letters = np.frombuffer(text.encode(), np.uint8)
        breaks = np.flatnonzero(letters[:-1] == ord("\n"))
        lines = np.flatnonzero(letters[breaks + 1] == ord("*")) + 1
        first = text.find(START) if len(lines) else -1
        return text[:first], cls(text[first:-1], lines.tolist())

    @classmethod
    def of(cls, numbered: Sequence[tuple[int, str]]) -> Self:
        """From each record's line, and its text without the star."""
        text = "".join(START + record.replace(START, "\n *") for _, record in numbered)
        return cls(text, [line for line, _ in numbered])

    def __iter__(self) -> Iterator[tuple[int, str]]:
        """Each record's line, and its text without the star."""
        return zip(self.lines, self.text.split(START)[1:], strict=True)

    def tiers(self) -> Tiers:
        """The speakers and the tiers of all the records."""
        parts = _RECORD.split(self.text)  # Each record's three groups, and the rest of it.
        return Tiers(parts[1::4], parts[2::4], parts[3::4])
