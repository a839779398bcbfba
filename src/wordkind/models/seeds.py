"""The user's seeds, from whatever they were given as."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from wordkind.corpus.corpus import Corpus
from wordkind.corpus.seeds import Seeds
from wordkind.errors import WordkindError, option
from wordkind.formats.options import ReadOptions
from wordkind.reading.read import is_stream, read_as
from wordkind.reading.seed_files import is_word_list, read_word_list


def read_seeds(given: Any, reading: ReadOptions) -> Seeds:
    """The seeds in a mapping, a tagged corpus, or a file of either kind."""
    if given is None or isinstance(given, Mapping):
        return Seeds({word: str(label) for word, label in (given or {}).items()})
    if isinstance(given, Corpus):
        return tags_as_seeds(given, "The corpus of seeds")
    path = os.fspath(given)
    with _as_file(path) as file:
        if is_word_list(file):
            return read_word_list(file)
        # These two describe the other corpus's files, and would hide this one's tags.
        options = replace(reading, tokenized=False, input_format="auto")
        return tags_as_seeds(read_as(file, options), path)


@contextmanager
def _as_file(path: str) -> Iterator[str]:
    """A path that can be read twice: once to see what it holds, and once in full."""
    if not is_stream(path):
        yield path
        return
    with TemporaryDirectory() as folder:
        copy = Path(folder, "standard input" if path == "-" else Path(path).name)
        copy.write_bytes(sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes())
        yield str(copy)


def tags_as_seeds(text: Corpus, name: str) -> Seeds:
    """Each tagged word with its commonest tag."""
    if not text.tagged_tokens:
        raise WordkindError(
            f"{name} has no tags to take as seeds. `wordkind inspect` shows what is read from it; "
            f"check the tier or column of the tags, and that any {option('tagset')} matches "
            "them."
        )
    tags = zip(text.words, text.type_tags().tolist(), strict=True)
    return Seeds({word: text.tag_names[tag] for word, tag in tags if tag >= 0})
