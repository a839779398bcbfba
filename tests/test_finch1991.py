import csv
import random
from dataclasses import replace

import numpy as np
import toy

import wordkind
from wordkind.replications.finch1991.letters import spelled_out


def test_words_letters_and_phonemes(cli, toy_file, write, tmp_path):
    draw = random.Random(0)
    syllables = (f"{draw.choice('ptkmnsl')} {draw.choice('aiuɛ')} ;eword" for _ in range(3000))
    sounds = write("sounds.txt", " ".join(syllables))
    result = cli("replicate", "finch1991", toy_file, sounds, "-o", tmp_path / "out")
    assert result.status == 0
    with (tmp_path / "out/results.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert (rows[0]["corpus"], rows[0]["measure"], float(rows[0]["published"])) == (
        "toy",
        "misfits",
        0.05,
    )
    assert (rows[-1]["corpus"], rows[-1]["measure"], float(rows[-1]["value"])) == (
        "sounds",
        "vowel_split",
        1,
    )
    figures = sorted((tmp_path / "out").glob("*.pdf"))
    assert {figure.name.split("-")[1] for figure in figures} == {f"figure{n}" for n in range(3, 8)}
    assert all(figure.read_bytes().startswith(b"%PDF") for figure in figures)
    assert ">sees</text>" in (tmp_path / "out/toy-figure6-subtrees.svg").read_text()


def test_without_tags_misfits_are_not_tested_and_runs_repeat():
    first, second = (wordkind.replicate("finch1991", toy.sentences(200)) for _ in range(2))
    assert first.findings.claims[0].verdict == "not tested"
    assert first == second


def test_words_are_spelled_out_as_their_letters_would_be_read(write):
    path = write("text.txt", "Don't stop, Zoë.\n\n1991.\n\nÉcole No. 5 is well-known.\n")
    letters, expected = spelled_out(wordkind.read(path)), wordkind.read(path, unit="letter")
    assert list(letters) == list(expected)
    assert (letters.words, letters.counts.tolist()) == (expected.words, expected.counts.tolist())


def test_spelling_out_keeps_gaps_in_their_utterances():
    corpus = wordkind.read([["!"], ["ab", "c"], ["?"], ["d", "ef"]])
    letters = spelled_out(replace(corpus, gaps=np.array([[0, 0], [1, 2], [3, 5]])))
    assert list(letters) == [list("abc"), list("def")]
    assert letters.gaps.tolist() == [[0, 2], [1, 4]]


def test_the_methods_name_the_corpus(toy_file):
    assert wordkind.replicate("monaghan-cues", toy_file).methods.startswith("We analysed toy with")


def test_the_catalogue_and_its_mistakes(cli):
    assert "finch1991" in cli("replicate").out
    assert "Choose from finch1991" in cli("replicate", "finch").err
    assert "needs a corpus" in cli("replicate", "finch1991").err


def test_semantic_groups_are_judged_by_their_nearest_words():
    draw, compass, numbers = random.Random(0), ["north", "south", "east"], ["two", "three", "four"]
    twins = {"two": "cups", "three": "balls", "four": "books"}
    corpus = toy.sentences(300) + [["go", draw.choice(compass), "now"] for _ in range(120)]
    for number in numbers * 30:  # Each number stands only where one other word does.
        corpus += [
            [f"before-{number}", word, f"after-{number}"] for word in (number, twins[number])
        ]
    claims = {c.text: c.verdict for c in wordkind.replicate("finch1991", corpus).findings.claims}
    assert claims["Compass directions group together"] == "held"
    assert claims["Numbers group together"] == "did not hold"
