"""The user's seeds, as labels on a corpus's words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Self

import numpy as np

from wordkind.arrays import Bools, Ints
from wordkind.corpus.seeds import UNNAMED, Seeds
from wordkind.corpus.vocabulary import match_words
from wordkind.errors import WordkindError, listing, option
from wordkind.methods.pos.settings import MAX_POS_CLASSES


@dataclass(frozen=True)
class Labels:
    """Word ``w`` has the label ``names[given[w]]``, or none at -1, and is ``certain[w]`` of it."""

    names: Sequence[str]
    given: Ints
    certain: Bools

    @classmethod
    def of(cls, seeds: Seeds, words: Sequence[str]) -> Self:
        """The labels of those seeds that are among the words."""
        certain = _located(seeds.certain, words)
        found = _located(seeds.soft, words) | certain
        names = sorted(set(found.values()))
        if seeds and not names:
            raise WordkindError(
                "The corpus has none of the seed words "
                f"({listing([*seeds.certain, *seeds.soft], 5)}). "
                "Check that each line has the word before its label."
            )
        if len(names) > MAX_POS_CLASSES:
            raise WordkindError(
                f"The seeds have {len(names):,} labels, and wordkind takes at most "
                f"{MAX_POS_CLASSES}. They may be glosses or very fine tags. Give parts of speech, "
                f"or merge a corpus's tags with {option('tagset')}."
            )
        numbers = {name: number for number, name in enumerate(names)}
        given, is_certain = np.full(len(words), -1), np.zeros(len(words), bool)
        given[list(found)] = [numbers[name] for name in found.values()]
        is_certain[list(certain)] = True
        return cls(names, given, is_certain)

    @property
    def soft(self) -> Bools:
        """(words,) Whether a word has a label that may change."""
        return (self.given >= 0) & ~self.certain

    def folded(self, nodes: Ints) -> Self:
        """The labels once word ``w`` is ``nodes[w]``. A certain one stands, then the commonest."""
        order = np.lexsort((self.given < 0, ~self.certain))
        chosen = order[np.unique(nodes[order], return_index=True)[1]]
        return replace(self, given=self.given[chosen], certain=self.certain[chosen])

    def names_of(self, labels: Ints) -> list[str]:
        """The name of each label. Those past the user's get numbers that are not yet taken."""
        free = (name for n in count() if (name := f"{UNNAMED}{n}") not in self.names)
        return [self.names[label] if label < len(self.names) else next(free) for label in labels]


def _located(labels: Mapping[str, str], words: Sequence[str]) -> dict[int, str]:
    """Each word's label. A seed spelled exactly as the word prevails over one that is near it."""
    seeds = sorted(labels)
    found = zip(match_words(seeds, words).tolist(), seeds, strict=True)
    ranked = sorted(found, key=lambda pair: words[pair[0]] == pair[1])
    return {word: labels[seed] for word, seed in ranked if word >= 0}
