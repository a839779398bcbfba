"""Gold chunks: a word on each line, with B-NP, I-NP or O in the last column, as in CoNLL-2000."""

import re
from collections.abc import Iterator, Sequence

from wordkind.data.account import Account
from wordkind.reading.documents import UnreadableError, decode
from wordkind.reading.sources import open_sources

_CHUNK = re.compile(r"[BI]-\w+|O")


def read_chunks(arguments: Sequence[str], encoding: str | None) -> list[list[tuple[str, str]]]:
    """Sentences of (word, chunk tag) pairs. A sentence with any other line is left out."""
    return [
        [(row[0], row[-1]) for row in rows]
        for rows in _blocks(arguments, encoding)
        if rows and all(len(row) > 1 and _CHUNK.fullmatch(row[-1]) for row in rows)
    ]


def _blocks(arguments: Sequence[str], encoding: str | None) -> Iterator[list[list[str]]]:
    for argument in arguments:
        for source in open_sources(argument, Account()):
            try:
                text = next(decode(source, encoding)).text()
            except UnreadableError:
                continue
            for block in re.split(r"\n\s*\n", text):
                yield [line.split() for line in block.strip().splitlines()]
