"""Keep e-mail addresses, URLs and phone numbers out of the pages that people share."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from wordkind.arrays import Bools
from wordkind.corpus.corpus import Corpus

PHONE_DIGITS = 7

_DOMAINS = "com|org|net|edu|gov|mil|int|info|biz|io|co|ac|me|app|dev|eu|uk|de|fr|nl|ca|au|ru|ch"
_ADDRESS = rf"(?i)\w@[\w-]+\.\w|[a-z]://|www\.|\b(?:mailto|tel):|[\w-]{{2}}\.(?:{_DOMAINS})\b"
_PHONE = rf"\d(?:[ ()./–-]{{0,2}}\d){{{PHONE_DIGITS - 1}}}"
_YEARS = r"^(?:1\d|20)\d\d(?:[–-](?:1\d|20)\d\d)?$"


def hidden_words(words: Sequence[str], corpus: Corpus | None) -> list[str]:
    """The words, with a numbered placeholder for each that is an address or a phone number."""
    series = pl.Series(words, dtype=pl.String)
    private = series.str.contains(_ADDRESS) | series.str.contains(_PHONE)
    found = private.to_numpy(writable=True)
    if corpus is not None:
        found |= _parts_of_phone_numbers(series, corpus)
    shown = list(words)
    for number, word in enumerate(
        np.flatnonzero(found & ~series.str.contains(_YEARS).to_numpy()), 1
    ):
        shown[word] = f"[hidden-{number}]"
    return shown


def _parts_of_phone_numbers(words: pl.Series, corpus: Corpus) -> Bools:
    """(words,) The groups of digits that mostly stand among others, as in 020 7946 0958."""
    digits = (
        words.str.count_matches(r"\d").to_numpy() * words.str.contains(r"^[\d()+.-]+$").to_numpy()
    )
    tokens = np.flatnonzero((digits > 0)[corpus.ids])
    ids = corpus.ids[tokens]
    is_first = corpus.offsets[corpus.offsets.searchsorted(tokens)] == tokens
    runs = np.cumsum((np.diff(tokens, prepend=-2) > 1) | is_first)
    is_long = (np.bincount(runs, digits[ids]) >= PHONE_DIGITS) & (np.bincount(runs) > 1)
    inside, every = (np.bincount(of, minlength=len(words)) for of in (ids[is_long[runs]], ids))
    return np.asarray(2 * inside > every)
