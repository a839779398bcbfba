import numpy as np
import pytest
import toy
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy
from scipy.spatial import distance
from scipy.stats import spearmanr
from sklearn.metrics import adjusted_rand_score

import wordkind
from wordkind import Tree, WordkindError

REFERENCES = {
    "spearman": lambda rows: spearmanr(rows, axis=1).statistic,
    "pearson": np.corrcoef,
    "cosine": lambda rows: 1 - distance.cdist(rows, rows, "cosine"),
    "hellinger": lambda rows: (roots := np.sqrt(rows / rows.sum(axis=1)[:, None])) @ roots.T,
}


@pytest.fixture(scope="module")
def counts(toy_corpus):
    return wordkind.count(toy_corpus, context_words=12)


def weights(counts):
    return counts.table.toarray()[:20, counts.specific()].astype(float)


@pytest.mark.parametrize("metric", REFERENCES)
def test_recall_equals_scipy(counts, metric):
    expected = REFERENCES[metric](weights(counts))
    assert wordkind.recall(counts, 20, metric=metric) == pytest.approx(expected, abs=1e-6)


def test_iterating_by_correlation(counts):
    expected = np.corrcoef(np.corrcoef(REFERENCES["spearman"](weights(counts))))
    found = wordkind.recall(counts, 20, iterations=3, rule="correlate")
    assert found == pytest.approx(expected, abs=1e-6)


def test_iterating_through_the_network(counts):
    rows = weights(counts)
    patterns = []
    for activity in np.corrcoef(rows):
        active = np.argsort(-activity)[:10]
        patterns.append(sum(max(activity[at], 0) * rows[at] / rows[at].sum() for at in active))
    found = wordkind.recall(counts, 20, iterations=2, metric="pearson")
    assert found == pytest.approx(np.corrcoef(patterns), abs=1e-6)


def test_a_cue_gives_its_row(counts):
    row = wordkind.recall(counts, 20, iterations=3, cues=np.array([7]))[0]
    assert (row == wordkind.recall(counts, 20, iterations=3)[7]).all()


def random_tree(seed, leaves, *, ties=False):
    points = np.random.default_rng(seed).normal(size=(leaves, 3))
    matrix = hierarchy.linkage(distance.pdist(points.round() if ties else points), "average")
    return Tree(matrix[:, :2].astype(int), matrix[:, 2]), matrix


@given(st.integers(0, 999), st.integers(2, 30), st.data())
def test_cuts_agree_with_scipy(seed, leaves, data):
    tree, matrix = random_tree(seed, leaves)
    classes, height = data.draw(st.integers(1, leaves)), data.draw(st.floats(0, 3))
    assert np.array_equal(tree.linkage(), matrix)
    assert tree.order.tolist() == hierarchy.leaves_list(matrix).tolist()
    assert adjusted_rand_score(tree.cut(classes), hierarchy.cut_tree(matrix, classes)[:, 0]) == 1
    assert (
        adjusted_rand_score(tree.cut_at(height), hierarchy.fcluster(matrix, height, "distance"))
        == 1
    )


@given(st.integers(0, 999), st.integers(2, 30), st.data())
def test_a_cut_has_exactly_k_classes_despite_ties_and_outliers(seed, leaves, data):
    classes = data.draw(st.integers(1, leaves))
    weights = np.random.default_rng(seed).zipf(1.3, leaves)
    labels = random_tree(seed, leaves, ties=True)[0].cut(classes, weights)
    assert set(labels) - {-1} == set(range(classes))


@given(st.integers(0, 999), st.sets(st.integers(0, 14), min_size=2))
def test_a_restricted_tree_keeps_its_distances(seed, chosen):
    (tree, matrix), leaves = random_tree(seed, 15), np.array(list(chosen))
    expected = distance.squareform(hierarchy.cophenet(matrix))[np.ix_(leaves, leaves)]
    found = distance.squareform(hierarchy.cophenet(tree.restrict(leaves).linkage()))
    assert np.array_equal(found, expected)


def test_an_outlier_does_not_take_a_class():
    tree = Tree(np.array([[0, 1], [2, 3], [5, 6], [7, 4]]), np.array([0.1, 0.1, 0.5, 0.9]))
    assert tree.cut(2).tolist() == [0, 0, 0, 0, 1]
    assert tree.cut(2, np.array([99, 99, 99, 99, 1])).tolist() == [0, 0, 1, 1, -1]


