"""A source as text, a piece at a time."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

import chardet

from wordkind.errors import WordkindError, option
from wordkind.sources import workbooks
from wordkind.sources.limits import MAX_HELD
from wordkind.sources.opening import Source

PIECE_BYTES = 4 << 20

# CHAT's time bullets and underlining are control characters, which would pass for binary data.
_CHAT_CONTROLS = bytes.maketrans(b"\x15\x01\x02", b"   ")


class UnreadableError(WordkindError):
    """A file that is no corpus: an error if the user named it, and left out of a folder."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


def last_line_end(text: str) -> int:
    """Where the last whole line ends, or 0."""
    return text.rfind("\n") + 1


def _last_space(text: str) -> int:
    return max(map(text.rfind, " \t\n")) + 1


@dataclass(frozen=True)
class Document:
    """Decoded text with ``\\n`` for every line end. ``head`` is the first piece, often all."""

    name: str
    path: PurePosixPath
    encoding: str
    head: str
    rest: Iterator[str]
    sheet: str = ""
    """The title of the workbook's sheet that this is, as tab-separated text."""

    def text(self) -> str:
        """The whole text."""
        return "".join(self.pieces(lambda text: 0))

    def pieces(
        self, cut: Callable[[str], int] = last_line_end, *, wrap: bool = False
    ) -> Iterator[str]:
        """The text in pieces that end where ``cut`` allows.

        With ``wrap``, a stretch that goes on for megabytes without such a place ends at a space.
        """
        held: list[str] = []
        last = self.head
        for following in self.rest:
            at = cut(last) or (_last_space(last) if wrap else 0)
            if at:
                yield "".join([*held, last[:at]])
                held = []
            held.append(last[at:])
            last = following
            if sum(map(len, held)) + len(last) > MAX_HELD:
                raise WordkindError(
                    f"{self.name} has a line, a word or a transcript of over {MAX_HELD:,} "
                    "characters, which is the limit. Check the file, or split it."
                )
        yield "".join([*held, last])

    def lines(self, *, wrap: bool = False) -> Iterator[tuple[int, str]]:
        """Each line with its number. The parts of a wrapped line share theirs."""
        number = 1
        for piece in self.pieces(wrap=wrap):
            yield from enumerate(piece.removesuffix("\n").split("\n"), number)
            number += piece.count("\n")


def decode(source: Source, encoding: str | None) -> Iterator[Document]:
    """The documents of a source: itself, a workbook's sheets, or a mailbox's messages."""
    head = source.read(PIECE_BYTES)
    if head.startswith(b"PK") and source.path.suffix.lower() in workbooks.SUFFIXES:
        sheets = workbooks.sheet_texts(source.name, head + source.read())
        filled = {title: text for title, text in sheets.items() if text.strip()} or {"empty": ""}
        for title, text in filled.items():
            name = f"{source.name}/{title}" if len(filled) > 1 else source.name
            yield Document(name, source.path, "utf-8", text, iter(()), title)
        return
    if not re.match(rb"From \S+ .*\n[\w-]+:", head):
        yield _document(source, head, encoding)
        return
    messages = re.split(rb"(?m)^From \S+ .*\n(?=[\w-]+:)", head + source.read())[1:]
    for number, message in enumerate(messages, 1):
        yield _document(source.member(f"{number:07}", io.BytesIO()), message, encoding)


def _document(source: Source, head: bytes, encoding: str | None) -> Document:
    encoding = encoding or _detect(head)
    if not encoding:
        raise UnreadableError(
            "files that are not text",
            f"{source.name} is not text. It may be a PDF, a Word file or a recording. Save it as "
            f"plain text or xlsx or, if it is text, name its encoding with {option('encoding')}.",
        )
    pieces = _decoded(source, head, encoding)
    return Document(source.name, source.path, encoding.lower(), next(pieces, ""), pieces)


def _detect(head: bytes) -> str | None:
    # Plain ASCII says nothing about the rest of a file, so chardet's default, UTF-8, stands.
    plain = head.isascii() and b"\0" not in head and b"\x1b" not in head
    sample = b"" if plain else head.translate(_CHAT_CONTROLS)
    return chardet.detect(sample, max_bytes=PIECE_BYTES, prefer_superset=True)["encoding"]


def _decoded(source: Source, head: bytes, encoding: str) -> Iterator[str]:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
    except LookupError:
        raise WordkindError(
            f"{encoding!r} is not a known encoding. Try utf-8, utf-16, cp1252 or latin-1."
        ) from None
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), True)
    data, lines = head, 1
    while data:
        following = source.read(PIECE_BYTES)
        try:
            text = decoder.decode(data, final=not following)
        except UnicodeError as error:
            line = lines + data.count(b"\n", 0, getattr(error, "start", 0))
            raise WordkindError(
                f"{source.name}, line {line:,}, is not valid {encoding}. The file is in another "
                f"encoding, or in several. Name it with {option('encoding')}, or save the file as "
                "UTF-8."
            ) from None
        yield text.replace("\ufeff", "")
        data, lines = following, lines + (data.count(b"\n") if following else 0)
