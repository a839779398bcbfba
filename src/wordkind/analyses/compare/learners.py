"""Frames, networks and clustering: each learns from some folds, and is scored on another."""

from collections.abc import Mapping

import numpy as np
from scipy.sparse import csr_array

from wordkind.analyses.compare.material import Key, Material
from wordkind.analyses.frames.fillings import by_frequency, places_among
from wordkind.analyses.network import feedforward
from wordkind.analyses.network.settings import NetworkOptions
from wordkind.arrays import Bools, Floats, Ints, commonest, shares_of
from wordkind.counting.tally import tally
from wordkind.methods.cutting import cut_classes
from wordkind.methods.similarity import word_vectors
from wordkind.methods.spearman.learner import cluster
from wordkind.metrics.measures import contingency

FRAME_NUMBERS = (10, 20, 45, 100, 200, 500, 1000)
LEAST_UPDATES, MAX_EPOCHS = 150_000, 100
TARGETS, TARGET_COUNT, FEATURES = 500, 5, 300


def score_frames(material: Material, context: str, analysis: str, tops: Mapping[str, int]) -> None:
    """The commonest frames of the other folds, for each condition's number of them.

    Accuracy and completeness are Mintz's, over pairs of a held-out token and a training token.
    """
    features, size = material.features(context)
    tokens, frames = np.nonzero(features >= 0)[0], features[features >= 0]
    folds, ranks = material.folds[tokens], np.empty(len(tokens), np.int64)
    weights = np.ones(len(tokens))
    if material.settings.basis == "type":
        cells = frames.astype(np.int64) << 32 | material.sample.corpus.ids[tokens]
        _, cells, counts = np.unique(cells, return_inverse=True, return_counts=True)
        weights /= counts[cells]
    # An untagged token goes to a last column, which is then emptied.
    width, most = material.categories + 1, min(max(tops.values()), size)
    targets = material.targets[tokens] % width
    tables = np.zeros((material.settings.folds, most + 1, width))
    for fold, table in enumerate(tables):
        trained = folds != fold
        chosen = by_frequency(np.bincount(frames[trained], minlength=size))[:most]
        rank = places_among(chosen, size) % (most + 1)  # The other frames go to a last row.
        ranks[~trained] = rank[frames[~trained]]
        table[:, :-1] = contingency(
            rank[frames[trained]], targets[trained], (most + 1, width), weights[trained]
        )[:, :-1]
    weights[targets == width - 1] = 0

    everything = np.arange(len(features))
    for condition, top in tops.items():
        kept = np.flatnonzero(ranks < min(top, most))
        covered = np.bincount(tokens[kept], minlength=len(features))[:, None] > 0
        key = Key(analysis, condition, context, "all", "frame_coverage")
        material.record_mean([key], everything, covered.astype(float))
        if material.is_tagged:
            own, rank, target = folds[kept], ranks[kept], targets[kept]
            by_category = tables[:, : min(top, most)].sum(axis=1)
            hits, in_frame = tables[own, rank, target], tables.sum(axis=2)[own, rank]
            by_chance = in_frame * shares_of(by_category)[own, target]
            parts = np.column_stack([hits, by_chance, hits])
            wholes = np.column_stack([in_frame, in_frame, by_category[own, target]])
            measures = "frame_accuracy", "frame_accuracy_baseline", "frame_completeness"
            keys = [key._replace(measure=measure) for measure in measures]
            material.record(
                keys, tokens[kept], parts * weights[kept, None], wholes * weights[kept, None]
            )


def score_network(material: Material, context: str) -> None:
    """Monaghan and Christiansen's network. A small sample gets more epochs, to train as far."""
    inputs, units = material.features(context)
    answers = np.zeros(len(inputs), np.int64)
    for trained, held in _splits(material):
        trained &= material.targets >= 0
        epochs = np.clip(
            round(LEAST_UPDATES / max(trained.sum(), 1)), NetworkOptions.epochs, MAX_EPOCHS
        )
        options = NetworkOptions(epochs=int(epochs))
        weights = feedforward.first_weights(
            units, material.categories, options, material.settings.seed
        )
        for _ in feedforward.train(weights, inputs[trained], material.targets[trained], options):
            pass
        answers[held] = feedforward.respond(weights, inputs[held]).argmax(axis=1)
    _record_answers(material, Key("network", "", context, "all", "network_accuracy"), answers)


def score_clustering(material: Material, context: str) -> None:
    """Finch and Chater's method, without the tags. Then each class is named by its commonest."""
    (features, size), ids = material.features(context), material.sample.corpus.ids
    words, answers = len(material.sample.corpus.words), np.zeros(len(ids), np.int64)
    for trained, held in _splits(material):
        seen = features[trained]
        cells = (ids[trained, None].astype(np.int64) * size + seen)[seen >= 0]
        table = tally(cells, (words, size))
        counts = np.bincount(ids[trained], minlength=words)
        # Every context gets as many features, so that none wins by having more.
        table = csr_array(table[:, np.argsort(-table.sum(axis=0), kind="stable")[:FEATURES]])
        number = np.clip(np.count_nonzero(counts >= TARGET_COUNT), 2, TARGETS)
        targets = np.argsort(-counts, kind="stable")[:number]
        classes = np.full(words, -1)
        if len(targets) > 1:
            vectors = word_vectors(table[targets], len(targets))
            tree = cluster(vectors @ vectors.T)
            leaves = places_among(targets, words)[:-1]
            size_of_cut = min(material.settings.classes, len(targets))
            classes = cut_classes(tree, leaves, counts, table, classes=size_of_cut)[1]
        # Words without a known context make one more class, whose name new words take too.
        names = commonest(classes[ids[trained]] + 1, material.targets[trained], classes.max() + 2)
        answers[held] = names[classes[ids[held]] + 1]
    _record_answers(material, Key("clustering", "", context, "all", "cluster_accuracy"), answers)


def _splits(material: Material) -> list[tuple[Bools, Bools]]:
    return [(material.folds != fold, material.folds == fold) for fold in np.unique(material.folds)]


def _record_answers(material: Material, key: Key, answers: Ints) -> None:
    """The share of right answers, in all and in each category, beside the commonest category's."""
    tokens = np.flatnonzero(material.targets >= 0)
    targets, weights = material.targets[tokens], material.weights[tokens]
    largest = np.bincount(targets, weights).argmax()
    right: Floats = np.column_stack([answers[tokens] == targets, targets == largest]).astype(float)
    material.record_mean([key, key._replace(measure=f"{key.measure}_baseline")], tokens, right)
    judged = material.judged_categories(tokens)
    members = (targets[:, None] == list(judged)) * weights[:, None]
    keys = [key._replace(category=name) for name in judged.values()]
    material.record(keys, tokens, members * right[:, :1], members)
