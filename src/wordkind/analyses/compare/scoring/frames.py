"""Mintz's frequent frames, chosen in some folds and scored on another."""

from collections.abc import Mapping

import numpy as np

from wordkind.analyses.compare.scoring.material import Material
from wordkind.analyses.ranking import by_frequency, places_among
from wordkind.arrays import shares_of
from wordkind.counting.windows import number_pairs
from wordkind.metrics.measures import contingency

FRAME_NUMBERS = (10, 20, 45, 100, 200, 500, 1000)


def score_frames(material: Material) -> None:
    """Score each context and, under the study's own settings, each number of frames."""
    tops = {material.condition: material.settings.top}
    if not material.condition:
        tops |= {f"frames={top}": top for top in FRAME_NUMBERS}
    for own in material, material.shuffled():
        for context in material.settings.context_names:
            _score_context(own, context, tops)


def _score_context(material: Material, context: str, tops: Mapping[str, int]) -> None:
    """Accuracy and completeness are over pairs of a held-out token and a training token."""
    features, size = material.features(context)
    most = min(max(tops.values()), size)
    filled = np.flatnonzero(features >= 0)
    tokens, frames = filled // features.shape[1], features.ravel()[filled]
    teaches, folds = material.teaches[tokens], material.folds[tokens]
    counts = contingency(folds, frames, (material.settings.folds, size), teaches.astype(float))
    # Each fold's rank for each frame, from the other folds. The rest share a last rank.
    elsewhere = counts.sum(axis=0) - counts[: material.tested_folds]
    ranks = np.array([places_among(by_frequency(row, most), size) for row in elsewhere])
    ranks[ranks < 0] = most
    used = np.flatnonzero(ranks.min(axis=0)[frames] < most)
    tokens, frames, teaches, folds = (of[used] for of in (tokens, frames, teaches, folds))

    targets = material.targets[tokens]
    weights = (targets >= 0).astype(float)
    if material.settings.basis == "type":
        words = material.sample.corpus.ids[tokens]
        cells = number_pairs(frames, words, len(material.sample.corpus.words))[0]
        weights /= np.bincount(cells)[cells]
    targets, shape = targets.clip(0), (most + 1, max(material.categories, 1))
    tables = np.array(
        [
            contingency(rank[frames], targets, shape, weights * (teaches & (folds != fold)))
            for fold, rank in enumerate(ranks)
        ]
    )

    held = np.flatnonzero(folds < len(ranks))
    tokens, frames, folds, targets, weights = (
        of[held] for of in (tokens, frames, folds, targets, weights)
    )
    rank, tested = ranks[folds, frames], material.tested
    hits = tables[folds, rank, targets] * weights
    pairs = tables.sum(axis=2)[folds, rank] * weights
    for condition, top in tops.items():
        kept = np.flatnonzero(rank < min(top, most))
        covered = np.zeros(len(features))
        covered[tokens[kept]] = material.weights[tokens[kept]]
        key = material.key(context, "frame_coverage")._replace(condition=condition)
        material.record_in_bands(key, tested, covered[tested], material.weights[tested])
        if not material.categories:
            continue
        totals, own = tables[:, : min(top, most)].sum(axis=1), (folds[kept], targets[kept])
        scores = {
            "frame_accuracy": (hits[kept], pairs[kept]),
            "frame_completeness": (hits[kept], totals[own] * weights[kept]),
        }
        if not material.is_noise:
            scores["frame_accuracy_chance"] = pairs[kept] * shares_of(totals)[own], pairs[kept]
        for measure, score in scores.items():
            key = material.key(context, measure)._replace(condition=condition)
            material.record_in_bands(key, tokens[kept], *score)
