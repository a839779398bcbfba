"""Count what comes out of an archive, so that a small file cannot fill the memory."""

import io
from collections.abc import Callable
from typing import IO, Any

from wordkind.sources.limits import check_expansion


class Expansion:
    """How much of one file has been read, and how much has come out of it through all its layers.

    Read the file through ``stream``.
    """

    def __init__(self, name: str, stream: IO[bytes]) -> None:
        self._name, self._packed, self._unpacked = name, 0, 0
        self.stream = stream if stream.seekable() else _counted(stream, self._add_packed)

    def watch(self, stream: IO[bytes]) -> IO[bytes]:
        """The same decompressed stream, refused as soon as it has grown too much."""
        return _counted(stream, self.add)

    def add(self, unpacked: int) -> None:
        """Count bytes that have been unpacked, or are about to be."""
        if self.stream.seekable():
            self._packed = max(self._packed, self.stream.tell())
        self._unpacked += unpacked
        check_expansion(self._name, self._packed, self._unpacked)

    def _add_packed(self, packed: int) -> None:
        self._packed += packed


def _counted(stream: IO[bytes], count: Callable[[int], None]) -> IO[bytes]:
    class Counted(io.RawIOBase):
        def readable(self) -> bool:
            return True

        def readinto(self, buffer: Any) -> int:
            data = stream.read(len(buffer))
            buffer[: len(data)] = data
            count(len(data))
            return len(data)

    return io.BufferedReader(Counted())
