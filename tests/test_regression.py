from itertools import pairwise, product

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.sparse import csr_array, eye_array
from sklearn.linear_model import LogisticRegression

import wordkind
from wordkind.methods.pos.spelling import shape_of, shapes_of
from wordkind.methods.pos.tagging import regression
from wordkind.methods.pos.tagging.chain import below_best, forward_backward
from wordkind.methods.pos.tagging.cues import CONTEXT_CUES, Surroundings
from wordkind.methods.pos.tagging.hashing import combined, key_of, keys_of
from wordkind.methods.pos.tagging.regression import TRANSITION_SCALE, Examples, fit
from wordkind.methods.pos.tagging.weights import ContextScorer, CueWeights


def sequences(potentials, transitions):
    """Every sequence of labels of one chain, with its weight."""
    for labels in product(range(len(transitions)), repeat=len(potentials)):
        steps = [transitions[pair] for pair in pairwise(labels)]
        yield labels, np.prod([*potentials[np.arange(len(labels)), labels], *steps])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("labels", [3, 5])  # Four at a time take another path.
def test_forward_backward_equals_the_sum_over_all_sequences(seed, labels):
    random, offsets = np.random.default_rng(seed), np.array([0, 1, 5, 7])
    potentials, transitions = (random.random((rows, labels), np.float32) for rows in (7, labels))
    potentials[2] = np.eye(labels)[1]
    marginals, expected, factors = forward_backward(potentials, transitions, offsets, True)
    by_token, by_pair = np.zeros((7, labels)), np.zeros((labels, labels))
    for start, stop in pairwise(offsets):
        weights = dict(sequences(potentials[start:stop], transitions))
        total = sum(weights.values())
        assert factors[start:stop].prod() == pytest.approx(total, 1e-4)
        for sequence, weight in weights.items():
            by_token[np.arange(start, stop), sequence] += weight / total
            for pair in pairwise(sequence):
                by_pair[pair] += weight / total
    assert marginals == pytest.approx(by_token, abs=1e-5)
    assert expected == pytest.approx(by_pair, abs=1e-5)


def fitted(features, labels, strengths, chains):
    """The first four features are sparse cues, and the rest dense traits."""
    examples = Examples(
        gather=csr_array(eye_array(len(labels), dtype=np.float32)),
        cues=csr_array(features[:, :4]),
        traits=features[:, 4:],
        offsets=np.zeros((len(labels), 3), np.float32),
        targets=np.eye(3, dtype=np.float32)[labels],
        strengths=strengths,
        chains=chains,
    )
    return fit(examples, steps=200)


@pytest.fixture
def data(monkeypatch):
    monkeypatch.setattr(regression, "TOLERANCE", 0)
    random = np.random.default_rng(0)
    features = random.normal(size=(60, 6)).astype(np.float32)
    return features, (features[:, [0, 1, 5]] + random.normal(size=(60, 3))).argmax(axis=1)


def test_single_tokens_give_scikit_learns_logistic_regression(data):
    strengths = np.linspace(0.5, 2, 60, dtype=np.float32)
    weights = fitted(*data, strengths, np.arange(61))
    reference = LogisticRegression(fit_intercept=False, tol=1e-8).fit(*data, strengths)
    assert np.vstack(weights[:2]) == pytest.approx(reference.coef_.T, abs=0.01)
    assert not weights.transitions.any()


def test_chains_reach_the_optimum_of_the_plain_likelihood(data):
    features, labels = (of[:12] for of in data)

    def loss(point):
        of_features, of_pairs = np.split(point.reshape(9, 3), [6])
        potentials, total = np.exp(features @ of_features), point @ point / 2
        for at in range(0, 12, 3):
            weights = dict(sequences(potentials[at : at + 3], np.exp(TRANSITION_SCALE * of_pairs)))
            total -= np.log(weights[tuple(labels[at : at + 3])] / sum(weights.values()))
        return total

    weights = fitted(features, labels, np.ones(12, np.float32), np.arange(0, 13, 3))
    found = np.vstack([*weights[:2], weights.transitions / TRANSITION_SCALE]).ravel()
    assert minimize(loss, found.astype(float)).x == pytest.approx(found, abs=0.01)


def test_the_keys_that_saved_models_hold_never_change():
    assert combined(keys_of(["word"]), keys_of(["é"])).tolist() == [58602965022784196]


def plain_context_cues(words, fine, sentence, at):
    """The keys and strengths of one token's cues, straight from their definitions."""

    def seen(place, aspect):
        if not 0 <= place < len(sentence):
            return 2**64 - 1
        word = sentence[place]
        ending, whole = key_of(word.lower()[-2:]), key_of(word.lower())
        return [0, 0, whole, ending, shape_of(word), fine[words.index(word)]][aspect]

    for own, step, other, scale in CONTEXT_CUES:
        key = keys_of([str((own, step, other))])
        for value in seen(at, own), seen(at + step, other):
            key = combined(key, np.array([value], np.uint64))
        yield int(key[0]), scale


def test_the_cues_of_context_are_weighed_as_they_are_defined():
    sentences = [["The", "dog", "ran", "."], ["dog"], ["the", "3", "dog", "ran", "The"]]
    corpus, random = wordkind.read(sentences), np.random.default_rng(0)
    fine = random.integers(0, 3, len(corpus.words))
    plain = [
        dict(plain_context_cues(corpus.words, fine, sentence, at))
        for sentence in sentences
        for at in range(len(sentence))
    ]
    surroundings = Surroundings(corpus.words, fine, spelling=True)
    rows, keys, values = surroundings.all_of(corpus, np.array([7, 0]))
    for row, token in enumerate([7, 0]):
        found = dict(zip(keys[rows == row].tolist(), values[rows == row], strict=True))
        assert found == pytest.approx(plain[token])

    known = sorted({key for cues in plain for key in cues})[::2]
    weights = random.normal(size=(len(known), 3)).astype(np.float32)
    learned = CueWeights(np.array(known, np.uint64), weights, np.zeros((3, 3), np.float32))
    ContextScorer(learned, surroundings).add(corpus, scores := np.zeros((10, 3), np.float32))
    strengths = np.array([[cues.get(key, 0) for key in known] for cues in plain])
    assert scores == pytest.approx(strengths @ weights, abs=1e-5)


def test_scores_are_lowered_to_their_best_but_not_without_end():
    scores = np.array([[3, 1, -100, -np.inf], [-7, -5, -6, -5]], np.float32)
    assert below_best(scores).tolist() == [[0, -2, -25, -np.inf], [-2, 0, -1, 0]]


@given(st.lists(st.text("aAǅßé3٣-.ⒶⅣ字ª'\u0301", min_size=1, max_size=4), min_size=1))
def test_one_word_has_the_shape_that_it_has_among_many(words):
    assert list(map(shape_of, words)) == shapes_of(pl.Series(words)).tolist()
