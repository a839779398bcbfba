"""`count_pairs`: counts of adjacent words, from a corpus of any size or from saved counts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

import numpy as np
import polars as pl

from wordkind._runtime.memory import memory_limit, require_memory
from wordkind._runtime.threads import in_threads
from wordkind.arrays import int_holding
from wordkind.corpus.corpus import Corpus
from wordkind.counting.adjacent import PairSum, ShardPairs, count_shard, renumber, with_counts_as
from wordkind.counting.pairs import Pairs
from wordkind.errors import WordkindError, option
from wordkind.formats.options import InheritedOptions, ReadKeywords, ReadOptions
from wordkind.keywords import takes
from wordkind.methods.brown.settings import Brown, BrownKeywords
from wordkind.methods.settings import Resources
from wordkind.progress import log
from wordkind.reading.arguments import is_stream
from wordkind.reading.read import CorpusLike, paths_in, read_as
from wordkind.store.saved_counts import check_pairs_folder, holds_pairs, load_pairs, save_pairs
from wordkind.streaming.stream import PairStream, in_word_order, kept_words


class PairKeywords(BrownKeywords, ReadKeywords):
    """The settings of class bigrams, and the reading options."""


@takes(Brown, Resources, ReadOptions)
def count_pairs(corpus: CorpusLike | Pairs, **options: Unpack[PairKeywords]) -> Pairs:
    """Count adjacent words, for ``learn(pairs, method="brown")``. The corpus is streamed.

    Parameters
    ----------
    corpus
        Anything that `read` takes, or counts: a `Pairs`, or the folder that ``save_counts`` wrote.
        Such folders may stand among other paths, and all is then added up.
    **options

    Returns
    -------
    Pairs
    """
    # A user may do more with the counts than add them.
    return _with_counts_as(count_as(corpus, options, ReadOptions.among(options)), np.int64)


def count_as(corpus: CorpusLike | Pairs, options: Mapping[str, Any], reading: ReadOptions) -> Pairs:
    """`count_pairs`, by whichever of a function's keywords concern it.

    The counts have the narrowest type that holds their sums.
    """
    settings = Brown.among(options)
    resources = Resources.among(options)
    require_memory(memory_limit(resources.memory), pairs=0, words=0, classes=settings.fine_classes)
    if resources.save_counts:
        check_pairs_folder(Path(resources.save_counts))

    paths = paths_in(corpus)
    saved = [path for path in paths if holds_pairs(Path(path))]
    if saved and len(paths) > 1:
        pairs = _added_up(saved, [path for path in paths if path not in saved], options)
    elif saved or isinstance(corpus, Pairs):
        pairs = corpus if isinstance(corpus, Pairs) else load_pairs(Path(saved[0]))
        _warn_of_saved_counts(pairs, ReadOptions.among(options), settings)
    elif isinstance(corpus, Corpus):
        pairs = _count_in_memory(read_as(corpus, reading))
    else:
        if isinstance(reading, InheritedOptions):  # Workers are not to be sent the model.
            reading = replace(reading, count_of=None)
        stream = PairStream(corpus, reading, settings, resources)
        once_only = isinstance(corpus, Iterator) or any(map(is_stream, paths))
        pairs = stream.count_twice() if settings.pools and not once_only else stream.count()

    pairs = _with_counts_as(_pool(pairs, settings), int_holding(2 * pairs.counts.sum()))
    if resources.save_counts:
        save_pairs(pairs, Path(resources.save_counts))
        log.info("Saved the counts in %s.", resources.save_counts)
    return pairs


def _with_counts_as(pairs: Pairs, kind: type[np.int32] | type[np.int64]) -> Pairs:
    return replace(
        pairs, table=with_counts_as(pairs.table, kind), held=with_counts_as(pairs.held, kind)
    )


def _added_up(saved: Sequence[str], texts: Sequence[str], options: Mapping[str, Any]) -> Pairs:
    """Saved counts together with some texts, which are read as the first counts' corpus was."""
    parts = [load_pairs(path) for path in dict.fromkeys(Path(path).resolve() for path in saved)]
    first, total = parts[0], PairSum()
    if texts:
        reading = InheritedOptions.of(first.reading, ReadOptions.given_in(options))
        parts.append(PairStream(texts, reading, Brown(), Resources.among(options)).count())
    for part in parts:
        if (size := part.table.shape[0]) <= len(part.words):
            raise WordkindError(
                "Counts in which rare words are pooled cannot be added to. Count their text again "
                f"without {option('min_count')} or {option('max_vocabulary')}."
            )
        if part.unit != first.unit:
            raise WordkindError(
                f"Counts of {part.unit}s cannot be added to counts of {first.unit}s. Give every "
                f"text the same {option('unit')}."
            )
        boundary_first = np.roll(np.arange(size), -1)
        table, held = (renumber(of, boundary_first, size) for of in (part.table, part.held))
        total.add(ShardPairs(pl.Series(part.words, dtype=pl.String), part.counts, table, held))
    return in_word_order(total.total(), first.unit, first.reading)


def _warn_of_saved_counts(pairs: Pairs, reading: ReadOptions, settings: Brown) -> None:
    if reading != ReadOptions():
        log.warning("These are saved counts, so the reading options have no effect.")
    unpooled = pairs.table.shape[0] - 2
    if unpooled < min(kept_words(pairs.counts, settings), len(pairs.words) - 1):
        log.warning("In these counts all but the %s commonest words are pooled.", f"{unpooled:,}")


def _count_in_memory(text: Corpus) -> Pairs:
    words, total = pl.Series(text.words, dtype=pl.String), PairSum()

    def count(shard: Corpus) -> ShardPairs:
        counts = np.bincount(shard.ids, minlength=len(words))
        return count_shard(words, counts, shard.ids, shard.offsets, shard.gaps)

    for counted in in_threads(count, text.shards()):
        total.add(counted)
    return in_word_order(total.total(), text.unit, text.reading)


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
