import json
import random

import numpy as np
import pytest
import toy
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy
from sklearn.base import clone
from sklearn.cluster import KMeans
from sklearn.exceptions import NotFittedError
from sklearn.metrics import adjusted_rand_score

import wordkind
from wordkind import WordkindError
from wordkind.methods.pos import spelling
from wordkind.methods.pos.consensus import kmeans, tree_over


def inflected(number=2500, seed=0):
    """The toy language with rare nouns in -tion and verbs in -izes, and one word that is both."""
    draw = random.Random(seed)

    def vary(word, tag):
        if tag in ("NOUN", "VERB") and (chance := draw.random()) < 0.35:
            stem = "".join(draw.choices("bdgklmpr", k=4))
            return "fish" if chance < 0.05 else stem + ("tion" if tag == "NOUN" else "izes")
        return word

    return [[(vary(word, tag), tag) for word, tag in line] for line in toy.tagged(number, seed)]


@pytest.fixture(scope="module")
def corpus():
    return wordkind.read(inflected())


@pytest.fixture(scope="module")
def model(corpus):
    return wordkind.learn(
        corpus, seeds={words.split()[0]: tag for tag, words in toy.LEXICON.items()}, classes=5
    )


def tags(model, *sentences):
    return [
        [tag for _, tag in line]
        for line in wordkind.tag(model, [s.split() for s in sentences]).tagged()
    ]


def test_the_default_method_finds_the_parts_of_speech(corpus, toy_corpus):
    assert wordkind.score(wordkind.learn(toy_corpus, classes=5), toy_corpus)["one_to_one"] == 1
    assert (
        wordkind.score(wordkind.learn(corpus, classes=8), inflected(300, 1))["many_to_one"] > 0.97
    )


def test_seeds_name_the_classes(model):
    assert tags(model, "every red girl holds this cup") == [
        ["DET", "ADJ", "NOUN", "VERB", "DET", "NOUN"]
    ]
    assert model.lexicon().filter(word="dog")["confidence"].item() == 1
    assert "dog" not in model.to_label()
    assert model.to_label()


def test_a_word_takes_its_second_class_in_context(model):
    first, second = tags(model, "the fish sees a cup", "the dog fish a cup")
    assert (first[1], second[2]) == ("NOUN", "VERB")
    assert set(model.lexicon().filter(word="fish").select("class", "second_class").row(0)) == {
        "NOUN",
        "VERB",
    }


def test_unseen_words_go_by_context_and_by_spelling(model):
    assert tags(model, "The wug blicks a cup") == [["DET", "NOUN", "VERB", "DET", "NOUN"]]
    noun, verb = tags(model, "zzz yyytion zzz", "zzz yyyizes zzz")
    assert (noun[1], verb[1]) == ("NOUN", "VERB")


def test_without_spelling_only_distribution_counts(corpus):
    # This ending hides the real ones, and keeps the words in the same order.
    hidden = [[word + "!x" for word in words] for words in corpus]
    plain, disguised = (
        wordkind.learn(text, classes=5, spelling=False) for text in (corpus, hidden)
    )
    assert np.array_equal(plain.classes, disguised.classes)


def test_a_few_labels_leave_the_other_classes_unnamed(corpus):
    model = wordkind.learn(corpus, seeds={"dog": "noun", "absent": "noun"}, classes=5)
    assert [name.partition("-")[0] for name in sorted(model.labels)] == ["noun"] + ["unnamed"] * 4
    assert tags(model, "the cat")[0][1] == "noun" != tags(model, "the cat")[0][0]


def test_the_model_survives_saving_and_cutting(model, corpus, tmp_path):
    wordkind.save(model, tmp_path)
    assert wordkind.load(tmp_path).lexicon().equals(model.lexicon())
    assert np.array_equal(wordkind.cut(tmp_path, classes=5).classes, model.classes)
    for size in (2, 12):
        assert wordkind.tag(wordkind.cut(tmp_path, classes=size), corpus).tags.max() == size - 1


def test_the_command_chooses_a_number_and_takes_a_seed_file(cli, toy_file, write, tmp_path):
    assert "Chose 6 classes" in cli("learn", toy_file, "-o", tmp_path / "out").err
    seeds = write(
        "seeds.csv",
        "word,label\n" + "\n".join(f"{w.split()[1]},{t}" for t, w in toy.LEXICON.items()),
    )
    found = json.loads(
        cli(
            "learn",
            toy_file,
            "--seeds",
            seeds,
            "--classes",
            5,
            "--no-spelling",
            "--json",
            "-o",
            tmp_path / "out",
        ).out
    )
    assert {row["class"]: set(row["typical"]) for row in found["classes"]} == {
        t: set(w.split()) for t, w in toy.LEXICON.items()
    }
    assert "\tNOUN\t" in cli("tag", tmp_path / "out", toy_file, "--format", "conllu").out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"classes": 301}, 'method="brown"'),
        ({"targets": 50}, 'method="spearman"'),
        ({"seeds": {"chien": "N"}}, "none of the seed words"),
        ({"seeds": {"dog": "N", "sees": "V", "in": "P"}, "classes": 2}, "3 labels"),
    ],
)
def test_mistakes(toy_corpus, options, message):
    with pytest.raises(WordkindError, match=message):
        wordkind.learn(toy_corpus, **options)


