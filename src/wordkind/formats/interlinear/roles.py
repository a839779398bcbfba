"""The roles that one speaker's tiers are read in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from wordkind.corpus.account import Use
from wordkind.formats.interlinear.tiers import Tier

EXAMPLE_VALUES, EXAMPLE_CHARACTERS = 8, 200
"""How much of a tier or a column the account keeps, for a person to recognise it by."""


@dataclass
class Choice:
    """The tiers of one speaker. With ``words``, ``text`` gives only the sentences that lack any."""

    text: Tier | None
    words: Tier | None
    morphemes: Tier | None = None
    types: Tier | None = None
    tags: list[Tier] = field(default_factory=list)
    glosses: list[Tier] = field(default_factory=list)
    speakers: Tier | None = None
    rival: Tier | None = None
    """Another tier that is as likely to be the text."""

    @property
    def base(self) -> Tier:
        """The tier that the words come from."""
        base = self.words or self.text
        assert base
        return base

    @property
    def sentences(self) -> Tier:
        """The tier that has an annotation for each utterance."""
        unit = self.base.unit
        return unit.parent.unit if self.words and unit.parent else unit

    def roles(self) -> Iterator[tuple[str, Tier]]:
        """Each chosen tier, with what it is read as."""
        named = {
            "text": self.text,
            "words": self.words,
            "morphemes": self.morphemes,
            "morpheme types": self.types,
            "speaker": self.speakers,
        }
        yield from ((role, tier) for role, tier in named.items() if tier)
        yield from (("tags", tier) for tier in self.tags)
        yield from (("glosses", tier) for tier in self.glosses)


def use_of(option: str, file: str, name: str, role: str, values: Sequence[str]) -> Use:
    """The account's record of a tier or a column."""
    return Use(option, file, name, role, " ".join(values[:EXAMPLE_VALUES])[:EXAMPLE_CHARACTERS])
