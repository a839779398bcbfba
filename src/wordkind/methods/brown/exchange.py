"""Words in classes, and the exchange algorithm that improves them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from wordkind._runtime.threads import in_threads
from wordkind.arrays import Bools, Floats, Ints, int_holding
from wordkind.methods.brown import kernels

PARTS, EDGES_A_PART = 16, 100_000
"""A tier is shared among threads in at most so many parts, each worth a thread's start."""
SHORTLISTS = (6, 3, 2)
"""How many classes are scored exactly in each tier. Estimates are closest for rare words."""
ESTIMATED_CELLS = 1 << 16
"""How many estimates are worked out at a time: as many as stay in the cache."""
STEPS_A_NAT = 8
"""Of estimates in one byte each, which then reach 16 nats below a feature's likeliest class."""


@dataclass(frozen=True)
class Graph:
    """Each word's neighbours. The last node is the boundary.

    Attributes
    ----------
    edges
        (nodes, 2 * nodes) How often each other node follows, then how often it precedes.
    own
        (nodes, 3) The node's pairs in first place, in second place, and with itself.
    """

    edges: csr_array
    own: Ints

    @classmethod
    def of(cls, pairs: csr_array) -> Self:
        """The graph of a square table of adjacent pairs."""
        nodes, most = pairs.shape[0], 2 * pairs.nnz
        starts, columns = (np.zeros(size, int_holding(most)) for size in (nodes + 1, most))
        counts = np.zeros(most, int_holding(pairs.data.max(initial=0)))
        own = np.zeros((nodes, 3), np.int64)
        kernels.fill_edges(pairs.indptr, pairs.indices, pairs.data, starts, columns, counts, own)
        return cls(csr_array((counts, columns, starts), shape=(nodes, 2 * nodes)), own)

    @property
    def words(self) -> int:
        """The number of nodes that are words."""
        return len(self.own) - 1

    @property
    def noise(self) -> Floats:
        """(words,) A word's gains are sums over its tokens, so they vary as its count's root."""
        return np.sqrt(self.own[:-1, 0])

    def arrays(self) -> tuple[Ints, Ints, Ints, Ints]:
        """The graph as the kernels take it."""
        return self.edges.indptr, self.edges.indices, self.edges.data, self.own


def both_ways(pairs: Ints) -> Ints:
    """Counts of adjacent classes as the kernels take them: what follows, then what precedes."""
    table = np.empty((len(pairs), 2 * len(pairs)), int_holding(pairs.sum()))
    return np.concatenate([pairs, pairs.T], axis=1, out=table)


