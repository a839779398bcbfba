"""Divide a reading into shares that threads, or other machines, can take one each."""

import io
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Protocol

from wordkind._runtime.cluster import Value, connected, on_workers
from wordkind.corpus.account import Account, File
from wordkind.formats.job import Job
from wordkind.formats.options import ReadOptions
from wordkind.formats.passages import Passage
from wordkind.formats.registry import FORMATS
from wordkind.formats.selection import Selection
from wordkind.reading.files import read_argument
from wordkind.reading.reader import Reading, batches
from wordkind.sources.documents import Decoding, decode
from wordkind.sources.opening import Source, is_packed, open_sources

BATCHES_A_TASK = 8
RANGE_BYTES = 64 << 20
"""A worker's share, as text that is sent or as part of a file: enough to outweigh a task's cost."""


class Share(Protocol):
    """A part of a corpus."""

    def passages(self, options: ReadOptions, account: Account) -> Iterator[Passage]:
        """Its text."""


@dataclass(frozen=True)
class Text:
    """Text that has already been read."""

    given: list[Passage]

    def passages(self, options: ReadOptions, account: Account) -> Iterator[Passage]:
        return iter(self.given)


@dataclass(frozen=True)
class WholeFile:
    """A file, perhaps compressed, for the taker to read."""

    path: str

    def passages(self, options: ReadOptions, account: Account) -> Iterator[Passage]:
        return read_argument(self.path, Job(options, Selection(options), account))


@dataclass(frozen=True)
class Lines:
    """The lines of a tokenised UTF-8 file that begin in a range of its bytes."""

    path: str
    start: int
    stop: int

    def passages(self, options: ReadOptions, account: Account) -> Iterator[Passage]:
        with Path(self.path).open("rb") as file:
            if self.start:
                file.seek(self.start - 1)
                file.readline()
            data = file.read(max(self.stop - file.tell(), 0))
            data += file.readline() if data and not data.endswith(b"\n") else b""
        name = f"{self.path} (from byte {self.start:,})" if self.start else self.path
        form = FORMATS["tokenized"]
        if not self.start:
            account.files.append(File(name, form.label, "utf-8"))
        for document in decode(
            Source(name, self.path, io.BytesIO(data), True, account), Decoding("utf-8")
        ):
            yield from form.read(document, Job(options, Selection(options), account))


def split_into_shares(
    reading: Reading, size: int = 1, visible: Callable[[str], bool] = lambda path: False
) -> Iterator[Share]:
    """Shares of ``size`` batches each. The taker reads ``visible`` tokenised files itself."""
    options = reading.options
    paths = list(dict.fromkeys(map(os.path.realpath, reading.arguments)))
    by_taker = options.tokenized and not any(
        [
            options.skip_bad_bytes,
            options.speakers,
            options.child,
            options.younger_than,
            options.older_than,
        ]
    )
    if by_taker and paths and all(Path(path).is_file() and visible(path) for path in paths):
        for path in paths:
            yield from _file_shares(path, options)
        return
    remaining = batches(reading.passages())
    while some := list(islice(remaining, size)):
        yield Text(list(chain.from_iterable(some)))


def _file_shares(path: str, options: ReadOptions) -> list[Share]:
    size = Path(path).stat().st_size
    if size > RANGE_BYTES and not is_packed(path):
        for source in open_sources(path, Account()):
            if next(decode(source, Decoding(options.encoding))).encoding in ("utf-8", "utf-8-sig"):
                return [Lines(path, at, at + RANGE_BYTES) for at in range(0, size, RANGE_BYTES)]
    return [WholeFile(path)]


def read_in_cluster(
    work: Callable[[Share], Value], reading: Reading, address: str
) -> Iterator[Value]:
    """Do the work on each share of a corpus. Workers read the files that they can see."""
    with connected(address) as client:

        def workers_see(path: str) -> bool:
            return set(client.run(_size, path).values()) == {_size(path)}

        yield from on_workers(client, work, split_into_shares(reading, BATCHES_A_TASK, workers_see))


def _size(path: str) -> int | None:
    return os.path.getsize(path) if os.path.exists(path) else None  # noqa: PTH110, PTH202
