"""Draw samples of one size from the groups, in units that are held out whole."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import polars as pl

from wordkind.analyses.compare.groups import MEAN_AGE, Group, large_enough
from wordkind.analyses.compare.settings import MIN_GROUP_TOKENS, CompareOptions
from wordkind.arrays import Floats, Ints
from wordkind.corpus.account import Account
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.vocabulary import find
from wordkind.errors import WordkindError, counted
from wordkind.progress import log

MIN_TRANSCRIPTS, STRETCHES = 3, 10
"""Fewer transcripts give no usable interval, so their text is cut into this many stretches."""
MAX_UNITS = 1000
"""Every score is kept for every unit, so more transcripts than this are bundled."""
LARGEST_SAMPLE = 500_000
"""Bounds the time that a large corpus takes, unless the user gives a size."""
BORROWED = -1
"""The unit of another group's utterance, which is learned from and never scored."""


class Cue(NamedTuple):
    """One or more arrays of codes, or -1: for each word if ``of_words``, else for each token."""

    parts: tuple[Ints, ...]
    of_words: bool = True

    def of(self, words: Ints) -> "Cue":
        """The cue of some words, in their order."""
        return Cue(tuple(part[words] for part in self.parts))


@dataclass(frozen=True, eq=False)
class Sample:
    """The part of a group that is analysed.

    Attributes
    ----------
    units, folds
        (utterances,) The transcript, or the stretch of text, that is held out and resampled whole;
        and its fold. Units are dealt out in turn, so every fold has every age.
    distances
        (utterances,) How far each lies from a random point in its unit, from 0 to 1.
        A smaller sample keeps the nearest.
    unit_table
        A row a unit: its ``transcript``, ``child``, ``months``, ``tokens`` and ``kind``.
    cues
        What is known of the words, or the tokens, besides their neighbours.
    is_one_of_many
        Whether it is pooled with many other children's. The error is then mostly that between
        children, so the side analyses score less of each.
    """

    corpus: Corpus
    units: Ints
    folds: Ints
    distances: Floats
    unit_table: pl.DataFrame
    cues: Mapping[str, Cue] = field(default_factory=dict)
    is_one_of_many: bool = False

    @classmethod
    def of(cls, corpus: Corpus, drawn: pl.DataFrame) -> "Sample":
        """The sample of some utterances, as `draw` gives them."""
        unit_table = (
            drawn.filter(pl.col("unit") != BORROWED)
            .group_by("unit")
            .agg(pl.first("transcript", "child", "kind"), pl.sum("tokens"), months=MEAN_AGE)
            .sort("unit")
        )
        part = corpus.select(drawn["index"])
        # A sample may travel to another machine, so it keeps only what is its own.
        used, origin_ids = np.unique(part.origin_ids, return_inverse=True)
        origins = [corpus.origins[at] for at in used]
        part = replace(part, origins=origins, origin_ids=origin_ids, account=Account())
        units, folds, distances = (drawn[name].to_numpy() for name in ("unit", "fold", "distance"))
        return cls(part, units, folds, distances, unit_table.drop("unit"))

    def shrunk(self, size: int) -> "Sample":
        """A sample of ``size`` tokens from within this one. Some of its units may be empty."""
        kept = _nearest(self.distances, np.diff(self.corpus.offsets), size)
        corpus = self.corpus.select(kept)
        words = find(pl.Series(corpus.words), pl.Series(self.corpus.words))
        cues = {name: cue.of(words) for name, cue in self.cues.items() if cue.of_words}
        units, folds, distances = self.units[kept], self.folds[kept], self.distances[kept]
        return replace(
            self, corpus=corpus, units=units, folds=folds, distances=distances, cues=cues
        )


