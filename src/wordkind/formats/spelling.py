"""From a raw token to the tokens and marks that it stands for. Done once a type, not a token."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache

import polars as pl
import regex

from wordkind.formats.passages import DROPPED, END, SOFT_END

PLAIN_WORD = r"^[\p{L}\p{M}\p{N}]+$"

_LETTERS = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}\u200c\u200d]*+"
_JOINER = r"['\-.·_@׳״]|(?<=\d)[,:](?=\d)"
_WORD = rf"(?:(?<![\p{{P}}--[(\[\"“«]])')?{_LETTERS}(?:(?:{_JOINER}){_LETTERS})*+(?:'(?!'))?"
_URL = r"(?<![a-z])[a-z]{2,8}://\S*[\w/]"
_PIECES = regex.compile(rf"({_URL}|{_WORD}|([\p{{P}}\p{{S}}])\2*)", regex.VERSION1)
_TERMINAL = regex.compile(r"[\p{Sentence_Terminal}…]")
_ABBREVIATION = regex.compile(
    r"(?!I$)\p{Lu}|(\p{L}{1,2}\.)+\p{L}|[A-Z][b-df-hj-np-tv-xz]{1,3}|Prof|Rev|Sra|Mme|Mlle|vs|cf"
)
# ○ is the Chinese numeral zero.
_PUNCTUATION = regex.compile(r"[[\p{P}\p{S}]--○]+", regex.VERSION1)
_LETTER = regex.compile(r"\p{L}\p{M}*")


def normalise(tokens: pl.Series) -> pl.Series:
    """Compose accents, straighten apostrophes, and remove soft hyphens and direction marks."""
    return (
        tokens.str.normalize("NFC")
        .str.replace_all("[’‘]", "'")
        .str.replace_all(r"[\u00ad\u200e\u200f\u202a-\u202e\u2066-\u2069]", "")
    )


def is_punctuation(token: str) -> bool:
    """Whether a token is punctuation or symbols alone."""
    return not token[:1].isalnum() and bool(_PUNCTUATION.fullmatch(token))


@cache
def _is_terminal(mark: str) -> bool:
    return bool(_TERMINAL.match(mark))


def split_prose(chunk: str) -> Iterator[str]:
    """The words, punctuation and sentence ends in raw text that has no spaces."""
    word, ending = "", ""
    for token, mark in _PIECES.findall(chunk):
        if not mark:
            # A stop before the chunk's first word, as in .5 or ...and, ends nothing.
            if ending and word:
                yield ending
            word, ending = token, ""
        elif _is_terminal(mark):
            if token != "." or not _ABBREVIATION.fullmatch(word):
                ending = SOFT_END if token.startswith(("..", "…")) or word == "etc" else END
        elif ending:
            ending = SOFT_END
        yield token
    if ending:
        yield ending


def respeller(
    *, prose: bool, split_spaces: bool, punctuation: str, letters: bool
) -> Callable[[str], tuple[str, ...]]:
    """A function that gives the tokens and marks that a raw token stands for."""
    replacement = {"keep": "", "drop": DROPPED, "boundary": END}[punctuation]

    def units(token: str) -> list[str]:
        if token[0] == "\n":
            return [token]
        if is_punctuation(token):
            return [replacement or token]
        return _LETTER.findall(token.lower()) if letters else [token]

    @lru_cache(maxsize=1 << 18)
    def respell(raw: str) -> tuple[str, ...]:
        tokens = raw.split()
        if prose:
            tokens = [token for chunk in tokens for token in split_prose(chunk)]
        elif tokens and not split_spaces:
            tokens = [" ".join(tokens)]
        return tuple(unit for token in tokens for unit in units(token))

    return respell
