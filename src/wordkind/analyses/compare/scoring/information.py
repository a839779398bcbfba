"""Held-out bits about a token's category or, without tags, about its word."""

from math import ceil

import numpy as np

from wordkind.analyses.compare.scoring.cues import SUBSTITUTES, WITH, Predictor, every_context
from wordkind.analyses.compare.scoring.material import Material
from wordkind.analyses.compare.scoring.prediction import Problem
from wordkind.analyses.compare.sounds import SOUND_CUES
from wordkind.analyses.compare.word_cues import ENDING, KNOWN
from wordkind.arrays import Floats, indicator

SCORED_TOKENS, SCORED_CELLS = 12_000, 800_000
"""Bounds on the tokens that are scored for each of many cues, and on tokens times targets."""
MAIN_SCALE = 10
"""The main contexts score this many times as many, to give each transcript a score of its own."""
NOISE_SHARE = 4
"""Scores on noise hardly vary, so for many cues a subsample this much smaller is enough."""
PREDICTED_WORDS = 200
"""Without tags the target is one of this many common words, or "any other"."""


def score_information(material: Material) -> None:
    """The bits of each context."""
    scales = (1, 1 / NOISE_SHARE) if material.condition else (MAIN_SCALE, MAIN_SCALE)
    for own, scale in zip((material, material.shuffled()), scales, strict=True):
        predictor = _predictor(own, scale)
        for context in material.settings.context_names:
            _record(predictor, context, _measure(own), predictor.gains(predictor.predict(context)))


def score_cues(material: Material) -> None:
    """The bits of each cue that is no context: alone, together, and added to each context."""
    names = [name for name in material.sample.cues if name != KNOWN]
    whole = [name for name in names if name not in SOUND_CUES]
    together = [WITH.join(whole)] if len(whole) > 1 else []
    for own in material, material.shuffled():
        predictor = _predictor(own, 1)
        for cue in names + together:
            _record(predictor, cue, "bits", predictor.gains(predictor.predict(cue)))
        for context in material.settings.context_names if names else []:
            alone = predictor.gains(predictor.predict(context))
            for cue in (context + WITH + name for name in whole + together):
                gains = predictor.gains(predictor.predict(cue))
                _record(predictor, cue, "bits", gains)
                _record(predictor, cue, "added_bits", gains - alone)


def score_search(material: Material) -> None:
    """The bits of every context within reach, overall and for each category against the rest."""
    contexts = material.settings.context_names
    cues = dict.fromkeys([*every_context(), *contexts])
    if material.categories:
        endings = [ENDING] if ENDING in material.sample.cues else []
        combined = [cue + WITH + ending for ending in endings for cue in (*contexts, SUBSTITUTES)]
        cues |= dict.fromkeys([SUBSTITUTES, *endings, *combined])
    _search(_predictor(material, 1), list(cues))
    _search(_predictor(material.shuffled(), 1 / NOISE_SHARE), list(cues))


def _search(predictor: Predictor, cues: list[str]) -> None:
    material, scored = predictor.material, predictor.problem.scored
    judged = material.judged_categories(scored) if material.categories else {}
    weights = material.weights[scored]
    by_unit = indicator(material.units[scored]).T.multiply(weights.astype(np.float32)).tocsr()
    by_unit.resize((len(material.sample.unit_table), len(scored)))

    def surprise(expected: Floats) -> Floats:
        """(categories, units) The bits that it takes to say whether the tokens are of each."""
        probabilities = 1 - expected
        probabilities.T.put(predictor.truth, expected.T.take(predictor.truth))
        logs = np.log(np.maximum(probabilities, 1e-7, out=probabilities), out=probabilities)
        return np.asarray((by_unit @ logs).T / -np.log(2))

    uncertainty, tokens = surprise(predictor.prior), by_unit.sum(axis=1)
    for cue in cues:
        expected, key = predictor.predict(cue), material.key(cue, _measure(material))
        material.record(key, scored, predictor.gains(expected) * weights, weights)
        gain = uncertainty - surprise(expected) if judged else uncertainty
        explained = material.key(cue, "explained")
        for at, name in judged.items():
            material.ledger[key._replace(category=name)] = gain[at], tokens
            material.ledger[explained._replace(category=name)] = gain[at], uncertainty[at]


def _measure(material: Material) -> str:
    return "bits" if material.categories else "word_bits"


def _predictor(material: Material, scale: float) -> Predictor:
    """A predictor for a random subsample of the tokens, of ``scale`` times the usual size."""
    targets, size = material.targets, material.categories
    if not size:
        targets = np.minimum(material.sample.corpus.ids, PREDICTED_WORDS)
        size = int(targets.max()) + 1
    most = min(SCORED_TOKENS, SCORED_CELLS // size)
    if material.sample.is_one_of_many and material.analysis != "information":
        most //= 2
    known = material.tested[targets[material.tested] >= 0]
    number = min(ceil(scale * (most if scale > 1 else min(most, len(known)))), len(known))
    scored = np.sort(material.random().choice(known, number, replace=False, shuffle=False))
    weights = material.weights * material.teaches
    return Predictor(material, Problem(targets, size, material.folds, weights, scored))


def _record(predictor: Predictor, cue: str, measure: str, gains: Floats) -> None:
    material, scored = predictor.material, predictor.problem.scored
    weights = material.weights[scored]
    key, cues = material.key(cue, measure), material.sample.cues
    material.record_in_bands(key, scored, gains * weights, weights)
    if any(cues[name].of_words for name in cue.split(WITH) if name in cues):
        material.record_word_errors(key, scored, gains)
