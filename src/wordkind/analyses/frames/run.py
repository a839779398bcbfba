"""`frames`: group words by the frequent frames that they fill."""

from collections.abc import Sequence
from typing import Unpack

import numpy as np

from wordkind.analyses.frames.fillings import Fillings, fill_frames, merge_frames
from wordkind.analyses.frames.result import Frame, Frames
from wordkind.analyses.frames.scoring import category_coverage, frame_tables, score_frames
from wordkind.analyses.frames.settings import FrameKeywords, FrameOptions
from wordkind.analyses.ranking import by_frequency
from wordkind.arrays import Floats, Ints
from wordkind.corpus.corpus import Corpus
from wordkind.counting.tally import tally
from wordkind.formats.options import ReadOptions
from wordkind.keywords import takes
from wordkind.metrics.measures import accuracy_by_class, entropy
from wordkind.metrics.scores import Score, ScoreList
from wordkind.progress import announce
from wordkind.provenance import Provenance
from wordkind.reading.read import CorpusLike, read_as


@takes(FrameOptions, ReadOptions)
def frames(corpus: CorpusLike, **options: Unpack[FrameKeywords]) -> Frames:
    """Group words by the frequent frames that they fill, and score the groups if there are tags.

    Parameters
    ----------
    corpus
        Anything that `read` takes.
    **options

    Returns
    -------
    Frames

    References
    ----------
    Mintz, T. H. (2003). Frequent frames as a cue for grammatical categories in child directed
    speech.
    """
    settings = FrameOptions.among(options)
    text = read_as(corpus, ReadOptions.among(options))
    announce("Finding frames")
    fillings = fill_frames(text, settings)
    if settings.merge is not None:
        fillings = merge_frames(fillings, text, settings.merge)
    tokens = np.unique(fillings.tokens)
    types = np.unique(text.ids[tokens])

    tables: dict[str, Floats] = {}
    scores: list[Score] = []
    if text.tagged_tokens and (gold := text.gold(settings.gold))[tokens].max() >= 0:
        names, filled = text.tag_names, fillings.tokens
        shape = len(fillings.names), len(names)
        tables = frame_tables(fillings.frames, text.ids[filled], gold[filled], shape)
        for basis, tags, covered in ("type", text.type_tags(), types), ("token", gold, tokens):
            shares = category_coverage(tags, covered, len(names))
            scores += score_frames(
                basis, tables[basis], shares, names, settings.shuffles, settings.seed
            )
    return Frames(
        frames=_describe(fillings, text, tables),
        types=len(types),
        coverage={
            "types": len(types) / len(text.words),
            "tokens": len(tokens) / text.tokens,
            "tokens_of_those_types": int(text.counts[types].sum()) / text.tokens,
        },
        scores=ScoreList(scores),
        tied=fillings.tied,
        signature=Provenance("frames", settings.to_dict(), text.tagged_hash).signature,
    )


def _describe(fillings: Fillings, corpus: Corpus, tables: dict[str, Floats]) -> list[Frame]:
    shape = len(fillings.names), len(corpus.words)
    words = tally(fillings.frames.astype(np.int64) * shape[1] + corpus.ids[fillings.tokens], shape)
    accuracies = {basis: accuracy_by_class(table).tolist() for basis, table in tables.items()}
    tags = np.arange(len(corpus.tag_names))

    def categories(basis: str, frame: int) -> dict[str, int]:
        return _ranked(tags, tables[basis][frame], corpus.tag_names) if tables else {}

    described = []
    for at, name in enumerate(fillings.names):
        row = slice(*words.indptr[at : at + 2])
        counts = words.data[row]
        described.append(
            Frame(
                name=name,
                tokens=int(counts.sum()),
                words=_ranked(words.indices[row], counts, corpus.words),
                diversity=2 ** entropy(counts),
                categories=categories("token", at),
                category_types=categories("type", at),
                accuracy=accuracies["type"][at] if tables else None,
                token_accuracy=accuracies["token"][at] if tables else None,
            )
        )
    return described


def _ranked(ids: Ints, counts: Ints | Floats, names: Sequence[str]) -> dict[str, int]:
    order = by_frequency(counts)
    return {names[item]: int(count) for item, count in zip(ids[order], counts[order], strict=True)}
