"""A source as text, a piece at a time."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import PurePosixPath
from typing import NamedTuple

import chardet

from wordkind.errors import WordkindError, option
from wordkind.sources import workbooks
from wordkind.sources.limits import MAX_HELD
from wordkind.sources.opening import Source

HEAD_BYTES = 4 << 20
"""The encoding and the format are recognised from so much, which is the whole of most files."""
PIECE_BYTES = 1 << 19
"""The rest comes in smaller pieces, as each is copied several times, at up to 4 bytes a letter."""
PARQUET = "PAR1"
VALID_PER_BAD = 2
"""Text in a code page forms valid UTF-8 only by chance, and never so often for each bad byte."""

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
    source: Source | None = None
    """The file, with its bytes if those are kept."""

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
        last, rest = self.head, self.rest
        if self.source and self.source.is_live:
            # A piece is given when the next is at hand, so an empty one follows each at once.
            rest = chain([""], chain.from_iterable((piece, "") for piece in rest))
        for following in rest:
            is_long = wrap and sum(map(len, held)) + len(last) >= HEAD_BYTES
            at = cut(last) or (_last_space(last) if is_long else 0)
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

    def numbered_pieces(
        self, cut: Callable[[str], int] = last_line_end, *, wrap: bool = False
    ) -> Iterator[tuple[int, str]]:
        """Each of the `pieces`, after the number of the line that it begins on."""
        number = 1
        for piece in self.pieces(cut, wrap=wrap):
            yield number, piece
            number += piece.count("\n")

    def damaged(self, kind: str) -> WordkindError:
        """The error for a file that a library has refused."""
        return WordkindError(
            f"{self.name} cannot be read as {kind}. It may be cut short or edited by hand. Save it "
            "again from the program that made it."
        )

    def edited(self, edit: Callable[[str], str]) -> "Document":
        """The document with a change made to each piece of whole lines."""
        pieces = map(edit, self.pieces())
        return replace(self, head=next(pieces), rest=pieces)

    def lines(self, *, wrap: bool = False) -> Iterator[tuple[int, str]]:
        """Each line with its number. The parts of a wrapped line share theirs."""
        for number, piece in self.numbered_pieces(wrap=wrap):
            yield from enumerate(piece.removesuffix("\n").split("\n"), number)


class Decoding(NamedTuple):
    """The ``encoding`` of every file, or the ``fallback`` for those that are not Unicode."""

    encoding: str | None = None
    fallback: str | None = None
    skip_bad_bytes: bool = False


_DETECTED = Decoding()


def decode(source: Source, decoding: Decoding = _DETECTED) -> Iterator[Document]:
    """The documents of a source: itself, a workbook's sheets, or a mailbox's messages."""
    head = source.read(HEAD_BYTES)
    if head.startswith(b"PK") and source.path.suffix.lower() in workbooks.SUFFIXES:
        sheets = workbooks.sheet_texts(source.name, head + source.read())
        filled = {title: text for title, text in sheets.items() if text.strip()} or {"empty": ""}
        for title, text in filled.items():
            name = f"{source.name}/{title}" if len(filled) > 1 else source.name
            yield Document(name, source.path, "utf-8", text, iter(()), title, source)
        return
    if head.startswith(PARQUET.encode()) and b"\0" in head:
        whole = replace(source, stream=io.BytesIO(head + source.read()), kept=None)
        yield Document(source.name, source.path, "utf-8", PARQUET, iter(()), source=whole)
        return
    if not re.match(rb"From \S+ .*\n[\w-]+:", head):
        yield _document(source, head, decoding)
        return
    messages = re.split(rb"(?m)^From \S+ .*\n(?=[\w-]+:)", head + source.read())[1:]
    for number, message in enumerate(messages, 1):
        yield _document(source.member(f"{number:07}", io.BytesIO()), message, decoding)


def _document(source: Source, head: bytes, decoding: Decoding) -> Document:
    encoding = decoding.encoding or _detect(head, decoding.fallback)
    if not encoding:
        raise UnreadableError(
            "files that are not text",
            f"{source.name} is not text. It may be a PDF, a Word file or a recording. Save it as "
            f"plain text or xlsx or, if it is text, name its encoding with {option('encoding')}.",
        )
    pieces = _decoded(source, head, encoding, skip_bad=decoding.skip_bad_bytes)
    return Document(
        source.name, source.path, encoding.lower(), next(pieces, ""), pieces, source=source
    )


def _detect(head: bytes, fallback: str | None) -> str | None:
    # Plain ASCII says nothing about the rest of a file, so chardet's default, UTF-8, stands.
    plain = head.isascii() and b"\0" not in head and b"\x1b" not in head
    sample = b"" if plain else head.translate(_CHAT_CONTROLS)
    found = chardet.detect(sample, max_bytes=HEAD_BYTES, prefer_superset=True)["encoding"]
    if not found or found.lower().startswith("utf"):
        return found
    return "utf-8" if _is_damaged_utf8(head) else fallback or found


def _is_damaged_utf8(data: bytes) -> bool:
    text = data.decode(errors="replace")
    bad, beyond_ascii = text.count("\ufffd"), len(text) - len(text.encode("ascii", "ignore"))
    return beyond_ascii - bad > VALID_PER_BAD * bad


def _decoded(source: Source, head: bytes, encoding: str, *, skip_bad: bool) -> Iterator[str]:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
    except LookupError:
        raise WordkindError(
            f"{encoding!r} is not a known encoding. Try utf-8, utf-16, cp1252 or latin-1."
        ) from None
    errors = "replace" if skip_bad else "strict"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), True)
    data, lines = head, 1
    while data:
        is_pause = source.is_live and data.endswith(b"\n")
        following = b"" if is_pause else source.read(PIECE_BYTES)
        try:
            text = decoder.decode(data, final=not following and not is_pause)
        except UnicodeError as error:
            line = lines + data.count(b"\n", 0, getattr(error, "start", 0))
            raise WordkindError(
                f"{source.name}, line {line:,}, is not valid {encoding}. The file is damaged "
                "there, or has text in another encoding. Retype that line, or add "
                f"{option('skip_bad_bytes', True)} to read it without the bad bytes. If the whole "
                f"file is in another encoding, name that with {option('encoding')}."
            ) from None
        if skip_bad and (first := text.find("\ufffd")) >= 0:
            line = lines + text.count("\n", 0, first)
            source.account.omit("bad bytes", source.name, line, text.count("\ufffd"))
            text = text.replace("\ufffd", "")
        yield text.replace("\ufeff", "")
        following = source.read(PIECE_BYTES) if is_pause else following
        data, lines = following, lines + (data.count(b"\n") if following else 0)
