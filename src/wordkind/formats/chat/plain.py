"""Parse a transcript's plain utterances all at once, as one long tier.

Most utterances are only words, each with one item on %mor. Python takes longer to go from one of
those to the next than to look up its words, so `parse_utterance` is kept for the others.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from operator import is_
from typing import NamedTuple

import numpy as np

from wordkind.arrays import Ints
from wordkind.formats.chat import tiers
from wordkind.formats.chat.tiers import Memo
from wordkind.formats.passages import NEXT
from wordkind.formats.spelling import is_punctuation

_JOINT = "\0"
_CODED = "\ncoded"
_BULLET = re.compile(f"\x15[^\x15{_JOINT}]*\x15")
_CODE = re.compile("[\\[<@\x15]")


class Run(NamedTuple):
    """The plain utterances from ``start`` to before ``stop``, as a `Passage` has them."""

    start: int
    stop: int
    tokens: list[str]
    tags: list[str]


def plain_runs(mains: Sequence[str], mors: Sequence[str]) -> Iterator[Run]:
    """The runs, some of them empty, into which the utterances that are not plain cut the rest."""
    text = _BULLET.sub(" ", _joined(mains))
    tokens = list(filter(None, map(_WORDS.__getitem__, text.split())))
    starts = _places(NEXT, tokens)
    if any(mors):
        tags = list(filter(None, map(_TAGS.__getitem__, _joined(mors).split())))
        tag_starts = _places(NEXT, tags)
    else:
        tags, tag_starts = [""] * len(tokens), starts
    if len(starts) != len(mains) + 1 or len(tag_starts) != len(starts):
        yield from no_runs(len(mains))  # The text itself has the joint.
        return
    is_other = (np.diff(starts) != np.diff(tag_starts)) | (np.diff(starts) == 1)
    is_other[starts.searchsorted(_places(_CODED, tokens)) - 1] = True
    first, word_at, tag_at = 0, starts.tolist(), tag_starts.tolist()
    for stop in [*np.flatnonzero(is_other).tolist(), len(mains)]:
        words = tokens[word_at[first] : word_at[stop]]
        yield Run(first, stop, words, tags[tag_at[first] : tag_at[stop]])
        first = stop + 1


def no_runs(utterances: int) -> Iterator[Run]:
    """What `plain_runs` would give if no utterance were plain."""
    return (Run(stop, stop, [], []) for stop in range(utterances + 1))


def _joined(tiers: Iterable[str]) -> str:
    return f" {_JOINT} ".join(["", *tiers, ""])


def _places(mark: str, items: list[str]) -> Ints:
    return np.flatnonzero(np.frombuffer(bytearray(map(is_, items, repeat(mark))), bool))


def _plain_word(raw: str) -> str:
    """The one word that a raw token is, "" for punctuation, or else ``_CODED``."""
    words = [token for token in tiers.clean(raw) if not is_punctuation(token)]
    is_coded = _CODE.search(raw) or len(words) > 1 or any(of.startswith("\n") for of in words)
    return _CODED if is_coded else "".join(words)


_WORDS, _TAGS = Memo(_plain_word), Memo(tiers.mor_tag)
_WORDS[_JOINT], _TAGS[_JOINT] = NEXT, NEXT
