"""A universal tag for each token of a text."""

import numpy as np
import polars as pl

from wordkind.arrays import Ints, percent
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.universal import UPOS
from wordkind.corpus.vocabulary import match_words
from wordkind.methods.model import Model
from wordkind.methods.pos.tokens import place_unseen


def likeliest_tags(model: Model, corpus: Corpus) -> tuple[Ints, Ints]:
    """(tokens,) The likeliest tag of each token's word, and its probability in per cent."""
    learned = model.details["tag_chances"].astype(np.float32)
    known = match_words(corpus.words, model.words)
    chances, symbols = learned[known], model.contexts.symbols[known]
    if len(unseen := np.flatnonzero(known < 0)):
        chances[unseen] = place_unseen(model, corpus, symbols, unseen, learned)[1]
        # A model of bare words has no marks to liken a new one to.
        spellings = pl.Series(corpus.words, dtype=pl.String)[unseen]
        chances[unseen[spellings.str.contains(r"^\p{P}+$").to_numpy()]] = np.equal(UPOS, "PUNCT")
    # Only what the user says is certain.
    sure = np.minimum(percent(chances.max(axis=1)), 99).astype(np.int8)
    return chances.argmax(axis=1).astype(np.int32)[corpus.ids], sure[corpus.ids]
