"""How loosely each span is joined to the one before. Where that is 0 or more, a phrase ends.

Utterance edges are the only phrase edges that can be seen, so they are the teacher.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from wordkind.analyses.phrases.spans import Spans
from wordkind.arrays import Floats, shares_of
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.vocabulary import match_words

CLASS_WEIGHT = 20
"""A word's class counts as this many of its neighbours, so a rare word goes by its class."""


def word_spans(corpus: Corpus) -> Spans:
    """A span for each token that `tag` classed, but for punctuation. $, % and & are words."""
    spoken = pl.Series(corpus.words, dtype=pl.String).str.contains(r"[\p{L}\p{N}\p{Sc}%&]")
    tokens = np.flatnonzero(spoken.to_numpy()[corpus.ids])
    edges = np.union1d(corpus.offsets, corpus.gaps[:, 1])
    opens = (np.diff(tokens, prepend=-2) > 1) | np.isin(tokens, edges)
    return Spans(tokens, tokens + 1, corpus.gold()[tokens], opens)


def adjacent(spans: Spans, size: int) -> Floats:
    """(size + 1, size + 1) Smoothed counts of each class before each. The last is the edge."""
    stream = np.append(np.insert(spans.classes, np.flatnonzero(spans.opens), size), size)
    cells = stream[:-1].astype(np.int64) * (size + 1) + stream[1:]
    return np.bincount(cells, minlength=(size + 1) ** 2).reshape(size + 1, -1) + 0.5


def association(counts: Floats) -> Floats:
    """The pointwise mutual information of each cell, in bits."""
    return np.asarray(np.log2(shares_of(counts) / shares_of(counts.sum(axis=0, keepdims=True))))


@dataclass(frozen=True, eq=False)
class WordJoints:
    """A phrase ends at a word if what follows that word tends to begin utterances, as after *in*
    and not after *the*. Likewise one begins at a word if what precedes it tends to end them.

    Attributes
    ----------
    by_class
        (2, classes) How much each class's followers are like beginnings, and its precedents like
        ends, in bits above the average.
    sums, counts
        (2, words + 1) The same, summed over each word's own neighbours. The last word is unseen.
    repeats
        (classes,) The bits by which a class tends to follow itself, as names do, which binds it.
    """

    by_class: Floats
    words: Sequence[str]
    sums: Floats
    counts: Floats
    repeats: Floats

    @classmethod
    def fit(cls, corpus: Corpus, spans: Spans, size: int) -> Self:
        """Learn from the words of a corpus and their classes."""
        table, ids = adjacent(spans, size), corpus.ids[spans.starts]
        after = np.flatnonzero(~spans.opens)
        by_class, sums, counts = [], [], []
        for pairs, own, other in (table, after - 1, after), (table.T, after, after - 1):
            like_edge = association(pairs)[-1, :-1]
            like_edge -= np.average(like_edge, weights=pairs.sum(axis=0)[:-1])
            by_class.append((shares_of(pairs[:-1, :-1]) * like_edge).sum(axis=1))
            sums.append(
                np.bincount(ids[own], like_edge[spans.classes[other]], len(corpus.words) + 1)
            )
            counts.append(np.bincount(ids[own], minlength=len(corpus.words) + 1))
        repeats = association(table).diagonal()[:-1].clip(0)
        return cls(
            np.array(by_class), corpus.words, np.array(sums), np.array(counts, float), repeats
        )

    def looseness(self, corpus: Corpus, spans: Spans) -> Floats:
        """(spans,) For each word. A rare word goes by its class."""
        words = match_words(corpus.words, self.words)[corpus.ids[spans.starts]]
        evidence = self.sums[:, words] + CLASS_WEIGHT * self.by_class[:, spans.classes]
        ends, begins = evidence / (self.counts[:, words] + CLASS_WEIGHT)
        bond = self.repeats[spans.classes] * (spans.classes == np.roll(spans.classes, 1))
        return np.asarray(np.maximum(np.roll(ends, 1), begins) - bond)


@dataclass(frozen=True, eq=False)
class ClassJoints:
    """Joints that depend on the two classes alone: a (classes, classes) table."""

    table: Floats

    @classmethod
    def of_hidden_edges(cls, spans: Spans, size: int) -> Self:
        """Two phrases part if an unseen utterance edge between them explains their meeting."""
        bits = association(adjacent(spans, size))
        return cls(bits[:-1, -1:] + bits[-1:, :-1] - bits[:-1, :-1])

    @classmethod
    def of_association(cls, spans: Spans, size: int) -> Self:
        """The plain bigram chunker: two classes part if they meet no more than by chance."""
        return cls(-association(adjacent(spans, size))[:-1, :-1])

    def looseness(self, corpus: Corpus, spans: Spans) -> Floats:
        """(spans,) For each span."""
        return self.table[np.roll(spans.classes, 1), spans.classes]
