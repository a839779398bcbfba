"""The default method of `learn`, with the user's seed words if there are any."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from wordkind.commands.corpora import CorpusLike, log, read
from wordkind.commands.pairs import count_pairs, is_stream, paths_in
from wordkind.data.corpus import Corpus, match_words
from wordkind.data.errors import WordkindError, counted, listing
from wordkind.data.memory import require_memory_to_describe
from wordkind.data.model import Model
from wordkind.data.options import PartsOfSpeech
from wordkind.data.seeds import UNNAMED, Seeds
from wordkind.learning.pos.induce import learn_parts_of_speech
from wordkind.reading.seed_files import is_word_list, read_word_list


def read_with_seeds(
    corpus: CorpusLike, settings: PartsOfSpeech, reading: Mapping[str, Any]
) -> tuple[Corpus, Seeds]:
    """The corpus and the seeds, which may be its own tags. ``reading`` holds the options."""
    given: Any = settings.seeds
    if given is None or isinstance(given, Mapping):
        seeds = Seeds({word: str(label) for word, label in (given or {}).items()})
    elif isinstance(given, Corpus):
        seeds = _tags_of(given, "The corpus of seeds")
    elif (paths := paths_in(corpus)) == [path := os.fspath(given)]:
        text = read(corpus, **reading)
        return text, _tags_of(text, path)
    elif path in paths and is_stream(path):
        raise WordkindError(
            f"{path} is a pipe, which cannot be read both as the seeds and as a part of the "
            "corpus. Save it as a file."
        )
    else:
        seeds = _read_seeds(path, reading)
    return read(corpus, **reading), seeds


def _read_seeds(path: str, reading: Mapping[str, Any]) -> Seeds:
    with _as_file(path) as file:
        if is_word_list(file):
            return read_word_list(file)
        # These two describe the other corpus's files, and would hide this one's tags.
        options = {**reading, "tokenized": False, "input_format": "auto"}
        return _tags_of(read(file, **options), path)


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


def _tags_of(text: Corpus, name: str) -> Seeds:
    """Each tagged word with its commonest tag."""
    if not text.tagged_tokens:
        raise WordkindError(
            f"{name} has no tags to take as seeds. `wordkind inspect` shows what is read from it; "
            "check the tier or column of the tags, and that any --tagset matches them."
        )
    tags = zip(text.words, text.type_tags().tolist(), strict=True)
    return Seeds({word: text.tag_names[tag] for word, tag in tags if tag >= 0})


def learn_with_seeds(text: Corpus, settings: PartsOfSpeech, seeds: Seeds) -> Model:
    """Learn parts of speech from a corpus without its gold tags."""
    pairs = count_pairs(text)
    require_memory_to_describe(pairs=pairs.table.nnz, words=len(text.words))
    model = learn_parts_of_speech(text, pairs, settings, seeds)
    if seeds:
        _report_seeds(seeds, text)
    elif settings.classes is None:
        log.info("Chose %d classes for this corpus; --classes changes that.", model.size)
    return model


def _report_seeds(seeds: Seeds, text: Corpus) -> None:
    labels = {**seeds.soft, **seeds.certain}
    names = sorted({label for label in labels.values() if not label.startswith(UNNAMED)})
    softly = f", and {len(seeds.soft):,} that only stand in a class" if seeds.soft else ""
    log.info("Seeds: %s%s.", counted(len(seeds.certain), f"certain {text.unit}"), softly)
    if names:
        log.info("Labels: %s.", listing(names, 30))
    elif not seeds.certain:
        log.warning("The seeds name no class and move no word. Were the corrections saved?")
    found = match_words(list(labels), text.words)
    if absent := [word for word, at in zip(labels, found, strict=True) if at < 0]:
        log.warning("These seed words are not in the corpus: %s.", listing(absent))
