"""Spell out a corpus of words, which takes far less time than reading its files again."""

import numpy as np
import polars as pl

from wordkind.arrays import offsets_of, spans
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.vocabulary import rank_words
from wordkind.formats.passages import DROPPED, Style
from wordkind.formats.spelling import respeller


def spelled_out(corpus: Corpus) -> Corpus:
    """The letters of each utterance, in lower case and without punctuation."""
    style = Style(letters=corpus.reading.get("letters") or "")
    spell = respeller(style, split_spaces=False, punctuation="drop", by_letter=True)
    spellings = [[letter for letter in spell(word) if letter != DROPPED] for word in corpus.words]
    lengths = np.array(list(map(len, spellings)))
    letters = pl.Series([letter for word in spellings for letter in word], dtype=pl.String)
    words, counts, ids = rank_words(letters, np.repeat(corpus.counts, lengths))
    firsts = offsets_of(lengths)
    # In shards, since each letter's index takes several times the memory of its id.
    shards = (ids[spans(firsts[shard.ids], lengths[shard.ids])] for shard in corpus.shards())
    before = offsets_of(lengths[corpus.ids])
    has_letters = np.diff(before[corpus.offsets]) > 0
    utterances, places = corpus.gaps[has_letters[corpus.gaps[:, 0]]].T
    return Corpus(
        words=words,
        counts=counts,
        ids=np.concatenate(list(shards)),
        offsets=np.unique(before[corpus.offsets]),
        gaps=np.column_stack([offsets_of(has_letters)[utterances], before[places]]),
        origins=corpus.origins,
        origin_ids=corpus.origin_ids[has_letters],
        unit="letter",
    )
