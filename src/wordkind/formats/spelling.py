"""From a raw token to the tokens and marks that it stands for. Done once a type, not a token.

By default the module regex gives up the GIL for every match. On so short a string, getting it back
takes far longer than the match, so these calls say ``concurrent=False``.
"""

import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

import polars as pl
import regex

from wordkind.formats.orthography import DOTLESS_I
from wordkind.formats.passages import DROPPED, END, SOFT_END, Style

PLAIN_WORD = r"^[\p{L}\p{M}\p{N}]+$"

_INVISIBLE = r"[\u00ad\u200e\u200f\u202a-\u202e\u2066-\u2069]|\x1b\[[\d;]*m"
# Unicode's word breaks keep Armenian's marks inside words. Tibetan's tsheg ends a syllable.
_INSIDE = r"\p{L}\p{M}\p{N}\p{Word_Break=ALetter}\u055f\u0f0b\u0f0c\u200c\u200d"
_JOINER = r"['\-.·_@׳״]|(?<=\d)[,:](?=\d)"
_OPENING_APOSTROPHE = r"(?<![\p{P}--[(\[\"“«]])'"
_URL = r"(?<![a-z])[a-z]{2,8}://\S*[\w/]"
# Unicode lists Tibetan's shad only as terminal punctuation, since it also ends clauses.
TERMINALS = r"[\p{Sentence_Terminal}\u0f0d-\u0f12]"
_TERMINAL = regex.compile(rf"{TERMINALS}|…")
# Around a transcribed word. Hyphens, = and the like show how the word is bound, and stay on it.
_AROUND = r"\p{Terminal_Punctuation}\p{Ps}\p{Pe}\p{Pi}\p{Pf}\"…/\\*¿¡—–`"
_ABBREVIATION = regex.compile(
    r"(?!I$)\p{Lu}|(\p{L}{1,2}\.)+\p{L}|[A-Z][b-df-hj-np-tv-xz]{1,3}|Prof|Rev|Sra|Mme|Mlle|vs|cf"
)
# ○ is the Chinese numeral zero.
_PUNCTUATION = regex.compile(r"[[\p{P}\p{S}]--○]+", regex.VERSION1)
_ANY_INVISIBLE = regex.compile(_INVISIBLE)
_LETTER = regex.compile(r"\p{L}\p{M}*")


def normalise(tokens: pl.Series) -> pl.Series:
    """Compose accents, straighten apostrophes, and remove soft hyphens and other invisibles."""
    return tokens.str.normalize("NFC").str.replace_all("[’‘]", "'").str.replace_all(_INVISIBLE, "")


def normalised(token: str) -> str:
    """`normalise`, for one token."""
    if token.isascii() and token.isprintable():
        return token
    straight = unicodedata.normalize("NFC", token).replace("’", "'").replace("‘", "'")
    return _ANY_INVISIBLE.sub("", straight)


def begins_small(word: str) -> bool:
    """Whether a word's first letter is in lower case."""
    return unicodedata.category(word[0]) == "Ll"


def is_punctuation(token: str) -> bool:
    """Whether a token is punctuation or symbols alone."""
    return not token[:1].isalnum() and bool(_PUNCTUATION.fullmatch(token, concurrent=False))


@cache
def _is_terminal(mark: str) -> bool:
    return bool(_TERMINAL.match(mark))


@cache
def piece_pattern(letters: str) -> regex.Pattern[str]:
    """Finds each word of raw text or, with its second group, each run of one punctuation mark."""
    # A click begins a syllable, so ! at the end of a word is still an exclamation mark.
    anywhere = regex.escape(letters.replace("'", "").replace("!", ""))
    click = r"|!+(?=\p{L})" if "!" in letters else ""
    start = rf"[{anywhere}{'!' * bool(click)}]{{0,3}}" if anywhere or click else ""
    run = rf"{start}[\p{{L}}\p{{N}}](?:[{_INSIDE}{anywhere}]++|{_INVISIBLE}{click})*+"
    word = rf"(?:{_OPENING_APOSTROPHE})?{run}(?:(?:{_JOINER}){run})*+(?:'(?!'))?"
    return regex.compile(rf"({_URL}|{word}|([\p{{P}}\p{{S}}])\2*)", regex.VERSION1)


def peel(token: str, letters: str = "") -> tuple[str, str, str]:
    """The punctuation before a transcribed word, the word, and the punctuation after it."""
    if token.isalpha():
        return "", token, ""
    marks = set(filter(_is_around, token))
    rest = token.lstrip("".join(marks.difference(letters)))
    word = rest.rstrip("".join(marks.difference(letters.replace("!", ""))))
    return token.removesuffix(rest), word, rest[len(word) :]


@cache
def _is_around(mark: str) -> bool:
    return bool(regex.match(f"[{_AROUND}]", mark))


def split_prose(chunk: str, letters: str) -> Iterator[str]:
    """The words, punctuation and sentence ends in raw text that has no spaces."""
    word, ending = "", ""
    for token, mark in piece_pattern(letters).findall(chunk, concurrent=False):
        if not mark:
            # A stop before the chunk's first word, as in .5 or ...and, ends nothing.
            if ending and word:
                yield ending
            word, ending = token, ""
        elif _is_terminal(mark):
            if token != "." or not _ABBREVIATION.fullmatch(word, concurrent=False):
                ending = SOFT_END if token.startswith(("..", "…")) or word == "etc" else END
        elif ending:
            ending = SOFT_END
        yield token
    if ending:
        yield ending


@cache
def respeller(
    style: Style, *, split_spaces: bool, punctuation: str, by_letter: bool
) -> Callable[[str], tuple[str, ...]]:
    """A function that gives the tokens and marks that a raw token stands for."""
    replacement = {"keep": "", "drop": DROPPED, "boundary": END}[punctuation]

    dotless = str.maketrans("İI", "iı") if DOTLESS_I in style.letters else {}

    def units(token: str) -> list[str]:
        if token[0] == "\n":
            return [token]
        if is_punctuation(token):
            return [replacement or token]
        if by_letter:
            return _LETTER.findall(token.translate(dotless).lower())
        return [token]

    @lru_cache(maxsize=1 << 18)
    def respell(raw: str) -> tuple[str, ...]:
        tokens = raw.split()
        if style.prose:
            tokens = [token for chunk in tokens for token in split_prose(chunk, style.letters)]
        elif style.written:
            before, word, after = peel(" ".join(tokens), style.letters)
            tokens = [*before, word.strip(), *after]
        elif not split_spaces:
            tokens = [" ".join(tokens)]
        return tuple(unit for token in tokens if token for unit in units(token))

    return respell
