"""Tiers of annotations, each of which hangs from an annotation of the tier above.

A large file has millions of annotations, so each is only a number: its place in its tier's lists.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from wordkind.arrays import Ints
from wordkind.errors import WordkindError
from wordkind.formats import conventions
from wordkind.sources.limits import MAX_TIERS

NONE = -1
"""In place of the number of an annotation or a token, where there is none."""
MOST_CODES, LEAST_CODE_USES = 12, 8
"""A coding scheme has few values, each used many times. Speech never repeats itself so."""
CAPITALS_SHARE = 0.8
"""Codes are often in capitals. Speech has them only for the odd shout or abbreviation."""


@dataclass(eq=False, repr=False)
class Tier:
    """An ELAN tier, a FLEx item type or a Toolbox marker. Its properties hold once it is full.

    Attributes
    ----------
    has_vocabulary
        Whether its values come from a controlled vocabulary.
    is_independent
        Whether only its times, and not the file's structure, say that it belongs to its parent.
    texts, lines, parents
        Each annotation's text, which may be empty; its line; and the one that it hangs from.
    starts, ends
        Each one's times in milliseconds, in a format that has them.
    sources
        What the format's writer finds each one by, such as its id.
    rows
        In Toolbox, the lines of the file that each row of each annotation takes up.
    """

    name: str
    parent: "Tier | None" = None
    speaker: str = ""
    type_name: str = ""
    has_vocabulary: bool = False
    is_independent: bool = False
    texts: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    parents: list[int] = field(default_factory=list)
    starts: list[float] = field(default_factory=list)
    ends: list[float] = field(default_factory=list)
    sources: list[Any] = field(default_factory=list)
    rows: list[Sequence[range]] = field(default_factory=list)

    def add(self, text: str, line: int, parent: int = NONE) -> int:
        """Append an annotation, and return its number."""
        self.texts.append(text)
        self.lines.append(line)
        self.parents.append(parent)
        return len(self.texts) - 1

    def add_timed(self, text: str, line: int, start: float, end: float, parent: int = NONE) -> int:
        """`add`, in a format that has times."""
        self.starts.append(start)
        self.ends.append(end)
        return self.add(text, line, parent)

    @cached_property
    def values(self) -> list[str]:
        """The texts that are not empty."""
        return list(filter(None, self.texts))

    @cached_property
    def filled(self) -> Ints:
        """The annotations that have those texts."""
        return np.flatnonzero(np.fromiter(map(bool, self.texts), bool, len(self.texts)))

    @cached_property
    def has_sentences(self) -> bool:
        """Whether its values are often of several words."""
        return conventions.are_sentences(self.values)

    @cached_property
    def has_tags(self) -> bool:
        """Whether its values are the usual names of parts of speech."""
        return conventions.are_tags(self.values)

    @cached_property
    def kind(self) -> str:
        """What the name says that this is, without the name of the speaker."""
        name = self.name.partition("@")[0]
        if len(self.speaker) > 1:
            name = name.replace(self.speaker, "")
        kind = conventions.kind_of(name)
        if kind == "speaker" and not self.parent and self.has_sentences:
            return ""  # "Speaker 1" has what that speaker says.
        if kind == "id" and self.has_sentences:
            # ELAN's import from FLEx names a tier after the segment numbers, whatever it holds.
            numbered = sum(any(map(str.isdigit, value)) for value in self.values)
            return kind if 2 * numbered > len(self.values) else ""
        return "id" if conventions.are_numbers(self.values) and kind != "tags" else kind

    @cached_property
    def is_coded(self) -> bool:
        """Whether its values are codes and not speech: from a list, in capitals, or few."""
        capitals = sum(value.isupper() and value.count(" ") < 2 for value in self.values)
        few = len(set(self.values)) <= min(MOST_CODES, len(self.values) / LEAST_CODE_USES)
        return self.has_vocabulary or few or capitals > CAPITALS_SHARE * len(self.values)

    @property
    def hint(self) -> str:
        """What its linguistic type says. People reuse types freely, so it counts for less."""
        return conventions.kind_of(self.type_name)

    @property
    def lineage(self) -> list["Tier"]:
        """This tier and those above it, up to the root."""
        return [self, *(self.parent.lineage if self.parent else ())]

    @cached_property
    def unit(self) -> "Tier":
        """The tier that divides the text as this one does: the words, for a tier of their glosses.

        The annotations decide, since a declared subdivision often holds one translation each.
        """
        is_one_each = len(set(self.parents)) == len(self.parents)
        return self.parent.unit if self.parent and is_one_each else self

    @cached_property
    def _parents(self) -> Ints:
        return np.array([*self.parents, NONE])  # So that the parent of NONE is NONE.

    def above(self, annotations: Ints, scope: "Tier") -> Ints:
        """The annotation on this tier or a higher one that each of some annotations is under."""
        if scope is self:
            return annotations
        if not self.parent:
            return np.full(len(annotations), NONE)
        return self.parent.above(self._parents[annotations], scope)

    def values_by(self, scope: "Tier", among: Ints | None = None) -> dict[int, str]:
        """This tier's text under each annotation of a higher tier, or only ``among`` some."""
        own, above = self.filled, self.above(self.filled, scope)
        if among is not None:
            is_wanted = np.isin(above, among)
            own, above = own[is_wanted], above[is_wanted]
        found = defaultdict(list)
        for annotation, parent in zip(own.tolist(), above.tolist(), strict=True):
            found[parent].append(self.texts[annotation])
        return {parent: " ".join(texts) for parent, texts in found.items()}


def meeting(first: Tier, second: Tier) -> Tier:
    """The finest division of the text that two tiers under one root have in common."""
    lineage = second.lineage
    return next(tier for tier in first.lineage if tier in lineage).unit


def check_number(name: str, tiers: int) -> None:
    """Refuse a file with more tiers than any project has."""
    if tiers > MAX_TIERS:
        raise WordkindError(
            f"{name} has over {MAX_TIERS:,} tiers, which is the limit. Check that it is the right "
            "file, or split it."
        )
