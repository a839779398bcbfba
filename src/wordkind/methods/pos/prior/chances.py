"""Each word's chances of each universal tag, from a corpus of any size."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl

from wordkind._runtime.threads import cores, in_threads
from wordkind.arrays import Floats, Ints, indicator, shares_of
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.universal import UPOS
from wordkind.corpus.vocabulary import find
from wordkind.methods.pos.fine import label_chances, softmax
from wordkind.methods.pos.prior.graph import Graph
from wordkind.methods.pos.prior.text import Text
from wordkind.methods.pos.prior.weights import ensemble
from wordkind.methods.pos.vocabulary import Vocabulary

SAMPLE_TOKENS = 100_000
"""The most that the networks read at once: little more than the longest text they trained on."""
MOST_SAMPLES = 3
PASSAGE_TOKENS = 2000
"""A sample is made of passages from all over the corpus, long enough to show their topics."""
LARGE_TOKENS = 5_000_000
"""Describing the words of a larger corpus outlasts the networks, so it is left a core."""
TEMPERATURE = 1.2
"""Makes the probabilities right for families of languages that were left out of training."""


@dataclass(frozen=True)
class PriorView:
    """(words, tags) ``chances``, and the networks' last ``states`` for the words ``read``."""

    chances: Floats
    read: Ints
    states: Floats

    def states_of(self, words: Ints) -> Floats:
        """(words, units) A word that was not read has the mean state of those with its tags."""
        at = np.searchsorted(self.read, words).clip(max=len(self.read) - 1)
        states: Floats = self.states[at].astype(np.float32)
        if (unread := self.read[at] != words).any():
            states[unread] = self.chances[words[unread]] @ self._states_by_tag
        return states

    @cached_property
    def _states_by_tag(self) -> Floats:
        return shares_of(self.chances[self.read].T) @ self.states.astype(np.float32)


class Answers(NamedTuple):
    """A row for each word of each sample: its id in the corpus, its count and its answers."""

    words: Ints
    counts: Ints
    answers: Floats


def ask_networks(corpus: Corpus, seed: int) -> Answers:
    """Have the networks read some samples of a corpus."""
    spellings = pl.Series(corpus.words, dtype=pl.String)

    def read(utterances: Ints) -> Answers:
        sample = corpus.select(utterances)
        text = Text.of(sample)
        answers = _network_answers(Graph.of(text, np.random.default_rng(seed)))
        words = find(pl.Series(sample.words, dtype=pl.String), spellings)
        return Answers(words, sample.counts, answers[text.nodes])

    spare = corpus.tokens > LARGE_TOKENS and cores() > 1
    parts = in_threads(read, _samples(corpus), most=cores() - spare)
    return Answers(*map(np.concatenate, zip(*parts, strict=True)))


def prior_view(answered: Answers, words: Vocabulary, nodes: Ints) -> PriorView:
    """What the networks make of all the words. The corpus's word ``w`` is ``nodes[w]`` of those."""
    found, counts, answers = nodes[answered.words], answered.counts, answered.answers
    was_read, rows = np.unique(found, return_inverse=True)
    tokens = indicator(rows).multiply(counts[:, None].astype(np.float32)).T
    scores, states = np.hsplit(tokens @ answers, [len(UPOS)])
    totals = np.zeros((len(words.counts), len(UPOS)), np.float32)
    seen = np.zeros((len(words.counts), 1), np.float32)
    totals[was_read], seen[was_read, 0] = scores, tokens.sum(axis=1)
    unseen = (1 - seen / words.counts[:, None]).astype(np.float32)
    if unseen.any():
        # What the samples missed of a word weighs at most as much as one token that they have.
        totals += unseen * _by_likeness(words, softmax(totals / seen.clip(1)) * (seen > 0))
    states /= seen[was_read]
    states = (states - states.mean(axis=0)) / np.sqrt(states.shape[1])
    chances = softmax(totals / (seen + unseen) / TEMPERATURE)
    return PriorView(chances, was_read, states.astype(np.float16))


def _network_answers(graph: Graph) -> Floats:
    """The logarithms of the networks' mean probabilities of the tags, and then all their states."""
    guesses, states = zip(*([*of.guesses(graph)][-1] for of in ensemble().networks), strict=True)
    return np.hstack([np.log(np.mean(list(map(softmax, guesses)), axis=0)), *states])


def _samples(corpus: Corpus) -> Iterator[Ints]:
    """The utterances of each sample. Passages are dealt out in turn, as cards are."""
    hands = -(-corpus.tokens // SAMPLE_TOKENS)
    dealt = corpus.offsets[:-1] // PASSAGE_TOKENS % hands
    for hand in np.unique(dealt)[:MOST_SAMPLES]:
        yield np.flatnonzero(dealt == hand)


def _by_likeness(words: Vocabulary, known: Floats) -> Floats:
    """Log probabilities from the words of like fine class and spelling. Unread words have zeros."""
    spelled = words.spellings.scores(known)
    return np.log(label_chances(words.shares, words.shares.T @ known, spelled))
