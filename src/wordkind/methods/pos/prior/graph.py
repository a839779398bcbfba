"""A text as the network's input: a node for each word, with its traits, and links between them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from wordkind.arrays import Floats, Ints, indicator, take_lowest
from wordkind.corpus.affixes import beginnings, endings, numbered
from wordkind.methods.pos.consensus import kmeans, squared_distances
from wordkind.methods.pos.prior.derivation import by_suffix
from wordkind.methods.pos.prior.links import Link, Links, mean_of, sharing
from wordkind.methods.pos.prior.text import Text
from wordkind.methods.pos.prior.traits import traits
from wordkind.methods.pos.vocabulary import Grain, Vocabulary

COARSE_CLASSES = (10, 20)
"""The sizes of two clusterings by context, in each of which classmates are linked."""
NEAREST_GROUPS = 8
STEM_LETTERS = 5
LOUDNESS_POWER = 0.3
"""A common word is better known than a rare one, but no more typical of its ending or class."""


@dataclass(frozen=True)
class Graph:
    """``sides`` has each word's shares of the words before it, and of those after it."""

    traits: Floats
    links: Links
    sides: Sequence[csr_array]
    counts: Ints

    @classmethod
    def of(cls, text: Text, random: np.random.Generator) -> Self:
        """Describe the text. Changing a link needs the prior to be trained again."""
        size, loudness = len(text.words), text.counts**LOUDNESS_POWER
        grain = Grain.of(text.counts, 2)
        words = Vocabulary.of(text.words, text.counts, text.pairs(), grain, spelling=True)
        forward = text.letters.to_list()
        derivations = [by_suffix(forward), by_suffix([word[::-1] for word in forward])]
        affixes = [*endings(text.letters, 4), *beginnings(text.letters, 3)]
        affixes += beginnings(text.letters, STEM_LETTERS, STEM_LETTERS)
        before, after = text.table(text.neighbours(-1)), text.table(text.neighbours(1))
        frames = text.neighbours(-1) * (size + 1) + text.neighbours(1)
        frames = np.unique(frames, return_inverse=True)[1]
        contexts = [before, after, text.table(frames, len(frames))]
        contexts += [indicator(numbered(affix)) for affix in affixes]
        direct = [before, after, *(text.table(text.neighbours(step)) for step in (-2, 2))]
        for found in derivations:
            bases = found.table(found.derived, found.bases, size)
            direct += [5 * bases, 5 * bases.T.tocsr()]
            contexts.append(found.table(found.derived, found.affixes, size))
        links = [
            *map(mean_of, direct),
            *(sharing(table, loudness) for table in contexts),
            *_by_likeness(words, loudness, random),
        ]
        sides = [link.direct.astype(np.float32) for link in links[:2]]
        described = traits(text, affixes, derivations, words.shares)
        return cls(described, Links.join(links), sides, text.counts)


def _by_likeness(
    words: Vocabulary, loudness: Floats, random: np.random.Generator
) -> Iterator[Link]:
    """Links between words with like contexts: in one class, fine or coarse, or in near groups."""
    groups = words.groups
    yield sharing(indicator(words.shares.argmax(axis=1)), loudness)
    for size in COARSE_CLASSES:
        classes = kmeans(groups.vectors, groups.tokens, min(size, len(groups.tokens)), random)[0]
        yield sharing(indicator(classes[groups.of_word]), loudness)
    distances = squared_distances(groups.vectors, groups.vectors)
    np.fill_diagonal(distances, np.finfo(distances.dtype).max)
    nearest = take_lowest(distances, NEAREST_GROUPS)[0][groups.of_word]
    starts = np.arange(0, nearest.size + 1, nearest.shape[1])
    cells = np.full(nearest.size, 1 / nearest.shape[1]), nearest.ravel(), starts
    members = indicator(groups.of_word).T
    yield Link(
        csr_array((len(loudness), len(loudness))),
        csr_array(cells, shape=members.shape[::-1]),
        csr_array(members.multiply(1 / members.sum(axis=1)[:, None])),
    )
