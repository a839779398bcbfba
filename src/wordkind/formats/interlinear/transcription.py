"""Tell the words of a transcription from its punctuation, placeholders and remarks."""

import re
from collections.abc import Iterator, Sequence

from wordkind.formats.interlinear.alignment import BOUNDARIES, Token
from wordkind.formats.passages import GAP
from wordkind.formats.spelling import peel

PLACEHOLDER = "\nplaceholder"

_BRACKETS = {"[": "]", "<": ">", "{": "}", "((": "))"}
# A zero, or the edge of a clause, as GRAID and Multi-CAST write them.
_PLACEHOLDER = re.compile(r"[0Ø∅](_.*)?|ZERO|#.*|%|\(\.+\)|\(\d*\.\d+\)")
_UNCLEAR = re.compile(r"\W*+(xxx+|unclear|inaudible|unintelligible|ui>)\W*|\(?[?*]{3,}\)?|\(\?+\)")


def kinds_of(tokens: Sequence[Token]) -> Iterator[tuple[Token, str, str, str]]:
    """Each token, with the punctuation before its word, the word or a mark, and that after."""
    remarks = _in_brackets([token.form for token in tokens])
    for at, token in enumerate(tokens):
        form = token.form
        before, word, after = peel(form)
        unclear = _UNCLEAR.fullmatch(form.casefold())
        if unclear and (at in remarks or not word.isalpha() or word.casefold() == "xxx"):
            yield token, "", GAP, ""
        elif at in remarks or any(map(_PLACEHOLDER.fullmatch, (form, word.strip(BOUNDARIES)))):
            yield token, "", PLACEHOLDER, ""
        else:
            yield token, before, word, after


def is_placeholder(form: str) -> bool:
    """Whether a form stands for a zero or the edge of a clause."""
    return bool(_PLACEHOLDER.fullmatch(form))


def _in_brackets(forms: list[str]) -> set[int]:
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
