"""Layers, places, the way that a model reads, and what a method is."""

import inspect
import io
import json
import subprocess
import sys
import typing
from pathlib import Path

import fieldwork
import numpy as np
import polars as pl
import pytest
import toy

import wordkind
from wordkind import Morpheme, WordkindError
from wordkind.store import array_files
from wordkind.store.folder import write_folder

GLOSSED = "\\ref 1\n\\tx kómalu  sevi,\n\\mb kóma -lu sevi\n\\ge dog -PL sleep\n\\ps n -sfx v\n"


@pytest.mark.parametrize(
    ("name", "text", "line", "parts"),
    [
        ("a.tbt", GLOSSED, 2, [("kóma", "dog", "n"), ("-lu", "-PL", "-sfx")]),
        (
            "a.cha",
            toy.chat("*MOT: perros .\n%mor: n|perro-PL=dog ."),
            7,
            [("perro", "dog", "n"), ("-PL", None, "affix")],
        ),
        (
            "a.csv",
            "Primary_Text,Analyzed_Word,Gloss\nkómalu sevi,kóma-lu\tsevi,dog-PL\tsleep\n",
            2,
            [("kóma", "dog", None), ("lu", "PL", None)],
        ),
        (
            "a.conllu",
            "# a\n1\tkómalu\tkóma\tNOUN\t_\t_\t0\troot\t_\tMSeg=kóma-lu|MGloss=dog-PL\n",
            2,
            [("kóma", "dog", None), ("lu", "PL", None)],
        ),
        ("a.flextext", fieldwork.flextext(), 3, [("kóma", None, "n"), ("-lu", None, "sfx")]),
    ],
)
def test_a_word_keeps_its_morphemes_and_its_place(write, name, text, line, parts):
    corpus = wordkind.read(path := write(name, text), layers=True)
    assert corpus.morphemes(0) == [Morpheme(*part) for part in parts]
    assert corpus.place(0) == (path.as_posix(), line)


def test_only_what_the_learner_can_use_is_kept_unless_more_is_asked_for(write):
    corpus = wordkind.read(write("a.tbt", GLOSSED))
    assert (list(corpus.layers), corpus.places) == (["tags", "morphemes", "glosses"], None)
    with pytest.raises(WordkindError, match="layers=True"):
        corpus.place(0)


def test_places_survive_selection_and_division_into_pieces(write, read_in_pieces):
    read_in_pieces(101)
    lines = [f"w{number} and, so.  on" * (number % 7 > 0) for number in range(1, 200)]
    corpus = wordkind.read(write("a.txt", "\n".join(lines)), layers=True)
    corpus = corpus.select(np.arange(len(corpus))[::-2])
    numbered = [at for at, word in enumerate(corpus.ids) if corpus.words[word][0] == "w"]
    assert len(numbered) > 50
    assert all(corpus.words[corpus.ids[at]] == f"w{corpus.place(at).line}" for at in numbered)


def test_tag_adds_a_layer_and_keeps_the_gold(toy_corpus, toy_model):
    tagged = wordkind.tag(toy_model, toy_corpus)
    assert list(tagged.tag_names) == toy_model.labels
    assert tagged.tagged_by("tags").tagged_hash == toy_corpus.tagged_hash


def test_a_table_has_a_row_for_each_token(cli, write, toy_corpus, tmp_path):
    path = write("Ada/a.cha", toy.chat("*MOT: the xxx dogs .\n%mor: det|the n|dog-PL ."))
    wordkind.learn(toy_corpus, classes=5, output=tmp_path / "model", report=False)
    printed = cli("tag", tmp_path / "model", path, "--format", "table").out
    row = pl.read_csv(io.StringIO(printed), separator="\t").row(1, named=True)
    assert 0 < row.pop("confidence") < 1
    assert row.pop("predicted") in range(5)
    assert row == {
        "file": path.as_posix(),
        "speaker": "MOT",
        "role": "Mother",
        "child": f"{tmp_path.name}/Ada",
        "age": 27.33,
        "language": "eng",
        "line": 7,
        "utterance": 1,
        "after_gap": 1,
        "word": "dogs",
        "tags": "n",
        "morphemes": "dog -PL",
        "morpheme_tags": "n affix",
    }
    for table in (printed, wordkind.export(path, format="table")):
        again = wordkind.read(write("a.tsv", table))
        assert list(again.tagged()) == [[("the", "det"), ("dogs", "n")]]


@pytest.mark.parametrize("method", ["pos", "spearman", "brown"])
def test_a_model_reads_as_its_corpus_was_read(cli, write, toy_file, tmp_path, method):
    path = write("a.txt", "".join(f"{' '.join(words)} , Etc.\n" for words in toy.sentences()))
    cli("learn", path, "--tokenized", "--method", method, "-o", model := tmp_path / "out")
    tokens = len(path.read_text().split())
    assert wordkind.tag(model, path).tokens == tokens
    assert wordkind.tag(wordkind.cut(model, classes=3), path).tokens == tokens
    assert "--tokenized" in cli("tag", model, path).err
    assert "\n,\t" not in cli("tag", model, path, "--no-tokenized").out
    assert wordkind.score(model, toy_file).coverage == 1  # Another format is still recognised.


