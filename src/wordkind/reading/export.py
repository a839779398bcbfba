"""`export`: a corpus as text that other programs read."""

from collections.abc import Collection, Generator, Iterator
from typing import TextIO, Unpack, get_args

import numpy as np
import polars as pl

from wordkind.arrays import Ints
from wordkind.corpus.corpus import UNTAGGED, Corpus
from wordkind.corpus.universal import universal_among
from wordkind.errors import WordkindError, listing
from wordkind.formats.options import ExportFormat, ReadKeywords, ReadOptions
from wordkind.keywords import takes
from wordkind.reading.read import CorpusLike, read

PIECE_TOKENS = 1 << 17


@takes(ReadOptions)
def export(
    corpus: CorpusLike,
    *,
    format: ExportFormat = "tsv",
    file: TextIO | None = None,
    **options: Unpack[ReadKeywords],
) -> str:
    """Write out the corpus as the analyses see it.

    Parameters
    ----------
    corpus
        Anything that `read` takes.
    format
        ``tsv`` is a word and its tag on each line, ``text`` an utterance a line, and ``table`` a
        row a token, with its file, speaker, child, age and every layer.
    file
        An open file to write to.
    **options

    Returns
    -------
    str
        The text, or "" if it went to ``file``.
    """
    if format not in get_args(ExportFormat):
        raise WordkindError(f"{format!r} is not one of {listing(get_args(ExportFormat))}.")
    text = read(corpus, layers=format == "table", **options)
    pieces = _table(text) if format == "table" else export_corpus(text, format)
    if file is None:
        return "".join(pieces)
    file.writelines(pieces)
    return ""


def _table(corpus: Corpus) -> Iterator[str]:
    """Tab-separated rows under a header, with quotation marks around the cells that need them."""
    for number, rows in enumerate(token_rows(corpus)):
        yield rows.write_csv(separator="\t", include_header=not number, float_precision=2)


def token_rows(corpus: Corpus) -> Iterator[pl.DataFrame]:
    """A row for each token, with where it comes from and every layer, some rows at a time."""
    words, utterances = pl.Series(corpus.words, dtype=pl.String), 0
    for shard in corpus.shards(PIECE_TOKENS):
        owners = np.repeat(np.arange(len(shard)), np.diff(shard.offsets))
        origins = shard.utterances().drop("tokens")[owners]
        lines = {} if shard.places is None else {"line": shard.places[:, 0]}
        layers = {name: layer.series() for name, layer in shard.layers.items()}
        rows = origins.with_columns(
            **lines,
            utterance=owners + utterances + 1,
            after_gap=np.isin(np.arange(shard.tokens), _inner_gaps(shard)).astype(np.int8),
            word=words[shard.ids],
            **layers,
        )
        # polars would write an empty string as "", to tell it from a missing value.
        yield rows.with_columns(pl.col(pl.String).replace("", None))
        utterances += len(shard)


def _inner_gaps(corpus: Corpus) -> Ints:
    """The tokens that follow a gap in their own utterance."""
    utterances, positions = corpus.gaps.T
    inner: Ints = positions[positions < corpus.offsets[utterances + 1]]
    return inner


def export_corpus(
    corpus: Corpus, form: ExportFormat, sentences: int = 0, blanks: Ints | None = None
) -> Generator[str, None, int]:
    """The corpus in pieces of text. A gap ends a sentence just as an utterance's end does.

    It follows so many ``sentences``, and returns the new total. Each token gets an empty line
    before it for every time that it is among the ``blanks``.
    """
    words = pl.Series(corpus.words, dtype=pl.String)
    if form == "text":
        words = words.str.replace_all(" ", "_", literal=True)
    names = pl.Series([*corpus.tag_names, "_" if form == "conllu" else ""], dtype=pl.String)
    line = _line(form, universal_among(corpus.tag_names))
    start = 0
    for shard in corpus.shards(PIECE_TOKENS):
        lengths = np.diff(np.union1d(shard.offsets, shard.gaps[:, 1]))
        tags = np.full(shard.tokens, UNTAGGED) if shard.tags is None else shard.tags
        frame = _frame(lengths, sentences).with_columns(word=words[shard.ids], tag=names[tags])
        lines = frame.select(line).to_series()
        if blanks is not None and len(
            own := blanks[(start <= blanks) & (blanks < start + shard.tokens)]
        ):
            at, numbers = np.unique(own - start, return_counts=True)
            lines.scatter(at, pl.Series(["\n" * number for number in numbers]) + lines[at])
        yield lines.str.join("").item()
        sentences, start = sentences + len(lengths), start + shard.tokens
    return sentences


def _frame(lengths: Ints, first: int) -> pl.DataFrame:
    numbers = np.arange(1, lengths.sum() + 1) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    return pl.DataFrame(
        {
            "sentence": np.repeat(np.arange(len(lengths)) + first + 1, lengths),
            "number": numbers,
            "last": numbers == np.repeat(lengths, lengths),
        }
    )


def _line(form: ExportFormat, universal: Collection[str]) -> pl.Expr:
    def ending(last: str, other: str) -> pl.Expr:
        return pl.when("last").then(pl.lit(last)).otherwise(pl.lit(other))

    if form == "text":
        return pl.col("word") + ending("\n", " ")
    if form == "tsv":
        return pl.format("{}\t{}", "word", "tag") + ending("\n\n", "\n")
    text = pl.col("word").str.join(" ").over("sentence")
    comments = pl.format("# sent_id = {}\n# text = {}\n", "sentence", text)
    # Only the 17 universal tags may stand in UPOS; any others go to XPOS.
    tag = pl.col("tag").str.replace_all(" ", "_")
    tags = pl.when(tag.is_in(list(universal))).then(tag + "\t_").otherwise("_\t" + tag)
    return (
        pl.when(pl.col("number") == 1).then(comments).otherwise(pl.lit(""))
        + pl.format("{}\t{}\t_\t{}" + "\t_" * 5, "number", "word", tags)
        + ending("\n\n", "\n")
    )
