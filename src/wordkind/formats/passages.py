"""What every format's reader yields: tokens, with marks between them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from wordkind.corpus.account import Origin

PASSAGE_TOKENS = 1 << 19

# No token can hold a line break, so these cannot collide with one.
END = "\n"
"""The utterance ends."""
SOFT_END = "\nsoft"
"""The utterance ends, unless the next word is in lower case."""
NEXT = "\nnext"
"""A new utterance begins, and comes from the passage's next origin."""
GAP = "\ngap"
"""Something unintelligible was said."""
DROPPED = "\ndropped"
"""A punctuation mark stood here."""


class Style(NamedTuple):
    """How a passage's tokens are still to be treated."""

    prose: bool = False
    """They are raw text split at white space, with punctuation and capitals still on them."""
    written: bool = False
    """They are already words, but their punctuation and capitals are treated as in prose."""
    exact: bool = False
    """They stay exactly as they are."""
    scheme: str = ""
    """The family of their tags: ``mor``, ``ud``, or unknown."""


@dataclass
class Passage:
    """Tokens and marks, as a list or as text with spaces between them. It begins with ``NEXT``."""

    style: Style
    text: str = ""
    tokens: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    origins: list[Origin] = field(default_factory=list)

    @classmethod
    def of_text(cls, style: Style, origin: Origin, text: str, line_end: str = END) -> "Passage":
        """A passage of text, with the given mark for each line break."""
        spaced = text.replace("\t", " ").replace("\n", f" {line_end} " if line_end else " ")
        return cls(style, text=f"{NEXT} {spaced}", origins=[origin])

    def add(self, origin: Origin, tokens: list[str], tags: list[str] | None = None) -> None:
        """Append one utterance. An empty tag means none."""
        self.origins.append(origin)
        self.tokens.append(NEXT)
        self.tokens += tokens
        self.tags.append("")
        self.tags += tags or [""] * len(tokens)

    @property
    def size(self) -> int:
        """Roughly how many characters the passage stands for."""
        return len(self.text) + 5 * len(self.tokens)


Utterance: TypeAlias = tuple[Origin, list[str], list[str] | None]
"""Where it comes from, its tokens, and their tags."""


def gather(style: Style, utterances: Iterable[Utterance]) -> Iterator[Passage]:
    """Utterances as passages of a modest size, each from one file."""
    passage = Passage(style)
    for origin, tokens, tags in utterances:
        if len(passage.tokens) > PASSAGE_TOKENS or (
            passage.origins and passage.origins[0].file != origin.file
        ):
            yield passage
            passage = Passage(style)
        passage.add(origin, tokens, tags)
    yield passage
