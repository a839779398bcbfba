"""Count the adjacent words of a corpus that is never held whole, on threads or on a cluster."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from wordkind._runtime.allocator import release_memory
from wordkind._runtime.memory import memory_limit, require_memory
from wordkind._runtime.threads import in_threads
from wordkind.arrays import Ints
from wordkind.corpus.account import Account
from wordkind.counting.adjacent import (
    PairSum,
    Pooling,
    ShardPairs,
    WordSum,
    count_shard,
    renumber,
)
from wordkind.counting.pairs import Pairs
from wordkind.errors import counted
from wordkind.formats.options import ReadOptions
from wordkind.methods.brown.settings import Brown
from wordkind.methods.settings import Resources
from wordkind.progress import announce
from wordkind.reading.arguments import Sources
from wordkind.reading.assemble import merge_vocabularies
from wordkind.reading.blocks import encode
from wordkind.reading.read import report_reading
from wordkind.reading.reader import Reading, batches
from wordkind.streaming.shares import Share, read_in_cluster, split_into_shares

PAIRS_GROWTH = 0.6
"""Distinct pairs, and words, grow at least as this power of the tokens."""
FORECAST_FROM = 2_000_000
"""From so many tokens, the counts so far are trusted to foretell the whole."""
COMPILED_FROM = 2_000_000
"""A batch of so many characters is the sign of a long text."""


@dataclass(frozen=True)
class PairStream:
    """A corpus to count, with how to read it and what may be spent on that."""

    sources: Sources
    options: ReadOptions
    settings: Brown
    resources: Resources
    remembered: dict[str, Any] = field(default_factory=dict, init=False)
    """How the text was read, once it has been."""

    def count(self) -> Pairs:
        """Count every pair, in one pass."""
        return in_word_order(self._add_up(PairSum()), self.options.unit, self.remembered)

    def count_twice(self) -> Pairs:
        """Count the words first, so that rare words' pairs are pooled before they take memory."""
        seen = WordSum()
        for shard, _ in self._shards(quiet=True):
            seen.add(shard.spellings, shard.counts)
        words, counts, (ids,) = merge_vocabularies([seen.spellings], [seen.counts])
        nodes = np.minimum(ids, kept_words(counts, self.settings)) + 1
        total = self._add_up(PairSum(Pooling(seen, nodes)))
        size = total.table.shape[0]
        boundary_last = np.roll(np.arange(size), 1)
        table, held = _tables(total, boundary_last, size)
        return Pairs(words, counts, table, held, self.options.unit, self.remembered)

    def _add_up(self, total: PairSum) -> ShardPairs:
        """Add every shard to ``total``, but stop as soon as it is clear that they will not fit."""
        limit, classes = memory_limit(self.resources.memory), self.settings.fine_classes
        for shard, done in self._shards():
            total.add(shard)
            foreseeable = total.tokens > FORECAST_FROM and not self.settings.pools
            growth = done**-PAIRS_GROWTH if foreseeable else 1
            pairs, words = growth * total.pairs, growth * total.words
            require_memory(limit, pairs=pairs, words=words, classes=classes)
        return total.total()

    def _shards(self, *, quiet: bool = False) -> Iterator[tuple[ShardPairs, float]]:
        """Each share's counts, with the part of the input that has been read by then, at least."""
        reading, unit = Reading(self.sources, self.options), self.options.unit
        work = partial(count_share, options=self.options)
        if self.resources.scheduler:
            results = read_in_cluster(work, reading, self.resources.scheduler)
        else:
            results = in_threads(work, split_into_shares(reading))
        announce("Counting")
        tokens = 0
        for shard, account in results:
            reading.account.absorb(account)
            tokens += int(shard.counts.sum())
            announce("Counting", counted(tokens, unit))
            yield shard, reading.progress()
        reading.finish(empty=not tokens)
        self.remembered.update(reading.remembered())
        if not quiet:
            report_reading(counted(tokens, unit), reading.account)


def count_share(share: Share, options: ReadOptions) -> tuple[ShardPairs, Account]:
    """Read and count one share of a corpus, here or on a worker."""
    account, total = Account(), PairSum()
    latest: ShardPairs | None = None
    for batch in batches(share.passages(options, account)):
        if latest:
            total.add(latest)
        # Clustering loads numba in any case, so only the compiling has to be repaid.
        block = encode(batch, options, compiled=sum(p.size for p in batch) > COMPILED_FROM)
        account.omissions.extend(block.omissions)
        latest = count_shard(block.spellings, block.counts, block.ids, block.offsets, block.gaps)
    if latest and not total.words:
        return latest, account  # A lone shard, the usual case, needs no adding up.
    if latest:
        total.add(latest)
    return total.total(), account


def in_word_order(total: ShardPairs, unit: str, reading: Mapping[str, Any]) -> Pairs:
    """Number the words by falling count, which makes the result the same however it was counted."""
    words, counts, (ids,) = merge_vocabularies([total.spellings], [total.counts])
    nodes = np.append(len(words), ids)
    table, held = _tables(total, nodes, len(words) + 1)
    return Pairs(words, counts, table, held, unit, reading)


def _tables(total: ShardPairs, nodes: Ints, size: int) -> tuple[csr_array, csr_array]:
    release_memory()
    return renumber(total.table, nodes, size), renumber(total.held, nodes, size)


def kept_words(counts: Ints, settings: Brown) -> int:
    """How many of the commonest words are not pooled."""
    frequent = int(np.count_nonzero(counts >= (settings.min_count or 1)))
    return min(frequent, settings.max_vocabulary or len(counts))
