"""wordkind inside other programs: scikit-learn, spaCy and Unix pipes."""

import gzip
import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
import pandas as pd
import pytest
import toy
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks
from test_pos import inflected

import wordkind
from wordkind import WordClasses, WordkindError
from wordkind.formats.options import InheritedOptions
from wordkind.reading.few_sentences import read_few
from wordkind.reading.reader import read_corpus

METHODS = ["pos", "spearman", "brown"]
SENTENCES = [[word for word, _ in line] for line in inflected(400)]
NEW = [[word for word, _ in line] for line in inflected(30, 9)]
NEW += [["Zorbtion", "sees", "Zorbtion", "!"], ["the", "wug", "wug"], ["wug"], ["a", "dog", "wug"]]


@cache
def fitted(method):
    return WordClasses(5, method=method).fit(SENTENCES)


@cache
def model_of(kind):
    if kind == "tagger":
        return wordkind.learn(SENTENCES, seeds=wordkind.read(inflected(400)[:100]))
    if kind == "prose":
        return wordkind.learn([" ".join(words).capitalize() + "." for words in SENTENCES])
    return fitted(kind).model_


@pytest.mark.parametrize("method", METHODS)
def test_one_label_for_each_token(method):
    predict = fitted(method).predict
    the, dog = predict([["the", "dog"]])[0]
    assert predict([["the", "", "dog", "\n"], [], [" "], "the  dog"]) == [
        [the, "", dog, ""],
        [],
        [""],
        [the, dog],
    ]
    assert len(predict([["New York", ",", "a\nb"]])[0]) == 3


@pytest.mark.parametrize("method", METHODS)
def test_strings_and_lists_are_tokenised_alike(method):
    lists = [[*words[:-1], words[-1].title() + "."] for words in SENTENCES]
    strings = pd.Series(map(" ".join, lists))
    first, second = (WordClasses(5, method=method).fit(of) for of in (lists, strings))
    assert first.model_.signature == second.model_.signature
    assert first.predict(lists) == second.predict(strings)
    assert (first.transform(lists) == clone(second).fit_transform(iter(strings))).all()


@pytest.mark.parametrize("call", ["predict", "transform"])
@pytest.mark.parametrize("samples", ["the dog", ["the dog", None], [["the", 3]]])
def test_what_is_not_sentences_is_refused(call, samples):
    with pytest.raises(WordkindError, match=r"entence|token"):
        getattr(fitted("pos"), call)(samples)


@pytest.mark.parametrize("method", METHODS)
def test_a_pipeline_classifies_sentences(method):
    texts = list(map(" ".join, SENTENCES))
    has_adposition = [any(toy.TAG_OF.get(word) == "ADP" for word in of) for of in SENTENCES]
    pipeline = make_pipeline(WordClasses(5, method=method), LogisticRegression(C=1000))
    assert cross_val_score(pipeline, texts, has_adposition, cv=2).mean() > 0.9
    frame = clone(fitted(method)).set_output(transform="pandas").fit_transform(texts)
    assert len(frame) == len(texts)


@pytest.mark.parametrize("method", METHODS)
def test_scikit_learns_checks_that_need_no_numeric_input(method):
    estimator = WordClasses(method=method)
    for check in (
        *("estimator_cloneable", "estimator_repr", "no_attributes_set_in_init", "mixin_order"),
        *("parameters_default_constructible", "get_params_invariance", "set_params"),
        *("valid_tag_types", "estimator_tags_renamed", "estimators_unfitted"),
        "do_not_raise_errors_in_init_or_set_params",
    ):
        getattr(estimator_checks, f"check_{check}")("WordClasses", estimator)
    copy = pickle.loads(pickle.dumps(fitted(method)))
    assert copy.predict(NEW) == fitted(method).predict(NEW)


@pytest.mark.parametrize(
    ("kind", "labels"), [*((kind, "classes") for kind in [*METHODS, "tagger"]), ("pos", "upos")]
)
def test_a_sentence_gets_the_same_tags_alone_as_in_a_batch(kind, labels):
    def tagged(sentences):
        return list(wordkind.tag(model_of(kind), sentences, labels=labels).tagged())

    assert [tagged([words])[0] for words in NEW] == tagged(NEW) == tagged(iter(NEW))


def test_the_capitals_of_prose_are_settled_by_the_model_and_not_by_the_batch():
    lines = ["The DOG sees Wug.", "Wug sees a wug and a wug."]
    alone = [next(wordkind.tag(model_of("prose"), [line]).tagged()) for line in lines]
    assert alone == list(wordkind.tag(model_of("prose"), iter(lines)).tagged())
    assert [word for word, _ in alone[0]] == ["the", "dog", "sees", "Wug"]


