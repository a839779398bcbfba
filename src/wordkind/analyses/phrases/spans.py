"""Stretches of a corpus that each have a class: words, and then phrases."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from wordkind.arrays import Bools, Ints


@dataclass(frozen=True, eq=False)
class Spans:
    """Span ``i`` is the tokens ``starts[i]:stops[i]``, and is of class ``classes[i]``.

    Spans come in runs, which utterance boundaries, punctuation and gaps part. ``opens`` says
    which spans begin one.
    """

    starts: Ints
    stops: Ints
    classes: Ints
    opens: Bools

    def __len__(self) -> int:
        return len(self.starts)

    def within(self, start: int, stop: int) -> Self:
        """The spans that begin in ``start:stop``, with their tokens counted from ``start``."""
        kept = slice(*np.searchsorted(self.starts, [start, stop]))
        return replace(
            self,
            starts=self.starts[kept] - start,
            stops=self.stops[kept] - start,
            classes=self.classes[kept],
            opens=self.opens[kept],
        )

    def joined(self, begins: Bools) -> Self:
        """Join each span that ``begins`` nothing to the one before. The last one's class stands."""
        ends = np.roll(begins, -1)
        return replace(
            self,
            starts=self.starts[begins],
            stops=self.stops[ends],
            classes=self.classes[ends],
            opens=self.opens[begins],
        )
