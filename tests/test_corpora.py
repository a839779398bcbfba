"""Readings and results on real corpora. Skipped where those are absent."""

import zipfile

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


def test_usenet(corpora):
    model = wordkind.learn(corpora / "text/20-newsgroups.tar.xz", method="spearman")
    nearest = wordkind.neighbours(model, "three", "we", top=3)
    assert {near.word for near in nearest["three"]} == {"two", "four", "five"}
    assert {near.word for near in nearest["we"]} == {"they", "I", "you"}


def test_finnish_vowels(corpora):
    path = corpora / "treebanks/fi_tdt.conllu.xz"
    model = wordkind.learn(path, method="spearman", unit="letter", classes=2)
    assert set("aeiouyäö") in [{model.words[at] for at in members[:8]} for members in model.members]
