"""What every format's reader yields: tokens, with marks between them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from wordkind.data.account import Origin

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
