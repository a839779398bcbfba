"""What `compare` claims: nothing on noise, and no contrast without the choices that it rests on."""

import random

import numpy as np
import polars as pl
import pytest
import toy
from scipy import stats

import wordkind
from wordkind.analyses.compare.inference.context_tests import context_tests
from wordkind.analyses.compare.inference.contrasts import crossing
from wordkind.analyses.compare.inference.group_tests import group_tests
from wordkind.analyses.compare.inference.pools import Pool, ScoredGroup
from wordkind.analyses.compare.scoring.ledger import Key

KEY = Key("information", "", "Ax", "all", "bits")


@pytest.fixture(scope="module")
def on_noise():
    """Words that each have one tag and an arbitrary form, in random order, by Zipf's law."""
    draw = random.Random(0)
    tags = draw.choices(["NOUN", "VERB", "ADJ", "DET"], k=400)
    words = [("".join(draw.choices("abcdefgh", k=5)), tag) for tag in tags]
    weights = [1 / rank for rank in range(2, 402)]
    corpus = [draw.choices(words, weights, k=5) for _ in range(1200)]
    return wordkind.compare(corpus, contexts="Ax AxB")


def test_on_noise_nothing_leads(on_noise):
    assert not any(" leads " in sentence for sentence in on_noise.conclusions)
    assert "No context is reliably above noise" in on_noise.conclusions[0]
    assert (on_noise.tests["ahead"] != "").mean() < 0.02
    assert not on_noise.contrasts["reverses"].any()


def test_on_noise_every_analysis_scores_its_baseline(on_noise):
    results = on_noise.results.filter(corpus="all", category="all")
    noise = results.filter(pl.col("measure").str.ends_with("_baseline"))
    noise = noise.with_columns(pl.col("measure").str.strip_suffix("_baseline"))
    scores = results.filter(~pl.col("measure").str.contains("_baseline|_majority|_chance"))
    both = scores.join(noise, ["analysis", "condition", "context", "measure"], "left")
    assert not both["value_right"].has_nulls()
    gaps = both.group_by("analysis", "measure").agg(
        gap=(pl.col("value") - pl.col("value_right")).mean()
    )
    assert set(gaps["analysis"]) == set(wordkind.CompareOptions().analyses.split(","))
    assert gaps["gap"].abs().max() < 0.06


def test_clustering_gets_far_more_on_noise_than_guessing_would(on_noise):
    rows = on_noise.results.filter(
        corpus="all", analysis="clustering", condition="", category="all"
    )
    score = dict(rows.filter(context="Ax")["measure", "value"].rows())
    assert score["cluster_accuracy_baseline"] > score["cluster_accuracy_majority"] + 0.1


def test_a_lucky_constant_answer_is_not_above_guessing_in_any_frequency_band():
    """Verbs and pronouns are as common, so a network on noise may settle on either."""
    draw = random.Random(0)
    rare = [(f"v{number}", "VERB") for number in range(1500)]
    corpus = [
        [draw.choice([("it", "PRON"), draw.choice(rare)]) for _ in range(5)] for _ in range(1200)
    ]
    for seed in range(3):
        found = wordkind.compare(corpus, contexts="Ax", analyses="network", seed=seed)
        floors = found.results.filter(corpus="all", measure="network_accuracy_majority")
        assert dict(floors["condition", "value"].rows())["frequency=1-9"] == 1
        assert set(found.tests["ahead"]) == {""}


def test_dz_and_p_rest_on_one_error(on_noise):
    tests = on_noise.tests.drop_nulls("t")
    t, df = tests["t"].to_numpy(), tests["df"].to_numpy()
    assert tests["dz"].to_numpy() == pytest.approx(t / np.sqrt(df + 1))
    assert tests["p"].to_numpy() == pytest.approx(2 * stats.t.sf(np.abs(t), df))


