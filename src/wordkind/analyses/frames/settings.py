"""The settings of `frames`."""

from dataclasses import dataclass
from typing import Literal

from wordkind.corpus.units import Gold
from wordkind.counting.context import Boundaries, Context
from wordkind.formats.options import ReadKeywords
from wordkind.settings import Options


@dataclass(frozen=True, kw_only=True)
class FrameOptions(Options):
    """Which frames are frequent, and how they are scored."""

    context: str = "AxB"
    """The shape of a frame: Ax, xB, AxB, ABx, xAB, or offsets such as -2&-1&1."""
    frame: str | None = None
    """Show this one frame instead, such as 'the _ is'. # is a boundary and * any word."""
    top: int = 45
    """How many of the commonest frames."""
    threshold: float | None = None
    """Instead, every frame seen this often; below 1, this share of all frame tokens."""
    rank: Literal["frames", "words"] = "frames"
    """Rank frames by their own count, or one-word frames by their word's."""
    boundaries: Boundaries = "stop"
    """stop allows no frame across an utterance boundary; mark makes it a frame element."""
    gold: Gold = "token"
    """Each token's own tag, or its word's commonest."""
    merge: float | None = None
    """Join two frames when each has at least this share of its words in the other."""
    shuffles: int = 200
    """How many permutations give the baseline and its interval."""
    seed: int = 0
    """Seed of the permutations."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set("context", str(Context.parse(self.context)))
        self._require("top", 1)
        self._require("threshold", 0)
        self._require("merge", 0.001, 1)
        self._require("shuffles", 1, 100_000)
        self._require("seed", 0)


class FrameKeywords(ReadKeywords, total=False):
    """`FrameOptions`, as Python functions take them."""

    context: str | Context
    frame: str | None
    top: int
    threshold: float | None
    rank: Literal["frames", "words"]
    boundaries: Boundaries
    gold: Gold
    merge: float | None
    shuffles: int
    seed: int
