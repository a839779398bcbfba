"""Cues that are not neighbours: a word's ending, its sound, and whatever the user gives."""

import inspect
import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import polars as pl

from wordkind.analyses.compare.cue_files import read_cue_table, read_known_words
from wordkind.analyses.compare.samples import Cue
from wordkind.analyses.compare.settings import CompareOptions, OwnCue
from wordkind.analyses.compare.sounds import SOUND, SOUND_CUES, Sounds, read_pronunciations
from wordkind.arrays import Ints
from wordkind.corpus.affixes import endings, numbered
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.vocabulary import match_words
from wordkind.errors import WordkindError, listing, option

ENDING = "ending"
KNOWN = "known words"
"""The incremental learner's, if the user gave them: 0 for a noun, and 1 for a verb."""
ENDING_LETTERS = 3
MIN_PRONOUNCED = 0.8
"""A lexicon that has a smaller share of a group's tokens is probably of another language."""
MAX_OWN_CUES = 8
"""Each cue is also added to each context, which takes time and a row of the report."""
MAX_LEVELS, BINS = 10, 5
"""A number with more values than this is cut into bins of equal size, since values are counted."""
# Names that stand for another cue, or for a context.
_TAKEN = re.compile(
    "|".join(
        [ENDING, KNOWN, SOUND, *SOUND_CUES, "substitutes|noise|[A-W+]*x[A-W+]*|A.B|[-+,&\\d]+"]
    )
)


@dataclass(frozen=True)
class CueSources:
    """The lexicons, tables and functions from which a sample gets its cues."""

    pronunciations: Mapping[str, str]
    own: Mapping[str, OwnCue]
    known: Mapping[str, int]

    @classmethod
    def load(cls, settings: CompareOptions, own: Mapping[str, OwnCue]) -> "CueSources":
        """Read the files that the settings name. ``own`` are the cues given in Python."""
        if (settings.pronunciations or settings.cues or own) and not settings.runs("cues"):
            raise WordkindError(
                f"{option('pronunciations')} and {option('cues')} serve the analysis cues, which "
                f"{option('analyses', settings.analyses)} leaves out. Add it there."
            )
        own = read_cue_table(settings.cues) if settings.cues else own
        if len(own) > MAX_OWN_CUES:
            raise WordkindError(
                f"{option('cues')} has {len(own)} cues ({listing(own)}), and the limit is "
                f"{MAX_OWN_CUES}. Keep only the columns that you mean to test."
            )
        named = {str(name).replace(" with ", "_with_"): cue for name, cue in own.items()}
        return cls(
            read_pronunciations(settings.pronunciations) if settings.pronunciations else {},
            {f"own {name}" if _TAKEN.fullmatch(name) else name: cue for name, cue in named.items()},
            read_known_words(settings.known_words) if settings.known_words else {},
        )

    def cues_of(self, corpus: Corpus) -> dict[str, Cue]:
        """Every cue that the corpus has. One that says nothing of any token is left out."""
        cues = {}
        if corpus.unit in ("word", "morpheme"):  # A letter has no ending.
            tails = endings(pl.Series(corpus.words, dtype=pl.String), ENDING_LETTERS)
            cues[ENDING] = Cue(tuple(numbered(tail).astype(np.int32) for tail in tails))
        if self.pronunciations and self.pronounced(corpus) >= MIN_PRONOUNCED:
            written = _look_up(corpus.words, self.pronunciations)
            sounds = [Sounds.of(own) if own else [None] * len(SOUND_CUES) for own in written]
            parts = tuple(map(_codes, zip(*sounds, strict=True)))
            cues |= {name: Cue((part,)) for name, part in zip(SOUND_CUES, parts, strict=True)}
            cues[SOUND] = Cue(parts)
        own = {name: _own_cue(name, cue, corpus) for name, cue in self.own.items()}
        cues |= {name: cue for name, cue in own.items() if cue.parts[0].max() >= 0}
        if self.known:
            kinds = [-1 if kind is None else kind for kind in _look_up(corpus.words, self.known)]
            cues[KNOWN] = Cue((np.array(kinds, np.int32),))
        return cues

    def require_use(self, cues: Sequence[Mapping[str, Cue]]) -> None:
        """Refuse a lexicon or a cue that served none of the samples, whose cues these are."""
        if self.pronunciations and not any(SOUND in own for own in cues):
            raise WordkindError(
                f"{option('pronunciations')} has under {MIN_PRONOUNCED:.0%} of the tokens of every "
                "group. Give a lexicon of the corpus's language, in its spelling."
            )
        if unused := [name for name in self.own if not any(name in own for own in cues)]:
            raise WordkindError(
                f"The cue {unused[0]!r} has no value for any word of the corpus. Check that its "
                "words are spelled as the corpus has them."
            )
        kinds = {kind for own in cues if KNOWN in own for kind in own[KNOWN].parts[0].tolist()}
        if self.known and not {0, 1} <= kinds:
            raise WordkindError(
                f"The corpus has none of the {'verbs' if 0 in kinds else 'nouns'} in "
                f"{option('known_words')}. Check that they are spelled as the corpus has them."
            )

    def pronounced(self, corpus: Corpus) -> float:
        """The share of the tokens that have a pronunciation."""
        found = match_words(corpus.words, list(self.pronunciations)) >= 0
        return float(corpus.counts[found].sum() / corpus.tokens)


def _look_up(words: Sequence[str], values: Mapping[str, Any]) -> list[Any]:
    listed = [*values.values(), None]
    return [listed[at] for at in match_words(words, list(map(str, values))).tolist()]


def _own_cue(name: str, cue: Mapping[str, object] | Callable[..., object], corpus: Corpus) -> Cue:
    if isinstance(cue, Mapping):
        return Cue((_codes(_look_up(corpus.words, cue)),))
    if not callable(cue):
        raise WordkindError(
            f"The cue {name!r} is of type {type(cue).__name__}. Give a mapping from words to "
            "values, a function of a word, or a function of an utterance and a position in it."
        )
    if _takes_one(cue):
        return Cue((_codes(list(map(cue, corpus.words))),))
    values = [cue(words, at) for words in corpus for at in range(len(words))]
    return Cue((_codes(values),), of_words=False)


def _takes_one(function: Callable[..., object]) -> bool:
    try:
        inspect.signature(function).bind("word")
    except TypeError:
        return False
    except ValueError:  # Some built-in functions have no signature.
        pass
    return True


def _codes(values: Sequence[object]) -> Ints:
    """A number for each value, and -1 for None and NaN."""
    is_given = [not (v is None or (isinstance(v, Real) and math.isnan(v))) for v in values]
    given = [value for value, has in zip(values, is_given, strict=True) if has]
    if all(isinstance(value, Real) for value in given):
        levels, found = np.unique(np.array(given, float), return_inverse=True)
        if len(levels) > MAX_LEVELS:
            cuts = np.quantile(found, np.arange(1, BINS) / BINS)
            found = np.searchsorted(cuts, found)
    else:
        found = np.unique(list(map(repr, given)), return_inverse=True)[1]
    codes = np.full(len(values), -1, np.int32)
    codes[is_given] = found
    return codes
