"""Which label to expect of each word, from all that the untagged text shows."""

import numpy as np

from wordkind.arrays import Floats, Ints, indicator, shares_of
from wordkind.methods.pos.consensus import squared_distances
from wordkind.methods.pos.fine import neighbouring_classes, profiles, softmax
from wordkind.methods.pos.vocabulary import Vocabulary

FLOOR = 0.01
"""Added to a probability before its logarithm is taken, since no source of evidence is perfect."""
FIRST_FLOOR = 0.002
"""The same for the first guess, which is the best of them."""
MATCH_WORDS = 30
"""That a label stands for some universal tag counts as much as so many words with both."""
MATCH_SHARPNESS = 1.5
"""A label's words are not independent: n of them count as this times the root of n."""
CROWDING, MATCH_ROUNDS = 8, 30
"""A universal tag that n labels claim is n to this power less attractive to each."""
REACH = 0.4
"""Without the prior, a word's vote fades by a factor of e over this squared distance."""
OPENNESS_WORDS = 3000
"""Without the prior, the guess at which labels are open weighs as much as so many seeds."""
COUNT_POWER, LENGTH_POWER = 0.5, 3
"""How much each sign of an open class counts."""
SPELLING_WEIGHT, CONTEXT_WEIGHT, ANALYSIS_WEIGHT = 0.3, 0.25, 0.5
"""Powers on what the other words' labels say of a word, by each kind of likeness."""


def expected_labels(words: Vocabulary, votes: Floats) -> Floats:
    """(words, labels) A first guess at each word's log probabilities, from some words' votes."""
    if words.chances is None:
        chances = _by_likeness(words, votes)
    else:
        chances = words.chances @ translation(words.chances, votes)
    return np.asarray(np.log(chances + FIRST_FLOOR), np.float32)


def translation(chances: Floats, votes: Floats) -> Floats:
    """(universal tags, labels) How the words of each tag divide among the user's labels.

    The seeds are few and common, so their counts alone would give the nouns to whichever label the
    prior most often mistakes for them. A label is therefore also matched with the one tag that
    best explains all of its words. The labels' names play no part.
    """
    fits = MATCH_SHARPNESS * np.log(chances + FLOOR).T @ votes / np.sqrt(votes.sum(axis=0) + 1e-9)
    costs = np.zeros(len(fits))
    for _ in range(MATCH_ROUNDS):
        matches = softmax(fits.T - costs).T
        costs += (CROWDING * np.log(matches.sum(axis=1).clip(1)) - costs) / CROWDING
    return shares_of(chances.T @ votes + MATCH_WORDS * matches + FLOOR).astype(np.float32)


def _by_likeness(words: Vocabulary, votes: Floats) -> Floats:
    """Labelled words vote for those with like contexts."""
    groups = words.groups
    ballots = indicator(groups.of_word).T @ votes
    voters = np.flatnonzero(ballots.any(axis=1))
    points = groups.vectors[:, :-2]  # People label common words, so rarity is left out.
    polled = softmax(-squared_distances(points, points[voters]) / REACH) @ ballots[voters]

    # Most other words are of the open classes, whose seeds are common although they are long.
    lengths = words.letters.str.len_chars().to_numpy().clip(1)
    signs = COUNT_POWER * np.log(words.counts) + LENGTH_POWER * np.log(lengths)
    seeds = votes.sum(axis=0) + 1e-9
    openness = np.exp(signs @ votes / seeds)
    odds = 1 + OPENNESS_WORDS * openness / (seeds @ openness)
    return shares_of(polled * odds).astype(np.float32)[groups.of_word]


def agreement(words: Vocabulary, guesses: Floats) -> Floats:
    """(words, labels) How well each word's spelling and neighbours suit the others' ``guesses``.

    This is where the tagger learns from the untagged text: every word's guess counts.
    """
    spelled = softmax(words.spellings.scores(guesses))
    # A word's tokens are not independent, so n of them count as the root of n.
    damping = (words.counts**-0.5).astype(np.float32)[:, None]
    sides = [damping * of for of in neighbouring_classes(words.pairs.astype(np.float32), guesses)]
    placed = softmax(np.add(*(side @ np.log(profiles(guesses.T @ side)).T for side in sides)))
    scores: Floats = SPELLING_WEIGHT * np.log(spelled + FLOOR)
    scores += CONTEXT_WEIGHT * np.log(placed + FLOOR)
    return scores


def kinship(stems: Ints, guesses: Floats) -> Floats:
    """(words, labels) What the other words with the same stem say. -1 is for no known stem."""
    others = (indicator(stems + 1).T @ guesses)[stems + 1] - guesses
    usual = guesses.mean(axis=0) + FLOOR
    scores = np.log(shares_of(others.clip(0) + usual) / usual)
    return np.asarray(ANALYSIS_WEIGHT * scores * (stems >= 0)[:, None], np.float32)
