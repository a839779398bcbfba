"""`count_pairs`: stream a corpus of any size into counts of adjacent words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from wordkind.commands.corpora import CorpusLike, log, read, refuse_unknown, report_reading
from wordkind.commands.workers import in_cluster
from wordkind.counting.pairs import PairSum, ShardPairs, count_shard, renumber
from wordkind.data.account import Account
from wordkind.data.arrays import Ints
from wordkind.data.corpus import Corpus
from wordkind.data.errors import counted
from wordkind.data.memory import memory_limit, require_memory
from wordkind.data.options import Brown, ReadOptions, Resources
from wordkind.data.pairs import Pairs
from wordkind.data.parallel import in_threads
from wordkind.data.progress import announce
from wordkind.reading.assemble import merge_vocabularies
from wordkind.reading.blocks import encode
from wordkind.reading.reader import Reading, Sources, batches, split_sources
from wordkind.reading.shares import Share, split_into_shares
from wordkind.store.pairs import check_pairs_folder, holds_pairs, load_pairs, save_pairs

PAIRS_GROWTH = 0.6
"""Distinct pairs, and words, grow at least as this power of the tokens."""
FORECAST_FROM = 2_000_000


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
    settings, resources, reading = (
        Brown.take(options),
        Resources.take(options),
        ReadOptions.take(options),
    )
    refuse_unknown(options)
    require_memory(memory_limit(resources.memory), pairs=0, words=0, classes=settings.fine_classes)
    if resources.save_counts:
        check_pairs_folder(Path(resources.save_counts))
    arguments = [] if isinstance(corpus, Corpus | Pairs | Iterator) else split_sources(corpus)[0]
    if len(arguments) == 1 and holds_pairs(Path(arguments[0])):
        corpus = load_pairs(Path(arguments[0]))
    once_only = isinstance(corpus, Iterator) or any(
        a == "-" or Path(a).is_fifo() for a in arguments
    )
    if isinstance(corpus, Pairs):
        if reading != ReadOptions():
            log.warning("These are saved counts, so the reading options have no effect.")
        if (kept := corpus.table.shape[0] - 2) < min(
            _kept(corpus.counts, settings), len(corpus.words) - 1
        ):
            log.warning("In these counts all but the %s commonest words are pooled.", f"{kept:,}")
        pairs = corpus
    elif isinstance(corpus, Corpus):
        text, total = read(corpus, **reading.to_dict()), PairSum()
        words = pl.Series(text.words, dtype=pl.String)
        for shard in in_threads(
            lambda s: count_shard(words, s.ids, s.offsets, s.gaps), text.shards()
        ):
            total.add(shard)
        pairs = _in_order(total.total(), text.unit)
    elif settings.pools and not once_only:
        pairs = _count_twice(corpus, reading, settings, resources)
    else:
        pairs = _in_order(_stream(corpus, reading, settings, resources, PairSum()), reading.unit)
    pairs = _pool(pairs, settings)
    if resources.save_counts:
        save_pairs(pairs, Path(resources.save_counts))
        log.info("Saved the counts in %s.", resources.save_counts)
    return pairs


def count_share(share: Share, options: ReadOptions) -> tuple[ShardPairs, Account]:
    """Read and count one share of a corpus, here or on a worker."""
    account, total = Account(), PairSum()
    shards: list[ShardPairs] = []
    for batch in batches(share.passages(options, account)):
        # A lone shard, the usual case, needs no adding up.
        while shards:
            total.add(shards.pop())
        block = encode(batch, options)
        account.omissions.extend(block.omissions)
        shards.append(count_shard(block.spellings, block.ids, block.offsets, block.gaps))
    if shards and not total.words:
        return shards[0], account
    for shard in shards:
        total.add(shard)
    return total.total(), account


def _shards(
    sources: Sources, options: ReadOptions, resources: Resources, *, quiet: bool = False
) -> Iterator[tuple[ShardPairs, float]]:
    """Each share's counts, with the part of the input that has been read by then, at least."""
    reading = Reading(sources, options)
    work, tokens = partial(count_share, options=options), 0
    if resources.scheduler:
        results = in_cluster(work, reading, resources.scheduler)
    else:
        results = in_threads(work, split_into_shares(reading))
    announce("Counting")
    for shard, account in results:
        reading.account.absorb(account)
        tokens += int(shard.counts.sum())
        announce("Counting", counted(tokens, options.unit))
        yield shard, reading.progress()
    reading.finish(empty=not tokens)
    if not quiet:
        report_reading(counted(tokens, options.unit), reading.account)


def _stream(
    sources: Sources, options: ReadOptions, settings: Brown, resources: Resources, total: PairSum
) -> ShardPairs:
    limit = memory_limit(resources.memory)
    for shard, done in _shards(sources, options, resources):
        total.add(shard)
        foreseen = done**-PAIRS_GROWTH if total.tokens > FORECAST_FROM and not settings.pools else 1
        sizes = {"pairs": foreseen * total.pairs, "words": foreseen * total.words}
        require_memory(limit, **sizes, classes=settings.fine_classes)
    return total.total()


def _count_twice(
    sources: Sources, options: ReadOptions, settings: Brown, resources: Resources
) -> Pairs:
    """Count the words first, so that the pairs of rare words are pooled before they take memory."""
    seen: Counter[str] = Counter()
    for shard, _ in _shards(sources, options, resources, quiet=True):
        seen.update(dict(zip(shard.spellings, shard.counts.tolist(), strict=True)))
    words, counts, ids = _vocabulary(list(seen), np.array(list(seen.values())))
    nodes = np.minimum(ids, _kept(counts, settings)) + 1
    total = _stream(
        sources, options, settings, resources, PairSum(dict(zip(seen, nodes.tolist(), strict=True)))
    )
    size = total.table.shape[0]
    boundary_last = np.roll(np.arange(size), 1)
    table, held = (renumber(of, boundary_last, size) for of in (total.table, total.held))
    return Pairs(words, counts, table, held, options.unit)


def _vocabulary(spellings: list[str], counts: Ints) -> tuple[list[str], Ints, Ints]:
    words, counts, (ids,) = merge_vocabularies([pl.Series(spellings, dtype=pl.String)], [counts])
    return words, counts, ids


def _in_order(total: ShardPairs, unit: str) -> Pairs:
    """Number the words by falling count, which makes the result the same however it was counted."""
    words, counts, ids = _vocabulary(total.spellings, total.counts)
    nodes = np.append(len(words), ids)
    table, held = (renumber(of, nodes, len(words) + 1) for of in (total.table, total.held))
    return Pairs(words, counts, table, held, unit)


def _kept(counts: Ints, settings: Brown) -> int:
    return min(
        int(np.count_nonzero(counts >= (settings.min_count or 1))),
        settings.max_vocabulary or len(counts),
    )


def _pool(pairs: Pairs, settings: Brown) -> Pairs:
    """Let one node stand for all the words past those that are kept."""
    kept, size = _kept(pairs.counts, settings), pairs.table.shape[0]
    if kept + 2 >= size:
        return pairs
    nodes = np.append(np.minimum(np.arange(size - 1), kept), kept + 1)
    return replace(
        pairs,
        table=renumber(pairs.table, nodes, kept + 2),
        held=renumber(pairs.held, nodes, kept + 2),
    )
