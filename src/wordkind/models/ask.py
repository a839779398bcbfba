"""`ask`: what to label next, how accurate the tags are, and which answers to look at again."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any, Unpack

import numpy as np
import polars as pl

from wordkind.arrays import Ints
from wordkind.corpus.corpus import Corpus
from wordkind.errors import WordkindError, counted, option
from wordkind.formats.options import ReadKeywords, ReadOptions
from wordkind.keywords import takes
from wordkind.methods.pos.questions import Question, best_questions
from wordkind.methods.pos.review import LEAST_ANSWERS, Slip, review
from wordkind.models.reading import read_for
from wordkind.models.saving import ModelLike, load
from wordkind.progress import announce, log
from wordkind.reading.read import CorpusLike
from wordkind.results import Cell, Result, Table
from wordkind.settings import PathLike
from wordkind.streaming.count_pairs import count_pairs

SHOWN_SLIPS = 20
SHOWN_WORDS = 5
"""On either side of a token."""

_HEADINGS = {
    "word": "word",
    "gloss": "gloss",
    "count": "count",
    "given": "you_gave",
    "label": "suggested",
    "probability": "probability",
    "sentence": "sentence",
    "position": "position",
    "occurrence": "occurrence",
}
"""The workbook's column for each field of a question or a slip."""


@dataclass(frozen=True, repr=False)
class Questions(Result):
    """What to label next, and how the labelling is going.

    Attributes
    ----------
    questions
        The best first.
    accuracy
        The share of the untagged tokens that should have the right label, by the user's own
        answers. None while those are too few.
    slips
        The answers that the others speak against, the most doubtful first.
    corpus
        What their tokens index.
    """

    questions: Sequence[Question]
    accuracy: float | None
    slips: Sequence[Slip]
    corpus: Corpus

    def __repr__(self) -> str:
        return f"<{counted(len(self.questions), 'question')}>"

    def to_dict(self) -> dict[str, Any]:
        return {
            "accuracy": self.accuracy,
            "questions": [asdict(of) | self.place_of(of) for of in self.questions],
            "slips": [asdict(of) | self.place_of(of) for of in self.slips],
        }

    def place_of(self, about: Question | Slip) -> dict[str, Any]:
        """A token's ``sentence``, ``position`` and ``occurrence``, as a file of seeds has them.

        A word has only the first, as an example.
        """
        corpus = self.corpus
        utterance, position = self._located(about)
        ids = self._ids_of(utterance)
        place = {"sentence": " ".join(corpus.words[word] for word in ids.tolist())}
        if about.token is None:
            return place | {"position": None, "occurrence": None}
        starts = corpus.offsets[:utterance][np.diff(corpus.offsets[: utterance + 1]) == len(ids)]
        earlier = (corpus.ids[starts[:, None] + np.arange(len(ids))] == ids).all(axis=1)
        return place | {"position": position + 1, "occurrence": int(earlier.sum())}

    def _ids_of(self, utterance: int) -> Ints:
        return self.corpus.ids[slice(*self.corpus.offsets[utterance : utterance + 2])]

    def _located(self, about: Question | Slip) -> tuple[int, int]:
        corpus, token = self.corpus, about.token
        if token is None:
            token = int(np.argmax(corpus.ids == corpus.words.index(about.word)))
        utterance = int(np.searchsorted(corpus.offsets, token, "right")) - 1
        return utterance, token - int(corpus.offsets[utterance])

    def _in_context(self, about: Question | Slip) -> str:
        if about.token is None:
            return "anywhere"
        utterance, position = self._located(about)
        words = [self.corpus.words[word] for word in self._ids_of(utterance)]
        words[position] = f"[{words[position]}]"
        return " ".join(words[max(position - SHOWN_WORDS, 0) : position + SHOWN_WORDS + 1])

    def tables(self) -> list[Table]:
        glossed = any(question.gloss for question in self.questions)
        rows: list[tuple[Cell, ...]] = [
            (
                of.word,
                *[of.gloss] * glossed,
                of.count,
                f"{of.label} {of.probability:.0%}",
                self._in_context(of),
            )
            for of in self.questions
        ]
        note = f"The accuracy is estimated once there are {LEAST_ANSWERS} answers."
        if self.accuracy is not None:
            note = f"By your answers, about {self.accuracy:.0%} of the untagged tokens are right."
        columns = ["word", *["gloss"] * glossed, "count", "suggested", "where"]
        slips = [
            (of.word, of.given, f"{of.label} {min(of.probability, 0.99):.0%}", self._in_context(of))
            for of in self.slips[:SHOWN_SLIPS]
        ]
        tables = [Table("Most worth labelling", columns, rows, note)]
        if slips:
            title = f"Perhaps slips: {len(slips)} of {len(self.slips):,}"
            tables.append(Table(title, ["word", "you gave", "expected", "where"], slips, ""))
        return tables


@takes(ReadOptions)
def ask(
    model: ModelLike,
    corpus: CorpusLike,
    *,
    number: int = 20,
    output: PathLike | None = None,
    **options: Unpack[ReadKeywords],
) -> Questions:
    """Choose the words and tokens whose labels will help most, and review the answers so far.

    Parameters
    ----------
    model
        A model of the default method, or its folder.
    corpus
        The corpus that it was learned from. Its own tags play no part.
    number
        How many questions.
    output
        A new ``.xlsx`` file in which to answer them. It can then be given as ``seeds``.
    **options

    Returns
    -------
    Questions
    """
    model = load(model)
    if "confidence" not in model.details:
        raise WordkindError(
            "This model does not know how sure it is: it was cut, or made by another method. Give "
            f"it to learn as {option('seeds')}, and ask about the result."
        )
    if number < 1:
        raise WordkindError(f"{option('number')} is {number}, but must be at least 1.")
    if output is not None:
        _check_workbook(Path(output))
    text = read_for(model, corpus, options).without_tags()
    announce("Checking the answers")
    found = Questions(
        best_questions(model, text, number), *review(model, text, partial(count_pairs, text)), text
    )
    if output is not None:
        _write(found, Path(output))
    return found


def _check_workbook(path: Path) -> None:
    if path.suffix.lower() != ".xlsx":
        raise WordkindError(f"The questions are written as a workbook, so end {path} in .xlsx.")
    if path.exists():
        raise WordkindError(f"{path} exists, and may hold your answers. Choose another name.")


def _write(found: Questions, path: Path) -> None:
    from wordkind.store.workbook import questions_workbook  # Slow to import.

    parts = found.to_dict()
    rows = [*parts["questions"], *parts["slips"]]
    table = pl.DataFrame(
        {heading: [row.get(key) for row in rows] for key, heading in _HEADINGS.items()}
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(questions_workbook(table))
    log.info("Wrote %s.", path)
