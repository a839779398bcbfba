"""The words most like some given words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from wordkind.data.display import Result, Table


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
