"""Gold chunks: a word on each line, with B-NP, I-NP or O in the last column, as in CoNLL-2000."""

import re
from collections.abc import Iterator, Sequence

from wordkind.corpus.account import Account
from wordkind.sources.documents import Decoding, UnreadableError, decode
from wordkind.sources.opening import open_sources

_CHUNK = re.compile(r"[BI]-\w+|O")


def read_chunks(
    arguments: Sequence[str], encoding: str | None
) -> tuple[list[list[tuple[str, str]]], int]:
    """Sentences of (word, chunk tag) pairs, and how many other lines there were."""
    sentences, others = [], 0
    for rows in _blocks(arguments, encoding):
        pairs = [(row[0], row[-1]) for row in rows if len(row) > 1 and _CHUNK.fullmatch(row[-1])]
        sentences += [pairs] if pairs else []
        others += len(rows) - len(pairs)
    return sentences, others


def _blocks(arguments: Sequence[str], encoding: str | None) -> Iterator[list[list[str]]]:
    for argument in arguments:
        for source in open_sources(argument, Account()):
            try:
                text = next(decode(source, Decoding(encoding))).text()
            except UnreadableError:
                continue
            for block in re.split(r"\n\s*\n", text):
                yield [line.split() for line in block.strip().splitlines()]
