"""Tiers of annotations, each of which hangs from an annotation of the tier above."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from wordkind.errors import WordkindError
from wordkind.formats import conventions
from wordkind.sources.limits import MAX_TIERS

MOST_CODES, LEAST_CODE_USES = 12, 8
"""A coding scheme has few values, each used many times. Speech never repeats itself so."""


@dataclass(eq=False, slots=True)
class Annotation:
    """A value on a tier. Times are in milliseconds, and 0 in a format that has none."""

    tier: "Tier"
    value: str
    line: int
    parent: "Annotation | None" = None
    start: float = 0
    end: float = 0
    source: Any = None
    """What the format's writer finds it by, such as its id."""
    rows: Sequence[range] = ()
    """In Toolbox, the lines of the file that each of its rows takes up."""

    def above(self, tier: "Tier") -> "Annotation | None":
        """This annotation, or the one that it hangs from, on the given tier."""
        found: Annotation | None = self
        while found and found.tier is not tier:
            found = found.parent
        return found


@dataclass(eq=False)
class Tier:
    """An ELAN tier, a FLEx item type or a Toolbox marker. Its properties hold once it is full."""

    name: str
    parent: "Tier | None" = None
    speaker: str = ""
    type_name: str = ""
    has_vocabulary: bool = False
    """Whether its values come from a controlled vocabulary."""
    is_independent: bool = False
    """Whether only its times, and not the file's structure, say that it belongs to its parent."""
    annotations: list[Annotation] = field(default_factory=list, repr=False)

    def add(self, value: str, line: int, parent: Annotation | None = None) -> Annotation:
        """Append an annotation, at the time of its parent."""
        start, end = (parent.start, parent.end) if parent else (0, 0)
        self.annotations.append(Annotation(self, value.strip(), line, parent, start, end))
        return self.annotations[-1]

    @cached_property
    def values(self) -> list[str]:
        """The values that are not empty."""
        return [annotation.value for annotation in self.annotations if annotation.value]

    @cached_property
    def kind(self) -> str:
        """What the name says that this is, without the name of the speaker."""
        name = self.name.partition("@")[0]
        if len(self.speaker) > 1:
            name = name.replace(self.speaker, "")
        kind = conventions.kind_of(name)
        if kind == "speaker" and not self.parent and conventions.are_sentences(self.values):
            return ""  # "Speaker 1" has what that speaker says.
        if kind == "id" and conventions.are_sentences(self.values):
            # ELAN's import from FLEx names a tier after the segment numbers, whatever it holds.
            numbered = sum(any(map(str.isdigit, value)) for value in self.values)
            return kind if 2 * numbered > len(self.values) else ""
        return "id" if conventions.are_numbers(self.values) and kind != "tags" else kind

    @cached_property
    def is_coded(self) -> bool:
        """Whether its values are codes and not speech: from a list, in capitals, or few."""
        capitals = sum(value.isupper() and value.count(" ") < 2 for value in self.values)
        few = len(set(self.values)) <= min(MOST_CODES, len(self.values) / LEAST_CODE_USES)
        return self.has_vocabulary or few or capitals > 0.8 * len(self.values)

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
        parents = {annotation.parent for annotation in self.annotations}
        return self.parent.unit if self.parent and len(parents) == len(self.annotations) else self

    def values_by(self, above: "Tier") -> dict[Annotation | None, str]:
        """This tier's text under each annotation of a tier above it."""
        found = defaultdict(list)
        for annotation in self.annotations:
            if annotation.value:
                found[annotation.above(above)].append(annotation.value)
        return {annotation: " ".join(values) for annotation, values in found.items()}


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
