"""Plain text has nowhere to put tags, so its copy is CoNLL-U, with every mark and sentence."""

import io
import re
import unicodedata
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple

from wordkind.formats.conllu.marks import EMPTY
from wordkind.formats.conllu.writer import token_line
from wordkind.formats.job import Job
from wordkind.formats.orthography import with_plain_quotes
from wordkind.formats.passages import chunks
from wordkind.formats.spelling import is_punctuation, piece_pattern
from wordkind.formats.writing import Original, Suggestion, Suggestions

_OPENERS = ("Ps", "Pi", "Pd")


class _Token(NamedTuple):
    form: str
    line: int
    is_spaced: bool
    """Whether a space stands before it."""
    suggestion: Suggestion | None


def as_conllu(
    clean: Callable[[str], str] = str, *, exact: bool = False
) -> Callable[[Original, Suggestions, Job], bytes]:
    """The writer for a format whose reader first applies ``clean``. ``exact`` splits no token."""

    def write(original: Original, suggestions: Suggestions, job: Job) -> bytes:
        text = clean(original.read_again().head)
        letters = job.options.letters or ""
        tokens = _exact(text, suggestions) if exact else _prose(text, letters, suggestions)
        name = "_".join(original.document.path.stem.replace("/", " ").split())
        copy = io.BytesIO()
        for number, sentence in enumerate(_sentences(tokens), 1):
            block = _block(f"{name}-{number}", sentence, suggestions.universal)
            copy.write(unicodedata.normalize("NFC", block).encode())
        return copy.getvalue()

    return write


def _exact(text: str, suggestions: Suggestions) -> Iterator[_Token]:
    for number, line in enumerate(text.split("\n"), 1):
        found = suggestions.on(number)
        yield from _paired(((form, True) for form in line.split()), chain(*found.values()), number)


def _prose(text: str, letters: str, suggestions: Suggestions) -> Iterator[_Token]:
    # Words are found as the reader finds them, and then cut from the text as it was written.
    plain = with_plain_quotes(re.sub(r"(?<!\n)\n(?!\n)", " ", text), letters)
    start, items = 0, count()
    for number, line in enumerate(text.split("\n"), 1):
        found = suggestions.on(number)
        for written, read in zip(
            chunks(line), chunks(plain[start : start + len(line)]), strict=True
        ):
            pieces = ((written[a:b], spaced) for a, b, spaced in _spans(read, letters))
            yield from _paired(pieces, found.get(next(items), ()), number)
        start += len(line) + 1


@lru_cache(maxsize=1 << 16)
def _spans(chunk: str, letters: str) -> list[tuple[int, int, bool]]:
    """Where each word and mark of a chunk stands, and whether a space is before it."""
    spans = [found.span() for found in piece_pattern(letters).finditer(chunk)] or [(0, len(chunk))]
    ends = [0, *(stop for _, stop in spans)]
    return [
        (start, stop, not end or any(map(str.isspace, chunk[end:start])))
        for (start, stop), end in zip(spans, ends, strict=False)
    ]


def _paired(
    pieces: Iterable[tuple[str, bool]], suggestions: Iterable[Suggestion], line: int
) -> Iterator[_Token]:
    """Give words their suggestions in order. Punctuation has some only if the model read it."""
    waiting = deque(suggestions)
    for form, is_spaced in pieces:
        is_its_own = waiting and waiting[0].is_word != is_punctuation(form)
        yield _Token(form, line, is_spaced, waiting.popleft() if is_its_own else None)


def _sentences(tokens: Iterable[_Token]) -> Iterator[list[_Token]]:
    sentence: list[_Token] = []
    for token in tokens:
        if token.suggestion and token.suggestion.begins_utterance:
            at = _start_of_next(sentence, token)
            if at:
                yield sentence[:at]
            sentence = sentence[at:]
        sentence.append(token)
    if sentence:
        yield sentence


def _start_of_next(before: list[_Token], first: _Token) -> int:
    """Opening marks belong to the sentence that follows them."""
    at, following = len(before), first
    while at and not (mark := before[at - 1]).suggestion and mark.line == first.line:
        opens = unicodedata.category(mark.form[0]) in _OPENERS or mark.form[0] in "¿¡"
        is_attached = not following.is_spaced and (mark.is_spaced or opens)
        if not is_punctuation(mark.form) or not (is_attached or (opens and mark.is_spaced)):
            break
        at, following = at - 1, mark
    return at


def _block(identifier: str, sentence: list[_Token], universal: Collection[str]) -> str:
    text = "".join(" " * token.is_spaced + token.form for token in sentence).lstrip()
    lines = [f"# sent_id = {identifier}", f"# text = {text}"]
    for number, token in enumerate(sentence, 1):
        is_joined = number < len(sentence) and not sentence[number].is_spaced
        fields = [str(number), token.form, *[EMPTY] * 7, "SpaceAfter=No" if is_joined else EMPTY]
        lines.append(token_line(fields, token.suggestion, universal))
    return "\n".join([*lines, "", ""])
