"""`count_pairs`: counts of adjacent words, from a corpus of any size or from saved counts."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from wordkind.commands.corpora import CorpusLike, log, read, refuse_unknown
from wordkind.commands.streaming import PairStream, in_word_order, kept_words
from wordkind.counting.pairs import PairSum, ShardPairs, count_shard, renumber
from wordkind.data.corpus import Corpus
from wordkind.data.memory import memory_limit, require_memory
from wordkind.data.options import Brown, ReadOptions, Resources
from wordkind.data.pairs import Pairs
from wordkind.data.parallel import in_threads
from wordkind.reading.reader import split_sources
from wordkind.store.pairs import check_pairs_folder, holds_pairs, load_pairs, save_pairs


def count_pairs(corpus: CorpusLike | Pairs, **options: Any) -> Pairs:
    """Count adjacent words, for ``learn(pairs, method="brown")``. The corpus is streamed.

    Parameters
    ----------
    corpus
        Anything that `read` takes, or counts: a `Pairs`, or the folder that ``save_counts`` wrote.
    **options
        ``min_count`` and ``max_vocabulary`` of `Brown`, and the fields of `Resources` and
        `ReadOptions`.
    """
    settings = Brown.take(options)
    resources = Resources.take(options)
    reading = ReadOptions.take(options)
    refuse_unknown(options)
    require_memory(memory_limit(resources.memory), pairs=0, words=0, classes=settings.fine_classes)
    if resources.save_counts:
        check_pairs_folder(Path(resources.save_counts))

    paths = paths_in(corpus)
    if len(paths) == 1 and holds_pairs(Path(paths[0])):
        corpus = load_pairs(Path(paths[0]))
    if isinstance(corpus, Pairs):
        _warn_of_saved_counts(corpus, reading, settings)
        pairs = corpus
    elif isinstance(corpus, Corpus):
        pairs = _count_in_memory(read(corpus, **reading.to_dict()))
    else:
        stream = PairStream(corpus, reading, settings, resources)
        once_only = isinstance(corpus, Iterator) or any(map(is_stream, paths))
        pairs = stream.count_twice() if settings.pools and not once_only else stream.count()

    pairs = _pool(pairs, settings)
    if resources.save_counts:
        save_pairs(pairs, Path(resources.save_counts))
        log.info("Saved the counts in %s.", resources.save_counts)
    return pairs


def paths_in(corpus: CorpusLike | Pairs) -> list[str]:
    """The paths that a corpus names. An iterator is left unread, and so names none."""
    return [] if isinstance(corpus, Corpus | Pairs | Iterator) else split_sources(corpus)[0]


def is_stream(path: str) -> bool:
    """Whether a path can be read only once."""
    return path == "-" or Path(path).is_fifo()


def _warn_of_saved_counts(pairs: Pairs, reading: ReadOptions, settings: Brown) -> None:
    if reading != ReadOptions():
        log.warning("These are saved counts, so the reading options have no effect.")
    unpooled = pairs.table.shape[0] - 2
    if unpooled < min(kept_words(pairs.counts, settings), len(pairs.words) - 1):
        log.warning("In these counts all but the %s commonest words are pooled.", f"{unpooled:,}")


def _count_in_memory(text: Corpus) -> Pairs:
    words, total = pl.Series(text.words, dtype=pl.String), PairSum()

    def count(shard: Corpus) -> ShardPairs:
        return count_shard(words, shard.ids, shard.offsets, shard.gaps)

    for counted in in_threads(count, text.shards()):
        total.add(counted)
    return in_word_order(total.total(), text.unit)


def _pool(pairs: Pairs, settings: Brown) -> Pairs:
    """Let one node stand for all the words past those that are kept."""
    kept, size = kept_words(pairs.counts, settings), pairs.table.shape[0]
    if kept + 2 >= size:
        return pairs
    nodes = np.append(np.minimum(np.arange(size - 1), kept), kept + 1)
    return replace(
        pairs,
        table=renumber(pairs.table, nodes, kept + 2),
        held=renumber(pairs.held, nodes, kept + 2),
    )
