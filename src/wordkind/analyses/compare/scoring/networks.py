"""Monaghan and Christiansen's network, trained on some folds and scored on another."""

import numpy as np

from wordkind.analyses.compare.scoring.material import Material
from wordkind.analyses.network import feedforward
from wordkind.analyses.network.lockstep import Lesson, train_together
from wordkind.analyses.network.settings import NetworkOptions
from wordkind.arrays import Bools, Ints

LEAST_UPDATES, MAX_EPOCHS = 150_000, 100
"""A small sample gets more epochs than the paper's five, so that it is trained as far."""


def score_networks(material: Material) -> None:
    """Score how often a network gives a held-out token its category.

    Each context has a network for each fold, and one more that learns from noise. That one is
    tested on another shuffle, all of which is new to it.
    """
    contexts, splits = material.settings.context_names, material.splits()
    if not splits:  # So small a sample left the tested folds empty.
        return
    noise, new_noise = material.shuffled(1), material.shuffled()
    lessons, inputs, new_inputs = [], [], []
    for context in contexts:
        own, units = material.features(context)
        lessons += _lessons(material, own, units, [trained for trained, _ in splits])
        # The frames of two shuffles must be numbered alike.
        both, units = noise.features_with(new_noise, context)
        lessons += _lessons(noise, both[: len(own)], units, [splits[0][0]])
        inputs.append(own)
        new_inputs.append(both[len(own) :])
    trained = train_together(lessons, NetworkOptions())
    for context, own, new in zip(contexts, inputs, new_inputs, strict=True):
        answers = np.zeros(len(own), np.int64)
        for _, held in splits:
            answers[held] = _answers(next(trained), own[held])
        material.record_answers(context, "network_accuracy", answers)
        answers[material.tested] = _answers(next(trained), new[material.tested])
        new_noise.record_answers(context, "network_accuracy", answers)


def _lessons(material: Material, inputs: Ints, units: int, splits: list[Bools]) -> list[Lesson]:
    options = NetworkOptions()
    weights = feedforward.first_weights(units, material.categories, options, material.settings.seed)
    lessons = []
    for trained in splits:
        patterns = trained & (material.targets >= 0)
        epochs = round(LEAST_UPDATES / max(int(patterns.sum()), 1))
        epochs = min(max(epochs, options.epochs), MAX_EPOCHS)
        lessons.append(Lesson(weights, inputs, material.targets, patterns, epochs))
    return lessons


def _answers(weights: feedforward.Weights, inputs: Ints) -> Ints:
    units = len(weights.into_hidden) - 1
    if inputs.shape[1] == 1 and units + 1 < len(inputs):  # Each unit need be tried only once.
        return _answers(weights, np.arange(-1, units, dtype=np.int32)[:, None])[inputs[:, 0] + 1]
    answers: Ints = feedforward.respond(weights, inputs).argmax(axis=1)
    return answers
