"""Tell the words of a transcription from its punctuation, placeholders and remarks."""

import re
from collections.abc import Sequence
from functools import lru_cache

from wordkind.formats.interlinear.tokens import BOUNDARIES
from wordkind.formats.passages import GAP
from wordkind.formats.spelling import peel

PLACEHOLDER = "\nplaceholder"

_BRACKETS = {"[": "]", "<": ">", "{": "}", "((": "))"}
# A zero, or the edge of a clause, as GRAID and Multi-CAST write them.
_PLACEHOLDER = re.compile(r"[0Ø∅](_.*)?|ZERO|#.*|%|\(\.+\)|\(\d*\.\d+\)")
_UNCLEAR = re.compile(r"\W*+(xxx+|unclear|inaudible|unintelligible|ui>)\W*|\(?[?*]{3,}\)?|\(\?+\)")


def non_words(forms: Sequence[str]) -> dict[int, str]:
    """The places in an utterance that hold no word, each with ``GAP`` or ``PLACEHOLDER``."""
    if all(map(_is_surely_word, forms)):
        return {}
    remarks = _in_brackets(forms)
    marks = (_mark(form, is_remark=at in remarks) for at, form in enumerate(forms))
    return {at: mark for at, mark in enumerate(marks) if mark}


@lru_cache(maxsize=1 << 16)
def _is_surely_word(form: str) -> bool:
    return not form.startswith(tuple(_BRACKETS)) and not _mark(form, is_remark=False)


def _mark(form: str, *, is_remark: bool) -> str:
    word = peel(form)[1]
    # Outside brackets, "unclear" may be a word of the text.
    is_notation = is_remark or not word.isalpha() or word.casefold() == "xxx"
    if is_notation and _UNCLEAR.fullmatch(form.casefold()):
        return GAP
    if is_remark or is_placeholder(form) or is_placeholder(word.strip(BOUNDARIES)):
        return PLACEHOLDER
    return ""


def is_placeholder(form: str) -> bool:
    """Whether a form stands for a zero or the edge of a clause."""
    return bool(_PLACEHOLDER.fullmatch(form))


def _in_brackets(forms: Sequence[str]) -> set[int]:
    """The places of the tokens in remarks such as [PAUSE], <p:> or ((both laugh))."""
    inside: set[int] = set()
    start, closer = 0, ""
    for at, form in enumerate(forms):
        if opener := next(filter(form.startswith, _BRACKETS), ""):
            start, closer = at, _BRACKETS[opener]
        if closer and closer in form:
            # [t]he is a word with a letter restored.
            if not any(map(str.isalpha, form.rpartition(closer)[2])):
                inside.update(range(start, at + 1))
            closer = ""
    return inside
