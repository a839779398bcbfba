from itertools import permutations

import numpy as np
import pytest
import toy
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import entropy
from sklearn import metrics

import wordkind
from wordkind import WordkindError
from wordkind.metrics.measures import by_category, contingency, overall

LABELS = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=2, max_size=40).map(
    lambda pairs: np.array(pairs).T
)


def share(part, whole):
    return pytest.approx(part / whole if whole else np.nan, nan_ok=True)


@given(LABELS)
def test_measures_equal_their_references(labels):
    classes, tags = labels
    table = contingency(classes, tags, (4, 4))
    found = overall(table)
    (_, false_alarms), (misses, hits) = metrics.pair_confusion_matrix(tags, classes)
    assert found["accuracy"] == share(hits, hits + false_alarms)
    assert found["completeness"] == share(hits, hits + misses)
    assert found["v_measure"] == pytest.approx(metrics.v_measure_score(tags, classes), abs=1e-9)
    best = max(np.mean(np.array(order)[classes] == tags) for order in permutations(range(4)))
    assert found["one_to_one"] == pytest.approx(best)
    named = table.argmax(axis=1)[classes]
    assert found["many_to_one"] == pytest.approx(metrics.accuracy_score(tags, named))
    if joint := entropy(table.ravel()):
        information = metrics.mutual_info_score(tags, classes)
        assert found["informativeness"] == pytest.approx(information / joint, abs=1e-9)
    for name, reference in ("precision", metrics.precision_score), ("recall", metrics.recall_score):
        expected = reference(tags, named, labels=range(4), average=None, zero_division=np.nan)
        assert by_category(table)[name] == pytest.approx(expected, nan_ok=True)


@given(LABELS)
def test_no_measure_depends_on_names_or_on_empty_classes(labels):
    classes, tags = labels
    renamed = overall(contingency(7 - classes, 3 - tags, (8, 6)))
    assert renamed == pytest.approx(overall(contingency(classes, tags, (4, 4))), nan_ok=True)


def test_pairs_by_category_on_a_worked_example():
    # Classes {n n v} and {n v v v}: a noun has 2 + 2 + 3 classmates, of which 2 are nouns.
    found = by_category(np.array([[2.0, 1.0], [1.0, 3.0]]))
    assert found["accuracy"].tolist() == [2 / 7, 6 / 11]
    assert found["completeness"].tolist() == [2 / 6, 6 / 12]


def test_types_and_tokens_are_scored_apart():
    corpus = [[("a", "X")] * 8 + [("a", "Y"), ("b", "Y"), ("c", "Y"), ("d", None)]]
    scores = wordkind.score({"a": 1, "b": 1}, corpus)
    assert scores["many_to_one"] == pytest.approx(9 / 11)
    assert scores.get("many_to_one", basis="type").value == pytest.approx(2 / 3)
    assert scores.coverage == pytest.approx(10 / 11)
    assert wordkind.score({"a": 1}, corpus, top=1)["many_to_one"] == pytest.approx(8 / 9)


def test_chance_is_what_shuffled_classes_score(toy_model, toy_corpus):
    scores = wordkind.score(toy_model, toy_corpus)
    assert [row.value for row in scores.rows] == pytest.approx([1] * len(scores.rows))
    sizes = np.array([len(words.split()) for words in toy.LEXICON.values()])
    same_tag = (sizes * (sizes - 1)).sum() / (sizes.sum() * (sizes.sum() - 1))
    assert scores.get("accuracy", basis="type").chance == pytest.approx(same_tag, abs=0.03)
    assert scores.frame().equals(wordkind.score(toy_model, toy_corpus).frame())


@pytest.mark.parametrize("line", ["{word}\t{number}", "{word} {number}", "{number:03b}\t{word}\t9"])
def test_class_files_of_other_tools(write, toy_corpus, line):
    numbers = {tag: number for number, tag in enumerate(toy.LEXICON)}
    lines = (line.format(word=word, number=numbers[tag]) for word, tag in toy.TAG_OF.items())
    assert wordkind.score(write("classes", "\n".join(lines)), toy_corpus)["one_to_one"] == 1


def test_what_cannot_be_scored(toy_model, toy_corpus, write):
    with pytest.raises(WordkindError, match="`lexicon`"):
        wordkind.score(toy_model, toy.sentences())
    with pytest.raises(WordkindError, match="no word in common"):
        wordkind.score({"chien": 1}, toy_corpus)
    with pytest.raises(WordkindError, match="line 2"):
        wordkind.score(write("a", "dog 1\nsome prose here"), toy_corpus)
