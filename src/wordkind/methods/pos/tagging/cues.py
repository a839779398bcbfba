"""What can be seen of a word or a token in any text. Changing a cue spoils the saved models.

A cue's scale is the standard deviation of its weights, before any evidence. The scales were chosen
on treebanks of languages that the prior had not seen.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wordkind.arrays import Floats, Ints, offsets_of, spans
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.layers import GLOSSES, MORPHEMES, Layer
from wordkind.methods.pos.spelling import shape_of
from wordkind.methods.pos.tagging.analyses import gloss_cues, morpheme_cues
from wordkind.methods.pos.tagging.frames import chains_of
from wordkind.methods.pos.tagging.hashing import Keys, combined, key_of, keys_of

WORD_SCALES = {"any word": 1.2, "word": 1.0, "length": 0.3}
RUN_SCALES = {"prefix": 0.35, "stem": 0.7, "suffix": 0.7, "inner letters": 3.0}
ANALYSIS_SCALE = 1.5
"""Of morphemes and glosses."""
SUFFIX_LETTERS, PREFIX_LETTERS, STEM_LETTERS, INNER_LETTERS = 4, 3, 6, 4
LONGEST_WORD = 40
"""Of a longer word, only so many letters at the end are read."""
LONGEST_LENGTH, ENDING_LETTERS = 8, 2

# What a cue of context can see of a word.
NOTHING, PRESENCE, WORD, ENDING, SHAPE, FINE_CLASS = range(6)


class ContextCue(NamedTuple):
    """Something of a token's ``own`` word, with something of the ``other``, ``step`` places on."""

    own: int
    step: int
    other: int
    scale: float


CONTEXT_CUES = (
    ContextCue(SHAPE, -1, PRESENCE, 1.2),  # A capital says less at the start of a sentence.
    *(
        cue
        for side in (-1, 1)
        for cue in (
            ContextCue(NOTHING, side, WORD, 0.4),
            ContextCue(NOTHING, side, ENDING, 0.35),
            ContextCue(NOTHING, side, SHAPE, 0.35),
            ContextCue(NOTHING, side, FINE_CLASS, 0.4),
            ContextCue(WORD, side, WORD, 0.4),
            ContextCue(WORD, side, FINE_CLASS, 0.5),
            ContextCue(NOTHING, 2 * side, WORD, 0.25),
            ContextCue(NOTHING, 2 * side, FINE_CLASS, 0.2),
        )
    ),
)
STEPS = np.unique([cue.step for cue in CONTEXT_CUES])
_WORD_KINDS, _RUN_KINDS = keys_of(WORD_SCALES), keys_of(RUN_SCALES)


class _Columns(NamedTuple):
    """Some cues of context as arrays. ``step`` is an index into `STEPS`."""

    kinds: Keys
    own: Ints
    step: Ints
    other: Ints
    scales: Floats

    @classmethod
    def of(cls, cues: Sequence[ContextCue]) -> "_Columns":
        own, step, other, scales = map(np.array, zip(*cues, strict=True))
        kinds = keys_of(str(cue[:3]) for cue in cues)
        return cls(kinds, own, STEPS.searchsorted(step), other, scales.astype(np.float32))


_OF_NEIGHBOUR = _Columns.of([cue for cue in CONTEXT_CUES if cue.own == NOTHING])
_OF_PAIR = _Columns.of([cue for cue in CONTEXT_CUES if cue.own != NOTHING])
_NEIGHBOUR_HALVES = combined(_OF_NEIGHBOUR.kinds, np.zeros(1, int))
"""A key combines the cue's kind with what it sees of its own word, and that half with the rest."""


class Entries(NamedTuple):
    """Row ``rows[i]`` has the cue ``keys[i]``, with the strength ``values[i]``."""

    rows: Ints
    keys: Keys
    values: Floats


def word_cues(words: Sequence[str], *, spelling: bool) -> Entries:
    """A row for each word: the word itself and, with ``spelling``, its length and its letters."""
    words = [word.lower() for word in words] if spelling else words
    seen = np.zeros((len(words), len(WORD_SCALES)), np.uint64)
    seen[:, 1] = keys_of(words)
    seen[:, 2] = [min(len(word), LONGEST_LENGTH) * spelling for word in words]
    whole = _in_rows(combined(_WORD_KINDS, seen), np.array(list(WORD_SCALES.values())))
    if not spelling:
        return whole
    return _joined([whole, _runs_of_letters([word[-LONGEST_WORD:] for word in words])])


def _runs_of_letters(words: Sequence[str]) -> Entries:
    """Beginnings, endings and all short runs. The runs of a word together have a fixed weight."""
    lengths = np.fromiter(map(len, words), int, len(words))
    letters = np.frombuffer("".join([*words, " " * STEM_LETTERS]).encode("utf-32-le"), "<u4")
    owners = np.repeat(np.arange(len(words)), lengths)
    before = np.arange(len(owners)) - offsets_of(lengths)[owners]
    # (sizes, places) The run of each size that begins at each letter.
    runs = np.zeros((STEM_LETTERS + 1, len(owners)), np.uint64)
    for size in range(1, STEM_LETTERS + 1):
        runs[size] = combined(runs[size - 1], letters[size - 1 :][: len(owners)])
    sizes, left = np.arange(1, STEM_LETTERS + 1)[:, None], lengths[owners] - before
    begins = (before == 0) & (sizes <= left)
    is_kind = [
        begins & (sizes <= PREFIX_LETTERS),
        begins & (sizes > PREFIX_LETTERS),
        (sizes == left) & (sizes <= SUFFIX_LETTERS),
        (sizes <= left) & (sizes <= INNER_LETTERS),
    ]
    kinds, rows, places = np.nonzero(is_kind)
    values, inner = np.array(list(RUN_SCALES.values()))[kinds], kinds == len(is_kind) - 1
    values[inner] /= np.sqrt(INNER_LETTERS * (lengths[owners[places[inner]]] + 1))
    return Entries(owners[places], combined(_RUN_KINDS[kinds], runs[rows + 1, places]), values)


