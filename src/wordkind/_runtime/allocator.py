"""Keep glibc's allocator from holding on to freed memory. Elsewhere these do nothing."""

import ctypes
import sys

# The parameters of mallopt(3).
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8

LARGE_BYTES = 8_000_000
"""A larger array goes back to the system once it is freed. A lower limit costs time."""
SPARE_BYTES = 24_000_000
"""What may stay free at the top of the heap, for the next batch."""


def share_freed_memory() -> None:
    """Let every thread reuse what any has freed. This is for a program to ask, not a library."""
    _call("mallopt", _ARENA_MAX, 1)
    _call("mallopt", _MMAP_THRESHOLD, LARGE_BYTES)
    _call("mallopt", _TRIM_THRESHOLD, SPARE_BYTES)


def release_memory() -> None:
    """Hand what is free back to the system, between two stages that each need much."""
    _call("malloc_trim", 0)


def _call(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
