"""The settings of Finch and Chater's method."""

from dataclasses import dataclass
from typing import Literal

from wordkind.counting.context import Boundaries, Context
from wordkind.errors import WordkindError, option
from wordkind.methods.settings import Learning, LearningKeywords, Metric, Rule

MAX_TARGETS = 20_000

MAX_CONTEXT_WORDS = 5_000

Linkage = Literal["average", "complete", "single", "weighted"]


@dataclass(frozen=True, kw_only=True)
class Spearman(Learning):
    """Finch and Chater's method: rank-correlate the words' context counts, then cluster."""

    height: float | None = None
    """spearman: cut the tree at this distance (1 - similarity), and not by --classes."""
    targets: int = 1000
    """spearman: how many of the commonest words form the tree."""
    context: str = "-2,-1,1,2"
    """spearman: which neighbours count: offsets, or a name such as Ax, AxB or A+B."""
    context_words: int = 150
    """spearman: how many of the commonest words count as context."""
    boundaries: Boundaries = "mark"
    """spearman: what a context sees at the edge of an utterance."""
    metric: Metric = "spearman"
    """spearman: how two words' context counts are compared."""
    iterations: int = 1
    """spearman: rounds of the network's recall."""
    rule: Rule = "network"
    """spearman: whether later rounds go back through the network, or correlate again."""
    linkage: Linkage = "average"
    """spearman: the distance between two clusters."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set("context", str(Context.parse(self.context)))
        self._require("classes", 2, MAX_TARGETS)
        self._require("height", 0, 2)
        self._require("targets", 2, MAX_TARGETS)
        self._set("min_count", self.min_count or 5)
        self._require("context_words", 1, MAX_CONTEXT_WORDS)
        self._require("iterations", 1, 100)
        if self.classes is not None and self.height is not None:
            raise WordkindError(
                f"{option('classes')} and {option('height')} both say where to cut. Give one of "
                "them."
            )


class SpearmanKeywords(LearningKeywords, total=False):
    """`Spearman`, as Python functions take it."""

    height: float | None
    targets: int
    context: str | Context
    context_words: int
    boundaries: Boundaries
    metric: Metric
    iterations: int
    rule: Rule
    linkage: Linkage