def test_a_contrast_that_boundaries_reverse_is_named_though_the_winner_stays():
    """In three-word utterances only the middle word has a frame, unless boundaries are symbols."""
    draw = random.Random(0)
    patterns = [p.split() for p in ("DET NOUN VERB", "DET ADJ ADP", "NOUN VERB ADJ")]
    corpus = [
        [(draw.choice(toy.LEXICON[tag].split()[:3]), tag) for tag in draw.choice(patterns)]
        for _ in range(3000)
    ]
    found = wordkind.compare(corpus, contexts="Ax AxB A+B", analyses="network,sensitivity")
    rows = found.contrasts.filter(first="Ax", second="AxB", measure="network_accuracy")
    contrast = rows.row(0, named=True)
    assert (contrast["ahead"], contrast["reverses"]) == ("AxB", True)
    assert contrast["first_ahead"] == "boundaries=stop"
    assert "Reversed in network accuracy: Ax against AxB" in " ".join(found.conclusions)
    assert "size=1250" in found.results.filter(measure="network_accuracy")["condition"]
    assert "sizes" in found.figures

    symbol, stopped = found.overview
    assert "as a symbol" in symbol.title
    coverage = [next(r for r in t.rows if r[0] == "frame coverage")[2] for t in (symbol, stopped)]
    assert [float(cell[:5]) for cell in coverage] == pytest.approx([1, 1 / 3], abs=0.05)


def test_each_outcome_has_a_sentence_of_its_own(toy_corpus):
    found = wordkind.compare(toy_corpus, contexts="Ax A+B", analyses="network,information")
    heading, *sentences = found.conclusions[0].splitlines()
    assert heading.endswith("(10 stretches), with the utterance boundary as a symbol:")
    assert sentences == ["- A+B leads in network accuracy and bits about the category."]
    assert "Other sizes and boundaries were not tried" in found.conclusions[-1]


def test_corpora_that_the_report_has_no_room_for_are_named(write):
    text = "\n".join(" ".join(word for word, _ in pairs) for pairs in toy.tagged(300))
    paths = [write(f"{name}.txt", text) for name in "abcdefghijklmn"]
    found = wordkind.compare(paths, contexts="Ax", analyses="frames")
    assert "The TSV files also have m and n." in found.conclusions[-1]
    assert "n" in found.results["corpus"]


def test_curves_cross_where_the_difference_changes_sign():
    assert crossing([(1000, 0.1, "Ax"), (4000, -0.1, ""), (16000, -0.3, "AxB")]) == 2000
    assert crossing([(1000, 0.1, "Ax"), (4000, 0.2, "Ax")]) is None
    assert crossing([(1000, 0.1, ""), (4000, -0.1, "")]) is None


def child(name, scores, **labels):
    """A group of one child with two transcripts, and this value for each key."""
    units = pl.DataFrame(
        {"transcript": ["1", "2"], "child": name, "kind": "transcript", "tokens": 9}
    )
    ledger = {key: (value + np.array([-1e-3, 1e-3]), np.ones(2)) for key, value in scores.items()}
    return ScoredGroup({**labels, "child": name}, units, ledger, 5)


def test_a_difference_that_noise_has_too_puts_no_context_ahead():
    def ahead(noise):
        random, other = np.random.default_rng(0), KEY._replace(context="xB")
        means = {KEY: 0.8, other: 0.6, KEY.on_noise: noise, other.on_noise: 0.1}
        groups = [child(n, {k: random.normal(v, 0.01) for k, v in means.items()}) for n in "abcdef"]
        test = context_tests(Pool.of({}, groups), ["Ax", "xB"]).row(0, named=True)
        assert test["p"] < 0.001
        return test["ahead"]

    assert (ahead(0.1), ahead(0.3)) == ("Ax", "")


def groups_of(values, names, **labels):
    return [
        child(n, {KEY: v, KEY.on_noise: 0}, **labels) for n, v in zip(names, values, strict=True)
    ]


def test_ages_are_compared_within_the_children_who_have_both():
    young, old = np.random.default_rng(0).normal(size=(2, 5))
    groups = groups_of(young, "abcde", age="1;6-1;11") + groups_of(old, "abcdf", age="10;0-10;5")
    test = group_tests(groups).filter(factor="age").row(0, named=True)
    expected = stats.ttest_rel(young[:4], old[:4])
    assert (test["first"], test["across"], test["df"]) == ("1;6-1;11", "children", 3)
    assert (test["t"], test["p"]) == pytest.approx(tuple(expected), rel=1e-4)


def test_languages_are_compared_across_their_children():
    many, others = np.random.default_rng(0).normal(size=(2, 5))
    english = groups_of(many, "abcde", language="eng")
    test = group_tests(english + groups_of(others, "fghij", language="ita")).row(0, named=True)
    assert test["t"] == pytest.approx(stats.ttest_ind(many, others, equal_var=False)[0], rel=1e-4)
    # One child's steady transcripts say nothing of how children vary.
    test = group_tests(english + groups_of([2], "f", language="ita")).row(0, named=True)
    assert (test["t"], test["p"]) == pytest.approx(tuple(stats.ttest_ind(many, [2])), rel=1e-4)
