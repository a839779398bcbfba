"""The settings of `words`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from wordkind.analyses.compare.settings import CompareOptions
from wordkind.counting.context import Boundaries
from wordkind.formats.options import ReadKeywords
from wordkind.settings import Options


@dataclass(frozen=True, kw_only=True)
class WordOptions(Options):
    """In which groups the words are measured, and by which contexts."""

    by: str | None = None
    """What makes a group: language, corpus, child, age, speaker, role. By default, one group."""
    contexts: str = CompareOptions.contexts
    """The contexts that categorise each word, by name or by offsets, with spaces between them."""
    ages: Literal["binned", "cumulative"] = "binned"
    """Whether an age has the speech of its own bin, or all speech up to its end."""
    age_bin: int = 6
    """The months in a bin of ages."""
    boundaries: Boundaries = "mark"
    """What a context sees at the edge of an utterance. No frame crosses one."""
    top: int = 45
    """How many of the commonest frames count as frequent."""
    folds: int = 5
    """Into how many folds the transcripts are divided. Each is held out in turn."""

    def __post_init__(self) -> None:
        super().__post_init__()
        checked = self.as_comparison()
        self._set("by", checked.by)
        self._set("contexts", checked.contexts)

    def as_comparison(self) -> CompareOptions:
        """The same choices, as the code that `words` shares with `compare` takes them."""
        return CompareOptions(**self.to_dict(), equal=False)


class WordKeywords(ReadKeywords, total=False):
    """`WordOptions`, as Python functions take them."""

    by: str | Sequence[str] | None
    contexts: str | Sequence[str]
    ages: Literal["binned", "cumulative"]
    age_bin: int
    boundaries: Boundaries
    top: int
    folds: int
