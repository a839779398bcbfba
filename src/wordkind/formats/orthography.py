"""Which marks are letters. One decision serves the whole corpus, whatever its formats.

Many languages write length, clicks, glottal stops or the edges of clitics with marks that others
use as punctuation. Punctuation follows words; a mark that often stands before a letter is one.
"""

import re
from collections import Counter

CANDIDATES = ":?!=~`^|"
DOTLESS_I = "ı"
"""Among the letters, this says that the capital of i is İ, and that I is the capital of ı."""
COMMON_SHARE = 0.01
"""A mark that stands inside this share of the words is a letter, whatever else it is used for."""
PAIRED_SHARE = 0.7
"""If so many of the apostrophes at the edges of words pair up, they could be quotation marks."""

_ADDRESS = re.compile(r"(?<!\S)\S*?(?:://|@|www\.)\S*")
# Each pattern starts with its literal, which lets the search skip ahead.
_IN_QUOTES = r"((?:[^'\n]|\n(?=soft)|(?<=\w)'(?=\w))*+)"
_QUOTED = re.compile(rf"'(?<![\w']')(?=\w){_IN_QUOTES}'(?!\w)")
_TEX_QUOTED = re.compile(r"`(?<![\w`]`)(?=\w)([^`'\n]*+)['`](?![\w'])")
_TEX_OPENING, _TEX_CLOSING = re.compile(r"``(?<!\w``)"), re.compile(r"''(?!\w)")
_EDGE_APOSTROPHE = re.compile(r"'(?:(?<![\w']')(?=\w)|(?<=[^\s']')(?![\w']))")
_WORD = re.compile(r"'?\w+(?:'\w+)*'?")
_ENGLISH_CLITIC = re.compile(r"'(?:s|t|d|m|ll|re|ve)$")


def find_letters(text: str) -> str:
    """The marks that a sample of a corpus uses as letters."""
    text = _straightened(text)
    if any(sign in text for sign in ("://", "@", "www.")):
        text = _ADDRESS.sub("", text)
    words = len(text.split())
    unquoted = _TEX_QUOTED.sub(r"\1", text)
    letters = [
        mark for mark in CANDIDATES if mark in unquoted and _is_letter(mark, unquoted, words)
    ]
    if _apostrophe_is_letter(_without_sure_quotes(unquoted), words):
        letters.append("'")
    if text.count(DOTLESS_I) > COMMON_SHARE * words:
        letters.append(DOTLESS_I)
    return "".join(letters)


def _is_letter(mark: str, text: str, words: int) -> bool:
    sign = re.escape(mark)
    # What follows it tells the words apart well enough, so that one typing slip does not count.
    inside = re.findall(rf"{sign}(?<![\d{sign}]{sign})[^\W\d_]\w*", text)
    is_common = len(inside) > COMMON_SHARE * words and len(set(inside)) > 1
    return is_common or 2 * len(inside) >= text.count(mark) > 0


def _apostrophe_is_letter(text: str, words: int) -> bool:
    """A quotation mark can stand by any word, so the words that bear it also occur without it."""
    edges = len(_EDGE_APOSTROPHE.findall(text))
    if edges <= COMMON_SHARE * words:
        return False
    counts = Counter(_WORD.findall(text.lower()))
    marked = [word for word in counts if word != word.strip("'")]
    if 2 * sum(counts[word] for word in marked if word.strip("'") not in counts) <= edges:
        return False
    paired = 2 * len(_QUOTED.findall(text)) >= PAIRED_SHARE * edges
    inside = any("'" in _ENGLISH_CLITIC.sub("", word.strip("'")) for word in counts)
    return inside or not paired


def with_plain_quotes(text: str, letters: str) -> str:
    """The text with ``"`` for every mark that is a quotation mark. No character changes its place.

    Where the apostrophe is a letter, only a pair that closes after punctuation is a quotation.
    """
    text = _straightened(text)
    if "`" not in letters:
        text = _TEX_QUOTED.sub(r'"\1"', text)
    return _without_sure_quotes(text, letters) if "'" in letters else _QUOTED.sub(r'"\1"', text)


def _without_sure_quotes(text: str, letters: str = "") -> str:
    closers = set(".,;:!?") - set(letters)
    return _QUOTED.sub(lambda pair: f'"{pair[1]}"' if pair[1][-1] in closers else pair[0], text)


def _straightened(text: str) -> str:
    """Curly apostrophes become straight, and TeX's doubled marks become double quotation marks."""
    text = text.replace("’", "'").replace("‘", "'")
    return _TEX_CLOSING.sub('""', _TEX_OPENING.sub('""', text))
