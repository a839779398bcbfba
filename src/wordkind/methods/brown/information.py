"""How well classes predict their neighbours."""

import numpy as np
from scipy.sparse import csr_array

from wordkind.arrays import Ints
from wordkind.methods.brown.exchange import Partition


def mutual_information(pairs: Ints) -> float:
    """The bits that one class tells about the next."""

    def n_log_n(counts: Ints) -> float:
        counts = counts[counts > 0]
        return float((counts * np.log2(counts)).sum())

    total = pairs.sum()
    margins = n_log_n(pairs.sum(axis=0)) + n_log_n(pairs.sum(axis=1))
    return float((n_log_n(pairs) - margins) / total + np.log2(total))


def held_out_perplexity(held: csr_array, partition: Partition) -> tuple[float, float]:
    """The class-bigram model's perplexity on pairs that it has not seen, and the share scored.

    Class bigrams are smoothed toward class unigrams by Witten and Bell's rule. Words that never
    occurred in training are not predicted, and after one of them the unigrams stand alone.
    """
    cells, seen = held.tocoo(), partition.graph.own[:, 1]
    known = seen[cells.col] > 0
    if not known.any():
        return np.nan, np.nan
    first, second, counts = cells.row[known], cells.col[known], cells.data[known]
    classes, pairs = np.append(partition.classes, partition.size), partition.pairs
    before, after, sizes = classes[first], classes[second], pairs.sum(axis=0)
    unigram, kinds = sizes[after] / sizes.sum(), np.count_nonzero(pairs, axis=1).clip(1)[before]
    bigram = (pairs[before, after] + kinds * unigram) / (pairs.sum(axis=1)[before] + kinds)
    chances = np.where(seen[first] > 0, bigram, unigram) * seen[second] / sizes[after]
    perplexity = np.exp(-(counts * np.log(chances)).sum() / counts.sum())
    return float(perplexity), float(counts.sum() / cells.data.sum())
