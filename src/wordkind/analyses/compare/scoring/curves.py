"""Learning curves: how much speech each cue needs."""

import numpy as np

from wordkind.analyses.compare.categories import ADJECTIVE, NOUN, VERB, Labelling
from wordkind.analyses.compare.scoring.cues import SUBSTITUTES, Predictor
from wordkind.analyses.compare.scoring.information import NOISE_SHARE
from wordkind.analyses.compare.scoring.material import Material
from wordkind.analyses.compare.scoring.prediction import Problem
from wordkind.analyses.compare.word_cues import ENDING
from wordkind.arrays import Ints

CURVE_TOKENS = 1000
"""How many tokens of each category are scored."""
FIRST_SIZE = 125
"""The words heard at the first point of a curve. Each later point has twice as many."""
TIE = 1e-4
"""Odds that differ by a smaller share differ only by rounding."""


def open_classes(labelling: Labelling) -> list[int]:
    """Nouns, verbs and adjectives or, where the tags have other names, the three largest."""
    named = (labelling.named(*names) for names in (NOUN, VERB, ADJECTIVE))
    found = [category for category in named if category is not None]
    return found if len(found) > 1 else list(range(min(3, len(labelling.names))))


def score_curves(material: Material) -> None:
    """How well each cue tells nouns, verbs and adjectives apart, after more and more speech.

    Each category counts as much as the others, so guessing the commonest gains nothing.
    """
    endings = [ENDING] if ENDING in material.sample.cues else []
    cues = [*material.settings.context_names, SUBSTITUTES, *endings]
    tokens = CURVE_TOKENS // 2 if material.sample.is_one_of_many else CURVE_TOKENS
    _score(material, cues, tokens)
    _score(material.shuffled(), cues, tokens // NOISE_SHARE)


def _score(material: Material, cues: list[str], tokens: int) -> None:
    random, names = material.random(), material.labelling.names
    judged = material.judged_categories(np.flatnonzero(material.targets >= 0))
    chosen = [category for category in open_classes(material.labelling) if category in judged]
    if (size := len(chosen)) < 2:
        return
    targets = np.full(len(material.targets), -1)
    for number, category in enumerate(chosen):
        targets[material.targets == category] = number
    samples = [random.permutation(np.flatnonzero(targets == at))[:tokens] for at in range(size)]
    scored = np.sort(np.concatenate(samples))
    members = np.eye(size)[targets[scored]]
    weights = material.weights[scored]
    weights = weights / np.bincount(targets[scored], weights)[targets[scored]]
    # For one category, its own tokens count as much as those of all the others.
    sides = weights[:, None] * (members + (1 - members) / (size - 1))

    heard, words = _heard_before(material, random), FIRST_SIZE
    while words <= heard.max():
        problem = Problem(targets, size, material.folds, material.weights * (heard < words), scored)
        predictor = Predictor(material, problem)
        for cue in cues:
            lift = predictor.predict(cue) / predictor.prior
            # A cue that says nothing is a tie, and gets what guessing would.
            best = lift >= lift.max(axis=1, keepdims=True) * (1 - TIE)
            answers = best / best.sum(axis=1, keepdims=True)
            key = material.key(cue, "balanced_accuracy")._replace(condition=f"words={words}")
            material.record(key, scored, weights * (answers * members).sum(axis=1), weights)
            right = sides * (1 - np.abs(answers - members))
            for at, category in enumerate(chosen):
                own = key._replace(category=names[category])
                material.record(own, scored, right[:, at], sides[:, at])
        words *= 2


def _heard_before(material: Material, random: np.random.Generator) -> Ints:
    """(tokens,) With utterances in random order, how many training tokens come before each."""
    lengths = np.diff(material.sample.corpus.offsets)
    order, before = random.permutation(len(lengths)), np.empty(len(lengths), np.int64)
    before[order] = np.cumsum(lengths[order]) - lengths[order]
    folds = len(np.unique(material.sample.folds))
    return np.repeat(before * (folds - 1) // folds, lengths)
