"""The table of words by contexts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wordkind.arrays import Bools, Ints
from wordkind.counting.context import Boundaries, Context
from wordkind.errors import WordkindError

# What can stand in a context besides a word.
BOUNDARY = -1
OTHER = -2
GAP = -3

_SYMBOL_NAMES = {BOUNDARY: "#", OTHER: "…"}


@dataclass(frozen=True, eq=False)
class Counts:
    """How often each word occurs in each context: the weights of a Hebbian network.

    Attributes
    ----------
    table
        (words, features) The counts.
    symbols
        (words,) What each word counts as when it is the context of another: its own id, a
        class, or ``OTHER``.
    features
        For each group of the context, a (features, offsets) array of symbols and ``BOUNDARY``.
        The groups' features are the table's columns, in order.
    """

    table: csr_array
    context: Context
    boundaries: Boundaries
    symbols: Ints
    features: tuple[Ints, ...]

    def specific(self) -> Bools:
        """(features,) Which features name every word in them, with no ``OTHER``."""
        return np.concatenate([(group != OTHER).all(axis=1) for group in self.features])

    def feature_name(self, feature: int, names: Sequence[str]) -> str:
        """A feature as a frame: ``the _ is``, ``# _``, ``of * _``."""
        for offsets, group in zip(self.context.groups, self.features, strict=True):
            if feature < len(group):
                return frame_name(offsets, group[feature].tolist(), names)
            feature -= len(group)
        raise IndexError(feature)


def parse_frame(text: str) -> tuple[Context, list[str]]:
    """The context of a frame written as by `frame_name`, and the words at its offsets."""
    slots = ["_" if set(slot) == {"_"} else slot for slot in text.split()]
    named = {at: slot for at, slot in enumerate(slots) if slot not in ("_", "*")}
    if slots.count("_") != 1 or not named:
        raise WordkindError(
            f"{text!r} is not a frame. Write words around one _, with spaces: 'the _ is'."
        )
    return Context((tuple(at - slots.index("_") for at in named),)), list(named.values())


def frame_name(offsets: Sequence[int], symbols: Sequence[int], names: Sequence[str]) -> str:
    """Write symbols at their offsets around ``_``, with ``*`` for a position that is skipped."""
    slots = {0: "_"} | {
        offset: _SYMBOL_NAMES.get(symbol) or names[symbol]
        for offset, symbol in zip(offsets, symbols, strict=True)
    }
    return " ".join(slots.get(offset, "*") for offset in range(min(slots), max(slots) + 1))
