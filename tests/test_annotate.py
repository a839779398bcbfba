import csv
import io
import lzma
import random
import re
import subprocess
import sys
import zipfile
from collections import Counter
from itertools import chain
from pathlib import Path
from xml.etree import ElementTree

import conllu
import copies
import fieldwork
import openpyxl
import pympi
import pytest
import rustling
import toy
from hypothesis import given
from hypothesis import strategies as st
from test_tables import workbook

import wordkind
from wordkind import WordkindError
from wordkind.corpus.seeds import Seeds, TaggedSentence

FIELD_TAGS = dict(re.findall(r"(\S+)/(\S+)", fieldwork.TAGGED))
CONLLU = """# sent_id = 1
# text = the dog's cat.
1\tthe\tthe\tDET\tDT\t_\t2\tdet\t_\t_
2-3\tdog's\t_\t_\t_\t_\t_\t_\t_\t_
2\tdog\tdog\t_\tNN\t_\t4\tnmod\t_\t_
3\tsees\tsee\tNOUN\t_\t_\t2\tcase\t_\tNote=mine
4\tcat\tcat\t_\t_\t_\t0\troot\t_\tSpaceAfter=No
4.1\tcat\tcat\t_\t_\t_\t_\t_\t4:conj\t_
5\t.\t.\t_\t_\t_\t4\tpunct\t_\t_

"""
TWO_SPEAKERS = fieldwork.eaf(
    ("tx@A", None, "text", {"speaker": "A"}),
    ("tx@B", None, "text", {"speaker": "B", "offset": 4500}),
    ("wd@B", "tx@B", "word"),
)
SAMPLES = {
    "a.conllu": CONLLU,
    "a.cha": toy.chat(
        "*CHI: dog .\n*MOT: the [/] the dog xxx ,~sees &-um .\n%com: a~b\n@G: x"
    ).replace("~", "\n\t"),
    "a.eaf": TWO_SPEAKERS,
    "a.flextext": re.sub(r'<item type="msa".*?</item>', "", fieldwork.flextext()),
    "a.tbt": fieldwork.toolbox("ref tx mb ge - ft", wrap=2),
    "a.csv": 'speaker,text\nMOT,"the dog, sees\na cat"\n\nCHI,NA\nMOT,a big dog, a cat\n',
    "a.tsv": "word\tnote\nthe\ndog\tx\n\nthe\nthe\ncat\ndog\n",
    "a.conll": "the DT\ndog NN\nsees VBZ\n\nthe DT\ncat NN",
}
each_sample = pytest.mark.parametrize("name", SAMPLES)


@pytest.fixture(scope="module")
def named():
    field = [[word for word, _ in sentence] for sentence in fieldwork.SENTENCES] * 20
    upos = {"n": "NOUN", "v": "VERB", "prep": "ADP", "pro": "PRON"}
    seeds = toy.TAG_OF | {word: upos[tag] for word, tag in FIELD_TAGS.items()}
    return wordkind.learn(toy.sentences() + field, seeds=seeds)


def annotated(model, path, folder="out", **options):
    return wordkind.annotate(model, path, output=path.parent / folder, **options).copies[0].path


def tagged(path):
    return list(wordkind.read(path, speakers="all").tagged())


@each_sample
@pytest.mark.parametrize("saving", ["\n", "\r\n", "\r", "utf-16", "utf-8-sig", "cp1252"])
def test_a_copy_reads_as_its_original_and_is_annotated_afresh(
    write, named, toy_model, name, saving
):
    text = SAMPLES[name].replace("\n", saving) if saving.isspace() else SAMPLES[name]
    path = write(name, text.encode("utf-8" if saving.isspace() else saving))
    options = {"encoding": saving} if saving == "cp1252" else {}
    copy = annotated(named, path, **options)
    assert copy.read_bytes() != path.read_bytes()
    assert wordkind.export(copy, **options) == wordkind.export(path, **options)
    again, direct = (
        annotated(toy_model, copy, **options),
        annotated(toy_model, path, "b", **options),
    )
    if name == "a.eaf":  # The types that the first run declared are already in place.
        assert sorted(again.read_bytes().split()) == sorted(direct.read_bytes().split())
    else:
        assert again.read_bytes() == direct.read_bytes()


