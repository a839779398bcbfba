import json
import subprocess
import sys

import conllu
import pytest
import toy

import wordkind


@pytest.fixture
def learned(cli, toy_file, tmp_path):
    result = cli("learn", toy_file, "--method", "spearman", "--classes", 5, "-o", tmp_path / "out")
    assert result.status == 0
    assert "5 classes of 27 words" in result.out
    assert "from 1 word/TAG file" in result.err
    return tmp_path / "out"


def test_inspect(cli, write):
    path = write("Ada/1.cha", toy.transcript(10, 0))
    found = json.loads(cli("inspect", path, "--json").out)
    assert (found["files"], found["utterances"], found["tagged_tokens"]) == (1, 10, found["tokens"])
    assert "1.cha:7" in cli("inspect", path, "--everything").out


def test_neighbours(cli, learned):
    found = json.loads(cli("neighbours", learned, "dog", "the", "--top", 3, "--json").out)
    assert list(found) == ["dog", "the"]
    assert {near["word"] for near in found["the"]} == {"a", "this", "every"}
    assert set(found["dog"][0]) == {"word", "similarity"}


def test_tag(cli, learned, write):
    path = write("new.cha", toy.chat("*MOT: the wug xxx the dog ."))
    lines = cli("tag", learned, path).out.split("\n")
    assert [line.partition("\t")[0] for line in lines] == ["the", "wug", "", "the", "dog", "", ""]
    parsed = conllu.parse(cli("tag", learned, path, "--format", "conllu").out)
    assert f"dog\t{parsed[1][1]['xpos']}" == lines[4]


def test_score(cli, learned, toy_file):
    for classes in (learned, learned / "lexicon.tsv"):
        found = json.loads(cli("score", classes, toy_file, "--json").out)
        assert found["token"]["many_to_one"]["value"] == 1
        assert found["type"]["categories"]["NOUN"]["completeness"]["chance"] < 0.5
    assert "informativeness" in cli("score", learned, toy_file).out


def test_cut_and_offsets_that_look_like_options(cli, learned, toy_file, tmp_path):
    result = cli("cut", learned, "--classes", 3, "-o", tmp_path / "three", "--json")
    assert len(json.loads(result.out)["classes"]) == 3
    result = cli("learn", toy_file, "--method", "spearman", "--context", "-2,1", "-o", learned)
    assert "context=-2,1" in result.out


def test_a_model_of_letters_reads_letters(cli, toy_file, tmp_path):
    cli("learn", toy_file, "--unit", "letter", "-o", tmp_path / "out")
    assert len(cli("tag", tmp_path / "out", toy_file).out.partition("\t")[0]) == 1


def test_demo(cli, tmp_path):
    assert cli("demo", "-o", tmp_path).status == 0
    nearest = {near.word for near in wordkind.neighbours(tmp_path, "three")["three"]}
    assert {"two", "four", "five"} < nearest


@pytest.mark.parametrize("arguments", [["learn"], ["lean"], ["neighbours", "nowhere", "dog"]])
def test_mistakes_exit_with_2(cli, arguments):
    result = cli(*arguments)
    assert (result.status, result.out) == (2, "")
    assert result.err.startswith("Error: ")


def test_corpus_text_is_neither_markup_nor_an_escape_sequence(cli, write, tmp_path):
    odd = {"dog": "[/bold]", "cat": "\x9b31m"}
    lines = (" ".join(odd.get(word, word) for word in words) for words in toy.sentences())
    result = cli("learn", write("a.txt", "\n".join(lines)), "--tokenized", "-o", tmp_path / "out")
    assert "[/bold]" in result.out
    assert "\x9b" not in result.out


def test_help_imports_no_numerical_library():
    code = (
        "import sys, wordkind.cli as c; c.run(['learn', '--help']); print('numpy' in sys.modules)"
    )
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "--younger-than" in printed
    assert printed.endswith("False\n")


def test_progress_is_announced(toy_corpus):
    stages = []
    with wordkind.watch(lambda stage, detail: stages.append(stage)):
        wordkind.learn(toy_corpus, method="spearman")
    assert "Counting contexts" in stages


def test_results_show_in_a_notebook(toy_corpus, toy_model):
    scores, nearest = wordkind.score(toy_model, toy_corpus), wordkind.neighbours(toy_model, "dog")
    for result in (toy_corpus, toy_model, scores, nearest, wordkind.inspect(toy_corpus)):
        assert result._repr_html_().startswith("<table>")
        assert result.tables()[0].title in str(result)
    assert "&lt;b&gt;" in wordkind.read([["<b>"]])._repr_html_()


def test_every_public_name_is_documented():
    assert all(getattr(wordkind, name).__doc__ for name in wordkind.__all__)
    with pytest.raises(TypeError, match="clases"):
        wordkind.learn(toy.sentences(), clases=3)
