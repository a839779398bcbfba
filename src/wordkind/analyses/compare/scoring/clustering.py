"""Finch and Chater's method, without the tags. Then each class is named by its commonest."""

import numpy as np
from scipy.sparse import csr_array

from wordkind.analyses.compare.scoring.material import Material
from wordkind.analyses.ranking import by_frequency, places_among
from wordkind.arrays import Bools, Floats, Ints
from wordkind.counting.tally import tally
from wordkind.methods.cutting import cut_classes
from wordkind.methods.similarity import unit_vectors
from wordkind.methods.spearman.learner import cluster
from wordkind.metrics.measures import contingency

TARGETS, TARGET_COUNT = 500, 5
"""The tree has at most this many words, each seen at least this often."""
FEATURES = 300
"""Every context gets as many features, so that none wins by having more."""


def score_clustering(material: Material) -> None:
    """Score how often a held-out token's word is in a class that is named after its category.

    A class holds few common words, so even on noise its name is often right. Which words fall
    together there is luck, so each fold has a shuffle of its own.
    """
    contexts, size = material.settings.context_names, len(material.units)
    answers = np.zeros((2, len(contexts), size), np.int32)
    # The noise is scored on one order of the words, since a class is a word's wherever it stands.
    scored = material, material.shuffled()
    for fold, (trained, held) in enumerate(material.splits()):
        taught = material, material.shuffled(fold)
        for answered, teacher, tested in zip(answers, taught, scored, strict=True):
            for answer, context in zip(answered, contexts, strict=True):
                categories = _categories(teacher, context, trained)
                answer[held] = categories[tested.sample.corpus.ids[held]]
    for answered, tested in zip(answers, scored, strict=True):
        for answer, context in zip(answered, contexts, strict=True):
            tested.record_answers(context, "cluster_accuracy", answer)


def _categories(material: Material, context: str, trained: Bools) -> Ints:
    """(words,) The category after which each word's class is named."""
    tokens, words = np.flatnonzero(trained), len(material.sample.corpus.words)
    features, size = material.features(context)
    features, ids = features.take(tokens, axis=0), material.sample.corpus.ids[tokens]
    chosen = by_frequency(np.bincount(features[features >= 0], minlength=size), FEATURES)
    columns = places_among(chosen, size)[features]
    cells = (ids[:, None].astype(np.int64) * len(chosen) + columns)[columns >= 0]
    counts = np.bincount(ids, minlength=words)
    number = int(np.clip(np.count_nonzero(counts >= TARGET_COUNT), 2, TARGETS))
    targets, classes = by_frequency(counts, number), np.full(words, -1)
    if len(targets) > 1 and len(chosen):
        table = tally(cells, (words, len(chosen)))
        vectors = unit_vectors(count_ranks(table[targets]), "pearson")
        leaves = places_among(targets, words)[:-1]
        cut = min(material.settings.classes, len(targets))
        classes = cut_classes(cluster(vectors @ vectors.T), leaves, counts, table, classes=cut)[1]
    # Words without a known context make one more class, whose name new words take too.
    shape = int(classes.max()) + 2, material.categories + 1
    tagged = contingency(classes[ids] + 1, material.targets[tokens] + 1, shape)[:, 1:]
    names: Ints = np.where(tagged.any(axis=1), tagged.argmax(axis=1), -1)[classes + 1]
    return names


def count_ranks(table: csr_array) -> Floats:
    """Each row's ranks, with ties averaged. Counts take few values, so none need be sorted."""
    values, levels = np.unique(table.data, return_inverse=True)
    rows = np.repeat(np.arange(table.shape[0]), np.diff(table.indptr))
    ties = contingency(rows, levels + 1, (table.shape[0], len(values) + 1))
    ties[:, 0] = table.shape[1] - np.diff(table.indptr)
    middles = ties.cumsum(axis=1) - (ties - 1) / 2
    ranks = np.repeat(middles[:, :1], table.shape[1], axis=1)
    ranks[rows, table.indices] = middles[rows, levels + 1]
    return ranks
