"""Score the first level of phrases against gold chunks, beside three baselines."""

import os
from dataclasses import replace

import numpy as np
import polars as pl

from wordkind.analyses.phrases.chunk_scores import SCORED, Chunks, shuffled
from wordkind.analyses.phrases.joints import ClassJoints, word_spans
from wordkind.analyses.phrases.levels import Level
from wordkind.analyses.phrases.spans import Spans
from wordkind.corpus.corpus import Corpus
from wordkind.errors import WordkindError, counted
from wordkind.formats.options import ReadOptions
from wordkind.formats.registry import FORMATS
from wordkind.methods.model import Model
from wordkind.models.tag import tag
from wordkind.progress import log
from wordkind.reading.arguments import is_stream
from wordkind.reading.chunks import read_chunks
from wordkind.reading.read import CorpusLike, paths_in
from wordkind.reading.reader import read_corpus
from wordkind.settings import PathLike

THRESHOLDS = (0, 0.5, 1, 1.5, 2, 2.5, 3)
"""The bits of association above which the tuned bigram chunker joins two words."""
COLUMNS = {"chunker": pl.String, "category": pl.String, "measure": pl.String, "value": pl.Float64}


def gold_chunks(
    named: PathLike | None, corpus: CorpusLike, text: Corpus, encoding: str | None
) -> Corpus | None:
    """The file of chunks that was named or, if it has a column of them, the corpus itself."""
    if named is not None:
        arguments = [os.fspath(named)]
    elif isinstance(corpus, Corpus) or all(
        f.format != FORMATS["columns"].label for f in text.account.files
    ):
        return None
    else:
        # A pipe cannot be read twice.
        arguments = [path for path in paths_in(corpus) if not is_stream(path)]
    sentences, others = read_chunks(arguments, encoding)
    if any(chunk[2:] in SCORED for sentence in sentences for _, chunk in sentence):
        if others:
            log.warning(
                "Left out of the gold chunks, for want of a chunk tag: %s.", counted(others, "line")
            )
        return read_corpus(sentences, ReadOptions())
    if named is not None:
        raise WordkindError(
            f"{named} has no NP, VP or PP chunks. Give a word on each line, with B-NP, I-NP or O "
            "in the last column, and an empty line after each sentence."
        )
    return None


def score_phrases(
    model: Model, levels: list[Level], learned: Spans, gold: Corpus | None, seed: int
) -> pl.DataFrame:
    """A row a chunker, category and measure. ``learned`` is the words that taught the levels."""
    if gold is None:
        return pl.DataFrame(schema=COLUMNS)
    chunks, text = Chunks.of(gold), tag(model, gold)
    words = word_spans(text)
    found = levels[0].apply(text, words)
    looseness = ClassJoints.of_association(learned, model.size).looseness(text, words)

    def by_association(threshold: float) -> Spans:
        joined = words.joined(words.opens | (looseness >= -threshold))
        # Its classes are those of the last word, alone or in a longer chunk.
        return replace(joined, classes=2 * joined.classes + (joined.stops - joined.starts > 1))

    def f1(spans: Spans) -> float:
        return next(chunks.score(spans)).measures()["f1"]

    chunkers = {
        "phrases": found,
        "shuffled": shuffled(found, np.random.default_rng(seed)),
        "bigram association": by_association(0),
        # The gold chunks choose this baseline's threshold, which can only flatter it.
        "bigram association, best threshold": max(map(by_association, THRESHOLDS), key=f1),
        "single words": words,
    }
    rows = [
        (chunker, score.category, measure, value)
        for chunker, spans in chunkers.items()
        for score in chunks.score(spans)
        for measure, value in score.measures().items()
    ]
    return pl.DataFrame(rows, schema=COLUMNS, orient="row").fill_nan(None)
