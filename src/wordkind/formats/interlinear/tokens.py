"""The words, morphemes or labels of a tier, as columns."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordkind.arrays import Bools, Ints, spans
from wordkind.formats.interlinear.tiers import Tier
from wordkind.formats.spelling import is_punctuation

BOUNDARIES = "-=~‑"
"""The marks that bind an affix, a clitic or a reduplicant to its host."""

Strings: TypeAlias = NDArray[np.object_]

_UNSPACED = re.compile(r"\S+")


class Spaced(NamedTuple):
    """A token, and what stands between it and the token before it in its row."""

    space: str
    form: str


@dataclass(frozen=True, eq=False)
class Tokens:
    """The tokens of one tier. Each array has an entry for each token.

    Attributes
    ----------
    rows
        Its line within its annotation, which Toolbox may have wrapped.
    indices
        Its place among the stretches between spaces in its row.
    row_texts
        The text of that row.
    after_hyphen
        Whether a lone hyphen stands before it, as in ``na - bit``.
    """

    tier: Tier
    forms: Strings
    annotations: Ints
    rows: Ints
    indices: Ints
    row_texts: Strings
    after_hyphen: Bools

    def __len__(self) -> int:
        return len(self.forms)

    def above(self, scope: Tier) -> Ints:
        """The annotation of a higher tier that each token stands under."""
        return self.tier.above(self.annotations, scope)

    @cached_property
    def lines(self) -> Ints:
        """The line of the file that each token stands on."""
        if not (rows := self.tier.rows):
            return np.array(self.tier.lines, int)[self.annotations]
        places = zip(self.annotations.tolist(), self.rows.tolist(), strict=True)
        return np.array([rows[annotation][row].start for annotation, row in places], int)

    @cached_property
    def is_spoken(self) -> Bools:
        """Whether each token is more than punctuation."""
        return ~each_is(is_punctuation, self.forms)

    def spaced(self, tokens: Ints) -> list[Spaced]:
        """Some tokens as they are laid out."""
        columns = self.forms[tokens], self.row_texts[tokens], self.indices[tokens].tolist()
        return [
            Spaced(_spaces_in(row).get(index, ""), form)
            for form, row, index in zip(*columns, strict=True)
        ]


def tokens_of(tier: Tier, *, split: bool = True) -> Tokens:
    """A tier's values or, split at white space, their tokens. A lone hyphen counts as space."""
    if not split:
        zeros = np.zeros(len(tier.values), int)
        forms = strings(tier.values)
        return Tokens(tier, forms, tier.filled, zeros, zeros, forms, zeros.astype(bool))
    text = "\n".join(tier.values)
    rows, forms = strings(text.split("\n") if text else []), strings(text.split())
    heights = np.array([value.count("\n") + 1 for value in tier.values], int)
    widths = np.fromiter(map(len, map(str.split, rows)), int, len(rows))
    indices = spans(np.zeros_like(widths), widths)
    is_hyphen = np.fromiter(map(BOUNDARIES.__contains__, forms), bool, len(forms))
    kept = ~is_hyphen
    in_row = np.repeat(np.arange(len(rows)), widths)[kept]
    return Tokens(
        tier,
        forms[kept],
        annotations=np.repeat(tier.filled, heights)[in_row],
        rows=spans(np.zeros_like(heights), heights)[in_row],
        indices=indices[kept],
        row_texts=rows[in_row],
        after_hyphen=(np.roll(is_hyphen, 1) & (indices > 0))[kept],
    )


@lru_cache(maxsize=2)
def _spaces_in(row: str) -> dict[int, str]:
    spaces, end = {}, 0
    for index, found in enumerate(_UNSPACED.finditer(row)):
        if found[0] not in BOUNDARIES:
            spaces[index], end = row[end : found.start()], found.end()
    return spaces


def is_bound(form: str) -> bool:
    """Whether a form or a tag is written as an affix or a clitic."""
    return form != form.strip(BOUNDARIES)


def strings(texts: Iterable[str]) -> Strings:
    """Texts as an array, so that many can be picked at once."""
    return np.fromiter(texts, object)


def blanks(number: int) -> Strings:
    """So many empty texts."""
    return np.full(number, "", object)


def each_is(test: Callable[[str], Any], texts: Strings) -> Bools:
    """Whether each text passes a test, which is made once a type."""
    return np.fromiter(map(cache(lambda text: bool(test(text))), texts), bool, len(texts))
