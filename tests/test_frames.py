import json
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
import toy
from hypothesis import assume, given
from hypothesis import strategies as st

import wordkind
from wordkind import WordkindError


def tagged(*sentences):
    """In these sentences a word's tag is its last character."""
    return [[(word, word[-1]) for word in sentence.split()] for sentence in sentences]


SMALL = tagged(*["a dogN b"] * 3, "a catN b", "a runV b", "c runV d", "c eatV d", "e pigN")


def test_a_worked_example():
    found = wordkind.frames(SMALL)
    assert [(frame.name, frame.words) for frame in found.frames] == [
        ("a _ b", {"dogN": 3, "runV": 1, "catN": 1}),
        ("c _ d", {"runV": 1, "eatV": 1}),
    ]
    assert found.frames[1].diversity == pytest.approx(2)
    by_type = {
        m: found.scores.get(m, basis="type").value
        for m in ("accuracy", "completeness", "mean_frame_accuracy")
    }
    assert by_type == pytest.approx(
        {"accuracy": 2 / 4, "completeness": 2 / 4, "mean_frame_accuracy": (1 / 3 + 1) / 2}
    )
    assert found.scores["accuracy"] == pytest.approx(7 / 11)
    assert found.scores.get("coverage", basis="type", category="N").value == pytest.approx(2 / 3)
    assert (found.types, found.coverage["tokens"]) == (4, pytest.approx(7 / 23))


@given(
    st.lists(
        st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from("XY")), min_size=1, max_size=6),
        min_size=1,
        max_size=8,
    )
)
def test_token_scores_equal_counting_pairs(sentences):
    fillers = [
        ((s[i - 1][0], s[i + 1][0]), s[i][1]) for s in sentences for i in range(1, len(s) - 1)
    ]
    assume(fillers)
    pairs = Counter((a[0] == b[0], a[1] == b[1]) for a, b in combinations(fillers, 2))
    scores = wordkind.frames(sentences, shuffles=2).scores
    for measure, other in ("accuracy", (True, False)), ("completeness", (False, True)):
        whole = pairs[True, True] + pairs[other]
        assert scores[measure] == pytest.approx(
            pairs[True, True] / whole if whole else np.nan, nan_ok=True
        )


def test_the_baseline_is_the_chance_that_two_tokens_share_a_tag():
    score = wordkind.frames(SMALL, shuffles=3000).scores.get("accuracy")
    assert score.chance == pytest.approx((6 + 3) / 21, abs=0.01)
    assert score.low < score.chance < score.high


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({"top": 1}, ["a _ b"]),
        ({"threshold": 2}, ["a _ b", "c _ d"]),
        ({"threshold": 0.5}, ["a _ b"]),
        ({"context": "ABx", "top": 1}, ["a dogN _"]),
        ({"context": "A+B", "top": 2}, ["a _", "_ b"]),
        ({"boundaries": "mark", "top": 3}, ["a _ b", "# _ dogN", "dogN _ #"]),
        ({"context": "xB", "rank": "words", "top": 2}, ["_ b", "_ dogN"]),
        ({"frame": "C ___ d"}, ["c _ d"]),
        ({"frame": "# * _ #"}, ["# * _ #"]),
        ({"merge": 0.3}, ["a _ b, c _ d"]),
        ({"merge": 0.4}, ["a _ b", "c _ d"]),
    ],
)
def test_choosing_frames(options, names):
    assert [frame.name for frame in wordkind.frames(SMALL, **options).frames] == names


def test_a_tie_at_the_last_rank_is_reported():
    assert wordkind.frames(["a x b", "c x d", "e x f"], top=1).tied == 2


def test_gold_by_type():
    corpus = [[("a", "D"), ("run", tag), ("b", "D")] for tag in "VVN"]
    assert wordkind.frames(corpus).scores["accuracy"] == pytest.approx(1 / 3)
    assert wordkind.frames(corpus, gold="type").scores["accuracy"] == 1


@pytest.mark.parametrize(
    "options", [{"frame": "a _ zebra"}, {"frame": "a b"}, {"threshold": 99}, {"rank": "words"}]
)
def test_mistakes(options):
    with pytest.raises(WordkindError):
        wordkind.frames(SMALL, **options)


def test_the_command_with_and_without_tags(cli, toy_file, write):
    assert json.loads(cli("frames", toy_file, "--json").out)["token"]["accuracy"]["value"] == 1
    assert "mean frame accuracy" in cli("frames", toy_file).out
    plain = write("plain.txt", "\n".join(map(" ".join, toy.sentences())))
    printed = cli("frames", plain, "--frame", "the _ sees").out
    assert "dog" in printed
    assert "no gold tags" in printed
