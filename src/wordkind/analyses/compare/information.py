"""Held-out bits from each cue, and how much speech it needs."""

from collections.abc import Iterable

import numpy as np

from wordkind.analyses.compare.cues import Predictor
from wordkind.analyses.compare.material import Key, Material
from wordkind.analyses.compare.prediction import Problem
from wordkind.arrays import Floats, Ints

SCORED_TOKENS, SCORED_CELLS = 12_000, 800_000
PREDICTED_WORDS = 200
CURVE_TOKENS = 1000
FIRST_SIZE = 125
OPEN_CLASSES = (("noun", "n"), ("verb", "v"), ("adj", "adjective"))


def score_bits(material: Material, cues: Iterable[str], analysis: str, condition: str = "") -> None:
    """The bits that each cue gives about a token's category or, without tags, about its word."""
    targets, size, measure = material.targets, material.categories, "bits"
    if not material.is_tagged:
        targets = np.minimum(material.sample.corpus.ids, PREDICTED_WORDS)
        size, measure = int(targets.max()) + 1, "word_bits"
    number = min(SCORED_TOKENS, SCORED_CELLS // size)
    scored = material.random().permutation(np.flatnonzero(targets >= 0))[:number]
    predictor = Predictor(
        material, Problem(targets, size, material.folds, material.weights, scored)
    )
    truth = np.arange(len(scored)), targets[scored]
    judged = (
        material.judged_categories(scored) if material.is_tagged and analysis == "search" else {}
    )
    weights = material.weights[scored, None].astype(np.float32)

    def surprise(expected: Floats) -> Floats:
        """(scored, categories) The bits that it takes to say whether a token is of each."""
        chances = 1 - expected
        chances[truth] = expected[truth]
        return np.asarray(-np.log2(chances[:, list(judged)].clip(1e-7)) * weights)

    doubt = surprise(predictor.prior)
    for cue in cues:
        expected, key = predictor.predict(cue), Key(analysis, condition, cue, "all", measure)
        material.record_mean(
            [key], scored, np.log2(expected[truth] / predictor.prior[truth])[:, None]
        )
        if judged:
            keys = [key._replace(category=name) for name in judged.values()]
            gain = doubt - surprise(expected)
            material.record(keys, scored, gain, weights)
            material.record(
                [key._replace(measure="explained") for key in keys], scored, gain, doubt
            )


def open_classes(names: list[str]) -> list[int]:
    """Nouns, verbs and adjectives or, where the tags have other names, the three largest."""
    lower = [name.lower() for name in names]
    found = [lower.index(name) for known in OPEN_CLASSES for name in known if name in lower]
    return found[:3] if len(found) > 1 else list(range(min(3, len(names))))


def score_curves(material: Material, cues: list[str]) -> None:
    """How well each cue tells nouns, verbs and adjectives apart, after more and more speech.

    Each category counts as much as the others, so guessing the commonest gains nothing.
    """
    random, names = material.random(), material.labelling.names
    judged = material.judged_categories(np.flatnonzero(material.targets >= 0))
    chosen = [category for category in open_classes(names) if category in judged]
    if (size := len(chosen)) < 2:
        return
    targets = np.full(len(material.targets), -1)
    for number, category in enumerate(chosen):
        targets[material.targets == category] = number
    samples = [
        random.permutation(np.flatnonzero(targets == at))[:CURVE_TOKENS] for at in range(size)
    ]
    scored = random.permutation(np.concatenate(samples))
    members = np.eye(size)[targets[scored]]
    weights = material.weights[scored]
    weights = (weights / np.bincount(targets[scored], weights)[targets[scored]])[:, None]
    # For one category, its own tokens count as much as those of all the others.
    sides = weights * (members + (1 - members) / (size - 1))

    heard, words = _heard_before(material, random), FIRST_SIZE
    while words <= heard.max():
        problem = Problem(targets, size, material.folds, material.weights * (heard < words), scored)
        predictor = Predictor(material, problem)
        for cue in cues:
            lift = predictor.predict(cue) / predictor.prior
            # A cue that says nothing is a tie, and gets what guessing would.
            best = lift >= lift.max(axis=1, keepdims=True) * (1 - 1e-4)
            answers = best / best.sum(axis=1, keepdims=True)
            key = Key("curves", f"words={words}", cue, "all", "balanced_accuracy")
            material.record(
                [key], scored, weights * (answers * members).sum(axis=1)[:, None], weights
            )
            keys = [key._replace(category=names[category]) for category in chosen]
            material.record(keys, scored, sides * (1 - np.abs(answers - members)), sides)
        words *= 2


def _heard_before(material: Material, random: np.random.Generator) -> Ints:
    """(tokens,) With utterances in random order, how many training tokens come before each."""
    lengths = np.diff(material.sample.corpus.offsets)
    order, before = random.permutation(len(lengths)), np.empty(len(lengths), np.int64)
    before[order] = np.cumsum(lengths[order]) - lengths[order]
    folds = len(np.unique(material.folds))
    return np.repeat(before * (folds - 1) // folds, lengths)