@pytest.mark.parametrize("name", list(SAMPLES)[:5])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_additions_are_made(write, named, name, line_end):
    path = write(name, SAMPLES[name].replace("\n", line_end))
    assert copies.is_original(annotated(named, path), path)


CORRECTIONS = {
    "a.conllu": ("cat\tNOUN", "cat\tPROPN"),
    "a.cha": ("NOUN?|dog", "PROPN|dog"),
    "a.eaf": (">NOUN?<", ">PROPN<"),
    "a.flextext": (f' analysisStatus="{copies.OURS}">NOUN', ">PROPN"),
    "a.tbt": ("\\wk NOUN?", "\\wk PROPN"),
    "a.csv": (",DET NOUN", ",DET PROPN"),
    "a.tsv": ("\tNOUN\t", "\tPROPN\t"),
}


@pytest.mark.parametrize("name", CORRECTIONS)
def test_a_correction_is_read_as_a_tag_and_never_replaced(write, named, toy_model, name):
    def corrected(path):
        return [word for words in tagged(path) for word, tag in words if tag == "PROPN"]

    copy = annotated(named, write(name, SAMPLES[name]))
    copy.write_text(copy.read_text().replace(*CORRECTIONS[name], 1))
    assert len(before := corrected(copy)) == 1
    assert corrected(annotated(toy_model, annotated(named, copy))) == before


@pytest.mark.parametrize(
    ("name", "word", "changed"),
    [
        ("a.cha", "*CHI:\tdog", "*CHI:\ta dog"),
        ("a.tbt", "\\tx k", "\\tx a k"),
        ("a.eaf", ">k", ">a k"),
    ],
)
def test_a_correction_that_has_lost_its_word_stops_the_run(write, named, name, word, changed):
    copy = annotated(named, write(name, SAMPLES[name]))
    copy.write_text(copy.read_text().replace(*CORRECTIONS[name]).replace(word, changed))
    with pytest.raises(WordkindError, match="no longer lines up"):
        annotated(named, copy, "again")
    assert not (copy.parent / "again").exists()


ACCEPTING = ["a.cha", "a.conllu", "a.eaf", "a.flextext", "a.tbt", "a.csv", "a.tsv", "a.txt"]


def given_tags(path):
    return [(word, tag) for words in tagged(path) for word, tag in words if tag]


def untagged_sample(write, name):
    plain = {"a.conllu": re.sub(r"\t[A-Z]+(?=\t)", "\t_", CONLLU), "a.txt": "the dog sees a cat"}
    return write(name, (SAMPLES | plain)[name])


@pytest.mark.parametrize("name", ACCEPTING)
def test_the_tag_of_a_token_is_written_as_the_users_own(write, toy_model, name):
    path = untagged_sample(write, name)
    *_, words = sentences = list(wordkind.read(path, speakers="all"))
    occurrence = sentences.count(words) - 1
    tags = ["mine", "unnamed-3", *[None] * (len(words) - 2)]
    seeds = Seeds(toy.TAG_OF, sentences=[TaggedSentence(words, tags, occurrence)])
    copy = annotated(wordkind.learn(toy.sentences() + sentences, seeds=seeds), path)
    assert list(wordkind.read(copy, speakers="all", punctuation="drop")) == list(
        wordkind.read(path, speakers="all", punctuation="drop")
    )
    assert given_tags(copy) == [(words[0], "mine")]
    assert given_tags(annotated(toy_model, copy)) == [(words[0], "mine")]


@pytest.mark.parametrize("name", ACCEPTING)
def test_the_label_of_a_word_is_a_tag_only_on_request(write, named, name):
    path = untagged_sample(write, name)
    assert not given_tags(annotated(named, path))
    words = chain(*wordkind.read(path, speakers="all"))
    expected = [(word, named.seeds.words[word][0]) for word in words if word in named.seeds.words]
    assert given_tags(annotated(named, path, "accepted", accept_words=True)) == expected != []


def test_to_accept_one_tag_of_an_undivided_flex_phrase_loses_no_word(write, named, toy_model):
    phrase = '<phrase><item type="txt" lang="x">the dog sees a cat.</item></phrase>'
    text = f"<document><interlinear-text><phrases>{phrase}</phrases></interlinear-text></document>"
    copy = annotated(named, write("a.flextext", text))
    copy.write_text(copy.read_text().replace(*CORRECTIONS["a.flextext"], 1))
    expected = [[("the", None), ("dog", "PROPN"), ("sees", None), ("a", None), ("cat", None)]]
    assert tagged(copy) == expected
    assert tagged(annotated(toy_model, copy)) == expected


