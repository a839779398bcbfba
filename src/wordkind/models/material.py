"""The user's corpus as a learner may see it."""

import os
from collections.abc import Mapping
from functools import reduce
from typing import Any

from wordkind.corpus.corpus import Corpus
from wordkind.corpus.seeds import Seeds
from wordkind.counting.pairs import Pairs
from wordkind.errors import WordkindError, option
from wordkind.formats.options import ReadOptions
from wordkind.methods.model import Model
from wordkind.models.seeds import read_seeds, tags_as_seeds
from wordkind.reading.arguments import is_stream
from wordkind.reading.read import CorpusLike, paths_in, read_as
from wordkind.streaming.count_pairs import count_as
from wordkind.survey.evidence import Evidence, read_again


class UserMaterial:
    """A `Material` that reads on demand, and keeps what it has read for the report."""

    def __init__(
        self, source: CorpusLike | Pairs, options: Mapping[str, Any], reading: ReadOptions
    ) -> None:
        self._source, self._options = source, options
        self._reading = reading
        self._text: Corpus | None = None
        self._pairs: Pairs | None = None

    def corpus(self) -> Corpus:
        """The whole corpus, without its tags."""
        return self._tagged().without_tags()

    def pairs(self) -> Pairs:
        """The counts of adjacent words. Unless `corpus` was asked for, the text is streamed."""
        if self._text is not None:
            return count_as(self._text, {}, ReadOptions())
        self._pairs = count_as(self._source, self._options, self._reading)
        return self._pairs

    def seeds(self, given: object) -> Seeds:
        """The labels that the user gave, which may be the corpus's own tags."""
        if isinstance(given, list | tuple):
            return reduce(Seeds.followed_by, map(self.seeds, given), Seeds())
        if isinstance(given, str | os.PathLike):
            path, paths = os.fspath(given), paths_in(self._source)
            if paths == [path]:
                return tags_as_seeds(self._tagged(), path)
            if path in paths and is_stream(path):
                raise WordkindError(
                    f"{path} is a pipe, which cannot be read both as the seeds and as a part of "
                    "the corpus. Save it as a file."
                )
        return read_seeds(given, self._reading)

    @property
    def reading(self) -> Mapping[str, Any]:
        """How the corpus was read, for the model to remember."""
        return (self._tagged() if self._pairs is None else self._pairs).reading

    def evidence(self, model: Model, sentences: bool) -> Evidence:
        """What the report can show. A corpus that was streamed is read again, if that is cheap."""
        if self._text is not None:
            return Evidence(self._text, options=self._reading)
        text = read_again(model, self._source, self._reading, sentences)
        return Evidence(text, self._pairs, self._reading)

    def _tagged(self) -> Corpus:
        if isinstance(self._source, Pairs):
            raise WordkindError(
                f"Counts of pairs serve only {option('method', 'brown')}. Give the corpus itself."
            )
        if self._text is None:
            self._text = read_as(self._source, self._reading)
        return self._text
