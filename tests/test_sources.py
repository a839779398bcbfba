import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import fsspec
import pytest
from toy import chat

import wordkind

FILES = {"c/b.txt": b"second file here.", "c/a.txt": b"first file here."}
EXPECTED = [["first", "file", "here"], ["second", "file", "here"]]


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("c.ZIP", zipped(FILES | {"__MACOSX/c/._a.txt": b"\0\5", "c/README.md": b"about it."})),
        ("c.tar", tarred(FILES)),
        ("c.tgz", gzip.compress(tarred(FILES))),
        ("c.tar.bz2", bz2.compress(tarred(FILES))),
        ("unnamed", lzma.compress(tarred({"inner.zip": zipped(FILES)}))),
        ("c.zip", zipped({f"{name}.gz": gzip.compress(data) for name, data in FILES.items()})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_archives(write, name, data):
    assert list(wordkind.read(write(name, data))) == EXPECTED


def test_folders_globs_and_urls(write, tmp_path):
    paths = [write(name, data) for name, data in FILES.items()]
    write("c/.DS_Store", b"\0\0\0\1Bud1")
    write("c/photo.png", b"\x89PNG\r\n\x1a\n\0\0")
    for source in (tmp_path / "c", f"{tmp_path}/**/*.txt", paths[::-1]):
        assert list(wordkind.read(source)) == EXPECTED
    with fsspec.open("memory://a.txt.zst", "wb", compression="zstd") as file:
        file.write(FILES["c/a.txt"])
    assert list(wordkind.read("memory://a.txt.zst")) == EXPECTED[:1]


def test_standard_input(monkeypatch, cli):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(b"a b"))))
    assert cli("export", "-", "--format", "text").out == "a b\n"


def test_a_stray_note_among_transcripts_is_left_out_and_named(write, tmp_path):
    write("c/todo.txt", "ring the family.")
    write("c/1.cha", chat("*MOT: one ."))
    assert wordkind.read(tmp_path / "c").tokens == 4
    write("c/2.cha", chat("*MOT: two ."))
    corpus = wordkind.read(tmp_path / "c")
    assert list(corpus) == [["one"], ["two"]]
    assert corpus.account.omissions[0].file.endswith("todo.txt")


def test_output_inside_the_corpus_is_not_read_back(toy_file):
    first, second = (wordkind.learn(toy_file.parent, output=toy_file.parent / "out") for _ in "ab")
    assert first.signature == second.signature


LONG = {f"{number}.txt": bytes(range(97, 123)) * 99 + b" %d" % number for number in range(40)}
BAD = {
    "empty": ("a.txt", b"", "is empty"),
    "blank": ("a.txt", b"?! ...\n", "no words"),
    "too small": ("a.txt", b"hello world.", "too small"),
    "word list": ("a.txt", b"cat\ndog\nhat\n" * 40, "word list"),
    "not text": ("a.txt", bytes(range(256)) * 9, "not text"),
    "prose as CHAT": ("a.cha", b"Once upon a time.", "not CHAT"),
    "prose as CoNLL-U": ("a.conllu", b"Once upon a time.", "not CoNLL"),
    "sign-in page": ("a.zip", b"<!DOCTYPE html><html>Sign in", "sign-in page"),
    "XML": ("a.eaf", b"<?xml version='1.0'?><a/>", "is XML"),
    "cut XML": ("a.eaf", b"<ANNOTATION_DOCUMENT>\n<TIER>", "line 2, is not well-formed"),
    "prose as ELAN": ("a.eaf", b"Once upon a time.", "not XML"),
    "table of numbers": ("a.csv", b"id,speaker\n1,MOT\n2,FAT", "no column clearly has text"),
    "Word": ("a.docx", zipped({"word/document.xml": b"<a/>"}), "Word file"),
    "cut zip": ("a.zip", zipped(LONG)[:900], "damaged"),
    "cut tar": ("a.tar", tarred(LONG)[: 3584 * 3], "damaged"),
    "cut gzip": ("a.tar.gz", gzip.compress(tarred(LONG))[:-9], "damaged"),
    "cut xz": ("a.txt.xz", lzma.compress(b"a b c " * 999)[:-20], "damaged"),
    "empty zip": ("a.zip", zipped({}), "holds no file"),
    "Chinese": ("a.txt", "今天天气很好我们去公园散步吧。\n".encode() * 9, "segmenter"),
    "Thai": ("a.txt", "วันนี้อากาศดีมากเราไปเดินเล่นกันเถอะ ".encode() * 9, "segmenter"),
    "only the child": ("a.cha", chat("*CHI: mine .").encode(), "--speakers all"),
}


@pytest.mark.parametrize("case", BAD)
def test_bad_input_exits_with_2_and_writes_nothing(write, cli, tmp_path, case):
    name, data, message = BAD[case]
    path = write(name, data)
    result = cli("learn", path, "-o", tmp_path / "out")
    assert (result.status, result.out) == (2, "")
    assert message in result.err
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["missing.txt"], "no file or folder"),
        (["--encoding", "ascii"], "line 2"),
        (["--encoding", "rot13"], "not a known encoding"),
        (["--child", "Ada"], "name no speakers"),
        (["--tagset", "nonesuch"], "no tag set"),
        (["--input-format", "chat"], "not CHAT"),
        (["--unit", "morpheme"], "%mor"),
        (["--unit", "syllable"], "syllable"),
    ],
)
def test_bad_options(write, cli, options, message):
    result = cli("inspect", write("a.txt", "one two.\nthé end."), *options)
    assert result.status == 2
    assert message in result.err
