"""What marks a class out: its contexts, its affixes, and the classes next to it."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from wordkind.arrays import Ints, commonest, indicator, row_blocks
from wordkind.corpus.affixes import beginnings, endings
from wordkind.corpus.corpus import Corpus
from wordkind.counting.context import Context
from wordkind.counting.counts import BOUNDARY, OTHER
from wordkind.counting.pairs import Pairs
from wordkind.counting.tally import count_contexts
from wordkind.survey.contents import Contexts, Lists, Matrix, Order

CONTEXT_WORDS = 1000
"""Only the commonest words are shown as contexts."""
CLASS_CONTEXTS, WORD_CONTEXTS, NEXT_CLASSES, AFFIXES = 10, 5, 12, 4
"""How many of each the page has room for."""
MATRIX_CLASSES = 32
"""A matrix of more rows cannot be read on one screen."""
LONGEST_AFFIX = 4
AFFIX_WORDS, AFFIX_SHARE = 4, 0.06
"""An affix is shown only if so many of a class's words have it, and this share of them."""
AFFIX_LIFT, AFFIX_PRECISION = 2.5, 0.2
"""It must also be so much commoner there than anywhere, and have this share of its words there."""


def count_adjacent(parts: Sequence[Corpus], symbols: Ints, words: int) -> csr_array:
    """(words, contexts) How often each symbol is next to each word, numbered as in a `Survey`."""
    tables = (
        as_contexts(count_contexts(part, Context.parse("A+B"), "mark", symbols).table[:words])
        for part in parts
    )
    return sum(tables, next(tables))


def as_contexts(table: csr_array) -> csr_array:
    """Rows of counts of the context A+B, with their columns numbered as in a `Survey`."""
    side = table.shape[1] // 2
    named = np.arange(BOUNDARY - OTHER, side)
    return table[:, np.column_stack([named, named + side]).ravel()]


def adjacent_words(pairs: Pairs, words: int) -> csr_array:
    """`count_adjacent` for the commonest words, from pairs. The whole table is never copied."""
    table, edge = pairs.table, pairs.table.shape[0] - 1
    # Where rare words were pooled, the last node is no word.
    words = min(words, edge if edge == len(pairs.words) else edge - 1)
    width = min(words, CONTEXT_WORDS)
    # Context 2s is the symbol s before a word, and 2s + 1 after it. Symbol 0 is the boundary.
    symbols = np.append(edge, np.arange(width))
    sides = table[symbols][:, :words].T.tocsr(), table[:, symbols][:words]
    before, after = (
        csr_array((of.data, 2 * of.indices + side, of.indptr), shape=(words, 2 * len(symbols)))
        for side, of in enumerate(sides)
    )
    return before + after


def telling_contexts(table: csr_array, classes: Ints, *, least: int, tokens: int) -> Contexts:
    """The contexts that are both common with a class and commoner there than elsewhere.

    Those seen fewer than ``least`` times are left out.
    """
    table.sort_indices()
    by_class = summed_by_class(table, classes).toarray().astype(np.float32)
    precision = by_class / by_class.sum(axis=0).clip(1)
    prior = by_class.sum(axis=1, keepdims=True).clip(1) / max(by_class.sum(), 1)
    evidence = np.log(np.maximum(precision / prior, 1)) * np.sqrt(precision)

    def best(counts: csr_array, labels: Ints, number: int, least: int) -> Lists:
        lists = []
        for rows in row_blocks(counts):
            part = counts[rows]
            own = np.repeat(labels[rows], np.diff(part.indptr))
            merits = part.data * evidence[own, part.indices] * (part.data >= least) * (own >= 0)
            lists.append(Lists.best_of(part, merits, number))
        return Lists.joined(lists)

    whole = csr_array(by_class.astype(np.int64))
    return Contexts(
        best(whole, np.arange(len(by_class)), CLASS_CONTEXTS, max(least, 2)),
        best(table, classes[: table.shape[0]], WORD_CONTEXTS, least),
        tokens,
    )


