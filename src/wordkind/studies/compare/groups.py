"""Divide a corpus into groups, and draw samples of one size from them."""

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from pathlib import PurePath

import numpy as np
import polars as pl

from wordkind.commands.corpora import log
from wordkind.data.account import Account, format_age
from wordkind.data.analysis_options import MIN_GROUP_TOKENS, CompareOptions
from wordkind.data.arrays import Ints
from wordkind.data.corpus import Corpus
from wordkind.data.errors import WordkindError, counted, listing
from wordkind.reading.sources import short_name

AMPLE_TOKENS = 10_000
SMALL_SHARE = 0.2
MIN_TRANSCRIPTS, STRETCHES, MAX_UNITS = 3, 10, 400
MAX_GROUPS = 500
UNKNOWN = "unknown"


@dataclass(frozen=True, eq=False)
class Group:
    """The utterances that share a value of each ``--by`` name.

    ``utterances`` has a row for each: its ``index`` in the corpus, and where it comes from.
    """

    labels: dict[str, str]
    utterances: pl.DataFrame

    @property
    def name(self) -> str:
        """The labels together."""
        return ", ".join(self.labels.values())

    @property
    def tokens(self) -> int:
        """How many tokens the group has."""
        return int(self.utterances["tokens"].sum())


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


def describe_utterances(corpus: Corpus, arguments: Sequence[str]) -> pl.DataFrame:
    """`Corpus.utterances`, with each one's ``index`` and ``corpus``."""
    utterances = corpus.utterances().with_row_index()
    names = {file: _corpus_of(file, arguments) for file in utterances["file"].unique()}
    utterances = utterances.with_columns(corpus=pl.col("file").replace_strict(names))
    # Treebanks and plain text do not name their language, but each is of one.
    language = pl.col("language").replace("", None).fill_null(pl.col("corpus"))
    return utterances.with_columns(language)


def _corpus_of(file: str, arguments: Sequence[str]) -> str:
    """The argument that a file came from. A transcript that was named stands for its folder."""
    path = PurePath(file)
    for argument in map(PurePath, arguments):
        if argument == path and path.suffix.lower() == ".cha":
            return short_name(str(path.parent))
        if any(
            part == argument or fnmatch(str(part), str(argument)) for part in (path, *path.parents)
        ):
            return short_name(str(argument))
    return "corpus"


def default_grouping(utterances: pl.DataFrame) -> str:
    """Children within languages or, where the files do not all name children, corpora."""
    if (utterances["child"] == "").any():
        return "corpus"
    return "language,child" if utterances["language"].n_unique() > 1 else "child"


def make_groups(utterances: pl.DataFrame, by: list[str], settings: CompareOptions) -> list[Group]:
    """The groups, in the order of their labels."""
    for name in by:
        missing = utterances[name].is_null() if name == "age" else utterances[name] == ""
        if missing.all():
            raise WordkindError(
                f"The files give no {name}, so --by {name} has nothing to go by. CHAT, childes-db "
                "and UD-CHILDES give one. For other formats use --by corpus: each file or folder "
                "that you name is then a group."
            )
        if name == "age" and missing.any():
            log.warning(
                "Left out, as they give no age: %s.", counted(int(missing.sum()), "utterance")
            )
    if "age" in by:
        bins = (pl.col("age") // settings.age_bin).cast(pl.Int32)
        utterances = utterances.drop_nulls("age").with_columns(bin=bins)
    keys = ["bin" if name == "age" else name for name in by]
    parts = sorted(utterances.partition_by(keys, as_dict=True).items())
    if len(parts) > MAX_GROUPS:
        raise WordkindError(
            f"--by {','.join(by)} makes {len(parts):,} groups, and compare takes at most "
            f"{MAX_GROUPS}. Group by fewer names, or widen --age-bin."
        )
    groups = []
    for values, part in parts:
        labels = {name: str(value) or UNKNOWN for name, value in zip(by, values, strict=True)}
        if "age" in by:
            first = last = part["bin"][0]
            if settings.ages == "cumulative":
                same = [pl.col(key) == part[key][0] for key in keys if key != "bin"]
                first, part = 0, utterances.filter(pl.col("bin") <= last, *same)
            ends = first * settings.age_bin, (last + 1) * settings.age_bin - 1
            labels["age"] = "-".join(map(format_age, ends))
        groups.append(Group(labels, part))
    return groups


def least_tokens(groups: Sequence[Group], settings: CompareOptions) -> int:
    """The size under which a group is too small to judge.

    One small group must not shrink all the others to its own size, so the limit rises with them.
    """
    sizes = [group.tokens for group in groups if group.tokens >= MIN_GROUP_TOKENS]
    least = settings.size or MIN_GROUP_TOKENS
    if sizes and settings.equal and not settings.size:
        least = max(least, min(AMPLE_TOKENS, int(SMALL_SHARE * statistics.median_low(sizes))))
    if max(group.tokens for group in groups) < least:
        sizes_named = (f"{group.name} ({group.tokens:,})" for group in groups)
        raise WordkindError(
            f"Every group is too small to judge, at under {least:,} tokens: "
            f"{listing(sizes_named, 6)}. "
            + (
                "Lower --size."
                if settings.size
                else "Group by fewer names, such as --by corpus, or widen --age-bin."
            )
        )
    return least


def draw_samples(
    corpus: Corpus, groups: Sequence[Group], size: int | None, seed: int
) -> Iterator[Sample]:
    """A sample of each group, of ``size`` tokens to the nearest utterance, or else the whole."""
    for group in groups:
        utterances = _with_units(group.utterances)
        if size is not None:
            utterances = _subsample(utterances, size, np.random.default_rng(seed))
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
