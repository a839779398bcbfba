import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
import toy

import wordkind
from wordkind import WordkindError
from wordkind.store import folder


def contents(path):
    return {file.name: file.read_bytes() for file in path.iterdir()}


@pytest.fixture
def saved(toy_model, tmp_path):
    wordkind.save(toy_model, tmp_path / "out")
    return tmp_path / "out"


def test_a_model_comes_back_whole(saved, toy_model, tmp_path):
    wordkind.save(wordkind.load(saved), tmp_path / "again")
    assert contents(tmp_path / "again") == contents(saved)
    assert wordkind.neighbours(saved, "dog") == wordkind.neighbours(toy_model, "dog")


@pytest.mark.parametrize("method", ["pos", "spearman", "brown"])
def test_format_1_still_opens(method):
    model = wordkind.load(Path(__file__).parent / "data" / "format-1" / method)
    assert wordkind.score(model, toy.tagged(seed=1))["one_to_one"] == 1
    assert wordkind.neighbours(model, "the", top=1)["the"][0].word in toy.LEXICON["DET"].split()
    assert wordkind.cut(model, classes=3).size == 3


@pytest.mark.parametrize("method", ["pos", "spearman", "brown"])
def test_the_same_bytes_for_any_number_of_threads(toy_file, tmp_path, method):
    for threads in "14":
        limits = {"POLARS_MAX_THREADS": threads, "OPENBLAS_NUM_THREADS": threads}
        command = [sys.executable, "-m", "wordkind", "learn", toy_file, "-o", tmp_path / threads]
        subprocess.run(
            [*command, "--method", method], env=os.environ | limits, check=True, capture_output=True
        )
    assert contents(tmp_path / "1") == contents(tmp_path / "4")


def test_words_stay_text(tmp_path):
    odd = {"dog": "=nya", "cat": "-ing", "cup": "007", "boy": '"'}
    sentences = [[odd.get(word, word) for word in words] for words in toy.sentences()]
    wordkind.learn(sentences, output=tmp_path)
    header, *rows = (tmp_path / "lexicon.tsv").read_text().splitlines()
    assert header.startswith("word\tclass\tcount")
    cells = openpyxl.load_workbook(tmp_path / "lexicon.xlsx")["lexicon"]["A"][1:]
    assert [cell.value for cell in cells] == [row.split("\t")[0] for row in rows]
    assert {cell.data_type for cell in cells} == {"s"}
    assert set(odd.values()) < {cell.value for cell in cells}


def test_writing_again_replaces_our_files_alone(saved, toy_model):
    (saved / "thesis.txt").write_text("mine")
    wordkind.cut(toy_model, classes=3, output=saved, report=False)
    assert set(contents(saved)) == {
        "thesis.txt",
        "wordkind.json",
        "model.npz",
        "lexicon.tsv",
        "paths",
        "mkcls.classes",
        "tree.nwk",
    }
    assert wordkind.load(saved).size == 3


def test_edited_and_foreign_files_are_never_overwritten(saved, toy_model, write):
    (saved / "lexicon.xlsx").write_text("corrected")
    for path in (saved, write("other/report.html", "mine").parent):
        before = contents(path)
        with pytest.raises(WordkindError, match="Move that away"):
            wordkind.save(toy_model, path)
        assert contents(path) == before
    with pytest.raises(WordkindError, match="is a file"):
        wordkind.learn("read only after the check", output=saved / "tree.nwk")


def test_a_full_disk_loses_nothing(saved, toy_model, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = contents(saved)
    monkeypatch.setattr(os, "fsync", full)
    for path in (saved, saved.parent / "new"):
        with pytest.raises(WordkindError, match="No space"):
            wordkind.cut(toy_model, classes=3, output=path)
    assert contents(saved) == before
    assert list(saved.parent.iterdir()) == [saved]


def test_a_write_that_was_killed_after_its_commit_is_finished(saved, toy_model, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(folder, "_finish", lambda path: None)
        wordkind.cut(toy_model, classes=3, output=saved)
    (saved / folder.PENDING / "model.npz").replace(saved / "model.npz")
    assert wordkind.load(saved).size == 3
    assert not (saved / folder.PENDING).exists()


def test_damaged_and_newer_models(saved):
    manifest = json.loads((saved / "wordkind.json").read_text())
    (saved / "model.npz").write_bytes(b"PK")
    for change, message in [
        ({}, "damaged"),
        ({"format": 99}, "upgrade"),
        ({"files": 1}, "damaged"),
    ]:
        (saved / "wordkind.json").write_text(json.dumps(manifest | change))
        with pytest.raises(WordkindError, match=message):
            wordkind.load(saved)
