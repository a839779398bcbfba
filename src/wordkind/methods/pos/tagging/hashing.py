"""Keys for strings and for their combinations. Models store them, so they must never change."""

import zlib
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordkind.arrays import Ints

Keys: TypeAlias = NDArray[np.uint64]

# As arrays, since NumPy would otherwise convert a scalar in every operation.
_ONE, _HALF, _LAST_SHIFT, _MULTIPLIER = (
    np.array(of, np.uint64) for of in (1, 32, 29, 0x9E3779B97F4A7C15)
)


def key_of(string: str) -> int:
    """The checksums of a string's bytes, forward and backward."""
    return zlib.crc32(data := string.encode()) << 32 | zlib.crc32(data[::-1], 1)


def keys_of(strings: Iterable[str]) -> Keys:
    """A key for each string."""
    return np.fromiter(map(key_of, strings), np.uint64)


def combined(first: Keys | Ints, second: Keys | Ints) -> Keys:
    """A key for each pair, in that order."""
    keys: Keys = (first.astype(np.uint64, copy=False) + _ONE) * _MULTIPLIER
    keys ^= keys >> _HALF
    keys = keys ^ second.astype(np.uint64, copy=False)
    keys *= _MULTIPLIER
    keys ^= keys >> _LAST_SHIFT
    return keys