def test_flex_words_that_have_only_morphemes_outlast_annotating(write, named):
    path = write(
        "a.flextext", re.sub(r'<item type="msa".*?</item>', "", fieldwork.flextext(words=False))
    )
    copy = annotated(named, path)
    assert tagged(copy) == tagged(path)
    assert annotated(named, copy).read_bytes() == copy.read_bytes() != path.read_bytes()


def test_conllu(write, named, toy_model):
    path = write("a.conllu", CONLLU)
    (tokens,) = conllu.parse(annotated(named, path).read_text())
    assert [token["upos"] for token in tokens] == ["DET", "_", "NOUN", "NOUN", "NOUN", "_", "PUNCT"]
    assert tokens[4]["misc"] == {
        "SpaceAfter": "No",
        "WordkindUPOS": "NOUN",
        "WordkindConfidence": "1.00",
    }
    (tokens,) = conllu.parse(annotated(toy_model, path).read_text())
    noun = str(toy_model.classes[toy_model.words.index("cat")])
    assert (tokens[4]["upos"], tokens[4]["xpos"]) == ("_", noun)
    assert (tokens[2]["xpos"], tokens[2]["misc"]) == ("NN", {"WordkindTag": noun})


def test_chat_has_a_tier_for_every_speaker(write, named):
    copy = annotated(named, write("a.cha", SAMPLES["a.cha"]))
    tiers = [
        utterance.tiers for utterance in rustling.read_chat(str(copy), strict=False).utterances()
    ]
    assert [own["%xwk"] for own in tiers if own] == ["NOUN?|dog", "DET?|the NOUN?|dog VERB?|sees"]
    assert "\tb\n%xwk:" in copy.read_text()


def test_elan_gains_a_tier_of_words_only_where_there_was_none(write, named):
    root = ElementTree.parse(annotated(named, write("a.eaf", TWO_SPEAKERS))).getroot()
    added = {tier.get("TIER_ID"): tier for tier in root.iter("TIER") if tier.get("ANNOTATOR")}
    assert {name: tier.get("PARENT_REF") for name, tier in added.items()} == {
        "wordkind-words@A": "tx@A",
        "wordkind-tags@A": "wordkind-words@A",
        "wordkind-tags@B": "wd@B",
    }
    for name in ("wordkind-tags@A", "wordkind-tags@B"):
        assert "".join(added[name].itertext()).split()[:4] == ["NOUN?", "VERB?", "ADP?", "NOUN?"]


def test_flex_keeps_its_own_categories_and_guesses(write, named):
    word = '<word><item type="txt" lang="x">{}</item>{}</word>'
    own = (
        '<item type="pos" lang="fr">nom</item>',
        '<item type="pos" analysisStatus="guess">v</item>',
    )
    words = "".join(word.format("dog", item) for item in (*own, ""))
    phrases = f'<phrase><item type="txt" lang="x">dog dog dog</item><words>{words}</words></phrase>'
    phrases += '<phrase><item type="txt" lang="x">the cat.</item><words/></phrase>'
    text = f"<document><interlinear-text><phrases>{phrases}</phrases></interlinear-text></document>"
    path = write("a.flextext", text)
    copy = annotated(named, path)
    found = [(i.text, i.get("lang")) for i in ElementTree.parse(copy).iterfind(".//*[@type='pos']")]
    assert found == [("nom", "fr"), ("v", None), ("NOUN", "fr"), ("DET", "fr"), ("NOUN", "fr")]
    assert tagged(copy) == tagged(path)
    assert annotated(named, copy).read_bytes() == copy.read_bytes()


@pytest.mark.parametrize("width", [len, lambda text: len(text.encode())])
def test_toolbox_columns_are_measured_as_the_file_measures_them(write, named, width):
    lines = annotated(named, write("a.tbt", fieldwork.toolbox(width=width))).read_text().split("\n")
    words, tags = lines[2], lines[6]
    assert tags.split() == ["\\wk", "NOUN?", "VERB?", "ADP?", "NOUN?"]
    assert width(words[: words.index("nasevi")]) == tags.index("VERB?")


