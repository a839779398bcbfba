"""The results as the report reads them: one scope, such as a language, at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import polars as pl

from wordkind.analyses.compare.design import Design
from wordkind.analyses.compare.groups import ALL
from wordkind.analyses.compare.inference.context_tests import TESTED
from wordkind.analyses.compare.inference.pools import ScoredGroup, scope_name
from wordkind.analyses.compare.inference.summary import Summary
from wordkind.analyses.compare.scoring.ledger import BASELINE
from wordkind.analyses.compare.settings import SENSITIVITY
from wordkind.counting.context import Boundaries
from wordkind.report.charts import NOISE
from wordkind.results import format_cell

MAX_SCOPES = 12
"""More languages or corpora than this would make the figures unreadable."""


class Headline(NamedTuple):
    """A main measure: the analysis that gives it, what to call it, and what it is."""

    analysis: str
    label: str
    meaning: str


HEADLINES = {
    "frame_accuracy": Headline(
        "frames",
        "frame accuracy",
        "how often two tokens in the same frequent frame are of one category",
    ),
    "frame_coverage": Headline(
        "frames", "frame coverage", "the share of the tokens that stand in a frequent frame"
    ),
    "network_accuracy": Headline(
        "network",
        "network accuracy",
        "the share of the tokens that a network categorises rightly from their context alone",
    ),
    "cluster_accuracy": Headline(
        "clustering",
        "cluster accuracy",
        "the share of the tokens whose word falls in a cluster named after their category",
    ),
    "bits": Headline(
        "information",
        "bits about the category",
        "how far the context lowers the uncertainty (cross-entropy) of a token's category",
    ),
    "word_bits": Headline(
        "information",
        "bits about the word",
        "how far the context lowers the uncertainty (cross-entropy) of which word a token is",
    ),
    "incremental_accuracy": Headline(
        "incremental",
        "incremental accuracy",
        "how often a learner with a child's limits tells a noun from a verb; guessing gives 0.5",
    ),
}
TREATMENTS: dict[Boundaries, str] = {
    "mark": "with the utterance boundary as a symbol",
    "stop": "with no context across an utterance boundary",
    "cross": "with contexts that run on past a boundary symbol",
    "ignore": "with utterance boundaries ignored",
}


class Lead(NamedTuple):
    """The outcome by one measure.

    ``best`` is the highest context, or "" if none is above noise. Its ``rivals`` are not reliably
    below it. It ``is_alone`` if there is no other context to compare it with.
    """

    best: str
    rivals: tuple[str, ...] = ()
    is_alone: bool = False


@dataclass(frozen=True, eq=False)
class Scope:
    """Some groups, pooled. ``size`` is the mean size of their samples."""

    name: str
    results: pl.DataFrame
    tests: pl.DataFrame
    contrasts: pl.DataFrame
    by_age: pl.DataFrame
    size: float

    @property
    def across(self) -> str:
        """What the intervals and tests are across: children, transcripts or stretches."""
        return str(self.results["across"][0])

    @cached_property
    def _overall(self) -> dict[tuple[str, str, str], dict[str, dict[str, Any]]]:
        found: dict[tuple[str, str, str], dict[str, dict[str, Any]]] = {}
        for row in self.results.filter(category=ALL).iter_rows(named=True):
            where = row["analysis"], row["condition"], row["measure"]
            found.setdefault(where, {})[row["context"]] = row
        return found

    def scores(self, analysis: str, condition: str, measure: str) -> dict[str, dict[str, Any]]:
        """The row of each context or cue, over all categories."""
        return self._overall.get((analysis, condition, measure), {})

    def on_noise(self, analysis: str, condition: str, measure: str) -> dict[str, float]:
        """The baseline of each context or cue."""
        rows = self.scores(analysis, condition, measure + BASELINE)
        return {context: row["value"] for context, row in rows.items()}

    def conditions(self, analysis: str, measure: str, prefix: str = "") -> list[str]:
        """The conditions under which an analysis has a measure."""
        found = (where[1] for where in self._overall if where[::2] == (analysis, measure))
        return [condition for condition in found if condition.startswith(prefix)]

    def ahead(self, analysis: str, condition: str, measure: str) -> dict[tuple[str, str], str]:
        """For each pair that was tested, the side that is reliably ahead, or ""."""
        tests = self.tests.filter(analysis=analysis, condition=condition, measure=measure)
        return {
            (one, other): ahead for one, other, ahead in tests["first", "second", "ahead"].rows()
        }

    def lead(self, analysis: str, condition: str, measure: str) -> Lead:
        """Which context leads, by the corrected tests."""
        scores = self.scores(analysis, condition, measure)
        ahead = self.ahead(analysis, condition, measure)
        if not any(ahead.get((context, NOISE)) for context in scores):
            return Lead("")
        best = max(scores, key=lambda context: scores[context]["value"])
        beaten = {name for pair, side in ahead.items() if side == best for name in pair}
        rivals = tuple(name for name in scores if name not in beaten and name != best)
        return Lead(best, rivals, is_alone=len(scores) == 1)


@dataclass(frozen=True, eq=False)
class View:
    """The scopes of a comparison.

    ``scope_name`` is the ``--by`` name that tells them apart, and ``unshown`` has its values past
    `MAX_SCOPES`.
    """

    design: Design
    summary: Summary
    scopes: list[Scope]
    scope_name: str
    unshown: list[str]

    @classmethod
    def of(cls, design: Design, summary: Summary, scored: Sequence[ScoredGroup]) -> "View":
        """Take each scope's pooled rows."""
        by, results, scope = design.by, summary.results, scope_name(scored)
        names = results[scope].unique(maintain_order=True).to_list() if scope else []
        names = [name for name in names if name != ALL]
        scopes = []
        for name in names[:MAX_SCOPES] or [ALL]:
            where = {key: name if key == scope else ALL for key in by}
            aged = [pl.col(k) != ALL if k == "age" else pl.col(k) == v for k, v in where.items()]
            by_age = results.filter(*aged) if "age" in by else results.clear()
            scopes.append(
                Scope(
                    name=name if scope else _name_of_whole(design, scored),
                    results=results.filter(**where),
                    tests=summary.tests.filter(**where),
                    contrasts=summary.contrasts.filter(**where),
                    by_age=by_age,
                    size=summary.sizes[tuple(where.values())],
                )
            )
        return cls(design, summary, scopes, scope, names[MAX_SCOPES:])

    @property
    def contexts(self) -> list[str]:
        """The contexts that are compared."""
        return self.design.settings.context_names

    @property
    def unit(self) -> str:
        """What a token is, in the plural."""
        return f"{self.design.speech.corpus.unit}s"

    @property
    def largest_sample(self) -> int:
        """The most tokens that any sample has."""
        return max(sample.corpus.tokens for sample in self.design.samples.values())

    @cached_property
    def measures(self) -> list[str]:
        """The main measures that there are results of."""
        return [
            measure
            for measure, headline in HEADLINES.items()
            if any(scope.scores(headline.analysis, "", measure) for scope in self.scopes)
        ]

    @property
    def tested(self) -> list[str]:
        """Those of them by which contexts are tested."""
        return [measure for measure in self.measures if measure in TESTED]

    def treatment(self, measure: str) -> Boundaries:
        """How a main measure treats boundaries, under the study's own settings."""
        return self.design.settings.boundaries_for(HEADLINES[measure].analysis)

    @property
    def treatments(self) -> list[Boundaries]:
        """The treatments of boundaries that the main measures have. Each gets its own table."""
        used = set(map(self.treatment, self.measures))
        return [treatment for treatment in TREATMENTS if treatment in used]

    def under(self, treatment: Boundaries, measure: str) -> tuple[str, str, str]:
        """The analysis, the condition and the measure of a main score under a treatment."""
        if treatment == self.treatment(measure):
            return HEADLINES[measure].analysis, "", measure
        return SENSITIVITY, f"boundaries={treatment}", measure

    def described(self, measure: str) -> str:
        """A main measure with its treatment of boundaries, as a title."""
        return f"{HEADLINES[measure].label.capitalize()}, {TREATMENTS[self.treatment(measure)]}"

    def column(self, scope: Scope | None = None) -> list[str]:
        """The first cell of a row, or of a header; nothing where there is one scope."""
        return [scope.name if scope else self.scope_name] if self.scope_name else []


def _name_of_whole(design: Design, scored: Sequence[ScoredGroup]) -> str:
    """What all the groups share but for their ages, such as a child; or else their one corpus."""
    labels = {", ".join(v for k, v in group.labels.items() if k != "age") for group in scored}
    corpora = set(design.speech.utterances["corpus"].unique())
    shared = (names.pop() for names in (labels, corpora) if len(names) == 1)
    return next(filter(None, shared), "all groups")


def with_interval(row: dict[str, Any] | None, value: str = "value") -> str:
    """A value as a paper gives it: ``0.812 [0.790, 0.834]``."""
    shown, low, high = (rounded(row and row[name]) for name in (value, "low", "high"))
    return f"{shown} [{low}, {high}]".replace(" ", "\u00a0") if low else shown


def rounded(value: Any) -> str:
    """Three decimals, with no minus before a value that rounds to zero."""
    return format_cell(None if value is None else round(value, 3) + 0.0)
