"""Held-out evidence and the jackknife, against plain references."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, sparse, special, stats

from wordkind.analyses.compare.scoring.clustering import count_ranks
from wordkind.analyses.compare.scoring.prediction import Problem, evidence, fit_weights, pool
from wordkind.counting.windows import number_pairs
from wordkind.metrics.jackknife import Estimates, contrast, holm, welch


def estimate(parts, wholes):
    return contrast([np.array([parts, wholes])], [1])


@given(st.integers(0, 10_000), st.integers(1, 60))
def test_counts_come_from_the_other_folds_alone(seed, tokens):
    random = np.random.default_rng(seed)
    codes, targets = random.integers(-1, 4, (2, tokens))
    folds, weights = random.integers(0, 3, tokens), random.random(tokens)
    scored = random.permutation(np.flatnonzero(targets >= 0))[:20]
    plain = [
        [
            weights[
                (codes == codes[at]) & (codes >= 0) & (folds != folds[at]) & (targets == target)
            ].sum()
            for target in range(4)
        ]
        for at in scored
    ]
    found = Problem(targets, 4, folds, weights, scored).counts(codes)
    assert found == pytest.approx(np.reshape(plain, (-1, 4)), abs=1e-5)


def test_evidence_is_the_log_odds_of_a_discounted_estimate():
    counts, prior = np.array([[3.0, 1, 0]]), np.array([[0.2, 0.3, 0.5]])
    expected = (np.array([2.4, 0.4, 0]) + (1 + 2 * 0.6) * prior[0]) / (4 + 1)
    assert special.softmax(np.log(prior) + evidence(counts, prior))[0] == pytest.approx(expected)


def test_weights_are_the_likeliest():
    random = np.random.default_rng(0)
    cues, log_prior = (
        random.normal(size=(2, 900, 3)).astype(np.float32),
        np.zeros((900, 3), np.float32),
    )
    targets = (1.1 * cues[0] + 0.3 * cues[1] + random.gumbel(size=(900, 3))).argmax(axis=1)

    def loss(weights):
        logs = special.log_softmax(np.tensordot(weights, cues, 1), axis=1)
        return -logs[np.arange(900), targets].sum() + np.square(weights - 2**-0.5).sum() / 2

    best = optimize.minimize(loss, [1, 1]).x
    found = fit_weights(cues.swapaxes(1, 2), log_prior.T, targets, np.ones(900))
    assert found == pytest.approx(best, abs=1e-3)


@pytest.mark.parametrize(
    ("noise", "copies", "bits"), [(0, 1, 1), (0.11, 1, 0.5), (0.11, 3, 0.5), (0.5, 1, 0)]
)
def test_bits_approach_the_true_information_however_often_a_cue_is_repeated(noise, copies, bits):
    random = np.random.default_rng(0)
    targets, tokens = random.integers(0, 2, 8000), np.arange(8000)
    problem = Problem(targets, 2, tokens % 5, np.ones(8000), tokens)
    prior = problem.prior()
    cue = evidence(problem.counts(targets ^ (random.random(8000) < noise)), prior)
    gains = np.log2(pool(problem, prior, [cue] * copies) / prior)[tokens, targets]
    assert gains.mean() == pytest.approx(bits, abs=0.03)


def test_with_equal_wholes_the_jackknife_is_students_t():
    first, second = np.random.default_rng(0).normal(size=(2, 9, 1))
    ones = np.ones((9, 1))
    assert np.ravel(estimate(first, ones).interval()) == pytest.approx(
        stats.ttest_1samp(first[:, 0], 0).confidence_interval()
    )
    assert np.ravel(contrast([(first, ones), (second, ones)], [1, -1]).test()) == pytest.approx(
        stats.ttest_rel(first[:, 0], second[:, 0])[:2]
    )


def test_unpaired_estimates_give_welchs_test():
    random = np.random.default_rng(0)
    first, second = random.normal(size=(5, 1)), random.normal(1, 3, size=(12, 1))
    found = welch(*(estimate(of, np.ones_like(of)) for of in (first, second)))
    expected = stats.ttest_ind(first[:, 0], second[:, 0], equal_var=False)
    assert found.test()[0] == pytest.approx(expected.statistic)
    assert found.clusters - 1 == int(expected.df)


def test_a_share_near_one_reaches_further_toward_the_middle():
    found = Estimates(np.array([0.95, 0.5, 1]), np.array([0.02, 0.02, 0]), np.full(3, 10))
    (low, high), margin = found.share_interval(), 0.02 * stats.t.ppf(0.975, 9)
    assert low == pytest.approx([special.expit(np.log(19) - margin / 0.0475), 0.5 - margin, 1])
    assert high == pytest.approx([0.95 + margin, 0.5 + margin, 1])


@given(st.integers(0, 10_000), st.sampled_from([5, 1 << 58]))
def test_pairs_are_numbered_in_order(seed, width):
    left, right = np.random.default_rng(seed).integers(-1, 5, (2, 40))
    pairs = sorted({(a, b) for a, b in zip(left, right, strict=True) if min(a, b) >= 0})
    codes, found = number_pairs(left, right, width)
    assert [divmod(pair, width) for pair in found] == pairs
    own = zip(left, right, strict=True)
    assert codes.tolist() == [pairs.index(pair) if pair in pairs else -1 for pair in own]


@given(st.integers(0, 10_000))
def test_counts_are_ranked_as_scipy_ranks_them(seed):
    counts = np.random.default_rng(seed).poisson(0.8, (6, 9))
    assert count_ranks(sparse.csr_array(counts)) == pytest.approx(stats.rankdata(counts, axis=1))


def test_one_cluster_gives_a_value_and_no_interval():
    found = estimate(np.array([[1.0], [0]]), np.array([[4.0], [0]]))
    assert found.value == 0.25
    assert np.isnan(found.interval()).all()


def test_holm():
    corrected = holm(np.array([0.01, 0.04, np.nan, 0.03, 0.005]))
    assert corrected == pytest.approx([0.03, 0.06, np.nan, 0.06, 0.02], nan_ok=True)


@pytest.mark.parametrize("clusters", [4, 10, 40])
def test_intervals_cover_and_tests_hold_their_level_although_tokens_are_correlated(clusters):
    random = np.random.default_rng(0)
    sizes = random.integers(300, 1500, (clusters, 2000))
    rates = random.beta(14, 6, sizes.shape)
    first, second = (
        random.binomial(sizes, (rates + random.normal(0, 0.02, sizes.shape)).clip(0, 1))
        for _ in "ab"
    )
    low, high = estimate(first, sizes).interval()
    assert 0.925 < np.mean((low < 0.7) & (high > 0.7)) < 0.97
    assert (
        0.03
        < np.mean(contrast([(first, sizes), (second, sizes)], [1, -1]).test()[1] < 0.05)
        < 0.075
    )
