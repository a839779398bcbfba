"""What the network sees of each word: numbers that mean the same in any language and script.

No trait tells one letter from another. Changing a trait needs the prior to be trained again.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from wordkind.arrays import Floats, Ints, offsets_of
from wordkind.corpus.affixes import numbered
from wordkind.methods.pos.prior.derivation import Derivations
from wordkind.methods.pos.prior.text import Text
from wordkind.methods.pos.spelling import PUNCTUATION, shapes_of

COMMA, QUESTION, EXCLAMATION = r"^[,،、，፣՝]$", r"^[?؟？]+$", r"^[!！]+$"
SHAPES = {
    "punctuation": r"^[^\p{L}\p{N}]*$",
    "comma": COMMA,
    "terminal": r"^\p{Sentence_Terminal}+$",
    "opening": r"^[\p{Ps}\p{Pi}]+$",
    "dash": r"^\p{Pd}+$",
    "symbol": r"[\p{Sc}\p{So}%&+=§/@#]",
    "has a digit": r"\p{N}",
    "number": r"^\p{N}[^\p{L}]*$",
    "year": r"^\p{N}{4}$",
    "capitalised": r"^[\p{Lu}\p{Lt}]",
    "capitals": r"^\p{Lu}{2,}$",
    "hyphenated": r"\w-\w",
    "abbreviated": r"\p{L}\.",
    "bound on the left": r"^['’=-]\p{L}",
    "bound on the right": r"\p{L}['’=-]$",
}
BURST_TOKENS = (8, 60, 400)
"""Topics make a word recur within a clause, a paragraph or a page. Function words ignore them."""


def traits(
    text: Text, affixes: Sequence[pl.Series], derivations: Sequence[Derivations], fine: Floats
) -> Floats:
    """(words, traits) ``fine`` spreads each word over the fine classes."""
    words = pl.Series(text.words, dtype=pl.String)
    columns = [
        *_frequency(text),
        *_length(text),
        *(words.str.contains(pattern).to_numpy() for pattern in SHAPES.values()),
        *_position(text, words),
        *_bursts(text),
        *_variety(text, -1, fine.argmax(axis=1)),
        *_variety(text, 1, fine.argmax(axis=1)),
        *_morphology(text, affixes, derivations),
        *_surroundings(text, words),
    ]
    return np.column_stack(np.broadcast_arrays(*columns)).astype(np.float32)


def _frequency(text: Text) -> Iterator[Floats]:
    shares = text.counts / len(text.ids)
    yield from (np.log(text.counts), 1 / text.counts, np.log(shares), np.sqrt(shares))
    yield np.log(_mean_among_equals(text.counts, np.arange(1, len(shares) + 1)))
    yield _mean_among_equals(text.counts, np.cumsum(shares))


def _mean_among_equals(counts: Ints, values: Floats | Ints) -> Floats:
    """Words of one count are in alphabetical order, which must not show."""
    ties = np.unique(counts, return_inverse=True)[1]
    means: Floats = (np.bincount(ties, values) / np.bincount(ties))[ties]
    return means


def _length(text: Text) -> Iterator[Floats]:
    """In letters, and in bits, which compare better between scripts."""
    lengths = text.letters.str.len_chars().to_numpy().astype(int)
    codes = np.frombuffer("".join(text.letters).encode("utf-32-le"), "<u4")
    letters = np.unique(codes, return_inverse=True)[1]
    owners = np.repeat(np.arange(len(lengths)), lengths)
    previous = np.append(0, letters[:-1] + 1)
    previous[offsets_of(lengths)[:-1][lengths > 0]] = 0
    bigrams = np.unique(previous * len(codes) + letters, return_inverse=True)[1]
    alone = -np.log2(np.bincount(letters)[letters] / len(letters))
    in_context = -np.log2(np.bincount(bigrams)[bigrams] / np.bincount(previous)[previous])
    bits, surprise = (np.bincount(owners, of, len(lengths)) for of in (alone, in_context))
    yield np.log1p(lengths)
    # Names and loans are spelled unlike the rest.
    for values in np.log1p(lengths), np.log1p(bits), surprise / lengths.clip(1):
        yield values - np.average(values, weights=text.counts)
        yield (values - values.mean()) / (values.std() + 0.1)


def _position(text: Text, words: pl.Series) -> Iterator[Floats]:
    """Where in their utterances a word's tokens stand. Punctuation takes no place."""
    is_mark = shapes_of(words) == PUNCTUATION
    words_before = offsets_of(~is_mark[text.ids])
    start, stop = (words_before[text.offsets[text.utterances + end]] for end in (0, 1))
    before, after = words_before[:-1] - start, stop - words_before[1:]
    events = [before == 0, before == 1, after == 0, after == 1, before + after == 0]
    for kind in is_mark, words.str.contains(COMMA).to_numpy():
        events += [np.append(kind, False)[text.neighbours(step)] for step in (-1, 1)]
    for mark in QUESTION, EXCLAMATION:
        marks = np.bincount(text.utterances, words.str.contains(mark).to_numpy()[text.ids])
        events.append(marks[text.utterances] > 0)
    events.append(text.neighbours(1) == text.ids)
    for event in events:
        yield _log_lift(np.bincount(text.ids, event), text.counts * event.mean())
    yield from (np.sqrt(text.mean(event)) for event in (events[0], events[2], events[4]))
    place, length = (before + 0.5) / (before + after + 1), np.log1p(before + after)
    trust = text.counts / (text.counts + 1)
    for values in place, np.abs(place - 0.5), length:
        yield trust * (text.mean(values) - values.mean())


