"""Frequent frames, the words that they group, and their scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from wordkind.errors import counted
from wordkind.metrics.scores import ScoreList, category_table
from wordkind.results import Cell, Result, Table

SHOWN_FRAMES = 100
SHOWN_WORDS, SHOWN_WORDS_OF_ONE_FRAME = 6, 200
_MEANINGS = (
    "Accuracy is the share of the pairs of words in one frame that are of one category. "
    "Completeness is the share of the pairs of one category that are in one frame. Chance deals "
    "the same words out to the frames at random."
)


class Frame(NamedTuple):
    """One frame, or several merged. ``words`` and ``categories`` count tokens, commonest first.

    ``diversity`` is the number of equally common words that would have the same entropy. It is
    near 1 where a single word fills the frame, which makes any frame accurate.
    """

    name: str
    tokens: int
    words: Mapping[str, int]
    diversity: float
    categories: Mapping[str, int]
    category_types: Mapping[str, int]
    accuracy: float | None
    token_accuracy: float | None


@dataclass(frozen=True, repr=False)
class Frames(Result):
    """Frames with their scores, which are empty without gold tags.

    ``types`` words fill them. ``coverage`` has those words' share of the corpus's ``types``, the
    share of its ``tokens`` that are in a frame, and the share that are ``tokens_of_those_types``.
    """

    frames: Sequence[Frame]
    types: int
    coverage: Mapping[str, float]
    scores: ScoreList
    tied: int
    signature: str

    def __repr__(self) -> str:
        return f"<{counted(len(self.frames), 'frame')} of {counted(self.types, 'type')}>"

    def to_dict(self) -> dict[str, Any]:
        return {
            "signature": self.signature,
            "types": self.types,
            "coverage": dict(self.coverage),
            "tied": self.tied,
            **self.scores.nested(),
            "frames": [frame._asdict() for frame in self.frames],
        }

    def tables(self) -> list[Table]:
        shown = SHOWN_WORDS if len(self.frames) > 1 else SHOWN_WORDS_OF_ONE_FRAME
        tagged = ["commonest category", "accuracy by type", "by token"] if self.scores.rows else []
        rows: list[list[Cell]] = []
        for frame in self.frames[:SHOWN_FRAMES]:
            words = ", ".join(f"{word} {n:,}" for word, n in list(frame.words.items())[:shown])
            scores: list[Cell] = [
                next(iter(frame.categories), ""),
                frame.accuracy,
                frame.token_accuracy,
            ]
            sizes: list[Cell] = [frame.tokens, len(frame.words), f"{frame.diversity:.1f}"]
            rows.append([frame.name, *sizes, *scores[: len(tagged)], words])
        note = (
            f"Coverage: {counted(self.types, 'type')} ({self.coverage['types']:.1%} of all), and "
            f"{self.coverage['tokens']:.1%} of the tokens."
            + (f" Left out in a tie with the last: {self.tied:,}." if self.tied else "")
            + (" --json has every frame." if len(rows) < len(self.frames) else "")
            + ("" if tagged else f" There are no gold tags to score them by. {self.signature}")
        )
        columns = ["frame", "tokens", "types", "diversity", *tagged, "words"]
        tables = [Table(counted(len(self.frames), "frame"), columns, rows, note)]
        if not tagged:
            return tables
        totals = [
            (s.measure.replace("_", " "), s.basis, s.value, s.chance, s.low, s.high)
            for s in self.scores.rows
            if s.category == "all"
        ]
        return [
            *tables,
            category_table("type", self.scores.nested()["type"]["categories"]),
            Table(
                "Scores",
                ["measure", "by", "value", "chance", "chance, 2.5%", "chance, 97.5%"],
                totals,
                f"{_MEANINGS}\n{self.signature}",
            ),
        ]
