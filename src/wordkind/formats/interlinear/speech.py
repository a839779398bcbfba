"""The words of a file's speakers, numbered alike for its reader and its writer."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordkind.arrays import number_by_appearance
from wordkind.errors import listing, option
from wordkind.formats.interlinear.choice import choose_tiers
from wordkind.formats.interlinear.roles import Choice
from wordkind.formats.interlinear.tiers import NONE, Tier
from wordkind.formats.interlinear.tokens import tokens_of
from wordkind.formats.options import ReadOptions
from wordkind.sources.documents import UnreadableError


class Word(NamedTuple):
    """A word and where it stands, as in `Tokens`. ``item`` is its number in its file."""

    form: str
    tier: Tier
    annotation: int
    row: int
    row_text: str
    index_in_row: int
    line: int
    item: int

    @property
    def source(self) -> Any:
        """What the format's writer finds its annotation by."""
        return self.tier.sources[self.annotation]


class Speech:
    """One speaker's words, a sentence after a sentence.

    Attributes
    ----------
    base, text
        The tokens of the tier of words, and those of the text for sentences not yet divided.
    order
        Each word's number among the tokens of ``base`` and then ``text``.
    items
        Each word's number in its file.
    sentences
        The words of each annotation of ``choice.sentences`` that has any.
    """

    def __init__(self, choice: Choice, first_item: int) -> None:
        self.choice = choice
        self.base = tokens_of(choice.base, split=choice.words is None)
        self.text = tokens_of(choice.text if choice.words and choice.text else Tier("no text"))
        of_base, of_text = self.base.above(choice.sentences), self.text.above(choice.sentences)
        sentences = np.concatenate([of_base, of_text])
        text_first = np.roll(np.arange(len(sentences)), len(of_text))
        ranks = number_by_appearance(sentences - NONE, text_first)
        is_read = np.concatenate([np.ones(len(of_base), bool), ~np.isin(of_text, of_base)])
        read = np.flatnonzero(is_read)
        self.order = read[np.argsort(ranks[read], kind="stable")]
        self.items = range(first_item, first_item + len(read))
        starts = np.flatnonzero(np.diff(ranks[self.order], prepend=NONE))
        spans = (slice(*span) for span in pairwise([*starts.tolist(), len(read)]))
        numbers = sentences[self.order[starts]].tolist()
        self.sentences: dict[int, slice] = dict(zip(numbers, spans, strict=True))

    def column(self, of_base: NDArray[Any], of_text: NDArray[Any] | None = None) -> list[Any]:
        """A value for each word, from one for each token. The text's are "" unless given."""
        rest = np.full(len(self.text), "", object) if of_text is None else of_text
        values: list[Any] = np.concatenate([of_base, rest])[self.order].tolist()
        return values

    def words(self) -> list[Word]:
        """Each word with its place."""
        base, text = self.base, self.text
        tiers = [base.tier if token < len(base) else text.tier for token in self.order.tolist()]
        return list(
            map(
                Word,
                self.column(base.forms, text.forms),
                tiers,
                self.column(base.annotations, text.annotations),
                self.column(base.rows, text.rows),
                self.column(base.row_texts, text.row_texts),
                self.column(base.indices, text.indices),
                self.column(base.lines, text.lines),
                self.items,
            )
        )


def find_speech(name: str, tiers: Sequence[Tier], options: ReadOptions) -> list[Speech]:
    """Choose among a file's tiers, and number its words."""
    filled = [tier.name for tier in tiers if tier.values]
    wishes = options.wishes("tiers", filled)
    if not (choices := choose_tiers(name, tiers, wishes)):
        wanted = f"{option('tiers')} names" if wishes else "is clearly text"
        raise UnreadableError(
            "files without a tier of text",
            f"{name} has no tier that {wanted}. The tiers with something in them: "
            f"{listing(filled) or 'none'}. Name one with {option('tiers', 'text=NAME')}.",
        )
    found: list[Speech] = []
    for choice in choices:
        found.append(Speech(choice, found[-1].items.stop if found else 0))
    return found
