"""What a format's writer is handed: the file as it was saved, and a suggestion for each token."""

import codecs
import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from wordkind.errors import WordkindError
from wordkind.sources.documents import Document

GUESS = "?"
"""On a tier or a line of suggestions, this ends each one. Without it, a tag is a person's."""
NOTHING = "_"

_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n|\Z)")
_BYTE_ORDERS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


class Suggestion(NamedTuple):
    """A model's label for a token, with its confidence as text, or "" if the model has none."""

    label: str
    confidence: str
    is_word: bool
    begins_utterance: bool
    is_tagged: bool
    """Whether the file has a tag for the token."""
    is_accepted: bool
    """Whether the label is the user's own, and so is to be written as a tag and not as a guess."""


@dataclass(frozen=True)
class Suggestions:
    """The suggestions for one file, by the places that its reader gave.

    Attributes
    ----------
    lines, items, suggestions
        Each token's place and suggestion, in the order of the lines.
    universal
        The labels that are Universal Dependencies tags.
    """

    lines: Sequence[int]
    items: Sequence[int]
    suggestions: Sequence[Suggestion]
    universal: Collection[str]

    def on(self, line: int) -> dict[int, list[Suggestion]]:
        """The suggestions for each item of a line. An item such as ``yes,no`` has several."""
        found: dict[int, list[Suggestion]] = {}
        for at in range(bisect_left(self.lines, line), bisect_right(self.lines, line)):
            found.setdefault(self.items[at], []).append(self.suggestions[at])
        return found


def label_of(suggestions: Iterable[Suggestion]) -> str:
    """One item's label, without spaces; or "". Punctuation on a word does not count."""
    return "+".join("_".join(s.label.split()) for s in without_marks(suggestions))


def without_marks(suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    """The suggestions for the words of one item or, if it has none, for its punctuation."""
    every = list(suggestions)
    return [suggestion for suggestion in every if suggestion.is_word] or every


def accepted_in(suggestions: Iterable[Suggestion]) -> str:
    """An item's label if the item is one word, and the label is the user's own; or ""."""
    words = without_marks(suggestions)
    return label_of(words) if len(words) == 1 and words[0].is_accepted else ""


def guessed(label: str) -> str:
    """A label marked as a suggestion."""
    return label + GUESS if label else NOTHING


def correction_in(value: str) -> str:
    """The tag that a person has put in place of a `guessed` one, or ""."""
    return "" if value.endswith(GUESS) or value == NOTHING else value


@dataclass(frozen=True)
class Original:
    """A file's bytes, and the document that was read from them."""

    document: Document
    data: bytes

    @property
    def name(self) -> str:
        """The file, as messages show it."""
        return self.document.name

    @cached_property
    def _codec(self) -> tuple[bytes, str]:
        """The byte order mark, and the encoding of what follows it."""
        marked = ((mark, name) for mark, name in _BYTE_ORDERS.items() if self.data.startswith(mark))
        return next(marked, (b"", self.document.encoding.removesuffix("-sig")))

    @cached_property
    def text(self) -> str:
        """The text with its own line ends."""
        mark, encoding = self._codec
        with suppress(UnicodeError):
            if self.encode(text := self.data[len(mark) :].decode(encoding)) == self.data:
                return text
        raise self.refusal(f"its bytes are not all valid {encoding}. Mend it, and save it as UTF-8")

    def lines(self) -> list[tuple[str, str]]:
        """Each line, and its line end. Line ``n`` is item ``n - 1``."""
        return [line for line in _LINE.findall(self.text) if any(line)]

    @property
    def line_end(self) -> str:
        """What ends the lines that are added."""
        first = _LINE.match(self.text)
        return (first and first[2]) or "\n"

    def read_again(self) -> Document:
        """The document as its reader saw it."""
        text = re.sub(r"\r\n?", "\n", self.text).replace("\ufeff", "")
        return replace(self.document, head=text, rest=iter(()))

    def encode(self, text: str, errors: str = "strict") -> bytes:
        """New text, saved as the file was."""
        mark, encoding = self._codec
        try:
            return mark + text.encode(encoding, errors)
        except UnicodeEncodeError as error:
            missing = error.object[error.start : error.end]
            raise self.refusal(
                f"a label has {missing!r}, which {encoding} lacks. Save the file as UTF-8"
            ) from None

    def with_lines(self, added: Mapping[int, str], removed: Container[int]) -> bytes:
        """The file without some lines, and with one added after some others, by their numbers."""
        parts, lines = [], self.lines()
        for number, (line, end) in enumerate(lines, 1):
            if number not in removed:
                parts += [line, end or self.line_end]
            if number in added:
                parts += [added[number], end or self.line_end]
        # A file that ends without a line end still does.
        return self.encode("".join(parts if lines[-1][1] else parts[:-1]))

    def refusal(self, reason: str) -> WordkindError:
        """The error for a file that cannot be written back."""
        return WordkindError(f"{self.name} cannot be annotated: {reason}. Nothing was written.")

    def lost_correction(self, line: int) -> WordkindError:
        """The error for a person's tag whose word cannot be found."""
        return self.refusal(
            f"line {line:,} has a corrected tag that no longer lines up with its word, and a "
            "correction is never dropped. Line it up again, or move it to a tier of your own"
        )
