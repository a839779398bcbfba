"""Sentences that are already in Python: strings, lists of words, or lists of (word, tag)."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, groupby, islice
from typing import Any

from wordkind.corpus.account import Origin
from wordkind.errors import WordkindError
from wordkind.formats.job import Job
from wordkind.formats.passages import Detail, Passage, Style
from wordkind.formats.table.records import read_records
from wordkind.formats.text.reader import PROSE

NAME = "sentences"
BATCH = 20_000


def read(sentences: Iterable[Any], job: Job) -> Iterator[Passage]:
    """Strings are tokenised like lines of text. Lists of words are taken as they stand.

    Mappings are the rows of a table. A sentence's number stands for its line.
    """
    remaining = iter(sentences)
    first = list(islice(remaining, 1))
    numbered = enumerate(chain(first, remaining), 1)
    if first and isinstance(first[0], Mapping):
        yield from read_records("the input", numbered, job)
    elif not job.selection.rejects(Origin(NAME)):
        for are_strings, run in groupby(numbered, key=lambda pair: isinstance(pair[1], str)):
            while batch := list(islice(run, BATCH)):
                yield (_of_strings if are_strings else _of_lists)(batch, job)


def _of_strings(batch: list[tuple[int, Any]], job: Job) -> Passage:
    style = Style(exact=True) if job.options.tokenized or job.options.unit == "phoneme" else PROSE
    text = "\n".join(sentence for _, sentence in batch)
    return Passage.of_text(style, Origin(NAME), text, line=job.place(batch[0][0]))


def _of_lists(batch: list[tuple[int, Any]], job: Job) -> Passage:
    passage, origin = Passage(Style(exact=True)), Origin(NAME)
    for number, sentence in batch:
        words, tags = _words_and_tags(sentence)
        places = (Detail(number, item) for item in range(len(words)))
        passage.add(origin, words, tags, list(places) if job.layers else None)
    return passage


def _words_and_tags(sentence: Any) -> tuple[list[str], list[str] | None]:
    try:
        tokens = list(sentence)
        if all(isinstance(token, str) for token in tokens):
            return [token.strip() for token in tokens], None
        if not any(isinstance(token, str) for token in tokens):
            return [word.strip() for word, _ in tokens], [str(tag or "") for _, tag in tokens]
    except (TypeError, ValueError, AttributeError):
        pass
    raise WordkindError(
        f"{sentence!r:.80} is not a sentence. Give each sentence as a string, a list of words, "
        "or a list of (word, tag) pairs."
    )
