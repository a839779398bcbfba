import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
import toy
from hypothesis import settings

import wordkind
from wordkind.cli import run

settings.register_profile("quick", max_examples=60, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def corpora():
    folder = Path(os.environ.get("WORDKIND_CORPORA", ROOT.parent / "shared" / "corpora"))
    if not folder.is_dir():
        pytest.skip("the real corpora cannot be shipped; set WORDKIND_CORPORA to their folder")
    return folder


@pytest.fixture(scope="session")
def anne(corpora):
    return wordkind.read(corpora / "childes/Manchester.zip", child="Anne", younger_than="2;6")


@pytest.fixture(scope="session")
def toy_corpus():
    return wordkind.read(toy.tagged())


@pytest.fixture(scope="session")
def toy_model(toy_corpus):
    return wordkind.learn(toy_corpus, method="spearman", classes=5)


@pytest.fixture
def write(tmp_path):
    """Write text or bytes to a path under a temporary folder."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def toy_file(write):
    lines = (" ".join(f"{word}/{tag}" for word, tag in pairs) for pairs in toy.tagged())
    return write("toy.txt", "\n".join(lines))


@pytest.fixture
def cli(capsys):
    """Run the command line in this process."""

    def cli(*arguments):
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return SimpleNamespace(status=status, **capsys.readouterr()._asdict())

    return cli


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    names = [os.environ.get("WORDKIND_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("needs Chromium on PATH, or its path in WORDKIND_CHROMIUM")
    with sync_playwright() as playwright:
        arguments = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=program, args=arguments)


@pytest.fixture
def read_in_pieces(monkeypatch):
    """Call it with a size, to have small files read as large ones are."""

    def set_size(size):
        for name in "documents.HEAD_BYTES", "documents.PIECE_BYTES":
            monkeypatch.setattr(f"wordkind.sources.{name}", size)
        monkeypatch.setattr("wordkind.reading.reader.BATCH_CHARACTERS", size // 2)

    return set_size