def draw_groups(groups: Sequence[Group], settings: CompareOptions) -> dict[Group, pl.DataFrame]:
    """The utterances to analyse, for each group that is large enough to judge.

    With cumulative ages it is the oldest groups that are brought to one size. A younger one keeps
    its own part of that sample, so the speech still grows with age.
    """
    oldest = large_enough([group for group in groups if group.within is None], settings)
    smallest = min(LARGEST_SAMPLE, *(group.tokens for group in oldest))
    size = (settings.size or smallest) if settings.equal else None
    whole = {group: draw(group.utterances, size, settings) for group in oldest}
    drawn = {}
    for group in groups:
        if group in whole:
            drawn[group] = whole[group]
        elif group.within in whole:
            heard = group.utterances.join(
                whole[group.within], "index", "semi", maintain_order="left"
            )
            if (tokens := int(heard["tokens"].sum())) >= MIN_GROUP_TOKENS:
                drawn[group] = draw(heard, None, settings)
            else:
                log.warning("Too small to judge: %s (%s).", group.name, counted(tokens, "token"))
    for group, utterances in drawn.items():
        if utterances["unit"].n_unique() < 2:
            raise WordkindError(
                f"The utterances of {group.name} are too few and long for any to be held out. "
                "Give text with a sentence on each line, or with its full stops."
            )
    return drawn


def draw(utterances: pl.DataFrame, size: int | None, settings: CompareOptions) -> pl.DataFrame:
    """``size`` tokens to the nearest utterance, or all, with each one's unit, fold and distance.

    They are the same share of every unit, as one unbroken stretch around a random point in it.
    """
    utterances = _with_units(utterances)
    tokens, units = pl.col("tokens"), utterances["unit"].to_numpy()
    middle = ((tokens.cum_sum() - tokens / 2) / tokens.sum()).over("unit")
    places = utterances.select(middle).to_series().to_numpy()
    points = np.random.default_rng(settings.seed).uniform(0.01, 0.99, units.max() + 1)[units]
    distances = np.maximum((points - places) / points, (places - points) / (1 - points))
    utterances = utterances.with_columns(distance=distances)
    if size is not None:
        utterances = utterances[_nearest(distances, utterances["tokens"].to_numpy(), size)]
    unit = pl.col("unit").rank("dense").cast(pl.Int32) - 1
    return utterances.with_columns(unit=unit, fold=unit % settings.folds)


def _nearest(distances: Floats, lengths: Ints, size: int) -> Ints:
    order = np.argsort(distances, kind="stable")
    kept = np.cumsum(lengths[order]) - lengths[order] / 2 <= size
    kept[0] = True
    return np.sort(order[kept])


def _with_units(utterances: pl.DataFrame) -> pl.DataFrame:
    """Number the transcripts. Too few are cut into stretches, and too many are bundled."""
    # In a table of many children, each child's rows are a transcript wherever they stand.
    utterances = utterances.with_columns(
        unit=pl.col("index").min().over("child", "file").rank("dense") - 1
    )
    transcripts, name = utterances["unit"].n_unique(), pl.col("transcript")
    if transcripts >= MIN_TRANSCRIPTS:
        unit = pl.col("unit").cast(pl.Int64) * min(transcripts, MAX_UNITS) // transcripts
        kind = "transcript" if transcripts <= MAX_UNITS else "bundle"
    else:
        before = pl.col("tokens").cum_sum() - pl.col("tokens")
        unit, kind = STRETCHES * before // pl.col("tokens").sum(), "stretch"
        name = pl.format("{} from utterance {}", name, pl.col("index") + 1)
    return utterances.with_columns(unit=unit, transcript=name, kind=pl.lit(kind))


def size_table(
    groups: Sequence[Group], sampled: Mapping[Group, tuple[int, int]], settings: CompareOptions
) -> pl.DataFrame:
    """A row a group. ``sampled`` has the tokens of each sample, and those that have a category."""
    child = pl.col("child")
    return pl.concat(
        group.utterances.select(
            **{name: pl.lit(label) for name, label in group.labels.items()},
            months=pl.lit(group.months(settings), pl.Float64),
            children=child.filter(child != "").n_unique(),
            transcripts=pl.struct("child", "file").n_unique(),
            tokens=pl.lit(group.tokens, pl.Int64),
            sampled=pl.lit(tokens, pl.Int64),
            scored=pl.lit(scored, pl.Int64),
        )
        for group in groups
        for tokens, scored in [sampled.get(group, (None, None))]
    )
