"""Line up two rows of a text by the columns that their tokens begin in, as Toolbox shows them."""

import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate, pairwise

from wordkind.formats.interlinear.tokens import Spaced

# Toolbox counts bytes, its later versions characters, and a typist the letters that take up room.
# An editor may since have composed or decomposed the accents, so both forms are tried.
WIDTHS: list[Callable[[str], int]] = [
    lambda text: len(text.encode()),
    lambda text: len(unicodedata.normalize("NFD", text).encode()),
    lambda text: len(unicodedata.normalize("NFC", text).encode()),
    lambda text: len(unicodedata.normalize("NFD", text)),
    lambda text: len(unicodedata.normalize("NFC", text)),
    len,
    lambda text: sum(not unicodedata.combining(character) for character in text),
]
WIDEST_SPACING = 2
"""More spaces than a typist puts between two tokens are a blank that was left on purpose."""


def by_column(upper: list[Spaced], lower: list[Spaced], width: Callable[[str], int]) -> list[int]:
    """The upper token that each lower one begins under, if the columns fit at this ``width``."""

    def starts(tokens: list[Spaced]) -> list[int]:
        steps = (width(before.form + token.space) for before, token in pairwise(tokens))
        return [0, *accumulate(steps)]

    if not all(token.space for token in upper[1:] + lower[1:]):
        return []  # They are not in one line.
    columns = starts(upper)
    hosts: list[int] = []
    for start in starts(lower):
        host = bisect_right(columns, start) - 1
        if hosts[-1:] != [host] and start != columns[host]:
            return []
        hosts.append(host)
    # Short tokens can fit under a long one by chance, so a column may be empty only by a blank.
    filled = len(set(hosts))
    has_blanks = filled > 1 and any(len(token.space) > WIDEST_SPACING for token in lower)
    return hosts if filled == len(upper) or has_blanks else []