def class_order(by_class: csr_array, classes: Ints, symbols: Ints, tokens: int) -> Order:
    """Which classes follow which, from contexts whose ``symbols`` are classes or parts of them."""
    size = int(classes.max()) + 1
    known = symbols >= 0
    of_symbol = commonest(symbols[known], classes[known], by_class.shape[1] // 2 - 1)
    to_class = _members(np.append(size, of_symbol), size + 1).T
    before, after = (csr_array(by_class[:, side::2] @ to_class) for side in (0, 1))
    largest = largest_rows(after.sum(axis=1), MATRIX_CLASSES)
    shown, starts = np.append(largest, size), before[:, [size]].toarray().ravel()
    counts = np.vstack([np.append(starts[largest], 0), after[largest][:, shown].toarray()])
    totals = np.append(starts.sum(), after.sum(axis=1)[largest])
    return Order(
        Matrix(np.append(size, largest), shown, counts, totals),
        commonest_columns(before, NEXT_CLASSES),
        commonest_columns(after, NEXT_CLASSES),
        after.sum(axis=1),
        size,
        tokens,
    )


def largest_rows(totals: Ints, number: int) -> Ints:
    """The rows with the largest totals, in their own order. Empty ones are left out."""
    return np.sort(np.argsort(-totals, kind="stable")[: min(number, np.count_nonzero(totals))])


def commonest_columns(table: csr_array, number: int) -> Lists:
    """Each row's largest cells."""
    table.sort_indices()
    return Lists.best_of(table, table.data, number)


def telling_affixes(words: Sequence[str], classes: Ints, size: int) -> list[list[str]]:
    """For each class, the endings and beginnings that many of its words have and few others do."""
    letters = pl.col("word").str.len_chars()
    lexicon = (
        pl.DataFrame({"word": pl.Series(words, dtype=pl.String), "label": classes})
        .filter(pl.col("label") >= 0)
        .with_columns(members=pl.len().over("label"), types=pl.len())
    )
    # In a script whose words are two or three signs long, one sign is a whole stem.
    stem = 1 if lexicon.select(letters.median() < 4).item() else 2
    sides = (take(lexicon["word"], LONGEST_AFFIX) for take in (endings, beginnings))
    found = pl.col("len")
    precision = found / found.sum().over("affix")
    lift = precision * pl.col("types") / pl.col("members")

    def telling(affixes: pl.Series, length: int) -> pl.DataFrame:
        return (
            lexicon.with_columns(affix=affixes)
            .filter(letters >= length + stem)
            .group_by("label", "members", "types", "affix")
            .len()
            .with_columns(lift=lift, precision=precision, merit=found * lift.log() * precision)
            .filter(
                found >= AFFIX_WORDS,
                found >= AFFIX_SHARE * pl.col("members"),
                pl.col("lift") >= AFFIX_LIFT,
                pl.col("precision") >= min(AFFIX_PRECISION, AFFIX_LIFT / size),
                pl.col("affix").str.contains(r"^-['’]?[\p{L}\p{M}]+$|^[\p{L}\p{M}]+['’]?-$"),
            )
        )

    ranked = pl.concat(
        telling(affixes, length)
        for length, (ending, beginning) in enumerate(zip(*sides, strict=True), 1)
        for affixes in ("-" + ending, beginning + "-")
    ).sort("merit", pl.col("affix").str.len_chars(), "affix", descending=True)
    affixes: list[list[str]] = [[] for _ in range(size)]
    for label, affix in ranked.select("label", "affix").iter_rows():
        if len(affixes[label]) < AFFIXES and not any(_nested(affix, a) for a in affixes[label]):
            affixes[label].append(affix)
    return affixes


def _nested(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return long.endswith(short[1:]) if short[0] == "-" else long.startswith(short[:-1])


def _members(labels: Ints, size: int) -> csr_array:
    """(size, items) A 1 at each item's label, if it has one."""
    marks = indicator(np.append(labels, size - 1) + 1)[:-1, 1:]
    return csr_array(marks.T).astype(np.int64)


def summed_by_class(table: csr_array, classes: Ints) -> csr_array:
    """(classes, columns) The sum of the rows of each class's words."""
    members = _members(classes[: table.shape[0]], int(classes.max()) + 1)
    return csr_array(members.astype(table.dtype) @ table)
