"""`words`, against plain counts."""

import random
from collections import Counter

import numpy as np
import pandas as pd
import pytest
import toy
from scipy import stats

import wordkind
from wordkind.analyses.words import measures


@pytest.fixture(scope="module")
def measured(toy_corpus):
    return {row["word"]: row for row in wordkind.words(toy_corpus).words.iter_rows(named=True)}


def places(word):
    padded = (["#", *words, "#"] for words in toy.sentences())
    return [
        (u[at - 1], u[at + 1], len(u) - 2) for u in padded for at in range(len(u)) if u[at] == word
    ]


@pytest.mark.parametrize("word", ["the", "dog", "sees"])
def test_counts_match_plain_ones(measured, toy_corpus, word):
    row, (before, after, lengths) = measured[word], zip(*places(word), strict=True)
    frames = Counter(f"{a} _ {b}" for a, b, _ in places(word) if "#" not in (a, b))
    expected = {
        "count": len(before),
        "per_million": 1e6 * len(before) / toy_corpus.tokens,
        "letters": len(word),
        "utterance_length": np.mean(lengths),
        "initial_share": before.count("#") / len(before),
        "final_share": after.count("#") / len(after),
        "left_diversity": len(set(before)),
        "right_diversity": len(set(after)),
        "left_entropy": stats.entropy(list(Counter(before).values()), base=2),
        "right_entropy": stats.entropy(list(Counter(after).values()), base=2),
        "frames": len(frames),
    }
    assert {name: row[name] for name in expected} == pytest.approx(expected)
    assert row["category"] == toy.TAG_OF[word]
    shown = [frames[name] for name in row["commonest_frames"].split("; ")]
    assert shown == [count for _, count in frames.most_common(3)]


def test_frequent_frames_are_those_of_the_command_frames(measured, toy_corpus):
    frames = wordkind.frames(toy_corpus).frames
    assert measured["big"]["frequent_frames"] == sum("big" in frame.words for frame in frames)
    covered = sum(row["frequent_frame_share"] * row["count"] for row in measured.values())
    assert covered == pytest.approx(sum(frame.tokens for frame in frames))


def test_predictability_comes_from_the_other_folds():
    random = np.random.default_rng(0)
    ids, before, folds = random.integers(0, 4, (3, 60))
    pairs, numbers = np.unique(before * 4 + ids, return_inverse=True)
    expected = []
    for word, neighbour, fold in zip(ids, before, folds, strict=True):
        seen = Counter(ids[(folds != fold) & (before == neighbour)].tolist())
        prior = (np.sum(ids[folds != fold] == word) + 0.5) / (np.sum(folds != fold) + 2)
        expected.append(
            (max(seen[word] - 0.6, 0) + (1 + 0.6 * len(seen)) * prior) / (1 + seen.total())
        )
    assert measures.held_out_probabilities(ids, numbers, pairs // 4, folds) == pytest.approx(
        expected
    )


def test_a_word_with_a_context_of_its_own_is_categorised_but_not_as_a_new_word(monkeypatch):
    corpus = toy.tagged() + [[("very", "ADV"), ("well", "NUM")]] * 50
    random.Random(0).shuffle(corpus)
    whole = wordkind.words(corpus, contexts="Ax").words
    well, sees = (whole.filter(word=word).row(0, named=True) for word in ("well", "sees"))
    assert (well["accuracy_Ax"], well["accuracy_as_new_Ax"]) == (1, 0)
    assert well["bits_as_new_Ax"] == pytest.approx(0, abs=1e-5)
    assert sees["accuracy_Ax"] == sees["accuracy_as_new_Ax"] == 1
    monkeypatch.setattr(measures, "BLOCK_CELLS", 10_000)
    in_blocks = wordkind.words(corpus, contexts="Ax").words
    assert in_blocks["bits_Ax"].to_list() == pytest.approx(whole["bits_Ax"].to_list(), abs=0.05)


def test_a_row_for_each_word_by_child_and_age(write, cli, tmp_path):
    for at, (name, age) in enumerate([("Ada", "2;00."), ("Ada", "2;01."), ("Ada", "2;07.")]):
        write(f"Toy/{name}/{at}.cha", toy.transcript(40, at, name=name, age=age))
    write("Toy/Bo/0.cha", toy.chat('*MOT: "the dog .', name="Bo"))
    assert cli("words", tmp_path / "Toy", "--by", "child,age", "-o", tmp_path / "out").status == 0
    table = pd.read_csv(tmp_path / "out/words.tsv", sep="\t")
    assert list(table.columns[:4]) == ["word", "child", "age", "count"]
    assert table["count"].sum() == wordkind.read(tmp_path / "Toy").tokens
    the = table[table["word"] == "the"]
    assert the["transcripts"].tolist() == [2, 1, 1]
    assert the["bits_AxB"].isna().tolist() == [False, False, True]  # Nothing to hold out.


def test_without_tags_there_is_no_categorisation():
    found = wordkind.words(toy.sentences(50)).words
    assert found["category"].is_null().all()
    assert not [name for name in found.columns if name.startswith(("accuracy", "bits"))]


@pytest.mark.parametrize("corpus", [[["hello"]], [["hello"]] * 9, [[("a", "X"), ("b", "X")]] * 3])
def test_tiny_corpora(corpus):
    assert wordkind.words(corpus).words["count"].sum() == sum(map(len, corpus))


def test_languages_are_not_pooled(write):
    english = write("a/1.cha", toy.chat("*MOT: no ."))
    spanish = write("a/2.cha", english.read_text().replace("eng", "spa"))
    assert wordkind.words([english, spanish]).words["word", "language"].rows() == [
        ("no", "eng"),
        ("no", "spa"),
    ]
