"""Cut spans into patterns of one to three classes, and cluster the patterns by their contexts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from wordkind.analyses.phrases.joints import ClassJoints, WordJoints
from wordkind.analyses.phrases.settings import PhraseOptions
from wordkind.analyses.phrases.spans import Spans
from wordkind.analyses.ranking import by_frequency
from wordkind.arrays import Bools, Floats, Ints
from wordkind.corpus.corpus import Corpus
from wordkind.errors import WordkindError, option
from wordkind.methods.checks import MIN_TOKENS
from wordkind.methods.spearman.learner import learn_spearman
from wordkind.methods.spearman.settings import Spearman
from wordkind.progress import announce

LONGEST = 3
"""The classes in a pattern, as Finch and Chater propose."""
MAX_PATTERNS = 1000
"""The patterns of a level. Their method clusters as many words."""
MAX_SPLITS = 20
"""A piece that is still no pattern after this many cuts falls apart into single spans."""
DIGIT_BITS = 16
"""A pattern's code has this many bits for each of its classes."""
TOO_LONG = -1
"""The code of a piece with more classes than a pattern may have."""


@dataclass(frozen=True, eq=False)
class Level:
    """What one level has learned.

    Attributes
    ----------
    codes, counts, classes
        (patterns,) Each pattern as a number, in order; how often it was seen; and its class.
    """

    joints: WordJoints | ClassJoints
    codes: Ints
    counts: Ints
    classes: Ints

    @property
    def size(self) -> int:
        """The number of classes."""
        return int(self.classes.max()) + 1

    def patterns(self, label: int) -> list[tuple[list[int], int]]:
        """The patterns of a class with their counts, commonest first."""
        own = by_frequency(self.counts * (self.classes == label))
        return [(_decode(int(self.codes[at])), int(self.counts[at])) for at in own]

    def apply(self, corpus: Corpus, spans: Spans) -> Spans:
        """Join the spans of the level below into phrases."""
        looseness = self.joints.looseness(corpus, spans)
        begins, codes = cut(spans, looseness, lambda codes: np.isin(codes, self.codes))
        return replace(
            spans.joined(begins), classes=self.classes[np.searchsorted(self.codes, codes)]
        )


def learn_levels(corpus: Corpus, words: Spans, size: int, settings: PhraseOptions) -> list[Level]:
    """Learn each level from the one below, for as long as there is anything to join."""
    levels: list[Level] = []
    spans = words
    while len(levels) < settings.levels:
        announce("Finding phrases", f"level {len(levels) + 1}")
        joints = (
            ClassJoints.of_hidden_edges(spans, size)
            if levels
            else WordJoints.fit(corpus, spans, size)
        )
        if (level := _learn_level(corpus, spans, size, joints, settings)) is None:
            break
        levels.append(level)
        spans, size = level.apply(corpus, spans), level.size
    if not levels:
        raise WordkindError(
            "No phrases were found: no sequence of classes holds together often enough beside "
            "other words. Give running text of several thousand words, or lower "
            f"{option('min_count')}."
        )
    return levels


def parse(levels: Sequence[Level], corpus: Corpus, spans: Spans) -> Iterator[Spans]:
    """The phrases of each level in turn, from the spans of the words."""
    for level in levels:
        yield (spans := level.apply(corpus, spans) if len(spans) else spans)


def cut(spans: Spans, looseness: Floats, allowed: Callable[[Ints], Bools]) -> tuple[Bools, Ints]:
    """Which spans begin a phrase, and the code of each phrase's pattern.

    Loose joints are cut. A piece whose pattern is not ``allowed`` is cut again at its loosest.
    """
    begins, open_to_cuts = spans.opens | (looseness >= 0), np.arange(len(spans))
    for splits in range(MAX_SPLITS + 1):
        starts = begins[open_to_cuts]
        refused = ~allowed(_encode(spans.classes[open_to_cuts], starts))[np.cumsum(starts) - 1]
        if not refused.any():
            break
        open_to_cuts, starts = open_to_cuts[refused], starts[refused]
        inner = np.where(starts, -np.inf, looseness[open_to_cuts])
        loosest = np.maximum.reduceat(inner, np.flatnonzero(starts))[np.cumsum(starts) - 1]
        begins[open_to_cuts] |= (inner == loosest) | (splits == MAX_SPLITS)
    return begins, _encode(spans.classes, begins)


def _learn_level(
    corpus: Corpus,
    spans: Spans,
    size: int,
    joints: WordJoints | ClassJoints,
    settings: PhraseOptions,
) -> Level | None:
    looseness = joints.looseness(corpus, spans)
    seen, counts = np.unique(
        cut(spans, looseness, lambda codes: codes != TOO_LONG)[1], return_counts=True
    )
    commonest = by_frequency(counts, MAX_PATTERNS)
    # Every class is a pattern by itself, so that any sentence can be cut.
    known = np.union1d(
        seen[commonest[counts[commonest] >= settings.min_count]], np.arange(size) + 1
    )
    begins, codes = cut(spans, looseness, lambda codes: np.isin(codes, known))
    phrases, patterns = spans.joined(begins), np.searchsorted(known, codes)
    counts = np.bincount(patterns, minlength=len(known))
    frequent = int(np.count_nonzero(counts >= settings.min_count))
    if begins.all() or phrases.opens.all() or len(phrases) < MIN_TOKENS or frequent < 2:
        return None

    # The patterns are the words of a new corpus, to which the method for words applies as it is.
    order = by_frequency(counts)
    ranks = np.zeros(len(known), np.int32)
    ranks[order] = np.arange(len(order))
    firsts = np.flatnonzero(phrases.opens)
    text = replace(
        corpus.without_tags(),
        words=list(map(str, known[order])),
        counts=counts[order],
        ids=ranks[patterns],
        offsets=np.append(firsts, len(phrases)),
        gaps=corpus.gaps[:0],
        origin_ids=np.zeros(len(firsts), np.int32),
        layers={},
    )
    method = Spearman(classes=min(settings.classes, frequent), min_count=settings.min_count)
    classes = learn_spearman(text, method).classes.clip(0)[ranks]
    # A class that never stood alone goes with the commonest pattern that holds it.
    for lone in np.flatnonzero(counts[:size] == 0).tolist():
        classes[lone] = classes[
            next((at for at in order if lone in _decode(int(known[at]))), order[0])
        ]
    return Level(joints, known, counts, classes)


def _encode(classes: Ints, begins: Bools) -> Ints:
    """(phrases,) Each one's classes as the digits of a number. A repeated class counts once."""
    kept = begins | (classes != np.roll(classes, 1))
    firsts = np.flatnonzero(begins[kept])
    lengths = np.diff(firsts, append=np.count_nonzero(kept))
    places = np.arange(lengths.sum()) - np.repeat(firsts, lengths)
    digits = (classes[kept].astype(np.int64) + 1) << DIGIT_BITS * np.minimum(places, LONGEST - 1)
    return np.where(lengths > LONGEST, TOO_LONG, np.add.reduceat(digits, firsts))


def _decode(code: int) -> list[int]:
    digits = (code >> DIGIT_BITS * place & (1 << DIGIT_BITS) - 1 for place in range(LONGEST))
    return [digit - 1 for digit in digits if digit]
