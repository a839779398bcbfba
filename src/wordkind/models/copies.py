"""What `annotate` hands to the formats' writers: each copy's name, and each file's suggestions."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile
from pathlib import Path

import numpy as np

from wordkind.arrays import Ints, offsets_of
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.layers import CONFIDENCE, PREDICTED, TAGS
from wordkind.corpus.universal import universal_among
from wordkind.errors import WordkindError, option
from wordkind.formats.registry import Format
from wordkind.formats.spelling import is_punctuation
from wordkind.formats.writers import WRITERS
from wordkind.formats.writing import Suggestion, Suggestions
from wordkind.sources.documents import Document
from wordkind.sources.manifest import stays_inside
from wordkind.sources.opening import unpacked


def copy_names(originals: Sequence[tuple[Document, Format]], arguments: Sequence[str]) -> list[str]:
    """Each document's path below the deepest folder, or archive, that holds every argument."""
    for document, form in originals:
        if form not in WRITERS:
            raise WordkindError(
                f"{document.name} is read as {form.label}, which has no place that wordkind can "
                "add tags to, so nothing was written. Leave it out, or use tag with "
                f"{option('format', 'table')}, which gives each token's file and line."
            )
    paths = [document.path for document, _ in originals]
    given = {unpacked(Path(argument).resolve().as_posix()) for argument in arguments}
    holders = [
        next((above for above in path.parents if above in given), path.parent) for path in paths
    ]
    levels = zip(*(holder.parts for holder in holders), strict=False)
    depth = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    names: dict[str, Document] = {}
    found = []
    for path, (document, form) in zip(paths, originals, strict=True):
        copy = path.with_suffix(".conllu") if form.is_plain else path
        name = "/".join(copy.parts[depth:]).lstrip("/")
        # On Windows and macOS, names that differ only in case are one name.
        other = names.setdefault(name.casefold(), document)
        if not stays_inside(name) or other.source is not document.source:
            fault = "leads out of the folder" if other is document else f"is also {other.name}'s"
            raise WordkindError(
                f"The copy of {document.name} would be {name}, which {fault}, so nothing was "
                "written. Rename the file, or annotate it by itself."
            )
        found.append(name)
    return found


class SuggestionTable:
    """The predictions of a corpus that was read with its places, by file and line."""

    def __init__(self, tagged: Corpus) -> None:
        assert tagged.places is not None
        self._tagged, self._places = tagged, tagged.places
        self._numbers: dict[str, int] = {}
        documents = map(tagged.account.document_of, tagged.origins)
        numbers = [self._numbers.setdefault(name, len(self._numbers)) for name in documents]
        files = np.repeat(np.array(numbers, np.int32)[tagged.origin_ids], np.diff(tagged.offsets))
        self._order = np.lexsort((self._places[:, 0], files))
        self._starts = offsets_of(np.bincount(files, minlength=len(self._numbers)))
        self._is_word = np.array([not is_punctuation(word) for word in tagged.words])
        self._begins = np.zeros(tagged.tokens, bool)
        self._begins[tagged.offsets[:-1]] = True

    def of(self, document: str) -> Suggestions:
        """The suggestions for one file. It has none if nothing in it was read."""
        number = self._numbers.get(document)
        start, stop = (0, 0) if number is None else self._starts[number : number + 2]
        tokens = self._order[start:stop]
        universal = universal_among(self._tagged.tag_names)
        return Suggestions(self._places[tokens, 0], partial(self._rows, tokens), universal)

    def _rows(self, tokens: Ints, start: int, stop: int) -> Iterator[tuple[int, Suggestion]]:
        tagged = self._tagged
        labels, confidence, gold = map(tagged.layers.get, (PREDICTED, CONFIDENCE, TAGS))
        assert labels
        for token in tokens[start:stop].tolist():
            suggestion = Suggestion(
                label=labels[token] or "",
                confidence=(confidence and confidence[token]) or "",
                is_word=bool(self._is_word[tagged.ids[token]]),
                begins_utterance=bool(self._begins[token]),
                is_tagged=bool(gold and gold[token]),
            )
            yield int(self._places[token, 1]), suggestion