class Surroundings:
    """The cues around the tokens of any text in one vocabulary.

    Most look at a neighbour alone, so they are worked out once a word and not once a token.
    """

    def __init__(self, words: Sequence[str], fine_classes: Ints, *, spelling: bool) -> None:
        # (words + 1, aspects) What the cues can see. The last row is an utterance's edge.
        seen = self._seen = np.zeros((len(words) + 1, FINE_CLASS + 1), np.uint64)
        seen[-1, PRESENCE:] = ~np.uint64(0)
        if spelling:
            seen[:-1, SHAPE] = list(map(shape_of, words))
            words = list(map(str.lower, words))
            seen[:-1, ENDING] = [_key_of_ending(word[-ENDING_LETTERS:]) for word in words]
        seen[:-1, WORD], seen[:-1, FINE_CLASS] = keys_of(words), fine_classes.astype(np.uint64)
        self._halves = combined(_OF_PAIR.kinds, seen[:, _OF_PAIR.own])

    @property
    def roles(self) -> int:
        """How many ways there are to be a neighbour: each word and the edge, at each of `STEPS`."""
        return len(self._seen) * len(STEPS)

    def neighbours(self, corpus: Corpus) -> Ints:
        """(tokens, steps) Each token's neighbours, as rows of `of_neighbours`."""
        # With edges between the chains, every neighbour is a fixed number of places away.
        chains, reach = chains_of(corpus), STEPS.max()
        edges_before = reach * np.repeat(np.arange(1, len(chains)), np.diff(chains))
        places = np.arange(corpus.tokens) + edges_before
        padded = np.full(corpus.tokens + reach * len(chains), len(self._seen) - 1)
        padded[places] = corpus.ids
        roles: Ints = (len(STEPS) * padded)[places[:, None] + STEPS] + np.arange(len(STEPS))
        return roles

    def of_neighbours(self) -> Entries:
        """A row for each of the `roles`: the cues that it gives to a token."""
        keys = combined(_NEIGHBOUR_HALVES, self._seen.take(_OF_NEIGHBOUR.other, axis=1))
        rows = np.arange(0, self.roles, len(STEPS))[:, None] + _OF_NEIGHBOUR.step
        return _in_rows(keys, _OF_NEIGHBOUR.scales)._replace(rows=rows.ravel().astype(np.int32))

    def of_tokens(self, corpus: Corpus, neighbours: Ints) -> Entries:
        """A row for each token: the cues that neither its word nor a neighbour fixes alone."""
        others = neighbours[:, _OF_PAIR.step] // len(STEPS) * self._seen.shape[1] + _OF_PAIR.other
        keys = combined(self._halves.take(corpus.ids, axis=0), self._seen.take(others))
        pairs = _in_rows(keys, _OF_PAIR.scales)
        layers = corpus.layers
        analyses = [_analysed(name, layers[name]) for name in _ANALYSES if name in layers]
        return _joined([pairs, *analyses]) if analyses else pairs

    def all_of(self, corpus: Corpus, tokens: Ints) -> Entries:
        """A row for each of some tokens, with the cues of both kinds."""
        neighbours, numbers = self.neighbours(corpus), np.full(corpus.tokens, -1)
        numbers[tokens] = np.arange(len(tokens))
        rows, keys, values = self.of_tokens(corpus, neighbours)
        kept = numbers[rows] >= 0
        others = neighbours[tokens][:, _OF_NEIGHBOUR.step] // len(STEPS)
        seen = self._seen[others, _OF_NEIGHBOUR.other]
        given = _in_rows(combined(_NEIGHBOUR_HALVES, seen), _OF_NEIGHBOUR.scales)
        return _joined([Entries(numbers[rows[kept]], keys[kept], values[kept]), given])


_key_of_ending = lru_cache(maxsize=1 << 12)(key_of)
_ANALYSES = {MORPHEMES: morpheme_cues, GLOSSES: gloss_cues}


def _analysed(name: str, layer: Layer) -> Entries:
    """The cues of each token's morphemes or glosses."""
    codes, of_tokens = np.unique(layer.codes, return_inverse=True)
    cues = [_hashed(name, layer.values[code]) if code >= 0 else [] for code in codes.tolist()]
    keys = np.array([key for own in cues for key, _ in own], np.uint64)
    values = ANALYSIS_SCALE * np.array([share for own in cues for _, share in own])
    sizes = np.fromiter(map(len, cues), int)
    at = spans(offsets_of(sizes)[of_tokens], sizes[of_tokens])
    return Entries(
        np.repeat(np.arange(len(of_tokens)), sizes[of_tokens]),
        combined(keys_of([name]), keys)[at],
        values[at],
    )


@lru_cache(maxsize=1 << 16)
def _hashed(name: str, analysis: str) -> list[tuple[int, float]]:
    """Each round of corrections meets the same analyses again."""
    return [(key_of(cue), share) for cue, share in _ANALYSES[name](analysis)]


def _in_rows(keys: Keys, scales: Floats) -> Entries:
    rows = np.arange(len(keys), dtype=np.int32).repeat(len(scales))
    return Entries(
        rows, keys.ravel(), scales.astype(np.float32)[None].repeat(len(keys), axis=0).ravel()
    )


def _joined(parts: Iterable[Entries]) -> Entries:
    rows, keys, values = zip(*parts, strict=True)
    return Entries(
        np.concatenate(rows, dtype=np.int32),
        np.concatenate(keys),
        np.concatenate(values, dtype=np.float32),
    )
