"""Each word's chances of each universal tag, from a corpus of any size."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from wordkind._runtime.threads import in_threads
from wordkind.arrays import Floats, Ints
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.universal import UPOS
from wordkind.corpus.vocabulary import find
from wordkind.methods.pos.features import Vocabulary
from wordkind.methods.pos.fine import label_chances, softmax
from wordkind.methods.pos.prior.graph import Graph
from wordkind.methods.pos.prior.text import Text
from wordkind.methods.pos.prior.weights import ensemble

SAMPLE_TOKENS = 100_000
"""The most that the networks read at once: little more than the longest text they trained on."""
MOST_SAMPLES = 3
PASSAGE_TOKENS = 2000
"""A sample is made of passages from all over the corpus, long enough to show their topics."""
TEMPERATURE = 1.2
"""Makes the probabilities right for families of languages that were left out of training."""


def tag_chances(corpus: Corpus, words: Vocabulary, nodes: Ints, seed: int) -> Floats:
    """(words, tags) The corpus's word ``w`` is ``nodes[w]`` of ``words``."""
    spellings = pl.Series(corpus.words, dtype=pl.String)

    def read(utterances: Ints) -> tuple[Ints, Floats, Ints]:
        sample = corpus.select(utterances)
        text = Text.of(sample)
        scores = network_scores(Graph.of(text, np.random.default_rng(seed)))
        found = nodes[find(pl.Series(sample.words, dtype=pl.String), spellings)]
        return found, scores[text.nodes], sample.counts

    totals = np.zeros((len(words.counts), len(UPOS)), np.float32)
    seen = np.zeros((len(words.counts), 1), np.float32)
    for found, scores, counts in in_threads(read, _samples(corpus)):
        np.add.at(totals, found, scores * counts[:, None].astype(np.float32))
        np.add.at(seen, found, counts[:, None])
    unseen = (1 - seen / words.counts[:, None]).astype(np.float32)
    if unseen.any():
        # What the samples missed of a word weighs at most as much as one token that they have.
        totals += unseen * _by_likeness(words, softmax(totals / seen.clip(1)) * (seen > 0))
    return softmax(totals / (seen + unseen) / TEMPERATURE)


def network_scores(graph: Graph) -> Floats:
    """(words, tags) The logarithms of the networks' mean probabilities."""
    answers = [softmax([*network.scores(graph)][-1]) for network in ensemble().networks]
    scores: Floats = np.log(np.mean(answers, axis=0))
    return scores


def _samples(corpus: Corpus) -> Iterator[Ints]:
    """The utterances of each sample. Passages are dealt out in turn, as cards are."""
    hands = -(-corpus.tokens // SAMPLE_TOKENS)
    dealt = corpus.offsets[:-1] // PASSAGE_TOKENS % hands
    for hand in np.unique(dealt)[:MOST_SAMPLES]:
        yield np.flatnonzero(dealt == hand)


def _by_likeness(words: Vocabulary, known: Floats) -> Floats:
    """Log probabilities from the words of like fine class and spelling. Unread words have zeros."""
    spelled = words.spellings.scores(known, np.arange(len(known)))
    return np.log(label_chances(words.shares, words.shares.T @ known, spelled))
