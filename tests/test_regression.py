from itertools import pairwise, product

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.sparse import csr_array, eye_array
from sklearn.linear_model import LogisticRegression

from wordkind.methods.pos.tagging import regression
from wordkind.methods.pos.tagging.chain import forward_backward
from wordkind.methods.pos.tagging.hashing import combined, keys_of
from wordkind.methods.pos.tagging.regression import TRANSITION_SCALE, Examples, fit


def sequences(potentials, transitions):
    """Every sequence of labels of one chain, with its weight."""
    for labels in product(range(len(transitions)), repeat=len(potentials)):
        steps = [transitions[pair] for pair in pairwise(labels)]
        yield labels, np.prod([*potentials[np.arange(len(labels)), labels], *steps])


@pytest.mark.parametrize("seed", range(3))
def test_forward_backward_equals_the_sum_over_all_sequences(seed):
    random, offsets = np.random.default_rng(seed), np.array([0, 1, 5, 7])
    potentials, transitions = (random.random((rows, 3), np.float32) for rows in (7, 3))
    potentials[2] = [0, 1, 0]
    marginals, expected, factors = forward_backward(potentials, transitions, offsets, True)
    by_token, by_pair = np.zeros((7, 3)), np.zeros((3, 3))
    for start, stop in pairwise(offsets):
        weights = dict(sequences(potentials[start:stop], transitions))
        total = sum(weights.values())
        assert factors[start:stop].prod() == pytest.approx(total, 1e-4)
        for labels, weight in weights.items():
            by_token[np.arange(start, stop), labels] += weight / total
            for pair in pairwise(labels):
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