class Partition:
    """A class for each word, with the counts of adjacent classes kept up to date.

    Attributes
    ----------
    leads
        (words,) How much better its class was than the next best, when each word was last judged.
        Not above 0 for a word that has not been judged, or that was found a better class.
    """

    def __init__(
        self, graph: Graph, classes: Ints, pairs: Ints | None = None, *, rough: bool = False
    ) -> None:
        """``pairs``, the counts of adjacent classes, saves counting them if they are known.

        With ``rough``, shortlists come from estimates of one byte, which stay in the cache.
        """
        self.graph, self.size, self._rough = graph, int(classes.max()) + 1, rough
        labels = np.append(classes, self.size)
        self._features = np.concatenate([labels, labels + self.size + 1]).astype(np.int32)
        self._members = np.bincount(classes)
        self.leads: Floats = np.zeros(graph.words)
        if pairs is None:
            shape = self.size + 1, 2 * (self.size + 1)
            self.table: Ints = np.zeros(shape, int_holding(graph.own[:, 0].sum()))
            kernels.fill_table(*graph.arrays(), self._features, self.table)
        else:
            self.table = both_ways(pairs)
        self._totals = self.table.reshape(self.size + 1, 2, -1).sum(axis=2, dtype=np.int64)

    @property
    def classes(self) -> Ints:
        """(words,) Each word's class."""
        return self._features[: self.graph.words]

    @property
    def pairs(self) -> Ints:
        """How often each class is followed by each. The last is the boundary."""
        return self.table[:, : self.size + 1]

    def unsettled(self, drift: float, slack: Floats | float = 0) -> Bools:
        """(words,) Those that could move, if leads fall by up to ``drift`` times their noise."""
        return self.leads <= slack + drift * self.graph.noise

    def improve(
        self, words: int | None = None, slack: Floats | None = None, among: Bools | None = None
    ) -> float:
        """Offer each of the commonest words a better class, once. Returns the gain in bits.

        The words of a tier are all judged against the same counts, in parallel, and their moves
        are then checked and made one by one. So the result is the same for any number of threads.
        ``slack`` is how much each word's move may lose, and only words ``among`` are judged.
        """
        # Rounding must not pass for a gain, or two equal classes could trade a word for ever.
        margins = np.full(self.graph.words, 1e-6) - (0 if slack is None else slack)
        gain = 0.0
        state = *self.graph.arrays(), self._features, self.table, self._totals
        for tier, (start, stop) in enumerate(
            self._tiers(min(words or self.graph.words, self.graph.words))
        ):
            tier_words = np.arange(start, stop, dtype=np.int32)
            if among is not None and not len(tier_words := tier_words[among[start:stop]]):
                continue
            logs, shortlist = self._estimates(), SHORTLISTS[min(tier, len(SHORTLISTS) - 1)]

            def propose(part: Ints, logs: Floats | Ints = logs, shortlist: int = shortlist) -> Ints:
                proposals = np.empty(len(part), np.int32)
                kernels.propose(part, proposals, self.leads, margins, *state, logs, shortlist)
                return proposals

            # The scan over classes costs about as much for each word as a few edges do.
            starts = self.graph.edges.indptr
            work = np.cumsum(starts[tier_words + 1] - starts[tier_words] + 4)
            if (parts := min((work[-1] - work[0]) // EDGES_A_PART, PARTS)) > 1:
                cuts = np.searchsorted(work, np.linspace(work[0], work[-1], parts + 1)[1:-1])
                proposals = np.concatenate(list(in_threads(propose, np.split(tier_words, cuts))))
            else:
                proposals = propose(tier_words)
            gain += kernels.move(tier_words, proposals, margins, *state, self._members)
        return float(gain / np.log(2) / max(self._totals[:, 0].sum(), 1))

    def _tiers(self, words: int) -> Iterator[tuple[int, int]]:
        start, stop = 0, max(4 * self.size, 256)
        while start < words:
            yield start, min(stop, words)
            start, stop = stop, 4 * stop

    def _estimates(self) -> Floats | Ints:
        """(features, classes) Each feature's log probability in each class, always below 0."""
        side = self.size + 1
        logs = np.empty((2 * side, self.size), np.int8 if self._rough else np.float32)
        margins = np.log(self._totals[:-1].T + 1).astype(np.float32)
        # A class's followers are the precedents of the others, so the transpose is at hand.
        halves = self.table[:, side:-1], self.table[:, : side - 1]
        rows = max(ESTIMATED_CELLS // self.size, 1)
        for counts, margin, half in zip(halves, margins, (logs[:side], logs[side:]), strict=True):
            for at in range(0, side, rows):
                # With 1/e added, one count in an empty cell is estimated exactly.
                block = np.log(counts[at : at + rows].astype(np.float32) + np.float32(1 / np.e))
                block -= margin
                half[at : at + rows] = _in_steps(block) if self._rough else block.clip(max=-1e-6)
        return logs


def _in_steps(logs: Floats) -> Floats:
    """Each row as steps below its highest. What all classes gain alike leaves their order."""
    logs -= logs.max(axis=1, keepdims=True) + np.float32(1.5 / STEPS_A_NAT)
    logs *= STEPS_A_NAT
    return np.maximum(logs, np.iinfo(np.int8).min, out=logs)
