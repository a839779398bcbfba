"""Sentences with their phrases in brackets."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase

import numpy as np
import polars as pl

from wordkind.analyses.phrases.spans import Spans
from wordkind.corpus.corpus import Corpus

SHARD_TOKENS = 50_000
"""Tokens as text take far more memory than as ids, so only this many are written at a time."""


def class_name(level: int, label: int) -> str:
    """Classes of the first level are A0, A1…, those of the second B0, B1…"""
    return f"{ascii_uppercase[level]}{label}"


def bracketed(corpus: Corpus, levels: Sequence[Spans]) -> Iterator[str]:
    """Each utterance, as ``[B2 [A0 in ] [A3 the box ] ]``.

    Above the first level, a phrase gets brackets only if it joins several.
    """
    words, start = pl.Series(corpus.words, dtype=pl.String).str.replace_all(" ", "_"), 0
    for shard in corpus.shards(SHARD_TOKENS):
        within = [spans.within(start, start + shard.tokens) for spans in levels]
        yield from _lines(shard, words[shard.ids], within)
        start += shard.tokens


def _lines(corpus: Corpus, tokens: pl.Series, levels: Sequence[Spans]) -> list[str]:
    for level, spans in enumerate(levels):
        shown = np.ones(len(spans), bool)
        if level:
            below = levels[level - 1]
            shown = below.stops[np.searchsorted(below.starts, spans.starts)] < spans.stops
        opening = [
            f"[{class_name(level, label)} " for label in range(spans.classes.max(initial=0) + 1)
        ]
        labels, closes = np.full((2, corpus.tokens), -1)
        labels[spans.starts[shown]], closes[spans.stops[shown] - 1] = spans.classes[shown], 0
        tokens = pl.Series([*opening, ""])[labels] + tokens + pl.Series([" ]", ""])[closes]
    utterances = np.repeat(np.arange(len(corpus)), np.diff(corpus.offsets))
    lines = pl.DataFrame({"utterance": utterances, "token": tokens}).group_by(
        "utterance", maintain_order=True
    )
    return lines.agg(pl.col("token").str.join(" "))["token"].to_list()
