"""The settings of `compare`."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from wordkind.corpus.units import Gold
from wordkind.counting.context import Boundaries, Context
from wordkind.errors import WordkindError, listing, option
from wordkind.formats.options import ReadKeywords
from wordkind.settings import Options, PathLike

GROUPINGS = ("language", "corpus", "child", "age", "speaker", "role")

LEARNERS = ("frames", "network", "clustering", "information", "incremental")
"""The analyses that give each context one main score."""

SENSITIVITY, TRANSFER = "sensitivity", "transfer"

ANALYSES = (*LEARNERS, "search", "cues", "curves", SENSITIVITY)

FILES = ("pronunciations", "cues", "known_words")
"""The settings that name a file. A signature has its contents in place of its name."""

CMUDICT = "cmudict"

MIN_GROUP_TOKENS = 1000
"""A smaller group is not judged."""

MAX_CONTEXTS = 12
"""Each is a column of the tables, and is tested against every other."""

OwnCue: TypeAlias = (
    Mapping[str, object] | Callable[[str], object] | Callable[[Sequence[str], int], object]
)
"""A value for each word, or a function of a word, or of an utterance and a position in it."""


@dataclass(frozen=True, kw_only=True)
class CompareOptions(Options):
    """Which contexts are compared, in which groups, and how."""

    by: str | None = None
    """What makes a group: language, corpus, child, age, speaker, role. By default, the child."""
    contexts: str = "Ax xB AxB A+B ABx"
    """The contexts to compare, by name or by offsets, with spaces between them."""
    analyses: str = " ".join(ANALYSES)
    """Which analyses to run."""
    ages: Literal["binned", "cumulative"] = "binned"
    """Whether an age has the speech of its own bin, or all speech up to its end."""
    age_bin: int = 6
    """The months in a bin of ages."""
    equal: bool = True
    """Subsample every group to one size, so that size is not mistaken for age or language."""
    size: int | None = None
    """That size, in tokens. By default the smallest group that can be judged, up to 500,000."""
    train_on: str | None = None
    """Also test each group on what was learned from this one, such as Mother or Anne."""
    pronunciations: str | None = None
    """For cues from sound: a file of words and their sounds, or cmudict for English."""
    cues: str | None = None
    """Your own cues: a table with a column word, and a column for each cue."""
    boundaries: Literal["auto", "mark", "stop", "cross", "ignore"] = "auto"
    """What a context sees at the edge of an utterance. auto: frames stop, and the rest mark."""
    basis: Gold = "token"
    """Whether each token counts once in a score, or each type."""
    top: int = 45
    """How many of the commonest frames."""
    classes: int = 25
    """How many classes the clustering finds."""
    known: int = 10
    """How many of the commonest nouns the incremental learner knows. It knows as many verbs."""
    known_words: str | None = None
    """In place of those, a file with word<TAB>noun or word<TAB>verb on each line."""
    memory: int = 200
    """How many contexts the incremental learner can remember."""
    folds: int = 5
    """Into how many folds the transcripts are divided. Each is held out in turn."""
    seed: int = 0
    """Seed of the subsamples, the shuffles and the networks."""

    def __post_init__(self) -> None:
        super().__post_init__()
        for name, choices in ("by", GROUPINGS), ("analyses", ANALYSES):
            if (given := getattr(self, name)) is None:
                continue
            names = dict.fromkeys(re.findall(r"[^\s,]+", _joined(given).lower()))
            if not names or not set(names) <= set(choices):
                raise WordkindError(
                    f"{option(name)} cannot be {given!r}. Choose from {listing(choices)}, with "
                    "commas."
                )
            self._set(name, ",".join(names))
        # A comma parts two names, but inside offsets it belongs to one context.
        asked = re.sub(r"(?<=[A-Za-z]),|,(?=[A-Za-z\s])|;", " ", _joined(self.contexts)).split()
        contexts = dict.fromkeys(str(Context.parse(name)) for name in asked)
        if not 1 <= len(contexts) <= MAX_CONTEXTS:
            raise WordkindError(
                f"{option('contexts')} names {len(contexts)} contexts. Give from 1 to "
                f"{MAX_CONTEXTS}; the search ranks every context within three words by itself."
            )
        self._set("contexts", " ".join(contexts))
        self._require("age_bin", 1, 1200)
        self._require("size", MIN_GROUP_TOKENS)
        self._require("top", 1)
        self._require("classes", 2, 200)
        self._require("known", 1)
        self._require("memory", 1)
        self._require("folds", 2, 20)
        self._require("seed", 0)
        if self.size is not None and not self.equal:
            raise WordkindError(
                f"{option('size')} subsamples the groups, and {option('equal', False)} does not. "
                "Give one."
            )
        for name in FILES:
            if isinstance(path := getattr(self, name), os.PathLike):
                self._set(name, os.fspath(path))

    @property
    def context_names(self) -> list[str]:
        """The standard name of each context."""
        return self.contexts.split()

    def runs(self, analysis: str) -> bool:
        """Whether an analysis was asked for."""
        return analysis in self.analyses.split(",")

    def boundaries_for(self, analysis: str) -> Boundaries:
        """How an analysis treats the edge of an utterance."""
        # As a frame, the boundary would hold a quarter of all tokens, and most of the pairs.
        usual: Boundaries = "stop" if analysis == "frames" else "mark"
        return usual if self.boundaries == "auto" else self.boundaries


def _joined(names: object) -> str:
    """From Python or TOML, a list is as natural as the string of the command line."""
    return " ".join(map(str, names)) if isinstance(names, list | tuple) else str(names)


class CompareKeywords(ReadKeywords, total=False):
    """`CompareOptions`, as Python functions take them."""

    by: str | Sequence[str] | None
    contexts: str | Sequence[str]
    analyses: str | Sequence[str]
    ages: Literal["binned", "cumulative"]
    age_bin: int
    equal: bool
    size: int | None
    train_on: str | None
    pronunciations: PathLike | None
    cues: PathLike | Mapping[str, OwnCue] | None
    boundaries: Literal["auto", "mark", "stop", "cross", "ignore"]
    basis: Gold
    top: int
    classes: int
    known: int
    known_words: PathLike | None
    memory: int
    folds: int
    seed: int
