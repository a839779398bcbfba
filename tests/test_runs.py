"""What a run does when its surroundings misbehave, and what its pages give away."""

import errno
import http.server
import os
import signal
import subprocess
import sys
import threading
from functools import partial
from pathlib import Path

import pytest
import toy

import wordkind
from wordkind import WordkindError
from wordkind.store import folder

WORDKIND = [sys.executable, "-m", "wordkind"]
PRIVATE = ["ada@example.org", "https://example.org/ada", "www.example.org", "555-010-4477"]


def contents(path):
    return {file.name: file.read_bytes() for file in path.iterdir()}


@pytest.mark.parametrize("locked", ["model.npz", "lexicon.xlsx", "wordkind.json"])
def test_a_locked_file_leaves_the_whole_folder_as_it_was(toy_model, tmp_path, monkeypatch, locked):
    wordkind.save(toy_model, out := tmp_path / "out")
    before, replace = contents(out), os.replace

    def refusing(source, target):
        if out / locked in (Path(source), Path(target)):
            raise PermissionError(errno.EACCES, "Permission denied", source, None, target)
        replace(source, target)

    monkeypatch.setattr(os, "replace", refusing)
    with pytest.raises(WordkindError, match=f"If {locked} is open.*Nothing in it was changed"):
        wordkind.cut(toy_model, classes=3, output=out)
    assert contents(out) == before


def test_the_loser_of_two_runs_is_told_of_the_other(tmp_path, monkeypatch):
    def another_run_finishes(_):
        monkeypatch.undo()
        folder.write_folder(tmp_path / "out", "test", {"a": b"theirs"}, {})

    monkeypatch.setattr(os, "fsync", another_run_finishes)
    with pytest.raises(WordkindError, match="another run has just written there"):
        folder.write_folder(tmp_path / "out", "test", {"a": b"ours"}, {})
    assert (tmp_path / "out/a").read_bytes() == b"theirs"


def test_an_edited_lexicon_is_pointed_out(cli, toy_model, toy_file, tmp_path):
    wordkind.save(toy_model, out := tmp_path / "out")
    assert "edited" not in cli("tag", out, toy_file).err
    (out / "lexicon.tsv").write_text("word\tclass\ndog\t3\n")
    assert f"--seeds {out / 'lexicon.tsv'}" in cli("tag", out, toy_file).err


def test_ctrl_c_stops_a_long_network(toy_file):
    command = [*WORDKIND, "network", toy_file, "--epochs", "10000", "--hidden", "1000"]
    # A job in the background inherits an order to ignore Ctrl-C.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed) as process:
        assert process.stderr.readline().startswith("Read")
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(2)
        process.send_signal(signal.SIGINT)
        try:
            assert process.wait(60) == 130
        finally:
            process.kill()


@pytest.mark.parametrize("redirection", ["2>&1 | true", "<&- >&-", ">&- 2>&-"])
def test_a_model_is_written_whoever_listens(toy_file, tmp_path, redirection):
    command = [
        *WORDKIND,
        "learn",
        toy_file,
        "--method",
        "spearman",
        "--no-report",
        "-o",
        tmp_path / "m",
    ]
    run = subprocess.run(["sh", "-c", f'"$@" {redirection}', "sh", *command], capture_output=True)
    assert (run.returncode, b"Traceback" in run.stderr) == (0, False)
    assert wordkind.load(tmp_path / "m").size


def test_a_closed_standard_input_is_a_clear_error(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert "Standard input is closed" in cli("inspect", "-").err


@pytest.fixture
def server():
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(404 if "missing" in self.path else 200)
            self.send_header("Content-Length", "99" if "short" in self.path else "13")
            self.end_headers()
            self.wfile.write(b"the dog barks")

        def log_message(self, *arguments):
            """Standard error is for wordkind's messages."""

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}"
        running.shutdown()


def test_remote_files(cli, server, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert cli("export", f"{server}/é a.txt", "--format", "text").out == "the dog barks\n"
    for name in ("missing.txt?token=secret", "short.txt"):
        result = cli("export", f"{server}/{name}")
        assert (result.status, "cannot be downloaded" in result.err) == (2, True)
        assert "secret" not in result.err
    assert "pip install 'fsspec[http]'" in cli("export", f"{server}/*.txt").err


@pytest.mark.parametrize("sentences", [False, True])
def test_reports_hold_no_address_and_no_phone_number(write, tmp_path, sentences):
    nouns = dict(
        zip(["dog", "cat", "cup", "boy", "girl"], [*PRIVATE, "020 7946 0958"], strict=True)
    )
    lines = (" ".join(nouns.get(word, word) for word in words) for words in toy.sentences())
    path = write("a.txt", ".\n".join(lines))
    model = wordkind.learn(path, classes=5, output=tmp_path / "model", sentences=sentences)
    wordkind.phrases(model, path, output=tmp_path / "phrases", sentences=sentences or None)
    assert set(PRIVATE) < set(model.words)
    assert (tmp_path / "phrases/brackets.txt").exists()
    for name in ("model", "phrases"):
        page = (tmp_path / name / "report.html").read_text()
        assert [text for text in [*PRIVATE, '"7946"', " 7946 "] if text in page] == []
        assert "[hidden-" in page


def test_no_report_quotes_the_corpus_unless_asked(cli, toy_file, toy_model, tmp_path):
    def quotes(*arguments):
        cli(*arguments, "-o", out := tmp_path / str(len(list(tmp_path.iterdir()))))
        page = (out / "report.html").read_text()
        return "contains sentences" in page or "quotes the corpus" in page

    wordkind.save(toy_model, model := tmp_path / "model", corpus=toy_file)
    assert '"text":null' in (model / "report.html").read_text()
    for command in (["learn", toy_file], ["phrases", model, toy_file]):
        found = [quotes(*command, *flag) for flag in ([], ["--no-sentences"], ["--sentences"])]
        assert found == [False, False, True]


@pytest.mark.parametrize("sentences", [False, True])
def test_class_bigrams_write_the_same_folder_for_files_in_any_order(write, tmp_path, sentences):
    paths = [
        write(f"{seed}.txt", "\n".join(map(" ".join, toy.sentences(99, seed)))) for seed in (1, 2)
    ]
    for name, order in ("a", paths), ("b", paths[::-1]):
        wordkind.learn(order, method="brown", output=tmp_path / name, sentences=sentences)
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