def test_a_models_options_hold_only_where_they_fit(write):
    rows = "".join(f"{' '.join(words)} é,x y\n" for words in toy.sentences())
    path = write("a.csv", f"one,two\n{rows}".encode("mac_roman"))
    model = wordkind.learn(path, columns="one", encoding="mac_roman", classes=5)
    assert wordkind.tag(model, path).words == model.words
    assert list(wordkind.tag(model, write("b.csv", "text\nthe café\n"))) == [["the", "café"]]
    chat = write("a.cha", toy.transcript(200, 0))
    model = wordkind.learn(chat, speakers="all", child="Ada", classes=5)
    assert "mine" in wordkind.tag(model, write("b.cha", toy.transcript(1, 0, name="Ben"))).words


def test_a_flag_at_its_default_overrides_a_study(cli, write, toy_file):
    settings = f'corpus = "{toy_file.name}"\nseed = 3\nanalyses = "frames"\n'
    assert "seed=0" in cli("compare", write("study.toml", settings), "--seed", 0, "--json").out


@pytest.mark.parametrize("part", ["array", "entry", "method"])
def test_loading_drops_nothing_in_silence(toy_model, tmp_path, part):
    wordkind.save(toy_model, tmp_path / "a", report=False)
    arrays = dict(np.load(tmp_path / "a/model.npz")) | ({"novel": [1]} if part == "array" else {})
    manifest = json.loads((tmp_path / "a/wordkind.json").read_text())
    manifest |= {"novel": 1} if part == "entry" else {}
    manifest["provenance"] |= {"method": "novel"} if part == "method" else {}
    write_folder(tmp_path / "b", "model", {"model.npz": array_files.pack(**arrays)}, manifest)
    with pytest.raises(WordkindError, match="does not know: novel"):
        wordkind.load(tmp_path / "b")


def test_a_method_is_a_package_and_one_line(write, toy_file, tmp_path):
    write("halves/__init__.py", "")
    write(
        "halves/settings.py",
        "from dataclasses import dataclass\n"
        "from wordkind.methods.settings import Learning\n"
        "@dataclass(frozen=True, kw_only=True)\n"
        "class Halves(Learning):\n"
        "    marker: int = 1\n"
        '    """Kept with each word."""\n',
    )
    write(
        "halves/method.py",
        "from dataclasses import replace\n"
        "from wordkind import Spearman\n"
        "from wordkind.methods.base import Method\n"
        "from wordkind.methods.spearman.learner import learn_spearman\n"
        "class HalvesMethod(Method):\n"
        "    state = ('markers',)\n"
        "    def learn(self, material, settings):\n"
        "        model = learn_spearman(material.corpus(), Spearman(classes=2))\n"
        "        origin = replace(model.provenance, method='halves')\n"
        "        details = {'markers': 0 * model.counts + settings.marker}\n"
        "        return replace(model, provenance=origin, details=details)\n"
        "METHOD = HalvesMethod()\n",
    )
    script = (
        "import sys, halves.settings, wordkind, wordkind.cli, wordkind.methods.registry as r\n"
        "r.METHODS['halves'] = halves.settings.Halves\n"
        "learn = ['learn', sys.argv[1], '--method', 'halves', '--marker', '7', '-o', 'out']\n"
        "assert wordkind.cli.run(learn) == wordkind.cli.run(['tag', 'out', sys.argv[1]]) == 0\n"
        "assert wordkind.load('out').details['markers'][0] == 7\n"
        "assert 'Kept with each word.' in wordkind.learn.__doc__\n"
    )
    subprocess.run([sys.executable, "-c", script, toy_file], cwd=tmp_path, check=True)


FUNCTIONS = [name for name in wordkind.__all__ if inspect.isfunction(getattr(wordkind, name))]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_help_and_editors_show_the_same_typed_keywords(name):
    function = getattr(wordkind, name)
    shown = inspect.signature(function).parameters
    assert all(p.annotation is not p.empty and p.kind is not p.VAR_KEYWORD for p in shown.values())
    if options := function.__annotations__.get("options"):
        own = set(inspect.signature(function.__wrapped__).parameters) - {"options"}
        assert set(shown) == own | set(typing.get_args(options)[0].__annotations__)
        assert all(f"\n{keyword}\n    " in function.__doc__ for keyword in set(shown) - own)
    returned = inspect.signature(function).return_annotation
    for kind in typing.get_args(returned) or [returned]:
        if getattr(kind, "__module__", "").startswith("wordkind"):
            assert kind.__name__ in wordkind.__all__


def test_errors_name_keywords_in_python_and_flags_on_the_command_line(cli, toy_file, tmp_path):
    with pytest.raises(WordkindError, match=r'`context_words` is not.*method="spearman"'):
        wordkind.learn(toy_file, context_words=9)
    error = cli("learn", toy_file, "--context-words", 9, "-o", tmp_path / "out").err
    assert "--context-words is not a setting of the method pos. Add --method spearman" in error


def test_mappings_serve_as_tag_sets_and_lexicons(tmp_path, toy_file):
    corpus = wordkind.read(
        [["The", "dog", "ran"]], lexicon={"the": "DT", "dog": "NN"}, tagset={"nn": "N"}
    )
    assert list(corpus.tagged()) == [[("The", None), ("dog", "N"), ("ran", None)]]
    tagset = {tag: "open" if tag in ("NOUN", "VERB") else "closed" for tag in toy.LEXICON}
    first = wordkind.compare(toy_file, tagset=tagset, analyses="frames", output=tmp_path / "out")
    assert set(first.tags["category"]) == {"open", "closed"}
    assert wordkind.compare(tmp_path / "out/study.toml").signature == first.signature


def test_no_private_part_of_numba_is_imported():
    sources = "".join(path.read_text() for path in Path(wordkind.__file__).parent.rglob("*.py"))
    assert "numba.core" not in sources
