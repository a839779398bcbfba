"""Learn the tagger from the evidence, and from the untagged text around it."""

from typing import NamedTuple

import numpy as np
import polars as pl

from wordkind.arrays import Floats, Ints, indicator, shares_of
from wordkind.corpus.affixes import numbered
from wordkind.corpus.layers import MORPHEMES
from wordkind.methods.pos.description import Description
from wordkind.methods.pos.fine import softmax
from wordkind.methods.pos.tagging.analyses import stem_of
from wordkind.methods.pos.tagging.chain import probabilities
from wordkind.methods.pos.tagging.evidence import Evidence
from wordkind.methods.pos.tagging.examples import choose_examples, targets_of
from wordkind.methods.pos.tagging.expectation import agreement, expected_labels, kinship
from wordkind.methods.pos.tagging.frames import frame_scores, frames_of
from wordkind.methods.pos.tagging.regression import Weights, fit
from wordkind.methods.pos.tagging.study import Study
from wordkind.methods.pos.tagging.weights import CueWeights

FIRST_STEPS, LAST_STEPS = 10, 60
"""The most steps of the optimiser in each round. The first only has to give rough guesses."""
FULL_TRUST, LEAST_TRUST, TRUST_WORDS = 1.4, 0.5, 200
"""The power on the first guess falls from one to the other, half of the way by so many words."""
FRAME_WEIGHT, FRAME_TOKENS = 0.4, 1000
"""The power on a frame. So many tagged tokens halve it, as they teach the cues of context."""
HINT_ODDS = 20
"""In favour of the labels that a word is hinted to have."""
MARGIN, MOST_LEAD = 1.7, 1.5
"""The head start, in log odds, of the class in which the user left a word; and the most that its
other evidence adds to that. With less, corrections spoil as many words as they mend."""
SHOWN_WORDS = 300
"""About so many of the commonest words are in view whenever the user looks at the classes."""


class Trained(NamedTuple):
    """A tagger's parts, and what it makes of the text that it was trained on.

    ``scores`` has all that each word itself says of the labels, and ``chances`` their mean
    probabilities over its tokens. ``of_tokens`` has the probabilities at the places ``studied``.
    ``unheld`` has the chances that words would have if nothing kept them in their classes.
    """

    scores: Floats
    frame_weights: Floats
    weights: CueWeights
    chances: Floats
    unheld: Floats
    studied: Ints
    of_tokens: Floats


def train(description: Description, evidence: Evidence, wanted: Ints | None = None) -> Trained:
    """Fit the evidence. Then let every word's guess inform the words like it, and fit again.

    The ``wanted`` tokens are sure to be among those studied.
    """
    text, nodes = evidence.text, description.nodes
    study, by_node = Study(text, description, choose_examples(evidence), wanted), indicator(nodes).T
    answers = np.count_nonzero(evidence.is_labelled)
    trust = LEAST_TRUST + (FULL_TRUST - LEAST_TRUST) * TRUST_WORDS / (TRUST_WORDS + answers)
    expected = trust * expected_labels(description.words, by_node @ evidence.votes)[nodes]
    weights, trained = _round(study, description, evidence, expected, None)

    expected += agreement(description.words, shares_of(by_node @ trained.chances))[nodes]
    if MORPHEMES in text.layers:
        stems = pl.Series(map(stem_of, text.commonest(MORPHEMES)), dtype=pl.String)
        expected += kinship(np.where(stems == "", -1, numbered(stems)), trained.chances)
    return _round(study, description, evidence, expected, (weights, trained))[1]


def _round(
    study: Study,
    description: Description,
    evidence: Evidence,
    expected: Floats,
    earlier: tuple[Weights, Trained] | None,
) -> tuple[Weights, Trained]:
    offsets, ids = _offsets(expected, evidence), study.text.ids
    start, guesses = (
        (earlier[0], earlier[1].chances)
        if earlier
        else (None, offsets + evidence.votes * np.log(HINT_ODDS))
    )
    barred = np.where(evidence.permitted, 0, -np.inf).astype(np.float32)
    members = np.eye(len(evidence.names))[(guesses + barred).argmax(axis=1)]
    by_frame = frame_scores(description.contexts, members * evidence.text.counts[:, None])
    frame_weights = _frame_weights(evidence)
    by_frame = by_frame[frames_of(study.text, description.symbols)] * frame_weights[ids, None]

    scores = offsets[ids[study.rows]] + by_frame[study.rows]
    targets = targets_of(evidence, ids[study.rows], softmax(scores))
    weights = fit(study.examples(scores, targets), LAST_STEPS if start else FIRST_STEPS, start)

    of_cues = study.cue_weights(weights)
    learned = study.word_scores(of_cues, weights.of_traits) + barred
    around = study.token_scores(of_cues)
    learned += np.log(evidence.breadth) * ~evidence.is_labelled[:, None]
    of_words = offsets + learned + _loyalty(evidence)
    given = evidence.given._replace(tokens=study.rows[: len(evidence.given.tokens)])
    scores = np.add(of_words[ids], around + by_frame, dtype=np.float32)
    of_tokens = probabilities(study.text, scores, given, weights.transitions)
    # A word that the studied part lacks is imagined in an average context.
    chances = softmax(of_words + around.mean(axis=0)) * evidence.permitted
    present, rows = np.unique(ids, return_inverse=True)
    chances[present] = shares_of(indicator(rows).T @ of_tokens)
    unheld = softmax(expected + learned)
    return weights, Trained(
        of_words,
        frame_weights,
        of_cues,
        chances,
        unheld,
        study.tokens,
        of_tokens,
    )


def _frame_weights(evidence: Evidence) -> Floats:
    """(words,) How much a token's frame counts, by the labels of all the text's other tokens.

    A word that occurs once has been judged by that frame already. Where the user gave several
    labels, nothing else can choose among them.
    """
    weight = FRAME_WEIGHT * FRAME_TOKENS / (FRAME_TOKENS + len(evidence.given.tokens))
    weights = weight * (1 - 1 / evidence.text.counts) * (evidence.seen < 0)
    return np.where(evidence.allowed.sum(axis=1) > 1, 1, weights).astype(np.float32)


def _offsets(expected: Floats, evidence: Evidence) -> Floats:
    """(words, labels) Each word's scores before any weight is learned."""
    held = np.flatnonzero(evidence.seen >= 0)
    own = held, evidence.seen[held]
    offsets = expected.astype(np.float32)
    offsets[held] = (offsets[held] - offsets[own][:, None]).clip(-MOST_LEAD, 0) - MARGIN
    offsets[own] = 0
    # A list does not say which of a word's labels is the commoner.
    offsets[evidence.allowed.sum(axis=1) > 1] = 0
    offsets += np.float32(np.log(HINT_ODDS)) * evidence.hinted
    return offsets


def _loyalty(evidence: Evidence) -> Floats:
    """(words, labels) The log odds against moving a word that the user may have seen and left."""
    counts = evidence.text.counts
    overlooked = (1 - evidence.reviewed) / (1 + counts / counts[:SHOWN_WORDS].min())
    is_other = evidence.seen[:, None] != np.arange(len(evidence.names))
    return np.asarray(
        np.log(overlooked)[:, None] * evidence.is_left[:, None] * is_other, np.float32
    )