def test_a_vocabulary_that_will_not_fit_is_refused(toy_corpus, monkeypatch):
    monkeypatch.setattr("wordkind._runtime.memory.PER_DESCRIBED_WORD", 1e15)
    with pytest.raises(WordkindError, match='method="brown"'):
        wordkind.learn(toy_corpus, seed=77)  # A description that is already in memory would do.


def test_gold_tags_never_reach_the_learner(toy_corpus, toy_model, monkeypatch):
    seen = []

    def learner(corpus, pairs, settings, seeds):
        seen.append((corpus.tags, corpus.layers, bool(seeds)))
        return toy_model

    monkeypatch.setattr("wordkind.methods.pos.method.learn_parts_of_speech", learner)
    wordkind.learn(toy_corpus, classes=5)
    assert seen == [(None, {}, False)]


@given(
    st.lists(
        st.lists(st.sampled_from(["a", "B", "b", ".", "1", "é-", "Ab"]), min_size=2, max_size=9),
        min_size=25,
        max_size=40,
    ),
    st.integers(2, 7),
)
def test_any_small_corpus_gets_exactly_k_classes(sentences, size):
    if len({word.lower() for words in sentences for word in words}) >= size:
        model = wordkind.learn(sentences, classes=size)
        assert set(model.classes) == set(range(size))
        assert np.isfinite(model.details["confidence"]).all()
        assert wordkind.tag(model, [["new", "a"]]).tagged_tokens == 2


def test_first_words_lose_their_capitals_by_evidence():
    corpus = wordkind.read(
        [s.split() for s in ['" The dog saw Ann', "Ann saw the UN", "Dogs ran", "NATO ran"]]
    )
    assert set(spelling.fold_capitals(corpus)[0]) == {
        '"',
        "the",
        "dog",
        "saw",
        "Ann",
        "UN",
        "dogs",
        "ran",
        "NATO",
    }


def test_spelling_scores_equal_a_plain_back_off():
    words, shares = (
        ["cats", "dogs", "hats", "ran", "Rats", "can"],
        np.random.default_rng(0).dirichlet([1, 1, 1], 6),
    )

    def chain(tests, estimate):
        for same in tests:
            others = (
                sum(shares[at] for at in (1, 2, 3, 5) if same(words[at]))
                + spelling.BACK_OFF * estimate
            )
            estimate = others / others.sum()
        return estimate

    by_shape = chain([str.islower], shares.mean(axis=0))
    suffix = chain([lambda w, n=n: w[-n:] == "cats"[-n:] for n in (1, 2, 3, 4)], by_shape)
    prefix = chain([lambda w, n=n: w[:n] == "cats"[:n] for n in (1, 2, 3)], by_shape)
    expected = np.log(suffix) + spelling.PREFIX_WEIGHT * np.log(prefix / by_shape)
    assert spelling.Spellings.of(words, used=True).scores(shares)[0] == pytest.approx(
        expected, abs=1e-4
    )


def test_kmeans_ends_where_scikit_learn_does():
    draw = np.random.default_rng(0)
    points, weights = (
        draw.normal(size=(60, 3)).astype(np.float32),
        draw.integers(1, 9, 60).astype(float),
    )
    labels, cost = kmeans(points, weights, 4, draw)
    start = [
        np.average(points[labels == at], axis=0, weights=weights[labels == at]) for at in range(4)
    ]
    reference = KMeans(4, init=np.array(start), n_init=1).fit(points, sample_weight=weights)
    assert (labels.tolist(), cost) == (
        reference.labels_.tolist(),
        pytest.approx(reference.inertia_, rel=1e-4),
    )


@given(st.integers(0, 999), st.integers(2, 9))
def test_the_tree_holds_the_classes(seed, size):
    draw = np.random.default_rng(seed)
    labels = np.append(np.arange(size), draw.integers(size, size=seed % 12))
    tree = tree_over(draw.normal(size=(len(labels), 3)).round(), np.ones(len(labels)), labels)
    assert hierarchy.is_valid_linkage(tree.linkage())
    assert adjusted_rand_score(tree.cut(size), labels) == 1


def test_the_estimator():
    estimator = clone(wordkind.WordClasses(classes=5, random_state=1))
    with pytest.raises(NotFittedError):
        estimator.predict([["a"]])
    first, empty, second = estimator.fit(toy.sentences()).predict([["the", "dog"], [], "a cat"])
    assert (first, empty) == (second, [])
    dog, cat, the, new = estimator.transform(["dog", "cat", "the", "wug"])
    assert dog @ cat > 0.9 > dog @ the
    assert not new.any()


@pytest.mark.parametrize(
    "name",
    ["br-phono.txt", "EnglishUK.txt.xz", "Japanese.txt.xz", "Spanish.txt.xz", "Turkish.txt.xz"],
)
def test_vowels_part_from_consonants(corpora, name):
    from wordkind.replications.finch1991 import BRENT_VOWELS, VOWELS

    sounds = wordkind.read(corpora / "phonemes" / name, unit="phoneme")
    vowels = BRENT_VOWELS if name.startswith("br") else VOWELS
    gold = [[(sound, str(sound[0] in vowels)) for sound in line] for line in sounds]
    model = wordkind.learn(sounds, classes=2)
    assert (
        wordkind.score(dict(zip(model.words, model.classes, strict=True)), gold)["one_to_one"]
        > 0.95
    )


def test_a_treebank(corpora):
    corpus = wordkind.read(corpora / "treebanks/ut2_sv.conll.xz")
    assert wordkind.score(wordkind.learn(corpus, classes=12), corpus)["many_to_one"] > 0.7
