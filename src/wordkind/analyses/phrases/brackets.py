"""Sentences with their phrases in brackets."""

from collections.abc import Sequence
from string import ascii_uppercase

import numpy as np
import polars as pl

from wordkind.analyses.phrases.spans import Spans
from wordkind.corpus.corpus import Corpus


def class_name(level: int, label: int) -> str:
    """Classes of the first level are A0, A1…, those of the second B0, B1…"""
    return f"{ascii_uppercase[level]}{label}"


def bracketed(corpus: Corpus, levels: Sequence[Spans]) -> list[str]:
    """Each utterance, as ``[B2 [A0 in ] [A3 the box ] ]``.

    Above the first level, a phrase gets brackets only if it joins several.
    """
    tokens = pl.Series(corpus.words, dtype=pl.String).str.replace_all(" ", "_")[corpus.ids]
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
