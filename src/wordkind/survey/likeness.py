"""Which words are alike: their neighbours, a map of them, and those that seem out of place."""

import numpy as np

from wordkind.arrays import Floats, Ints, percent, take_lowest
from wordkind.corpus.vocabulary import match_words
from wordkind.methods.base import method_of
from wordkind.methods.model import Model
from wordkind.survey.contents import Lists

NEIGHBOURS = 8
MOST_WORDS, BLOCK_WORDS = 12_000, 1000
"""How many of the commonest words get neighbours, and how many of them at a time."""
CANDIDATES = (1000, 2000)
"""The bounds on how many words those are sought among."""
CELLS = 3_000_000
"""How many cells of the table of contexts may be compared. With these, it takes half a second."""
DOUBTFUL = 60
"""Of each kind, about as many doubtful words as a person looks through."""

MAP_WORDS, MAP_COUNT = (60, 600), 3
"""The map has the words with this count, within bounds that keep it legible."""
MAP_NEIGHBOURS = 20
"""How many words pull on each, which is t-SNE's perplexity."""
MAP_STEPS, EARLY_STEPS, EARLY_PULL = 220, 60, 4
"""The steps of gradient descent, and t-SNE's early exaggeration."""


def compare_words(model: Model) -> tuple[Lists, Ints]:
    """The neighbours of as many of the commonest words as is quick, and their places on a map."""
    method = method_of(model)
    measure = method.measure(model)
    cost = model.contexts.table.shape[1] * measure["iterations"]
    words = min(len(model.words), MOST_WORDS, max(CELLS // cost, MAP_WORDS[0]))
    # Every comparison also goes through all of the measure's targets.
    if measure["targets"] * cost > 5 * CELLS:
        nothing = np.empty(0, np.int32)
        return Lists(nothing, nothing, nothing), nothing
    candidates = np.clip(CELLS // (5 * cost), *CANDIDATES)
    among = min(words, int(np.clip(np.count_nonzero(model.counts >= 5), 100, candidates)))
    mapped = min(among, int(np.clip(np.count_nonzero(model.counts >= MAP_COUNT), *MAP_WORDS)))
    blocks = []
    for start in range(0, words, BLOCK_WORDS):
        ids = np.arange(start, min(start + BLOCK_WORDS, words))
        block = method.similarities(model, ids, among)
        block[ids[ids < among] - start, ids[ids < among]] = -1
        if not start:
            places = word_map(block[:mapped, :mapped], model.classes[:mapped] / model.size)
        columns, negated = take_lowest(np.negative(block, out=block), NEIGHBOURS)
        blocks.append((columns, percent(-negated)))
    items, alike = map(np.concatenate, zip(*blocks, strict=True))
    return Lists((alike > 0).sum(axis=1), items[alike > 0], alike[alike > 0]), places


def word_map(alike: Floats, turns: Floats) -> Ints:
    """(words, 2) Places from 0 to 1,000 at which similar words lie close, starting from a circle.

    This is t-SNE (van der Maaten and Hinton 2008), with affinities by rank. Importing
    scikit-learn's would take longer than running this, and its result varies with the threads.
    """
    size = len(alike)
    ranks = np.argsort(np.argsort(-alike, axis=1, kind="stable"), axis=1)
    pull = (ranks < min(MAP_NEIGHBOURS, max(size // 5, 1))) / (ranks + 2.0)
    pull = ((pull + pull.T) / (2 * pull.sum())).astype(np.float32)
    circle = np.array([np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)])
    points = (circle + np.random.default_rng(0).normal(0, 0.1, circle.shape)).astype(np.float32)
    speed = np.zeros_like(points)
    for step in range(MAP_STEPS):
        apart = points[:, :, None] - points[:, None, :]
        near = 1 / (1 + np.einsum("dij,dij->ij", apart, apart))
        forces = (pull * (EARLY_PULL if step < EARLY_STEPS else 1) - near / near.sum()) * near
        speed = 0.8 * speed - size / 2 * np.einsum("ij,dij->di", forces, apart)
        points += speed
    points -= points.min(axis=1, keepdims=True)
    places: Ints = np.rint(1000 * points / points.max(axis=1, keepdims=True).clip(1e-9)).T
    return places.astype(np.int32)


def doubtful_words(model: Model, neighbours: Lists) -> Ints:
    """The words that the method itself doubts, then common ones unlike their neighbours."""
    owners = np.repeat(np.arange(len(neighbours.sizes)), neighbours.sizes)
    agrees = model.classes[owners] == model.classes[neighbours.items]
    alone = np.bincount(owners, agrees, len(neighbours.sizes)) < neighbours.sizes / 4
    # A small class cannot supply many neighbours.
    crowded = np.array([len(members) > NEIGHBOURS for members in model.members] + [True])
    odd = np.flatnonzero(alone & crowded[model.classes[: len(alone)]])
    doubted = match_words(model.to_label(DOUBTFUL), model.words)
    return np.append(doubted, odd[~np.isin(odd, doubted)][:DOUBTFUL])
