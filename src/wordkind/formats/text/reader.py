"""Running text: prose, a sentence a line, or tokenised."""

import re
from collections.abc import Iterator

import regex

from wordkind.corpus.account import Origin
from wordkind.errors import WordkindError, option
from wordkind.formats.job import Job
from wordkind.formats.passages import END, SOFT_END, Passage, Style
from wordkind.sources.documents import Document, last_line_end

SAMPLE = 1 << 16
PROSE = Style(prose=True)

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_FULL_STOP = regex.compile(r"(?![?!])\p{Sentence_Terminal}")
_ENDS_SENTENCE = regex.compile(r"[\p{Sentence_Terminal}…][\p{P} \t]{0,20}+$", regex.MULTILINE)
_SURE_END = regex.compile(r"(?r)\n\n|(?: |\p{Ll}{5})[.!?](?=\s)|[。।]\n")
_UNSPACED = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
)
# Each pattern starts with its literal, which lets the search skip ahead.
_QUOTED = re.compile(r"'(?<![\w']')(?=\w)((?:[^'\n]|\n(?!\n)|(?<=\w)'(?=\w))*+)'(?!\w)")
_EDGE_APOSTROPHE = re.compile(r"'(?:(?<![\w']')(?=\w)|(?<=[^\s']')(?![\w']))")
_TYPED_QUOTED = re.compile(r"`(?=\w)([^`'\n]*+)'(?!\w)")


def read_prose(document: Document, job: Job) -> Iterator[Passage]:
    """Text whose line breaks may be sentence ends or mere wrapping."""
    return _read(document, job, _line_end(document.head[:SAMPLE]))


def read_lines(document: Document, job: Job) -> Iterator[Passage]:
    """Text in which every line break ends an utterance."""
    return _read(document, job, END)


def read_tokenized(document: Document, job: Job) -> Iterator[Passage]:
    """One sentence a line, tokens exactly as they stand."""
    require_spaces(document.name, document.head, job)
    for piece in document.pieces(wrap=True):
        yield Passage.of_text(Style(exact=True), Origin(document.name), piece)


def prose_passage(origin: Origin, text: str, line_end: str) -> Passage:
    """Raw text as a passage. An empty line always ends an utterance."""
    text = _COLOUR_CODE.sub("", text)
    text = _double_quotes(text.replace("’", "'").replace("‘", "'").replace("\u200b", " "))
    if line_end != END:
        # A form feed stands in for the empty line while the other line breaks are replaced.
        text = _BLANK_LINE.sub("\f", text)
    passage = Passage.of_text(PROSE, origin, text, line_end)
    passage.text = passage.text.replace("\f", f" {END} ")
    return passage


def _read(document: Document, job: Job, line_end: str) -> Iterator[Passage]:
    require_spaces(document.name, document.head, job)
    for piece in document.pieces(last_line_end if line_end == END else _last_sure_end, wrap=True):
        yield prose_passage(Origin(document.name), piece, line_end)


def _last_sure_end(text: str) -> int:
    found = _SURE_END.search(text)
    return found.end() if found else 0


def _line_end(sample: str) -> str:
    """What a line break means: all, where there are no full stops; nothing, in wrapped prose."""
    lines = sum(1 for line in sample.split("\n") if line.strip())
    if 20 * len(_FULL_STOP.findall(sample)) < lines:
        return END
    return SOFT_END if len(_ENDS_SENTENCE.findall(sample)) >= 0.7 * lines else ""


def _double_quotes(text: str) -> str:
    """Tell single quotation marks from the apostrophes that spell a glottal stop.

    Quotation marks come in pairs. Where most apostrophes at the edges of words do not, the
    language writes them as letters, and only a pair that closes after punctuation is a quotation.
    """
    text = _TYPED_QUOTED.sub(r'"\1"', text)
    requoted, pairs = _QUOTED.subn(r'"\1"', text)
    if not pairs or _mostly_paired(text, pairs):
        return requoted
    return _QUOTED.sub(lambda pair: f'"{pair[1]}"' if pair[1][-1] in ".,;:!?" else pair[0], text)


def has_single_quotes(text: str) -> bool:
    """Whether the apostrophes at the edges of words are quotation marks, and not letters."""
    text = text.replace("’", "'").replace("‘", "'")
    pairs = len(_QUOTED.findall(text))
    return pairs > 0 and _mostly_paired(text, pairs)


def _mostly_paired(text: str, pairs: int) -> bool:
    return 2 * pairs >= 0.7 * len(_EDGE_APOSTROPHE.findall(text))


def require_spaces(name: str, text: str, job: Job) -> None:
    """Refuse text in a script without spaces, unless its letters are what is studied."""
    sample = text[: SAMPLE // 8].replace("\u200b", " ")
    if job.options.unit == "letter" or sample.isascii():
        return
    chunks, characters = len(sample.split()), len(_UNSPACED.findall(sample))
    lines = sum(1 for line in sample.split("\n") if line.strip())
    if characters > (3 if chunks == lines else 12) * chunks:
        raise WordkindError(
            f"{name} has no spaces between its words, as is usual in Chinese, Japanese and Thai, "
            "and wordkind does not segment text. Run a word segmenter first, or study the "
            f"characters with {option('unit', 'letter')}."
        )
