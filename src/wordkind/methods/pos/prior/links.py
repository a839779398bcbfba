"""The ways in which words hear of each other, as sparse matrices that take weighted means."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import block_diag, csr_array, diags_array

from wordkind.arrays import Floats

DOUBT = 0.3
"""Added to the weights under a mean, so that a mean of little evidence stays near zero."""


class Link(NamedTuple):
    """Words hear ``direct @ said + spread @ (pool @ said)``.

    Pooling spares a matrix of every pair of words that have, say, the same last letter.
    """

    direct: csr_array
    spread: csr_array
    pool: csr_array


def mean_of(weights: csr_array) -> Link:
    """Each word hears the words in its row of ``weights``. Further columns are silent."""
    words = weights.shape[0]
    direct = csr_array(weights.multiply(1 / (weights.sum(axis=1) + DOUBT)[:, None]))
    return Link(direct[:, :words], csr_array((words, 0)), csr_array((0, words)))


def sharing(contexts: csr_array, loudness: Floats) -> Link:
    """Each word hears the other words that have its ``contexts``, such as an ending."""
    shared = np.bincount(contexts.indices, minlength=contexts.shape[1]) > 1
    table = contexts[:, shared].tocoo()
    (rows, columns), own = table.coords, loudness[table.coords[0]]
    others = np.bincount(columns, own)[columns] - own
    weights = table.data / contexts.sum(axis=1)[rows] / (others + DOUBT)
    return Link(
        csr_array(diags_array(-np.bincount(rows, weights * own, len(loudness)), dtype=float)),
        csr_array((weights, (rows, columns)), shape=table.shape),
        csr_array((own, (columns, rows)), shape=table.shape[::-1]),
    )


@dataclass(frozen=True)
class Links:
    """All the links as one. Row ``word * links + link`` is what a word says or hears by a link."""

    direct: csr_array
    spread: csr_array
    pool: csr_array

    @classmethod
    def join(cls, links: Sequence[Link]) -> Self:
        """Stack the links."""
        direct, spread, pool = (
            block_diag(parts, "csr", np.float32) for parts in zip(*links, strict=True)
        )
        by_word = np.arange(direct.shape[0]).reshape(len(links), -1).T.ravel()
        return cls(*map(_narrow, (direct[by_word][:, by_word], spread[by_word], pool[:, by_word])))

    def carry(self, said: Floats) -> Floats:
        """(words, links * numbers) What each word hears, from what each says, in the same shape."""
        rows = said.reshape(self.direct.shape[0], -1)
        heard: Floats = self.direct @ rows
        heard += self.spread @ (self.pool @ rows)
        return heard.reshape(said.shape)


def _narrow(matrix: csr_array) -> csr_array:
    """With indices of four bytes, which saves a third of the memory."""
    parts = matrix.data, matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    return csr_array(parts, shape=matrix.shape)
