"""Score phrases against gold chunks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wordkind.analyses.phrases.spans import Spans
from wordkind.arrays import Bools, Ints, commonest
from wordkind.corpus.corpus import Corpus
from wordkind.metrics.measures import ratio

SCORED = ("NP", "VP", "PP")
MULTIWORD = "multiword"


class ChunkScore(NamedTuple):
    """Of the ``found`` phrases and the ``gold`` chunks of a kind, ``right`` are both."""

    category: str
    right: int
    found: int
    gold: int

    def measures(self) -> dict[str, float]:
        """Precision, recall and their harmonic mean."""
        return {
            "precision": float(ratio(self.right, self.found)),
            "recall": float(ratio(self.right, self.gold)),
            "f1": float(ratio(2 * self.right, self.found + self.gold)),
        }


class Chunks(NamedTuple):
    """(tokens,) Each token's kind of chunk, and where the chunk that starts at it stops, or -1."""

    names: Sequence[str]
    kinds: Ints
    stops: Ints

    @classmethod
    def of(cls, corpus: Corpus) -> "Chunks":
        """From a corpus tagged B-, I- and O. An I- that continues nothing begins a chunk."""
        names, numbers = np.unique([tag[2:] for tag in corpus.tag_names], return_inverse=True)
        kinds = numbers[corpus.gold()]
        inside = np.array([tag.startswith("I") for tag in corpus.tag_names])[corpus.gold()]
        inside &= kinds == np.roll(kinds, 1)
        inside[corpus.offsets[:-1]] = False
        starts, stops = np.flatnonzero(~inside), np.full(corpus.tokens, -1)
        stops[starts] = np.append(starts[1:], corpus.tokens)
        return cls(names.tolist(), kinds, np.where(names[kinds] == "", -1, stops))

    def score(self, phrases: Spans) -> Iterator[ChunkScore]:
        """A phrase is right if it has a chunk's two ends, and its class that chunk's kind.

        Each class is of the kind that its phrases most often end in. ``all`` adds up the three
        kinds, and ``multiword`` takes every phrase of several words, whatever its class.
        """
        size = int(phrases.classes.max(initial=0)) + 1
        kinds = commonest(phrases.classes, self.kinds[phrases.stops - 1], size)[phrases.classes]
        exact = self.stops[phrases.starts] == phrases.stops
        right = exact & (self.kinds[phrases.starts] == kinds)
        for category, wanted in ("all", SCORED), *((name, (name,)) for name in SCORED):
            numbers = np.flatnonzero(np.isin(self.names, wanted))
            gold = (self.stops >= 0) & np.isin(self.kinds, numbers)
            yield _count(category, right, np.isin(kinds, numbers), gold)
        long_gold = self.stops > np.arange(len(self.stops)) + 1
        yield _count(MULTIWORD, exact, phrases.stops > phrases.starts + 1, long_gold)


def shuffled(phrases: Spans, random: np.random.Generator) -> Spans:
    """The same phrases, with their lengths and classes, in random order within each run."""
    runs = np.cumsum(phrases.opens) - 1
    order = np.lexsort((random.random(len(phrases)), runs))
    lengths = (phrases.stops - phrases.starts)[order]
    before = np.cumsum(lengths) - lengths
    starts = before + (phrases.starts - before)[phrases.opens][runs]
    return replace(phrases, starts=starts, stops=starts + lengths, classes=phrases.classes[order])


def _count(category: str, right: Bools, found: Bools, gold: Bools) -> ChunkScore:
    return ChunkScore(category, int((right & found).sum()), int(found.sum()), int(gold.sum()))
