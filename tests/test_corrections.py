"""Corrections apply to the model that the user saw, and answers to questions add up."""

import random
from functools import cache

import numpy as np
import openpyxl
import pytest
import toy
from hypothesis import given, settings
from hypothesis import strategies as st
from test_pos import inflected

import wordkind
from wordkind import Seeds, WordkindError

SIZE = 8
TAG_OF = {word: tag for line in inflected(500) for word, tag in line}


@cache
def corpus():
    return wordkind.read(inflected(500))


@cache
def first(method="pos", seed=0):
    return wordkind.learn(corpus(), classes=SIZE, method=method, seed=seed)


def labels_of(model):
    return dict(model.lexicon().select("word", "class").iter_rows())


def named(model, names):
    """Each word's class, under the name that the user typed."""
    return {word: names.get(at, f"unnamed-{at}") for word, at in labels_of(model).items()}


NAMES = st.dictionaries(st.integers(0, SIZE - 1), st.sampled_from(["noun", "verb", "x"]))
WORDS = st.lists(st.sampled_from(sorted(TAG_OF)), max_size=6)


@settings(max_examples=20)
@given(st.sampled_from([("pos", 0), ("pos", 3), ("brown", 0)]), NAMES, WORDS)
def test_naming_merging_and_agreeing_move_no_word(learned, names, confirmed):
    classes = named(first(*learned), names)
    seeds = Seeds({word: classes[word] for word in confirmed}, classes)
    assert labels_of(wordkind.learn(corpus(), seeds=seeds)) == classes


def test_all_classes_can_be_merged():
    classes = dict.fromkeys(corpus().words, "word")
    assert labels_of(wordkind.learn(corpus(), seeds=Seeds(classes=classes))) == classes


@settings(max_examples=15)
@given(st.sampled_from(sorted(TAG_OF)), st.sampled_from(["unnamed-0", "unnamed-5", "new"]))
def test_a_move_affects_only_words_like_it(word, label):
    before = named(first(), {})
    after = labels_of(wordkind.learn(corpus(), seeds=Seeds({word: label}, before)))
    assert after[word] == label
    for other in before:
        if after[other] != before[other]:
            assert (before[other], after[other]) == (before[word], label)
            assert TAG_OF[other] == TAG_OF[word]


@settings(max_examples=8)
@given(NAMES, WORDS, st.randoms())
def test_the_order_of_the_edits_does_not_matter(tmp_path_factory, names, moved, draw):
    rows = [f"{word}\t{label}\tclass" for word, label in named(first(), names).items()]
    rows += [f"{word}\tmoved\tchecked" for word in moved]
    path, found = tmp_path_factory.mktemp("edits") / "seeds.tsv", []
    for order in rows, draw.sample(rows, len(rows)):
        path.write_text("\n".join(["word\tlabel\tsource", *order]))
        found.append(wordkind.learn(corpus(), seeds=path))
    assert found[0].lexicon().equals(found[1].lexicon())
    assert found[0].signature == found[1].signature


def test_renaming_a_class_renames_the_earlier_seeds_too():
    model = wordkind.learn(corpus(), seeds=wordkind.read(inflected(500)[:50]), classes=5)
    renamed = {word: label.lower() for word, label in labels_of(model).items()}
    again = wordkind.learn(corpus(), seeds=[model, Seeds(classes=renamed)])
    assert labels_of(again) == renamed
    assert sorted(again.labels) == sorted(tag.lower() for tag in toy.LEXICON)


def test_words_that_the_user_saw_and_left_stay():
    nouns = [word for word in corpus().words if TAG_OF[word] == "NOUN"]
    seeds = Seeds(dict.fromkeys(nouns[1:9:2], "animal"), TAG_OF)
    found = labels_of(wordkind.learn(corpus(), seeds=seeds))
    assert {found[word] for word in nouns[0:9:2]} == {"NOUN"}


def test_rounds_of_questions_lead_from_no_names_to_a_tagged_corpus(tmp_path, write, cli):
    text = write("text.txt", "\n".join(map(" ".join, corpus())))
    assert cli("learn", text, "--no-report", "-o", tmp_path / "0").status == 0
    for done in range(3):
        model, path = tmp_path / str(done), tmp_path / f"questions-{done}.xlsx"
        assert cli("ask", model, text, "--number", 15, "-o", path).status == 0
        assert "no answers" in cli("learn", text, "--seeds", path, "-o", tmp_path / "none").err
        book = openpyxl.load_workbook(path)
        for word, label, *_ in book["questions"].iter_rows(min_row=2):
            label.value = TAG_OF[word.value]
        book.save(path)
        seeds = "--seeds", model, "--seeds", path
        assert cli("learn", text, *seeds, "--no-report", "-o", tmp_path / str(done + 1)).status == 0
    found = labels_of(model := wordkind.load(tmp_path / "3"))
    assert np.mean([found[word] == tag for word, tag in TAG_OF.items()]) > 0.97
    assert len(model.seeds.answered) > 30
    assert wordkind.ask(model, text).accuracy > 0.85

    answered = path.read_bytes()
    assert "may hold your answers" in cli("ask", tmp_path / "3", text, "-o", path).err
    assert path.read_bytes() == answered


def test_answers_do_not_dissolve_a_class_that_the_user_named():
    classes = dict(TAG_OF, sees="ADJ", likes="ADJ", holds="ADJ")
    answers = dict.fromkeys(["sees", "likes", "holds"], "VERB")
    seeds = Seeds(answers, classes, answered=list(answers))
    assert seeds.held == classes
    assert labels_of(wordkind.learn(corpus(), seeds=seeds)) == TAG_OF


def test_a_word_with_two_labels_is_asked_about_in_a_sentence():
    seeds = {**TAG_OF, "fish": ["NOUN", "VERB"]}
    asked = wordkind.ask(wordkind.learn(corpus(), seeds=seeds), corpus())
    [question] = asked.to_dict()["questions"]
    assert question["sentence"].split()[question["position"] - 1] == "fish"


def test_slips_are_listed_and_lower_the_estimate():
    lines, draw = inflected(500)[:100], random.Random(0)
    slipped = [list(line) for line in lines]
    slipped[7][0] = (lines[7][0][0], "VERB")
    asked = wordkind.ask(wordkind.learn(corpus(), seeds=wordkind.read(slipped)), corpus())
    slip = asked.slips[0]
    assert (slip.token, slip.given, slip.label) == (sum(map(len, lines[:7])), "VERB", "DET")

    noise = [[(word, draw.choice(list(toy.LEXICON))) for word, _ in line] for line in lines]
    noisy = wordkind.ask(wordkind.learn(corpus(), seeds=wordkind.read(noise)), corpus())
    assert noisy.accuracy < 0.5 < 0.9 < asked.accuracy


def test_asking_needs_a_model_with_confidence():
    with pytest.raises(WordkindError, match="how sure"):
        wordkind.ask(first("brown"), corpus())
