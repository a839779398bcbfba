import itertools
import re

import numpy as np
import pytest
import toy
from hypothesis import given
from hypothesis import strategies as st

import wordkind
from wordkind.analyses.phrases.chunk_scores import Chunks, shuffled
from wordkind.analyses.phrases.levels import TOO_LONG, cut
from wordkind.analyses.phrases.spans import Spans


def chunked(pairs):
    lines, last = [], ""
    for word, tag in pairs:
        chunk = {"VERB": "B-VP", "ADP": "B-PP"}.get(
            tag, "I-NP" if last in ("DET", "ADJ") else "B-NP"
        )
        lines.append(f"{word} {tag} {chunk}\n")
        last = tag
    return "".join(lines)


@pytest.fixture(scope="module")
def found(toy_model, toy_corpus):
    return wordkind.phrases(toy_model, toy_corpus)


def test_new_sentences_are_bracketed(found):
    (line,) = found.bracket(["the big wug sees a cat , in house"], tokenized=True)
    assert re.findall(r"\[A\d+ ([^[\]]+) \]", line)[:3] == ["the big wug", "sees", "a cat"]
    assert re.sub(r"\[\w+ | \]", "", line) == "the big wug sees a cat , in house"
    assert found.bracket([[",", "."]]) == [", ."]


def test_sequences_with_one_distribution_share_a_class(toy_model, toy_corpus):
    (line,) = wordkind.phrases(toy_model, toy_corpus, levels=1, classes=3).bracket(
        ["the big dog sees a cat"]
    )
    first, verb, last = re.findall(r"\[(A\d+)", line)
    assert first == last != verb


def test_the_command_scores_a_corpus_that_has_chunks(cli, write, toy_model, tmp_path):
    wordkind.save(toy_model, tmp_path / "model", report=False)
    corpus = write("chunks.txt", "\n".join(map(chunked, toy.tagged())))
    done = cli("phrases", tmp_path / "model", corpus, "-o", tmp_path / "out")
    assert "bigram association" in done.out
    rows = (line.split("\t") for line in (tmp_path / "out/results.tsv").read_text().splitlines())
    f1 = {chunker: float(value) for chunker, *key, value in rows if key == ["all", "f1"]}
    assert f1.pop("phrases") > 0.8 > f1["shuffled"]
    assert len((tmp_path / "out/brackets.txt").read_text().splitlines()) == 600
    new = cli(
        "phrases", tmp_path / "model", corpus, "--bracket", write("new.txt", "A dog sees the cat.")
    )
    assert re.search(r"\[A\d+ the cat \]", new.out)


def test_without_sentences_nothing_is_quoted(toy_model, toy_corpus, tmp_path):
    for sentences in (True, False):
        wordkind.phrases(toy_model, toy_corpus, output=tmp_path, sentences=sentences)
        page = (tmp_path / "report.html").read_text()
        assert bool(re.search(r"\b(the|a|this|every) (dog|cat|ball|book|cup)\b", page)) == sentences
        assert (tmp_path / "brackets.txt").exists() == sentences


def test_mistakes(toy_model, toy_corpus, toy_file):
    with pytest.raises(wordkind.WordkindError, match="No phrases were found"):
        wordkind.phrases(toy_model, [["dog"], ["cat"]])
    with pytest.raises(wordkind.WordkindError, match="no NP, VP or PP chunks"):
        wordkind.phrases(toy_model, toy_corpus, chunks=toy_file)


def spans_of(classes, opens):
    at = np.arange(len(classes))
    return Spans(at, at + 1, np.array(classes), np.array([True, *opens[1:]]))


@given(
    st.lists(
        st.tuples(st.integers(0, 2), st.booleans(), st.integers(-5, 1)), min_size=1, max_size=20
    )
)
def test_cutting_matches_a_recursive_reference(items):
    classes, opens, looseness = zip(*items, strict=True)

    def pieces(start, stop):
        inner = range(start + 1, stop)
        cuts = [at for at in inner if opens[at] or looseness[at] >= 0]
        if not cuts and len(list(itertools.groupby(classes[start:stop]))) > 3:
            cuts = [at for at in inner if looseness[at] == max(looseness[start + 1 : stop])]
        ends = itertools.pairwise([start, *cuts, stop])
        return [first for pair in ends for first in pieces(*pair)] if cuts else [start]

    begins, _ = cut(
        spans_of(classes, opens), np.array(looseness, float), lambda codes: codes != TOO_LONG
    )
    assert np.flatnonzero(begins).tolist() == pieces(0, len(items))


def test_chunk_scores_of_a_worked_example():
    tags = ["B-NP", "I-NP", "B-VP", "B-PP", "B-NP", "I-NP", "O"]
    gold = Chunks.of(wordkind.read([list(zip("abcdefg", tags, strict=True))]))
    phrases = spans_of([0, 0, 1, 2, 0, 0], [False] * 6).joined(np.array([1, 0, 1, 1, 1, 1], bool))
    scores = {score.category: tuple(score[1:]) for score in gold.score(phrases)}
    assert scores == {
        "all": (3, 5, 4),
        "NP": (1, 3, 2),
        "VP": (1, 1, 1),
        "PP": (1, 1, 1),
        "multiword": (1, 1, 2),
    }
    mixed = shuffled(phrases, np.random.default_rng(1))
    assert sorted(mixed.stops - mixed.starts) == [1, 1, 1, 1, 2]
    assert [*mixed.starts, 6] == [0, *mixed.stops]


def test_conll2000_beats_every_baseline(corpora):
    path = corpora / "treebanks/conll2000-chunks.txt.gz"
    scores = wordkind.phrases(wordkind.learn(path), path, levels=1).scores
    f1 = dict(scores.filter(category="all", measure="f1")["chunker", "value"].rows())
    assert f1.pop("phrases") > max(f1.values()) + 0.1
