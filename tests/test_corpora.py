"""Readings and results on real corpora. Skipped where those are absent."""

import re
import zipfile
from collections import Counter

import polars as pl
import pympi
import pytest
import rustling

import wordkind
from wordkind import WordkindError


def test_anne(anne):
    assert len(anne.account.files) == 46
    assert 93_500 <= anne.tokens <= 94_000
    assert anne.tagged_tokens > 0.99 * anne.tokens


def test_every_conformance_file(corpora, tmp_path):
    zipfile.ZipFile(corpora / "formats/testchat.zip").extractall(tmp_path)
    assert len(wordkind.read(tmp_path / "testchat/good", speakers="all").account.files) == 341
    refusals = []
    for path in (tmp_path / "testchat/bad").iterdir():
        try:
            assert wordkind.read(path, speakers="all").tokens
        except WordkindError as error:
            refusals.append(str(error))
    assert all("no words" in refusal for refusal in refusals)


def test_words_and_tags_agree_with_rustling(corpora, tmp_path):
    path = zipfile.ZipFile(corpora / "childes/Manchester.zip").extract(
        "Manchester/Anne/anne01a.cha", tmp_path
    )
    theirs = [
        [
            (token.word, token.pos.rpartition("#")[2])
            for token in line.tokens
            if token.word and token.pos not in ("", "cm", "end", None)
        ]
        for line in rustling.chat.CHAT.from_files([path], strict=False).utterances()
    ]
    ours = list(wordkind.read(path, speakers="all").tagged())
    assert sum(line in theirs for line in ours) > 0.99 * len(ours)


@pytest.mark.parametrize(
    ("name", "tokens"),
    [
        ("treebanks/brown.zip", 1_161_192),
        ("treebanks/conll2000-chunks.txt.gz", 211_727),
        ("treebanks/wo_wtb.conllu.xz", 44_258),
        ("treebanks/ut2_ja.conll.xz", 92_033),
    ],
)
def test_treebanks(corpora, name, tokens):
    corpus = wordkind.read(corpora / name, tagset="universal")
    assert (corpus.tokens, corpus.tagged_tokens) == (tokens, tokens)


def test_the_xml_and_the_chat_of_every_conformance_file_agree(corpora, tmp_path):
    zipfile.ZipFile(corpora / "formats/testchat.zip").extractall(tmp_path)
    xml, chat = (
        wordkind.read(tmp_path / "testchat" / n, speakers="all") for n in ("good-xml", "good")
    )
    assert len(xml.account.files) == 341
    assert xml.tagged_hash == chat.tagged_hash


def test_anne_in_xml_has_the_words_of_anne_in_chat(corpora, anne):
    xml = wordkind.read(corpora / "formats/anne-talkbank-xml.zip")
    assert (
        xml.text_hash == anne.select(anne.utterances()["file"].str.contains("anne0[123]")).text_hash
    )


def test_sachs_from_childes_db(corpora):
    path = corpora / "formats/childes-db-Sachs.csv.gz"
    table, glosses = wordkind.read(path), pl.read_csv(path)["gloss"].drop_nulls()
    words = Counter(" ".join(glosses).split())
    assert table.tokens == words.total() - words["xxx"] - words["yyy"] - words["www"]
    chat = wordkind.read(corpora / "childes/Sachs.zip")
    assert len(table.file_starts()) == len(chat.file_starts())
    ours, theirs = (Counter(map(tuple, corpus)) for corpus in (table, chat))
    assert (ours & theirs).total() > 0.9 * len(table)


@pytest.mark.parametrize(
    ("name", "tier"), [("evenki-elan", "fonWord"), ("teop-elan", "grammatical_words")]
)
def test_elan_agrees_with_pympi(corpora, tmp_path, name, tier):
    zipfile.ZipFile(corpora / f"fieldwork/{name}.zip").extractall(tmp_path)
    theirs = [
        value.strip()
        for path in tmp_path.rglob("*.eaf")
        for own, (_, annotations, *_) in pympi.Elan.Eaf(str(path)).tiers.items()
        if own.startswith(tier)
        for _, value, *_ in annotations.values()
    ]
    words = [word for word in theirs if re.match(r"[-=']?\w", word) and word != "ZERO"]
    assert wordkind.read(tmp_path).tokens == pytest.approx(len(words), abs=10)


@pytest.mark.parametrize(
    ("name", "tokens", "tagged"),
    [("vatlongos-flex", 4625, 4592), ("kalamang-flex", 459, 0), ("kakabe-toolbox", 7322, 6654)],
)
def test_flex_and_toolbox(corpora, name, tokens, tagged):
    corpus = wordkind.read(corpora / f"fieldwork/{name}.zip")
    assert (corpus.tokens, corpus.tagged_tokens) == (tokens, tagged)


def test_usenet(corpora):
    model = wordkind.learn(corpora / "text/20-newsgroups.tar.xz", method="spearman")
    nearest = wordkind.neighbours(model, "three", "we", top=3)
    assert {near.word for near in nearest["three"]} == {"two", "four", "five"}
    assert {near.word for near in nearest["we"]} == {"they", "I", "you"}


def test_finnish_vowels(corpora):
    path = corpora / "treebanks/fi_tdt.conllu.xz"
    model = wordkind.learn(path, method="spearman", unit="letter", classes=2)
    assert set("aeiouyäö") in [{model.words[at] for at in members[:8]} for members in model.members]