def test_csv(write, named):
    rows = list(
        csv.reader(io.StringIO(annotated(named, write("a.csv", SAMPLES["a.csv"])).read_text()))
    )
    assert rows[0] == [
        "speaker",
        "text",
        "wordkind_tag",
        "wordkind_confidence",
        "wordkind_suggested",
    ]
    assert rows[1][:3] == ["MOT", "the dog, sees\na cat", "DET NOUN VERB DET NOUN"]


def test_a_label_is_no_formula(write):
    model = wordkind.learn(toy.sentences(), seeds={"the": "=det", "dog": 'a, "b"'}, classes=5)
    path = write("a.csv", "word,note\nthe,x\ndog,y\nthe,z\ndog,y\n")
    copy = annotated(model, path)
    assert [row[2] for row in csv.reader(io.StringIO(copy.read_text()))][1:3] == ["'=det", 'a,_"b"']
    assert tagged(copy) == tagged(path)


def test_a_workbook_changes_only_in_its_sheets_of_text(write, named, toy_model):
    rows = [["Speaker", "Text", "Sum"], ["MOT", "the dog sees", "=1+1"], [], ["MOT", "a cat"]]
    path = write("a.xlsx", workbook(About=[["A note."]], A=rows, B=rows))
    copy = annotated(named, path)
    book = openpyxl.load_workbook(copy)
    for title in "AB":
        assert [cell.value for cell in book[title][2]][2:4] == ["=1+1", "DET NOUN VERB"]
    with zipfile.ZipFile(path) as before, zipfile.ZipFile(copy) as after:
        changed = [name for name in before.namelist() if before.read(name) != after.read(name)]
    assert changed == ["xl/worksheets/sheet2.xml", "xl/worksheets/sheet3.xml"]

    book["A"]["D4"] = "DET PROPN"
    book.save(copy)
    again = annotated(toy_model, copy)
    assert openpyxl.load_workbook(again)["A"].max_column == 6
    assert [pair for words in tagged(again) for pair in words if pair[1]] == [("cat", "PROPN")]


def test_plain_text_keeps_its_sentences(write, named):
    path = write("a.txt", "“The dog—it’s big,” sees a\ncat. ‘A boy!’ (The cup.)\n\n— Every book…\n")
    sentences = conllu.parse(annotated(named, path).read_text())
    assert [sentence.metadata["text"] for sentence in sentences] == [
        "“The dog—it’s big,” sees a cat.",
        "‘A boy!’",
        "(The cup.)",
        "— Every book…",
    ]
    assert [f"{token['form']}/{token['upos']}" for token in sentences[1]] == (
        ["‘/PUNCT", "A/DET", "boy/NOUN", "!/PUNCT", "’/PUNCT"]
    )


@given(st.text("ab A.,!'\"’-\n\t\xa0\u200b\u0301é5", max_size=60))
def test_no_character_of_plain_text_is_lost(tmp_path_factory, toy_model, text):
    path = tmp_path_factory.mktemp("text") / "a.txt"
    path.write_text(text := f"the dog {text}")
    copy = annotated(toy_model, path, input_format="text", letters="").read_text()
    rows = [line.split("\t") for line in copy.split("\n") if line[:1].isdigit()]
    assert Counter(re.findall("[b5.,!\"’'-]", text)) <= Counter("".join(row[1] for row in rows))
    words = [row for row in rows if any(map(str.isalnum, row[1]))]
    read = chain.from_iterable(wordkind.read(path, input_format="text", letters=""))
    assert len(words) == sum(any(map(str.isalnum, word)) for word in read)
    assert all(row[4] != "_" for row in words)


def test_names_and_folders(cli, write, named, tmp_path):
    for name in ("corpus/Ada/1.cha", "corpus/Ben/1.cha"):
        write(name, toy.transcript(5, 0))
    wordkind.save(named, tmp_path / "model", report=False)
    corpus, out = tmp_path / "corpus", tmp_path / "corpus/tagged"
    before = wordkind.read(corpus).tagged_hash
    assert "2 files annotated" in cli("annotate", tmp_path / "model", corpus, "-o", out).out
    assert (out / "Ben/1.cha").exists()
    assert wordkind.read(out).tagged_hash == wordkind.read(corpus).tagged_hash == before
    wordkind.annotate(named, write("b.txt", "the dog"), output=out)
    assert {path.name for path in out.iterdir()} == {"Ada", "Ben", "b.conllu", "wordkind.json"}


