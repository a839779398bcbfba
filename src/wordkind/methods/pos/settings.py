"""The settings of the default method."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wordkind.errors import WordkindError, option
from wordkind.methods.settings import Learning, LearningKeywords
from wordkind.settings import PathLike

if TYPE_CHECKING:
    from wordkind.corpus.corpus import Corpus
    from wordkind.corpus.seeds import Seeds
    from wordkind.methods.model import Model

    SeedsLike = PathLike | Mapping[str, str | Sequence[str]] | Corpus | Model | Seeds

MAX_POS_CLASSES = 300


@dataclass(frozen=True, kw_only=True)
class PartsOfSpeech(Learning):
    """Classes like a linguist's, from contexts and spelling."""

    seeds: list[str] | None = None
    """pos: labels to follow: word<TAB>label lines, a corrected lexicon, a partly tagged corpus,
    a LIFT file or a model. Of several, the later prevail."""
    spelling: bool = True
    """pos: use affixes, capitals and digits as well as the contexts."""
    prior: bool = True
    """pos: use what other languages have in common, which also suggests universal tags."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min_count is not None or (self.classes or 0) > MAX_POS_CLASSES:
            raise WordkindError(
                f"The default method classifies every word, into at most {MAX_POS_CLASSES} "
                f"classes. For more classes, or for {option('min_count')}, add "
                f"{option('method', 'brown')}."
            )
        self._require("classes", 2)


class PosKeywords(LearningKeywords, total=False):
    """`PartsOfSpeech`, as Python functions take it."""

    seeds: "SeedsLike | Sequence[SeedsLike] | None"
    spelling: bool
    prior: bool