def test_a_deep_tree_needs_no_recursion():
    leaves = 5000
    merges = np.column_stack([np.r_[0, np.arange(leaves, 2 * leaves - 2)], np.arange(1, leaves)])
    tree = Tree(merges, np.arange(leaves - 1.0))
    assert tree.cut(7).max() == 6
    assert tree.newick(["w"] * leaves).count("(") == leaves - 1


def test_newick_quotes_names():
    tree = Tree(np.array([[0, 1], [3, 2]]), np.array([0.25, 1.0]))
    expected = "(('it''s':0.250000,'a_(b':0.250000):0.750000,é:1.000000);\n"
    assert tree.newick(["it's", "a_(b", "é"]) == expected


def partition(model):
    return {frozenset(model.words[word] for word in members) for members in model.members}


TRUE_CLASSES = {frozenset(words.split()) for words in toy.LEXICON.values()}


def test_the_toy_language_is_recovered(toy_model):
    assert partition(toy_model) == TRUE_CLASSES


def test_words_outside_the_targets_are_placed_by_context():
    rare = [["the", "wug", "sees", "a", "cat"], ["a", "dog", "blicks", "the", "cat"]]
    model = wordkind.learn(toy.sentences() + rare, method="spearman", classes=5)
    assert model.lexicon()["placed"].to_list() == ["tree"] * 27 + ["context"] * 2
    class_of = dict(zip(model.words, model.classes, strict=True))
    assert (class_of["wug"], class_of["blicks"]) == (class_of["dog"], class_of["sees"])


def test_a_word_without_contexts_is_unplaced_and_never_nan():
    sentences = [*toy.sentences(), *[["hello"]] * 9, ["bye"]]
    model = wordkind.learn(sentences, method="spearman", classes=5, boundaries="stop")
    assert np.isfinite(model.tree.heights).all()
    assert model.lexicon().row(-1) == ("bye", None, 1, "unplaced")
    assert wordkind.neighbours(model, "bye")["bye"] == []
    assert wordkind.tag(model, [["bye"]]).tagged_tokens == 1


def test_cutting_again_equals_learning_again(toy_corpus, toy_model):
    for where in ({"classes": 3}, {"height": 0.4}):
        direct = wordkind.learn(toy_corpus, method="spearman", **where)
        recut = wordkind.cut(toy_model, **where)
        assert (recut.signature, partition(recut)) == (direct.signature, partition(direct))


@pytest.mark.parametrize("context", ["-2,-1,1,2", "AxB"])
def test_unseen_words_take_the_class_that_their_context_suggests(toy_corpus, context):
    model = wordkind.learn(toy_corpus, method="spearman", classes=5, context=context)
    sentences = [["The", "wug", "sees", "a", "cat"], ["a", "dog", "blicks", "the", "cat"]]
    first, second = ([tag for _, tag in line] for line in wordkind.tag(model, sentences).tagged())
    assert first == second


def test_neighbours(toy_model):
    nearest = wordkind.neighbours(toy_model, "dog", top=7)["dog"]
    assert {near.word for near in nearest} == set(toy.LEXICON["NOUN"].split()) - {"dog"}
    assert sorted(nearest, key=lambda near: -near.similarity) == nearest
    with pytest.raises(WordkindError, match="Did you mean house"):
        wordkind.neighbours(toy_model, "hous")


def test_gold_tags_never_reach_the_learner(toy_corpus, toy_model, monkeypatch):
    seen = []

    def learner(corpus, settings):
        seen.append(corpus)
        return toy_model

    monkeypatch.setattr("wordkind.methods.spearman.method.learn_spearman", learner)
    wordkind.learn(toy_corpus, method="spearman")
    assert (seen[0].tags, seen[0].layers) == (None, {})


@pytest.mark.parametrize(
    "options",
    [
        {"classes": 99},
        {"classes": 1},
        {"classes": 3, "height": 0.5},
        {"targets": 10**6},
        {"metric": "x"},
    ],
)
def test_bad_settings(toy_corpus, options):
    with pytest.raises(WordkindError):
        wordkind.learn(toy_corpus, method="spearman", **options)
