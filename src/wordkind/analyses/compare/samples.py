"""Draw samples of one size from the groups, in units that are held out whole."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from wordkind.analyses.compare.groups import Group
from wordkind.arrays import Ints
from wordkind.corpus.account import Account
from wordkind.corpus.corpus import Corpus
from wordkind.errors import WordkindError

MIN_TRANSCRIPTS, STRETCHES, MAX_UNITS = 3, 10, 400


@dataclass(frozen=True, eq=False)
class Sample:
    """The part of a group that is analysed.

    Attributes
    ----------
    units
        (utterances,) The transcript, or the stretch of text, that is held out and resampled whole.
    owners
        A row a unit: its ``name``, its ``child``, and whether it is a whole ``transcript``.
    """

    corpus: Corpus
    units: Ints
    owners: pl.DataFrame


def draw_samples(
    corpus: Corpus, groups: Sequence[Group], size: int | None, seed: int
) -> Iterator[Sample]:
    """A sample of each group, of ``size`` tokens to the nearest utterance, or else the whole."""
    for group in groups:
        utterances = _with_units(group.utterances)
        if size is not None:
            utterances = _subsample(utterances, size, np.random.default_rng(seed))
        if utterances["unit"].n_unique() < 2:
            raise WordkindError(
                f"The utterances of {group.name} are too few and long for any to be held out. "
                "Give text with a sentence on each line, or with its full stops."
            )
        units = np.unique(utterances["unit"], return_inverse=True)[1]
        owners = utterances.unique("unit", keep="first", maintain_order=True).sort("unit")
        sample = corpus.select(utterances["index"])
        # A sample may travel to another machine, so it keeps only what is its own.
        used, origin_ids = np.unique(sample.origin_ids, return_inverse=True)
        origins = [corpus.origins[at] for at in used]
        sample = replace(sample, origins=origins, origin_ids=origin_ids, account=Account())
        yield Sample(sample, units, owners.select("name", "child", "transcript"))


def _with_units(utterances: pl.DataFrame) -> pl.DataFrame:
    """Number the transcripts. Too few are cut into stretches, and too many are bundled."""
    # In a table of many children, each child's rows are a transcript wherever they stand.
    utterances = utterances.with_columns(
        unit=pl.col("index").min().over("child", "file").rank("dense") - 1
    )
    transcripts = utterances["unit"].n_unique()
    whole = transcripts >= MIN_TRANSCRIPTS
    if whole:
        unit = pl.col("unit").cast(pl.Int64) * min(transcripts, MAX_UNITS) // transcripts
    else:
        before = pl.col("tokens").cum_sum() - pl.col("tokens")
        unit = STRETCHES * before // pl.col("tokens").sum()
    name = pl.format("{} {} {}", "child", "file", pl.lit(0) if whole else pl.col("index"))
    return utterances.with_columns(unit=unit, name=name, transcript=whole)


def _subsample(utterances: pl.DataFrame, size: int, random: np.random.Generator) -> pl.DataFrame:
    """The same share of every unit, as one unbroken stretch around a random point in it."""
    tokens, units = pl.col("tokens"), utterances["unit"].to_numpy()
    middle = ((tokens.cum_sum() - tokens / 2) / tokens.sum()).over("unit")
    places = utterances.select(middle).to_series().to_numpy()
    points = random.uniform(0.01, 0.99, units.max() + 1)[units]
    distances = np.maximum((points - places) / points, (places - points) / (1 - points))
    order = np.argsort(distances, kind="stable")
    lengths = utterances["tokens"].to_numpy()[order]
    return utterances[np.sort(order[np.cumsum(lengths) - lengths / 2 <= size])]


def size_table(groups: Sequence[Group], samples: Mapping[Group, Sample]) -> pl.DataFrame:
    """A row a group. ``months`` is the mean age over its tokens."""
    tokens, child, age = pl.col("tokens").cast(pl.Int64), pl.col("child"), pl.col("age")
    months = (age * tokens).sum() / tokens.filter(age.is_not_null()).sum()
    return pl.concat(
        group.utterances.select(
            **{name: pl.lit(label) for name, label in group.labels.items()},
            months=months.fill_nan(None).round(2),
            children=child.filter(child != "").n_unique(),
            transcripts=pl.struct("child", "file").n_unique(),
            tokens=tokens.sum(),
            sampled=pl.lit(samples[group].corpus.tokens if group in samples else None, pl.Int64),
        )
        for group in groups
    )
