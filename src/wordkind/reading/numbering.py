"""Number the tokens of a long text in one pass over its bytes. Importing this loads numba."""

from collections.abc import Iterable

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wordkind._runtime.compiled import inlined, kernel
from wordkind.arrays import Ints

_SPACE = ord(" ")
FIRST_BITS = 17
"""The hash table starts with room for the words of a few megabytes of English."""
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_CHUNK = 8
"""Bytes in a key. A shorter token is its own key, behind a 1 that shows where it ends."""
_LONG = np.uint64(1 << 63)
_SLOT = np.dtype([("key", np.uint64), ("id", np.int32), ("start", np.int32)])


def number_tokens(texts: Iterable[str]) -> tuple[pl.Series, Ints]:
    """The distinct items of each ``text.split(" ")``, and the index of every item among them."""
    # The last token gets a space as the others have, and room for a whole chunk to be read.
    data = np.frombuffer(b" ".join([*map(str.encode, texts), bytes(_CHUNK)]), np.uint8)
    ends = np.flatnonzero(data == _SPACE)
    ids, distinct = np.empty(len(ends), np.int32), np.empty(len(data), np.uint8)
    bits = FIRST_BITS
    while (size := _number(data, ends, np.zeros(1 << bits, _SLOT), ids, distinct)) < 0:
        bits += 2
    split = pl.Series([distinct[: size - 1].tobytes().decode()]).str.split(" ")[0]
    # polars reserves room for as many tokens as bytes. A copy lets that go.
    return split.gather(np.arange(len(split))), ids


@kernel
def _number(data: Ints, ends: Ints, slots: NDArray[np.void], ids: Ints, distinct: Ints) -> int:
    """Fill ``ids``, and copy each new token with its space into ``distinct``.

    ``slots`` is a hash table of keys, each with its token's id and its start in ``distinct``.
    Returns the bytes copied, or -1 if the table is too small.
    """
    mask, found, size, start = np.uint64(len(slots) - 1), 0, 0, 0
    for token in range(len(ends)):
        end = ends[token]
        key = _key(data, start, end)
        at = (key * _GOLDEN >> np.uint64(32)) & mask
        while slots[at]["key"]:
            if slots[at]["key"] == key and (
                key < _LONG
                or _are_equal(data, start, distinct, slots[at]["start"], end - start + 1)
            ):
                break
            at = (at + np.uint64(1)) & mask
        else:
            if 2 * found >= len(slots):
                return -1
            slots[at]["key"], slots[at]["id"], slots[at]["start"] = key, found, size
            found += 1
            for byte in range(start, end + 1):
                distinct[size] = data[byte]
                size += 1
        ids[token], start = slots[at]["id"], end + 1
    return size


@inlined
def _key(data: Ints, start: int, end: int) -> np.uint64:
    """A short token's own bytes, or a long one's hash with the top bit set. Never 0."""
    if end - start < _CHUNK:
        stop = np.uint64(1) << np.uint64(8 * (end - start))
        return _chunk(data, start) & (stop - np.uint64(1)) | stop
    key = _chunk(data, end - _CHUNK)
    for at in range(start, end - _CHUNK, _CHUNK):
        key = (key ^ key >> np.uint64(32)) * _GOLDEN ^ _chunk(data, at)
    return (key ^ key >> np.uint64(32)) * _GOLDEN | _LONG


@inlined
def _are_equal(one: Ints, start: int, other: Ints, other_start: int, size: int) -> bool:
    """Whether two runs of bytes, of a chunk or more, are the same."""
    differences = _chunk(one, start + size - _CHUNK) ^ _chunk(other, other_start + size - _CHUNK)
    for at in range(0, size - _CHUNK, _CHUNK):
        differences |= _chunk(one, start + at) ^ _chunk(other, other_start + at)
    return not differences


@inlined
def _chunk(data: Ints, start: int) -> np.uint64:
    """Eight bytes as one number. The compiler makes one load of this."""
    chunk = np.uint64(0)
    for at in range(_CHUNK):
        chunk |= np.uint64(data[np.uint64(start) + np.uint64(at)]) << np.uint64(8 * at)
    return chunk
