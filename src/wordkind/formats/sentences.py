"""Sentences that are already in Python: strings, lists of words, or lists of (word, tag)."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Any

from wordkind.corpus.account import Origin
from wordkind.errors import WordkindError
from wordkind.formats.job import Job
from wordkind.formats.passages import END, Passage, Style
from wordkind.formats.text.reader import prose_passage

NAME = "sentences"
BATCH = 20_000


def read(sentences: Iterable[Any], job: Job) -> Iterator[Passage]:
    """Strings are tokenised like lines of text. Lists of words are taken as they stand."""
    origin = Origin(NAME)
    for are_strings, run in groupby(sentences, key=lambda sentence: isinstance(sentence, str)):
        while batch := list(islice(run, BATCH)):
            if not are_strings:
                passage = Passage(Style(exact=True))
                for sentence in batch:
                    passage.add(origin, *_words_and_tags(sentence))
                yield passage
            elif job.options.tokenized or job.options.unit == "phoneme":
                yield Passage.of_text(Style(exact=True), origin, "\n".join(batch))
            else:
                yield prose_passage(origin, "\n".join(batch), END)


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
