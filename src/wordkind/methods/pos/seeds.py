"""Spread the labels of some words to the rest: by votes, and then by a regression."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from wordkind.arrays import Bools, Floats, Ints, indicator, shares_of
from wordkind.corpus.universal import UPOS, universal_among
from wordkind.methods.pos.features import Vocabulary, clusterings, features
from wordkind.methods.pos.fine import softmax
from wordkind.methods.pos.labels import Labels
from wordkind.methods.pos.openness import label_odds
from wordkind.methods.pos.regression import regress
from wordkind.methods.pos.unnamed import unnamed_labels, unsupervised_classes
from wordkind.methods.pos.votes import vote

VOTE_WEIGHT = 0.5
"""Votes are a first guess, which the regression must be able to overrule."""
VOTE_FLOOR = 0.015
"""A label without votes is unlikely, but not impossible."""
SEED_WEIGHT = 3.0
"""How many observations a seed counts as, against the regression's penalty."""
CORRECTION_WEIGHT = 1.5
"""The same for a correction. It is less, since the other words already have labels."""
RARE_COUNT, MANY_SEEDS = 4, 1000
"""A seed of this count has half its weight, until the seeds are about so many."""
NAME_SEEDS = 10
"""Calling a label NOUN ties it to that universal tag as firmly as so many seeds would."""
COMMON_SHARE = 0.005
"""A word with this share of the tokens is as likely to be in a closed class as in an open one."""
SOFT_MARGIN = 1.5
"""The head start, in log odds, of the class in which the user left a word."""
PASSED_PER_MOVE = 2.0
"""For each word that the user moved, so many are taken to have been seen and left."""
CORRECTION_ROUNDS = 3


def follow_seeds(
    words: Vocabulary, labels: Labels, size: int | None, natural: int, random: np.random.Generator
) -> tuple[Ints, Floats]:
    """Each word's class, and how sure that is. Class ``i`` has the label ``labels.names[i]``.

    Any further classes are unsupervised ones. ``natural`` is how many there would be without seeds.
    """
    groups, correcting = words.groups, labels.soft.any()
    if not correcting and size == len(labels.names):
        return _extend(words, labels, clusterings(groups, random))
    found, agreement = unsupervised_classes(words, labels, size, natural, random)
    extras, runs = unnamed_labels(words, labels, found, size), clusterings(groups, random)
    if correcting:
        labels = replace(labels, given=np.where(labels.given < 0, extras, labels.given))
        return _correct(words, labels, runs, found[groups.of_word])
    classes, sure = _extend(words, labels, runs)
    apart = (extras >= 0) & ~labels.certain
    return np.where(apart, extras, classes), np.where(apart, agreement[groups.of_word], sure)


def _extend(words: Vocabulary, labels: Labels, runs: Sequence[Ints]) -> tuple[Ints, Floats]:
    """Learn from certain labels alone."""
    votes = vote(words, runs, labels.given, len(labels.names), reach=0.25, own=0.25)
    odds = label_odds(words, runs, labels.given, labels.names)
    # Among few seeds, a rare one is more often an oddity than a sample of the rare words.
    doubt = RARE_COUNT * MANY_SEEDS / (MANY_SEEDS + np.count_nonzero(labels.certain))
    weights = SEED_WEIGHT * labels.certain * words.counts / (words.counts + doubt)
    offsets = VOTE_WEIGHT * np.log(votes + VOTE_FLOOR)
    if words.chances is not None:
        expected = expected_labels(words.chances, labels)
        # The prior has half the say. It knows for itself which classes are open.
        offsets = (offsets + np.log(expected + VOTE_FLOOR)) / 2
        odds, votes = np.sqrt(odds), expected
    # The commonest words are as often closed as open, so the odds speak only of the rarer ones.
    odds = odds ** (1 / (1 + words.counts / (COMMON_SHARE * words.counts.sum())))[:, None]
    guesses = shares_of(votes * odds)
    guesses[labels.certain] = np.eye(len(labels.names))[labels.given[labels.certain]]
    scores = regress(features(words, runs, guesses), offsets, labels.given, weights)
    return _decide(scores + np.log(odds), labels)


def expected_labels(chances: Floats, labels: Labels) -> Floats:
    """(words, labels) The prior's chances, translated into the user's labels.

    The seeds show which labels go with which universal tags. A label that is itself such a tag
    needs no showing.
    """
    seeds = np.eye(len(labels.names))[labels.given[labels.certain]]
    together = chances[labels.certain].T @ seeds
    for name in universal_among(labels.names):
        together[UPOS.index(name), labels.names.index(name)] += NAME_SEEDS
    return shares_of(chances @ shares_of(together + 1e-3)).astype(np.float32)


def _correct(
    words: Vocabulary, labels: Labels, runs: Sequence[Ints], found: Ints
) -> tuple[Ints, Floats]:
    """Start from the soft labels, and learn from the certain ones where those go wrong."""
    soft, eye = labels.soft, np.eye(labels.given.max() + 1, dtype=np.float32)
    poll = partial(vote, words, runs, size=len(eye), reach=0.05, own=0.75)
    # A few words of an unsupervised class name it for all of its words.
    names = shares_of(indicator(found)[soft].T @ eye[labels.given[soft]])
    named = 2 * names[found] + poll(np.where(soft, labels.given, -1))
    before = np.where(soft, labels.given, named.argmax(axis=1))
    offsets = VOTE_WEIGHT * np.log(poll(before) + VOTE_FLOOR) + SOFT_MARGIN * eye[before]
    moved = labels.certain & (labels.given != before)
    labels = replace(labels, given=np.where(labels.certain, labels.given, before))
    blocks = features(words, runs, eye[labels.given])
    right: Floats = np.ones(len(before))
    # Each round doubts more firmly the words that resemble moved ones, so they hold back less.
    for _ in range(CORRECTION_ROUNDS):
        seen = _seen(words.counts, labels.certain, moved, right)
        scores = regress(blocks, offsets, labels.given, CORRECTION_WEIGHT * seen)
        right = softmax(scores)[np.arange(len(before)), before] ** 2
    return _decide(scores, labels)


def _seen(counts: Ints, certain: Bools, moved: Bools, right: Floats) -> Floats:
    """(words,) How likely it is that the user has looked at each word.

    Whoever moves one word has passed over others, about as common, that were ``right``. Without
    those, the moves alone would teach that every class is wrong.
    """
    bands = np.log2(counts).astype(int).clip(max=6)
    moves, confirmed, others = (
        np.bincount(bands, kind) for kind in (moved, certain & ~moved, right * ~certain)
    )
    passed = (PASSED_PER_MOVE * moves - confirmed) / others.clip(1)
    return np.where(certain, 1, right * passed.clip(0, 1)[bands])


def _decide(scores: Floats, labels: Labels) -> tuple[Ints, Floats]:
    chances = softmax(scores)
    classes = np.where(labels.certain, labels.given, chances.argmax(axis=1))
    # A label that is about to lose all of its words keeps the likeliest.
    for label in np.setdiff1d(labels.given[labels.soft], classes):
        members = np.flatnonzero(labels.soft & (labels.given == label))
        classes[members[chances[members, label].argmax()]] = label
    return classes, chances[np.arange(len(classes)), classes]
