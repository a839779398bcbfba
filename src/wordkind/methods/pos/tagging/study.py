"""The part of a text that the tagger trains on, as the matrices that the regression needs."""

from dataclasses import replace

import numpy as np
from scipy.sparse import block_diag, csr_array, eye_array, hstack

from wordkind._runtime.threads import in_blocks
from wordkind.arrays import Floats, Ints, indicator, shares_of, spans
from wordkind.corpus.corpus import Corpus
from wordkind.methods.pos.description import Description
from wordkind.methods.pos.tagging.cues import Entries, Surroundings, word_cues
from wordkind.methods.pos.tagging.examples import Chosen
from wordkind.methods.pos.tagging.hashing import Keys
from wordkind.methods.pos.tagging.regression import Examples, Weights
from wordkind.methods.pos.tagging.weights import ContextScorer, CueWeights

STUDIED_TOKENS = 300_000
"""Of a longer text, about so many tokens are studied besides the examples' own sentences."""
TRAIT_SCALES = {"fine class": 0.6, "contexts": 0.8, "universal tags": 1.2, "prior's state": 3.5}
"""The standard deviation of their weights, before any evidence."""
LEAST_USES = 2
"""A cue of context that fewer examples have costs time and teaches next to nothing."""


class Study:
    """Some utterances of a text, which include the chosen examples.

    Attributes
    ----------
    text, tokens
        Those utterances, in the whole text's vocabulary, and the places of their tokens there.
    rows
        Each example's place in ``text``.
    """

    def __init__(
        self, whole: Corpus, description: Description, chosen: Chosen, wanted: Ints | None
    ) -> None:
        self._description, self._chosen = description, chosen
        self.text, self.tokens = _sample(
            whole, np.append(chosen.tokens, [] if wanted is None else wanted)
        )
        self.rows = np.searchsorted(self.tokens, chosen.tokens)
        spelling = description.spelling
        self._around = Surroundings(self.text.words, description.symbols, spelling=spelling)

        words, of_words = np.unique(whole.ids[chosen.tokens], return_inverse=True)
        own, own_keys = _table(self._word_cues(words), len(words), least_uses=1)
        around, keys = _table(self._around.all_of(self.text, self.rows), len(self.rows), LEAST_USES)
        tokens = eye_array(len(self.rows), dtype=np.float32)
        self._gather = csr_array(hstack([indicator(of_words), tokens], format="csr"))
        self._cues = csr_array(block_diag([own, around], format="csr"))
        self._keys = np.append(own_keys, keys)
        self._traits = _traits(description, words)

    def examples(self, offsets: Floats, targets: Floats) -> Examples:
        """The examples, with these scores to start from and these probabilities to reach."""
        _, strengths, chains = self._chosen
        return Examples(self._gather, self._cues, self._traits, offsets, targets, strengths, chains)

    def cue_weights(self, weights: Weights) -> CueWeights:
        """The part of some fitted weights that serves in any text."""
        order = np.argsort(self._keys)
        return CueWeights(self._keys[order], weights.of_cues[order], weights.transitions)

    def word_scores(self, of_cues: CueWeights, of_traits: Floats) -> Floats:
        """(words, labels) What the cues and the traits of every word add to its scores."""

        def scores(words: Ints) -> Floats:
            by_traits: Floats = _traits(self._description, words) @ of_traits
            of_cues.add(self._word_cues(words), by_traits)
            return by_traits

        return np.vstack(in_blocks(scores, np.arange(len(self.text.words))))

    def token_scores(self, of_cues: CueWeights) -> Floats:
        """(tokens, labels) What each studied token's surroundings add."""
        scores = np.zeros((self.text.tokens, len(of_cues.transitions)), np.float32)
        ContextScorer(of_cues, self._around).add(self.text, scores)
        return scores

    def _word_cues(self, words: Ints) -> Entries:
        spellings = [self.text.words[word] for word in words.tolist()]
        return word_cues(spellings, spelling=self._description.spelling)


def _table(cues: Entries, rows: int, least_uses: int) -> tuple[csr_array, Keys]:
    """The cues as a matrix, with a column for each that is common enough; and those cues."""
    keys, columns, uses = np.unique(cues.keys, return_inverse=True, return_counts=True)
    table = csr_array((cues.values, (cues.rows, columns.astype(np.int32))), (rows, len(keys)))
    return table[:, np.flatnonzero(uses >= least_uses)], keys[uses >= least_uses]


def _sample(text: Corpus, wanted: Ints) -> tuple[Corpus, Ints]:
    if text.tokens <= STUDIED_TOKENS:
        return text, np.arange(text.tokens)
    regular = np.arange(0, len(text), -(-text.tokens // STUDIED_TOKENS))
    utterances = np.union1d(regular, np.searchsorted(text.offsets, wanted, "right") - 1)
    tokens = spans(text.offsets[utterances], np.diff(text.offsets)[utterances])
    part = text.select(utterances)
    return replace(part, words=text.words, counts=text.counts, ids=text.ids[tokens]), tokens


def _traits(description: Description, words: Ints) -> Floats:
    """(words, traits) What only the whole text shows of a word, and so no cue can."""
    vocabulary, nodes = description.words, description.nodes[words]
    sides = description.contexts.table[words].toarray().astype(np.float32)
    blocks = {"fine class": vocabulary.shares[nodes], "contexts": np.sqrt(2 * shares_of(sides))}
    if description.prior and vocabulary.chances is not None:
        blocks["universal tags"] = np.sqrt(vocabulary.chances[nodes])
        blocks["prior's state"] = description.prior.states_of(nodes)
    return np.hstack([TRAIT_SCALES[name] * of for name, of in blocks.items()], dtype=np.float32)
