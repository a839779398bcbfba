"""Past a limit, input is refused. No input gives a traceback or a hang."""

import gzip
import io
import random
from contextlib import suppress

import pytest
from fieldwork import eaf, toolbox
from hypothesis import given
from hypothesis import strategies as st
from test_formats import WHOLE_SAMPLES
from test_sources import tarred, zipped
from test_table_corpora import UTTERANCES
from test_tables import workbook
from toy import chat

import wordkind
from wordkind import WordkindError
from wordkind.sources import documents

ELAN = "<ANNOTATION_DOCUMENT>{}</ANNOTATION_DOCUMENT>"
SAME = b"the same words\n" * 20_000


def packed(data, layers):
    return packed(gzip.compress(data), layers - 1) if layers else data


PAST = {
    "word": ("a.txt", "one " + "a" * 1_000_001, "a.txt has a word of over 1,000,000"),
    "word in CHAT": ("a.cha", chat(f"*MOT: {'a' * 1_000_001} ."), "a.cha has a word of over"),
    "XML depth": ("a.eaf", ELAN.format("<a>" * 100), "nested over 100 deep"),
    "entities": ("a.eaf", '<!DOCTYPE a [<!ENTITY b "b">]>' + ELAN.format("&b;"), "entity"),
    "tiers": ("a.txt", "".join(f"\\m{n} a\n" for n in range(1001)), "over 1,000 tiers"),
    "a loop of tiers": ("a.eaf", ELAN.format('<TIER TIER_ID="a" PARENT_REF="a"/>'), "ancestor"),
    "layers": ("a.gz", packed(b"a b", 7), "6 layers"),
}


@pytest.mark.parametrize("case", PAST)
def test_past_a_limit(write, case):
    name, data, message = PAST[case]
    with pytest.raises(WordkindError, match=message):
        wordkind.read(write(name, data))


@pytest.mark.parametrize(
    ("limit", "name", "data", "message"),
    [
        ("sources.limits.FREE_EXPANSION", "a.gz", gzip.compress(SAME), "200 times"),
        ("sources.limits.FREE_EXPANSION", "a.zip", zipped({"a": SAME}), "200 times"),
        ("sources.limits.FREE_EXPANSION", "a.xlsx", zipped({"a.xml": SAME}), "200 times"),
        ("sources.limits.FREE_EXPANSION", "a.tgz", gzip.compress(tarred({"a": SAME})), "200 times"),
        (
            "sources.limits.FREE_EXPANSION",
            "b.zip",
            zipped({"a.gz": gzip.compress(SAME)}),
            "200 times",
        ),
        (
            "sources.workbooks.MAX_WORKBOOK_BYTES",
            "a.xlsx",
            workbook(A=[["text"], ["a b"]]),
            "workbook",
        ),
        (
            "reading.assemble.MAX_TYPES",
            "a.txt",
            " ".join(f"w{n}" for n in range(99)),
            "different words",
        ),
        ("sources.rows.MAX_ROW", "a.csv", "id,text\n1," + "a " * 99, "line 2, is a row"),
        ("sources.markup.MAX_XML_ELEMENTS", "a.eaf", eaf(("words", None, "word")), "elements"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_past_a_limit_made_small(write, monkeypatch, limit, name, data, message):
    monkeypatch.setattr(f"wordkind.{limit}", 15)
    with pytest.raises(WordkindError, match=message):
        wordkind.read(write(name, data))


def test_real_text_may_be_of_any_size_when_unpacked(write, monkeypatch, toy_file):
    class Pipe(io.BytesIO):
        def seekable(self):
            return False

    monkeypatch.setattr("wordkind.sources.limits.FREE_EXPANSION", 0)
    data = zipped({"a.gz": gzip.compress(toy_file.read_bytes())})
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(Pipe(data)))
    sizes = {wordkind.read(source).tokens for source in (write("a.zip", data), "-", toy_file)}
    assert len(sizes) == 1


def test_xml_reads_no_other_file(write):
    other = write("other.dtd", '<!ENTITY b "private">').as_uri()
    for start in (f'<!DOCTYPE a SYSTEM "{other}">', f'<!DOCTYPE a [<!ENTITY b SYSTEM "{other}">]>'):
        with pytest.raises(WordkindError, match="expands none"):
            wordkind.read(write("a.eaf", start + ELAN.format("<TIER>&b;</TIER>")))


@pytest.mark.parametrize(
    ("word", "options"), [("ab", {}), ("ab", {"tokenized": True}), ("ab/N", {})]
)
def test_a_corpus_on_one_line_is_never_held_whole(
    write, monkeypatch, read_in_pieces, word, options
):
    read_in_pieces(1001)
    monkeypatch.setattr(documents, "MAX_HELD", 5000)
    corpus = wordkind.read(write("a.txt", f"{word} " * 9000), **options)
    assert (corpus.words, corpus.tokens) == (["ab"], 9000)
    with pytest.raises(WordkindError, match="over 5,000 characters"):
        wordkind.read(write("b.txt", "a" * 9000), **options)


def test_chat_nests_without_limit(write):
    tier = "<" * 20_000 + "a" + "> [!]" * 20_000 + " b" + "(.)" * 3000 + " c" + "," * 9000 + "d"
    assert wordkind.read(write("a.cha", chat(f"*MOT: {tier} ."))).tokens == 3


SEEDS = WHOLE_SAMPLES | {
    "db.csv": UTTERANCES.format(early=400, late=900),
    "columns.tsv": "word\ttag\na\tN\nb\tV\n\nc\tN\n",
    "spaced.txt": toolbox(width=None, hyphens=False),
}
SCRAPS = [*"a1 \n\t.,;:'\"<>[]()/\\|$~#&+-=*@%_0\x15\u0301", "(.)", "[/]", "\n\\tx ", "NA", '=""']


def mutated(text, draw):
    for _ in range(draw.randint(1, 3)):
        at, lines = draw.randrange(len(text) + 1), text.split("\n")
        line = draw.randrange(len(lines))
        text = draw.choice(
            [
                text[:at] + draw.choice(SCRAPS) * draw.choice([1, 1, 3000]) + text[at:],
                text[:at] + text[at + draw.randint(1, 9) :],
                "\n".join(lines[:line] + lines[line + 1 :]),
                "\n".join([*lines[:line], draw.choice(lines), *lines[line:]]),
            ]
        )
    return text


@pytest.mark.parametrize("name", SEEDS)
def test_a_damaged_file_is_read_or_refused(write, name):
    draw, read = random.Random(name), 0
    for _ in range(25):
        path = write(name, mutated(SEEDS[name], draw))
        with suppress(WordkindError):
            corpus = wordkind.read(path, punctuation=draw.choice(["auto", "keep"]))
            assert all(word.strip() and "\n" not in word for word in corpus.words)
            read += 1
    assert read


@pytest.mark.parametrize("form", ["table", "toolbox", "columns"])
@given(scraps=st.lists(st.sampled_from([*SCRAPS, "text", "word", "\n\\mb ", "\n\\ps n"])))
def test_any_text_is_read_or_refused(tmp_path_factory, form, scraps):
    path = tmp_path_factory.getbasetemp() / "scraps"
    path.write_text("".join(scraps), encoding="utf-8")
    with suppress(WordkindError):
        assert wordkind.read(path, input_format=form).tokens
