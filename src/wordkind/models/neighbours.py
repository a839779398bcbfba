"""`neighbours`: the words most like some given words."""

import difflib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from wordkind.corpus.vocabulary import match_words
from wordkind.errors import WordkindError, listing
from wordkind.methods.base import method_of
from wordkind.models.saving import ModelLike, load
from wordkind.results import Result, Table


class Neighbour(NamedTuple):
    """A word, and how like another it is, from -1 to 1."""

    word: str
    similarity: float


@dataclass(frozen=True)
class Neighbours(Result, Mapping[str, list[Neighbour]]):
    """Each word's neighbours, nearest first."""

    lists: Mapping[str, list[Neighbour]]
    signature: str

    def __getitem__(self, word: str) -> list[Neighbour]:
        return self.lists[word]

    def __iter__(self) -> Iterator[str]:
        return iter(self.lists)

    def __len__(self) -> int:
        return len(self.lists)

    def to_dict(self) -> dict[str, Any]:
        return {word: [near._asdict() for near in nearest] for word, nearest in self.items()}

    def tables(self) -> list[Table]:
        rows = [
            (word, ", ".join(f"{near.word} {near.similarity:.2f}" for near in nearest))
            for word, nearest in self.items()
        ]
        return [Table("Neighbours", ["word", "nearest first"], rows, self.signature)]


def neighbours(
    model: ModelLike, *words: str | Iterable[str], top: int = 10, among: int | None = None
) -> Neighbours:
    """The ``top`` words whose distributions are most like each word's, nearest first.

    They are sought ``among`` so many of the commonest words; by default, up to 5,000.
    """
    model = load(model)
    asked = [word for item in words for word in ([item] if isinstance(item, str) else item)]
    if top < 1 or not asked or (among is not None and among < 1):
        raise WordkindError("Name at least one word, and ask for at least one neighbour.")
    ids = match_words(asked, model.words)
    if missing := [word for word, found in zip(asked, ids, strict=True) if found < 0]:
        close = difflib.get_close_matches(missing[0], model.words[:20_000])
        raise WordkindError(
            f"The model's corpus does not have {listing(map(repr, missing))}. "
            + (f"Did you mean {listing(close)}?" if close else "lexicon.tsv lists its words.")
        )
    lists, alike = {}, method_of(model).similarities(model, ids, among)
    for word, own, row in zip(asked, ids, alike, strict=True):
        # A word with no contexts is like nothing.
        nearest = [
            at for at in np.argsort(-row, kind="stable")[: top + 1] if at != own and row.any()
        ]
        lists[word] = [Neighbour(model.words[at], round(float(row[at]), 6)) for at in nearest[:top]]
    return Neighbours(lists, model.signature)
