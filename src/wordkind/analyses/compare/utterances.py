"""Name the corpus, the transcript and the language that each utterance comes from."""

import os
from collections import Counter
from collections.abc import Mapping
from itertools import takewhile
from pathlib import Path

import polars as pl

from wordkind.corpus.corpus import Corpus
from wordkind.sources.opening import short_name

TRANSCRIPTS = (".cha", ".eaf")
"""Such a file is one session, so its folder is the corpus."""


def describe_utterances(corpus: Corpus) -> pl.DataFrame:
    """`Corpus.utterances`, with each one's ``index``, ``corpus`` and ``transcript``."""
    names = pl.col("file").replace_strict(_corpus_names(corpus.account.arguments), default="corpus")
    utterances = corpus.utterances().with_row_index().with_columns(corpus=names)
    # Treebanks and plain text do not name their language, but each is of one.
    language = pl.col("language").replace("", None).fill_null(pl.col("corpus"))
    transcript = pl.col("file").replace_strict(_transcript_names(utterances))
    return utterances.with_columns(language, transcript=transcript)


def _transcript_names(utterances: pl.DataFrame) -> dict[str, str]:
    """Each file's path from its corpus down, which is the same wherever the corpus is kept."""
    names = {}
    for corpus, files in utterances.group_by("corpus").agg(pl.col("file").unique()).rows():
        paths = [file.replace(os.sep, "/").split("/") for file in files]
        levels = zip(*(path[:-1] for path in paths), strict=False)
        shared = len(list(takewhile(lambda level: len(set(level)) == 1, levels)))
        for file, path in zip(files, paths, strict=True):
            names[file] = "/".join([corpus, *path[shared:]])
    return names


def _corpus_names(arguments: Mapping[str, str]) -> dict[str, str]:
    """Each file's corpus: the argument that it came from or, for a transcript, its folder."""
    places = {
        file: os.path.dirname(argument) if argument.lower().endswith(TRANSCRIPTS) else argument  # noqa: PTH120
        for file, argument in arguments.items()
    }
    names = {place: short_name(place) for place in dict.fromkeys(places.values())}
    # en/train.conllu and es/train.conllu must stay two corpora.
    uses = Counter(names.values())
    for number, (place, name) in enumerate(names.items(), 1):
        if uses[name] > 1:
            longer = f"{Path(place).absolute().parent.name}/{name}"
            names[place] = f"{longer}-{number}" if longer in names.values() else longer
    return {file: names[place] for file, place in places.items()}
