"""The settings of `phrases`."""

from dataclasses import dataclass

from wordkind.formats.options import ReadKeywords
from wordkind.settings import Options


@dataclass(frozen=True, kw_only=True)
class PhraseOptions(Options):
    """How classes of phrases are found."""

    levels: int = 3
    """How many times sequences are classed, each time from the classes of the last."""
    classes: int = 20
    """How many classes of phrases at each level."""
    min_count: int = 5
    """A sequence that is seen less often is not a pattern."""
    seed: int = 0
    """Seed of the shuffled baseline."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._require("levels", 1, 6)
        self._require("classes", 2, 200)
        self._require("min_count", 1)
        self._require("seed", 0)


class PhraseKeywords(ReadKeywords, total=False):
    """`PhraseOptions`, as Python functions take them."""

    levels: int
    classes: int
    min_count: int
    seed: int