PIECES = ["the", "The", "DOG", "Wug", "İ", "e\u0301", "etc", "Mr", "3", "’s", "\u00ad", "a:b"]
PIECES += [*".,?…'\"()-", *[" "] * 8, "\n", "\t", "\u00a0", "\u200b", "\f"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


@given(
    st.lists(TEXTS.map("a b {}".format), min_size=1, max_size=3)
    | st.lists(st.lists(TEXTS, max_size=4), max_size=3).map(lambda lists: [["a"], *lists]),
    st.sampled_from([{"letters": ""}, {"letters": "':"}, {"tokenized": True}]),
)
def test_a_few_sentences_are_read_as_the_general_reader_reads_them(sentences, reading):
    count_of = model_of("prose").count_of
    few = read_few(sentences, reading, count_of)
    general = read_corpus(sentences, InheritedOptions.of(reading, {}, count_of))
    assert (list(few), few.text_hash) == (list(general), general.text_hash)


@pytest.mark.parametrize("form", ["tsv", "conllu"])
@pytest.mark.parametrize("kind", ["brown", "tagger"])
def test_a_stream_in_many_parts_equals_the_whole(write, read_in_pieces, kind, form):
    path = write("text.txt", "".join(" ".join(words) + "\n" for words in [*SENTENCES, *NEW]))
    whole = wordkind.export(wordkind.tag(model_of(kind), path, tokenized=True), format=form)
    read_in_pieces(2000)
    pieces = list(wordkind.stream_tags(model_of(kind), path, format=form, tokenized=True))
    assert len(pieces) > 5
    assert "".join(pieces) == whole


@pytest.mark.parametrize("size", [3, 1000])
def test_blank_lines_are_kept(write, read_in_pieces, size):
    read_in_pieces(size)
    path = write("text.txt", "a\n\nb\r\n\r\n\nc\nd\n\n")
    output = "".join(wordkind.stream_tags(model_of("brown"), path, tokenized=True))
    assert [line[:1] for line in output.splitlines()] == [
        *"a",
        "",
        "",
        *"b",
        *[""] * 3,
        *"c",
        "",
        *"d",
        "",
        "",
    ]


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot wait on a pipe")
@pytest.mark.parametrize(("options", "end"), [(["--tokenized"], ""), ([], ".")])
def test_each_line_of_a_pipe_is_answered_before_the_next(tmp_path, options, end):
    wordkind.save(model_of("prose"), tmp_path / "out", report=False)
    command = [sys.executable, "-m", "wordkind", "tag", tmp_path / "out", "-", *options]
    pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
    # timeout ends the process, and so the wait, if an answer never comes.
    with subprocess.Popen(["timeout", "60", *command], text=True, **pipes) as process:
        for words in SENTENCES[:3]:
            print(" ".join(words) + end, file=process.stdin, flush=True)
            answer = [process.stdout.readline() for _ in range(len(words) + 1)]
            assert [line.partition("\t")[0] for line in answer] == [*words, "\n"]
    assert process.returncode == 0

    packed = gzip.compress(b"the dog\n")
    done = subprocess.run(command, input=packed, capture_output=True, check=True)
    assert done.stdout.split()[::2] == [b"the", b"dog"]


def test_a_spacy_pipeline_saves_and_loads_its_model(tmp_path):
    spacy = pytest.importorskip("spacy")
    wordkind.save(model_of("tagger"), tmp_path / "out", report=False)
    nlp = spacy.blank("xx")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("wordkind", config={"model": str(tmp_path / "out"), "set_tags": True})
    nlp.to_disk(tmp_path / "pipeline")
    data = nlp.to_bytes()
    (tmp_path / "out").rename(tmp_path / "gone")
    rebuilt = type(nlp).from_config(nlp.config).from_bytes(data)
    for pipeline in nlp, spacy.load(tmp_path / "pipeline"), rebuilt:
        first, empty = pipeline.pipe(["the  fish fish a cup. a dog", ""])
        expected = ["DET", "", "NOUN", "VERB", "DET", "NOUN", "PUNCT", "DET", "NOUN"]
        assert [token._.word_class for token in first] == expected
        assert (first[0].tag_, len(empty)) == ("DET", 0)
    # spaCy probes for this attribute, in an order that varies from run to run.
    assert not hasattr(spacy.blank("xx").add_pipe("wordkind"), "model")


def test_a_vector_has_length_one_unless_no_word_is_known():
    lengths = np.linalg.norm(fitted("pos").transform(["dog", "the dog zzz", "zzz", ""]), axis=1)
    assert lengths == pytest.approx([1, 1, 0, 0])


def test_a_folder_is_streamed_in_order(write, tmp_path):
    words = [f"w{number:02}" for number in range(15)]
    for word in words:
        write(f"texts/{word}.txt", f"{word} sees a dog.")
    assert (
        "".join(wordkind.stream_tags(model_of("brown"), tmp_path / "texts")).split()[::8] == words
    )


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot wait on a pipe")
def test_a_long_burst_down_a_pipe_is_answered_whole_before_more_comes(tmp_path, read_in_pieces):
    read_in_pieces(1000)
    os.mkfifo(pipe := tmp_path / "pipe")
    answered, lines = threading.Event(), 3000

    def send():
        with pipe.open("w") as stream:
            print("the dog barks\n" * lines, end="", file=stream, flush=True)
            return answered.wait(60)

    with ThreadPoolExecutor() as pool:
        was_answered, sentences = pool.submit(send), 0
        for piece in wordkind.stream_tags(model_of("brown"), pipe, tokenized=True):
            if (sentences := sentences + piece.count("\n\n")) == lines:
                answered.set()
    assert was_answered.result()
