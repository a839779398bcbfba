"""Whether a capital belongs to a word, or only to the sentence that the word begins."""

import numpy as np
import polars as pl

from wordkind.arrays import Ints
from wordkind.corpus.vocabulary import find, lowered


def lower_forms(
    capitalised: pl.Series, words: pl.Series, inside: Ints
) -> tuple[pl.Series, Ints, Ints]:
    """Each word's lower-case form, that form's count inside sentences, and the word's own there.

    Only the inside of a sentence shows how a word is spelled. ``inside`` has the counts there of
    the distinct ``words``. A capital I is lowered to i or to Turkish ı, whichever the text has.
    """
    counts = np.append(inside, 0)
    dotted, dotless = lowered(capitalised), lowered(capitalised, dotless=True)
    own, as_dotted, as_dotless = (counts[find(of, words)] for of in (capitalised, dotted, dotless))
    lower = dotless.zip_with(pl.Series(as_dotless > as_dotted), dotted)
    return lower, np.maximum(as_dotted, as_dotless), own
