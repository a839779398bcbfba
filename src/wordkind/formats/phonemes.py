"""Phoneme transcripts: a character a phoneme, or spaced phonemes with ``;eword`` after words."""

import re
from collections.abc import Iterator

import regex

from wordkind.corpus.account import Origin
from wordkind.errors import option
from wordkind.formats.job import Job
from wordkind.formats.passages import Passage, Style
from wordkind.sources.documents import Document, UnreadableError

WORD_END = ";eword"
ODD_SHARE = 0.25
"""In an ASCII phonetic alphabet, over this share of the words have capitals or signs inside."""
MOST_STOPS = 0.02
"""With more punctuation a token than this, a text is spelled and not transcribed."""
SPACED_LETTERS = 1.4
"""With fewer letters a token than this, the tokens are phonemes and not words."""

# Length, secondary articulation and tied letters belong to the phoneme before them.
PHONEME = regex.compile(r"\S(?:[\u035c\u0361]\S|[\p{M}ːˑʰʲʷˠˤⁿʼ˞])*")
_STRESS = re.compile("[ˈˌ]|;esyll")
_ASCII_SYMBOLS = re.compile(r"[a-z][A-Z&*#%~]|[&*#%~][a-zA-Z]|[A-Z][0-9]")
_FULL_STOP = re.compile(r"[.,?!](\s|$)")


def recognise(sample: str) -> bool:
    """Whether the text marks its word ends, or spells in an ASCII phonetic alphabet."""
    if WORD_END in sample:
        return True
    tokens = sample[:2000].split()
    odd = sum(bool(_ASCII_SYMBOLS.search(token)) for token in tokens)
    return odd > max(ODD_SHARE * len(tokens), 2) and not _FULL_STOP.search(sample)


def read(document: Document, job: Job) -> Iterator[Passage]:
    """An utterance a line, as phonemes or as the words that they spell."""
    sample = document.head[:8000]
    tokens, marked = sample.split(), WORD_END in sample
    if not marked and len(_FULL_STOP.findall(sample)) > MOST_STOPS * len(tokens):
        raise UnreadableError(
            "files that are not phoneme transcripts",
            f"{document.name} has punctuation, so it is spelled text, not a phoneme transcript. "
            f"Study its letters with {option('unit', 'letter')}.",
        )
    # In spaced IPA a token such as tʃ or aɪ is one phoneme, and most tokens are one letter.
    spaced = marked or len(PHONEME.findall(sample)) < SPACED_LETTERS * len(tokens)
    for line, piece in document.numbered_pieces(wrap=True):
        text = _STRESS.sub("", piece)
        if job.options.unit == "phoneme":
            text = text.replace(WORD_END, "") if spaced else PHONEME.sub(r"\g<0> ", text)
        elif marked:
            text = re.sub(r"[^\S\n]+", "", text).replace(WORD_END, " ")
        yield Passage.of_text(Style(), Origin(document.name), text, line=job.place(line))
