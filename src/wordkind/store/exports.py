"""A corpus as text that other programs read."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from wordkind.data.arrays import Ints
from wordkind.data.corpus import UNTAGGED, Corpus
from wordkind.data.options import ExportFormat

PIECE_TOKENS = 1 << 17

_UPOS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"


def export_corpus(corpus: Corpus, form: ExportFormat) -> Iterator[str]:
    """The corpus in pieces of text. A gap ends a sentence just as an utterance's end does."""
    words = pl.Series(corpus.words, dtype=pl.String)
    if form == "text":
        words = words.str.replace_all(" ", "_", literal=True)
    names = pl.Series([*corpus.tag_names, "_" if form == "conllu" else ""], dtype=pl.String)
    line = _line(form, universal=set(corpus.tag_names) <= set(_UPOS.split()))
    sentences = 0
    for shard in corpus.shards(PIECE_TOKENS):
        lengths = np.diff(np.union1d(shard.offsets, shard.gaps[:, 1]))
        tags = np.full(shard.tokens, UNTAGGED) if shard.tags is None else shard.tags
        frame = _frame(lengths, sentences).with_columns(word=words[shard.ids], tag=names[tags])
        yield frame.select(line.str.join("")).item()
        sentences += len(lengths)


def _frame(lengths: Ints, first: int) -> pl.DataFrame:
    numbers = np.arange(1, lengths.sum() + 1) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    return pl.DataFrame(
        {
            "sentence": np.repeat(np.arange(len(lengths)) + first + 1, lengths),
            "number": numbers,
            "last": numbers == np.repeat(lengths, lengths),
        }
    )


def _line(form: ExportFormat, *, universal: bool) -> pl.Expr:
    def ending(last: str, other: str) -> pl.Expr:
        return pl.when("last").then(pl.lit(last)).otherwise(pl.lit(other))

    if form == "text":
        return pl.col("word") + ending("\n", " ")
    if form == "tsv":
        return pl.format("{}\t{}", "word", "tag") + ending("\n\n", "\n")
    text = pl.col("word").str.join(" ").over("sentence")
    comments = pl.format("# sent_id = {}\n# text = {}\n", "sentence", text)
    # Only the 17 universal tags may stand in UPOS; any others go to XPOS.
    columns = "{}\t{}\t_\t" + ("{}\t_" if universal else "_\t{}") + "\t_" * 5
    return (
        pl.when(pl.col("number") == 1).then(comments).otherwise(pl.lit(""))
        + pl.format(columns, "number", "word", "tag")
        + ending("\n\n", "\n")
    )
