"""How alike two words' contexts are: the recall of Finch and Chater's network."""

import numpy as np
from scipy.sparse import csr_array

from wordkind.arrays import Floats, Ints, shares_of
from wordkind.counting.counts import Counts
from wordkind.errors import WordkindError, option
from wordkind.methods.settings import Metric, Rule
from wordkind.progress import announce

ACTIVE_UNITS = 10
MAX_CELLS = 100_000_000
BLOCK_CELLS = 1 << 18

# On this grid a dot product of unit vectors is exact in float64, so it cannot depend on the
# order in which BLAS adds, nor on its number of threads.
_GRID = 2.0**26


def recall(
    counts: Counts,
    targets: int,
    *,
    metric: Metric = "spearman",
    iterations: int = 1,
    rule: Rule = "network",
    cues: Ints | None = None,
    among: int | None = None,
) -> Floats:
    """Activate each cue word in turn, and return how strongly it activates each target.

    One iteration compares the words' context counts by ``metric``. Each further one either lets a
    word's ten most active targets excite the context layer together and compares the patterns
    that they leave (``network``), or correlates the rows of similarities (``correlate``).

    Parameters
    ----------
    targets
        How many of the commonest words are the network's word units.
    cues
        Word ids, inside or outside the targets. By default, the targets.
    among
        How many of the commonest words each cue is compared with. By default, the targets.

    Returns
    -------
    (cues, among) Similarities from -1 to 1. A word without contexts has 0 with every word.

    References
    ----------
    Finch, S. and Chater, N. (1991). A hybrid approach to the automatic learning of linguistic
    categories, section 3.1.1.
    """
    targets = min(targets, counts.table.shape[0])
    among = among or targets
    common = np.arange(max(targets, among))
    words = common if cues is None else np.concatenate([common, cues])
    table = counts.table[words][:, np.flatnonzero(counts.specific())]
    vectors = word_vectors(table, targets, metric, iterations, rule)
    rows = vectors[:targets] if cues is None else vectors[len(common) :]
    similarities: Floats = rows @ vectors[:among].T
    return np.clip(similarities, -1, 1, out=similarities)


def word_vectors(
    table: csr_array,
    targets: int,
    metric: Metric = "spearman",
    iterations: int = 1,
    rule: Rule = "network",
) -> Floats:
    """For each row of context counts, a vector whose dot products are `recall`'s similarities."""
    if table.shape[0] * table.shape[1] > MAX_CELLS:
        raise WordkindError(
            f"{table.shape[0]:,} words by {table.shape[1]:,} contexts is more than the "
            f"{MAX_CELLS:,} cells that wordkind compares. Lower {option('context_words')} or "
            f"{option('targets')}."
        )
    counts = table.astype(np.float64)
    vectors: Floats = np.empty(table.shape)
    step = max(BLOCK_CELLS // max(table.shape[1], 1), 1)
    for at in range(0, len(vectors), step):
        vectors[at : at + step] = unit_vectors(counts[at : at + step].toarray(), metric)
    units = vectors[:targets]
    for done in range(1, iterations):
        announce("Comparing words", f"iteration {done + 1} of {iterations}")
        if rule == "correlate":
            vectors = unit_vectors(vectors @ vectors[:targets].T, "pearson")
        else:
            excited = _excite(vectors @ units.T, counts[:targets].toarray())
            vectors = unit_vectors(excited, metric)
    return vectors


def unit_vectors(rows: Floats, metric: Metric) -> Floats:
    """Vectors whose dot products are the metric. A row that cannot be compared becomes zeros."""
    if metric == "spearman":
        rows = ranks(rows)
    elif metric == "hellinger":
        rows = np.sqrt(rows)
    if metric in ("spearman", "pearson") and rows.size:
        rows = rows - rows.mean(axis=1, keepdims=True)
    lengths = np.sqrt(np.square(rows).sum(axis=1, keepdims=True))
    vectors: Floats = rows * np.divide(
        _GRID, lengths, out=np.zeros_like(lengths), where=lengths > 1e-9
    )
    return np.divide(np.rint(vectors, out=vectors), _GRID, out=vectors)


def ranks(rows: Floats) -> Floats:
    """Each row's ranks, with ties averaged. Importing scipy.stats would take longer than this."""
    result = np.empty_like(rows)
    for ranked, row, ordered in zip(result, rows, np.sort(rows, axis=1), strict=True):
        ranked[:] = (ordered.searchsorted(row) + ordered.searchsorted(row, "right") + 1) / 2
    return result


def _excite(activity: Floats, weights: Floats) -> Floats:
    """The context layer's pattern when the most active word units excite it together."""
    active = np.argsort(-activity, axis=1, kind="stable")[:, :ACTIVE_UNITS]
    strengths = np.take_along_axis(activity, active, axis=1).clip(0)
    starts = np.arange(0, active.size + 1, active.shape[1])
    excitation = csr_array((strengths.ravel(), active.ravel(), starts), shape=activity.shape)
    patterns: Floats = excitation @ shares_of(weights)
    return patterns