def _log_lift(observed: Floats | Ints, expected: Floats | Ints) -> Floats:
    return np.log((observed + 0.5) / (expected + 0.5))


def _bursts(text: Text) -> Iterator[Floats]:
    order = np.argsort(text.ids, kind="stable")
    same = np.diff(text.ids[order]) == 0
    owners, gaps = text.ids[order][1:][same], np.diff(order)[same]
    for reach in BURST_TOKENS:
        chance = -np.expm1(-reach * text.counts / len(text.ids))
        observed = np.bincount(owners, gaps <= reach, len(text.words))
        yield _log_lift(observed, (text.counts - 1) * chance)


def _variety(text: Text, step: int, fine: Ints) -> Iterator[Floats]:
    """How freely a word chooses its neighbours on one side, as words and as fine classes."""
    neighbours = text.neighbours(step)
    classes = np.append(fine + 1, 0)[neighbours]
    for table in text.table(neighbours), text.table(classes, int(classes.max()) + 1):
        yield from _spread(table, text.counts)
    seen = np.bincount(neighbours)[neighbours]
    for values in np.log(seen), 1 / seen:
        yield text.mean(values) - values.mean()


def _spread(table: csr_array, counts: Ints) -> Iterator[Floats]:
    distinct, overall = np.diff(table.indptr), table.sum(axis=0) / counts.sum()
    rows = np.repeat(np.arange(len(counts)), distinct)
    shares = table.data / counts[rows]
    entropy = -np.bincount(rows, shares * np.log(shares)).astype(float)
    yield from (entropy, np.log(counts) - entropy, np.log(distinct / counts))
    yield np.maximum.reduceat(shares, table.indptr[:-1])
    yield np.bincount(rows, shares * np.log(shares / overall[table.indices])).astype(float)


def _morphology(
    text: Text, affixes: Sequence[pl.Series], derivations: Sequence[Derivations]
) -> Iterator[Floats]:
    size = len(text.words)
    for affix in affixes:
        groups = numbered(affix)
        fellows = np.log(np.bincount(groups)[groups])
        yield from (fellows - fellows.mean(), np.exp(-fellows))
    for derived, bases, _, strengths in derivations:
        yield np.log1p(5 * np.bincount(derived, strengths, size))
        yield np.log1p(5 * np.bincount(bases, strengths, size))


def _surroundings(text: Text, words: pl.Series) -> Iterator[Floats]:
    """Of the whole text: its size, and whether the lack of a capital or a comma says anything."""
    yield np.log([len(text.ids)])
    for shape in "punctuation", "capitalised":
        share = text.counts @ words.str.contains(SHAPES[shape]).to_numpy() / len(text.ids)
        yield np.array([min(100 * share, 1)])
    # Whether the word is also written with or without a capital.
    twins = numbered(text.letters)
    yield 1 - text.counts / np.bincount(twins, text.counts)[twins]
