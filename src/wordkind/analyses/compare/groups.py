"""Divide a corpus into groups, and tell which are large enough to judge."""

import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import polars as pl

from wordkind.analyses.compare.settings import MIN_GROUP_TOKENS, CompareOptions
from wordkind.corpus.account import format_age
from wordkind.errors import WordkindError, counted, option
from wordkind.progress import log

AMPLE_TOKENS, SMALL_SHARE = 10_000, 0.2
"""A group with fewer tokens, and under this share of the median group's, would shrink the rest."""
TOLERATED_LOSS = 0.1
"""If small groups hold more of the tokens, the user is told how to keep them."""
MAX_GROUPS = 500
NAMED_GROUPS = 6
"""A message names this many groups. groups.tsv and the report have them all."""
ALL = "all"
"""The label of groups that are pooled, which no single group may have."""
_RELABELLED = {"": "unknown", ALL: f"{ALL} (so named)"}

_TOKENS, _AGE = pl.col("tokens").cast(pl.Int64), pl.col("age")
MEAN_AGE = ((_AGE * _TOKENS).sum() / (_TOKENS * _AGE.is_not_null()).sum()).fill_nan(None).round(2)
"""The mean age in months over the tokens of some utterances."""


@dataclass(frozen=True, eq=False)
class Group:
    """The utterances that share a value of each ``--by`` name.

    ``utterances`` has a row for each: its ``index`` in the corpus, and where it comes from.
    With cumulative ages, ``within`` is the oldest group, which holds all of this one's speech.
    """

    labels: dict[str, str]
    utterances: pl.DataFrame
    within: "Group | None" = None

    def __str__(self) -> str:
        return f"{self.name} ({counted(self.tokens, 'token')})"

    @property
    def name(self) -> str:
        """The labels together."""
        return ", ".join(self.labels.values())

    @property
    def tokens(self) -> int:
        """How many tokens the group has."""
        return int(self.utterances["tokens"].sum())

    def months(self, settings: CompareOptions) -> float | None:
        """The mean age over the tokens or, where ages are cumulative, the age that they reach."""
        is_cumulative = settings.ages == "cumulative" and "age" in self.labels
        age = pl.col("age").max().round(2) if is_cumulative else MEAN_AGE
        months: float | None = self.utterances.select(age).item()
        return months


def default_grouping(utterances: pl.DataFrame, settings: CompareOptions) -> str:
    """Children within languages or, where the files do not all name children, corpora."""
    by = "language,child" if utterances["language"].n_unique() > 1 else "child"
    by = "corpus" if (utterances["child"] == "").any() else by
    return f"{by},age" if settings.ages == "cumulative" else by


def make_groups(utterances: pl.DataFrame, by: list[str], settings: CompareOptions) -> list[Group]:
    """The groups, in the order of their labels."""
    for name in by:
        missing = utterances[name].is_null() if name == "age" else utterances[name] == ""
        if missing.all():
            raise WordkindError(
                f"The files give no {name}, so {option('by')} {name} has nothing to go by. CHAT, "
                f"childes-db and UD-CHILDES give one. For other formats use {option('by')} "
                "corpus: each file or folder that you name is then a group."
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
            f"{option('by')} {','.join(by)} makes {len(parts):,} groups, and the limit is "
            f"{MAX_GROUPS}. Group by fewer names, or widen {option('age_bin')}."
        )
    groups = []
    for values, part in parts:
        labels = {
            name: _RELABELLED.get(str(value), str(value))
            for name, value in zip(by, values, strict=True)
        }
        if "age" in by:
            first = last = part["bin"][0]
            if settings.ages == "cumulative":
                same = [pl.col(key) == part[key][0] for key in keys if key != "bin"]
                first, part = 0, utterances.filter(pl.col("bin") <= last, *same)
            ends = first * settings.age_bin, (last + 1) * settings.age_bin - 1
            labels["age"] = "-".join(map(format_age, ends))
        groups.append(Group(labels, part))
    return _nested(groups) if "age" in by and settings.ages == "cumulative" else groups


def _nested(groups: Sequence[Group]) -> list[Group]:
    """The groups, each of which now knows the oldest that has its other labels."""
    series = [tuple((group.labels | {"age": ""}).values()) for group in groups]
    oldest = dict(zip(series, groups, strict=True))
    return [
        group if group is oldest[name] else replace(group, within=oldest[name])
        for name, group in zip(series, groups, strict=True)
    ]


def large_enough(groups: Sequence[Group], settings: CompareOptions) -> list[Group]:
    """The groups that can be judged.

    One small group must not shrink all the others to its own size, so the limit rises with them.
    """
    sizes = [group.tokens for group in groups if group.tokens >= MIN_GROUP_TOKENS]
    least = settings.size or MIN_GROUP_TOKENS
    if sizes and settings.equal and not settings.size:
        least = max(least, min(AMPLE_TOKENS, int(SMALL_SHARE * statistics.median_low(sizes))))
    small = [group for group in groups if group.tokens < least]
    facts = f"too small to judge, at under {least:,} tokens: {name_some(map(str, small))}."
    if len(small) == len(groups):
        raise WordkindError(f"Every group is {facts} {_how_to_enlarge(groups, settings)}")
    if small:
        lost = sum(group.tokens for group in small) / sum(group.tokens for group in groups)
        advice = f" {_how_to_enlarge(groups, settings)}" if lost > TOLERATED_LOSS else ""
        verb = "is" if len(small) == 1 else "are"
        log.warning("%s", f"{len(small)} of {len(groups)} groups {verb} {facts}{advice}")
    return [group for group in groups if group.tokens >= least]


def name_some(names: Iterable[str]) -> str:
    """The first few names, for a message. Semicolons part them, since each may have commas."""
    named = list(names)
    more = [f"and {len(named) - NAMED_GROUPS:,} more"] if len(named) > NAMED_GROUPS else []
    return "; ".join(named[:NAMED_GROUPS] + more)


def _how_to_enlarge(groups: Sequence[Group], settings: CompareOptions) -> str:
    by = groups[0].labels
    if settings.size:
        return f"Lower {option('size')}."
    if len(groups) == 1:
        return "Give more speech."
    if "child" in by or "speaker" in by:
        return f"To pool the speakers, use {option('by', 'corpus')} or {option('by', 'age')}."
    if "age" in by:
        return f"Widen {option('age_bin')}, or use {option('by', 'corpus')}."
    return "Group by fewer names, or pool files by naming their folder."
