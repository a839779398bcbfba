"""Choose the commonest frames, words or categories from their counts."""

import numpy as np

from wordkind.arrays import Floats, Ints


def by_frequency(counts: Ints | Floats, most: int | None = None) -> Ints:
    """The items that occur, commonest first, up to ``most``. The lower number wins a tie."""
    # Only the items that can be among the commonest need the slow, stable sort.
    least = np.sort(counts)[-most] if most and most < len(counts) else 0
    common = np.flatnonzero(counts >= max(least, 1))
    return common[np.argsort(-counts[common], kind="stable")[:most]]


def places_among(chosen: Ints, items: int) -> Ints:
    """(items + 1,) Each item's place among the chosen, or -1. The last entry serves the item -1."""
    places = np.full(items + 1, -1)
    places[chosen] = np.arange(len(chosen))
    return places