def test_what_cannot_be_written_back_writes_nothing(write, named, tmp_path):
    good, out = write("a.cha", toy.transcript(5, 0)), tmp_path / "out"
    with zipfile.ZipFile(tmp_path / "c.zip", "w") as archive:
        archive.writestr("a/../../x.cha", toy.transcript(5, 0))
    for other, message in [
        (write("b.xml", fieldwork.TALKBANK), "TalkBank XML, which has no place"),
        (write("b.conllx", "1\tthe\t_\tD\tD\t_\t0\n"), "ten columns"),
        (write("A.CHA", toy.transcript(5, 1)), "is also"),
        (tmp_path / "c.zip", "leads out of the folder"),
    ]:
        with pytest.raises(WordkindError, match=message):
            wordkind.annotate(named, [good, other], output=out)
        assert not out.exists()
    with pytest.raises(WordkindError, match="would replace the original"):
        wordkind.annotate(named, good, output=tmp_path)
    with pytest.raises(WordkindError, match="give their paths"):
        wordkind.annotate(named, ["the dog sees"], output=out)
    annotated(named, good).write_text("corrected")
    with pytest.raises(WordkindError, match="changed after wordkind wrote it"):
        annotated(named, good)


FIELD = ["apalai-flex", "bashkir-elan", "evenki-elan", "kakabe-toolbox", "kalamang-flex"]
FIELD += ["rotokas-toolbox", "teop-elan", "vatlongos-flex"]


@pytest.mark.parametrize("name", FIELD)
def test_field_corpora_come_back_whole(corpora, tmp_path, toy_model, name):
    """A few files of each. benchmarks/annotate.py takes them all."""
    with zipfile.ZipFile(corpora / f"fieldwork/{name}.zip") as archive:
        members = sorted(archive.infolist(), key=lambda member: member.file_size)
        archive.extractall(tmp_path / "in", [m for m in members if m.file_size > 5000][:4])
    result = wordkind.annotate(toy_model, tmp_path / "in", output=tmp_path / "out")
    suggested = 0
    for copy in result.copies:
        assert copies.is_original(copy.path, Path(copy.source))
        if copy.path.suffix == ".eaf":
            eaf = pympi.Elan.Eaf(str(copy.path), suppress_version_warning=True)
            suggested += sum(len(t[1]) for own, t in eaf.tiers.items() if "wordkind-tags" in own)
    before, after = (wordkind.read(tmp_path / folder) for folder in ("in", "out"))
    assert after.tagged_hash == before.tagged_hash
    assert suggested == (before.tokens if "elan" in name else 0)


def test_anne_comes_back_whole(corpora, tmp_path, toy_model):
    path, out = corpora / "childes/Manchester.zip", tmp_path / "out"
    result = wordkind.annotate(toy_model, path, child="Anne", younger_than="2;0", output=out)
    assert len(result.copies) > 5
    with zipfile.ZipFile(path) as archive:
        for copy in result.copies:
            original = archive.read(copy.path.relative_to(out).as_posix())
            assert copies.without_lines(copy.path.read_bytes(), b"%xwk:") == original


def test_a_half_tagged_treebank_passes_the_validator(corpora, tmp_path):
    whole = lzma.decompress((corpora / "treebanks/en_gum.conllu.xz").read_bytes()).decode()
    draw, path = random.Random(0), tmp_path / "a.conllu"
    part = whole[: whole.index("# newdoc", 600_000)]
    upos = r"(?m)^(\d+\t[^\t]*\t[^\t]*\t)[^\t]*"
    path.write_text(re.sub(upos, lambda found: draw.choice([found[0], f"{found[1]}_"]), part))
    copy = annotated(wordkind.learn(path, seeds=path), path)
    assert copies.is_original(copy, path)

    def is_valid(file):
        command = [sys.executable, "-m", "udtools.cli", "--lang", "en", "--level", "2", file]
        return "PASSED" in subprocess.run(command, capture_output=True, text=True).stderr

    assert (is_valid(path), is_valid(copy)) == (False, True)
