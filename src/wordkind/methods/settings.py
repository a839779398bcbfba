"""The settings that several methods share."""

from dataclasses import dataclass
from typing import Literal, TypedDict

from wordkind.settings import Options, PathLike

Metric = Literal["spearman", "pearson", "cosine", "hellinger"]
TokenLabels = Literal["classes", "upos"]
Rule = Literal["network", "correlate"]


@dataclass(frozen=True, kw_only=True)
class Learning(Options):
    """What every method of learning takes."""

    classes: int | None = None
    """How many classes. By default, a number that suits the method and the corpus."""
    seed: int = 0
    """Seed of the method's random draws; spearman makes none."""
    min_count: int | None = None
    """Rarer words stay out of spearman's tree (default 5), or share a class in brown (1)."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._require("seed", 0)
        self._require("min_count", 1)


@dataclass(frozen=True, kw_only=True)
class Resources(Options):
    """Where `learn --method brown` counts. These change no result, so no signature has them."""

    scheduler: str | None = None
    """brown: read and count on the Dask cluster at this address."""
    save_counts: str | None = None
    """brown: save the counts in this folder, which can then be given as the corpus."""
    memory: float | None = None
    """brown: gigabytes that may be used. By default, what is available."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._require("memory", 0.1)


class LearningKeywords(TypedDict, total=False):
    """`Learning`, as Python functions take it."""

    classes: int | None
    seed: int
    min_count: int | None


class ResourceKeywords(TypedDict, total=False):
    """`Resources`, as Python functions take them."""

    scheduler: str | None
    save_counts: PathLike | None
    memory: float | None
