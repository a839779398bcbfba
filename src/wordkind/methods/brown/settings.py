"""The settings of class bigrams."""

from dataclasses import dataclass

from wordkind.methods.settings import Learning, LearningKeywords, ResourceKeywords

BROWN_CLASSES = 100
MAX_BROWN_CLASSES = 10_000
SPARE_TIMES, SPARE_CLASSES = 4, (60, 1000)
"""The search starts with so many times more classes, within bounds. More gain bits, slowly."""


@dataclass(frozen=True, kw_only=True)
class Brown(Learning):
    """Class bigrams, the classes under which adjacent words tell most about each other."""

    max_vocabulary: int | None = None
    """brown: words past so many of the commonest share one class."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._require("classes", 2, MAX_BROWN_CLASSES)
        self._require("max_vocabulary", 1)
        self._set("min_count", self.min_count or 1)

    @property
    def pools(self) -> bool:
        """Whether rare words may be pooled."""
        return self.min_count != 1 or self.max_vocabulary is not None

    @property
    def fine_classes(self) -> int:
        """How many classes the search starts from."""
        classes = self.classes or BROWN_CLASSES
        least, most = SPARE_CLASSES
        return classes + min(max(SPARE_TIMES * classes, least), most)


class BrownKeywords(LearningKeywords, ResourceKeywords, total=False):
    """`Brown`, as Python functions take it."""

    max_vocabulary: int | None
