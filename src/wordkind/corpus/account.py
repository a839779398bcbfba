"""The account of a reading: what was read, and what was left out where."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple


class Origin(NamedTuple):
    """Where an utterance comes from. ``age`` is the target child's, in months."""

    file: str
    speaker: str = ""
    role: str = ""
    child: str = ""
    age: float | None = None
    language: str = ""


class File(NamedTuple):
    """A file that was read and selected."""

    name: str
    format: str
    encoding: str


class Omission(NamedTuple):
    """``amount`` of something left out. ``line`` is 0 where the whole file is meant."""

    what: str
    file: str
    line: int = 0
    amount: int = 1


class Use(NamedTuple):
    """A tier or a column of a file, and the role that it was read in, or "" if it was not read.

    ``option`` is the one that overrides the choice: ``tiers`` or ``columns``.
    """

    option: str
    file: str
    name: str
    role: str
    example: str


@dataclass
class Account:
    """The files behind a corpus, and everything in them that it leaves out."""

    files: list[File] = field(default_factory=list)
    omissions: list[Omission] = field(default_factory=list)
    uses: list[Use] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    bytes_read: int = 0
    is_mid_line: bool = False
    """Whether the last read of a live pipe stopped inside a line, so that more is on its way."""
    arguments: dict[str, str] = field(default_factory=dict)
    """The path, as the user gave it, that each file came from."""
    opened: set[object] = field(default_factory=set)
    """What has been opened, so that a file that is named twice counts once."""
    documents: dict[str, str] = field(default_factory=dict)
    """The table that each transcript is in, where a table holds several."""
    analyses_are_tags: bool = False
    """Whether some morphemes and glosses come from a tagger, and so would give its tags away."""

    def document_of(self, origin: Origin) -> str:
        """The name of the file, or the sheet, that an utterance stands in."""
        return self.documents.get(origin.file, origin.file)

    def absorb(self, other: "Account") -> None:
        """Add the account of another part of the same reading."""
        self.files += other.files
        self.omissions += other.omissions
        self.uses += other.uses
        self.bytes_read += other.bytes_read

    def omit(self, what: str, file: str, line: int = 0, amount: int = 1) -> None:
        """Record something that was left out."""
        if amount:
            self.omissions.append(Omission(what, file, line, amount))

    def totals(self) -> list[tuple[str, int]]:
        """How much of each kind was left out: whole files first, then the largest amounts."""
        totals: Counter[str] = Counter()
        for omission in self.omissions:
            totals[omission.what] += omission.amount
        return sorted(totals.most_common(), key=lambda total: not total[0].startswith("files"))

    def describe(self) -> str:
        """What was left out, in a sentence; or "" if nothing was."""
        totals = "; ".join(f"{what} ({amount:,})" for what, amount in self.totals())
        return f"Left out: {totals}." if totals else ""


def format_age(months: float) -> str:
    """An age in CHAT's notation, years;months."""
    return f"{int(months) // 12};{int(months) % 12}"
