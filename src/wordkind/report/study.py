"""What a study found: a replication, a comparison or a search for phrases."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from wordkind.counting.context import Context
from wordkind.metrics.scores import Score
from wordkind.results import Result, Table

PAIR_TERMS = {
    "accuracy": "of the pairs of words in one group, the share that are of one category",
    "completeness": "of the pairs of words of one category, the share that are in one group",
    "chance, or baseline": "the score when the same words are dealt out to the groups at random",
}
"""What the studies that score groups by pairs of words must define."""


def in_prose(items: Iterable[object], last: str = "and") -> str:
    """Items as a sentence lists them: ``a, b and c``."""
    names = list(map(str, items))
    return f" {last} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


class Measurement(NamedTuple):
    """One row of ``results.tsv``. ``low`` and ``high`` bound a 95% interval."""

    corpus: str
    condition: str
    category: str
    measure: str
    value: float
    published: float | None = None
    low: float | None = None
    high: float | None = None


class Claim(NamedTuple):
    """A paper's finding, and whether it held here. None means that it could not be tested."""

    corpus: str
    text: str
    held: bool | None
    evidence: str

    @property
    def verdict(self) -> str:
        """The outcome in words."""
        return {True: "held", False: "did not hold", None: "not tested"}[self.held]


@dataclass(frozen=True)
class Figure:
    """A figure, drawn when it is first wanted. ``name`` is its file name, without the suffix."""

    name: str
    caption: str
    draw: Callable[[str], bytes] = field(repr=False, compare=False)

    @cached_property
    def svg(self) -> bytes:
        """The figure as SVG."""
        return self.draw("svg")

    def draw_pdf(self) -> bytes:
        """The figure as PDF."""
        return self.draw("pdf")

    def _repr_svg_(self) -> str:
        return self.svg.decode()


class Points(NamedTuple):
    """A list of short sentences, under a heading that says what they are about."""

    heading: str
    sentences: Sequence[str]

    def __str__(self) -> str:
        return "\n- ".join([f"{self.heading}:", *self.sentences])


class Section(NamedTuple):
    """A heading among the exhibits, with what to know before reading them.

    ``points`` stand before the ``lead``, which has a paragraph on each line. The tables of a
    ``folded`` section are closed until the reader opens them.
    """

    heading: str
    lead: str = ""
    folded: bool = False
    points: Sequence[Points] = ()


@dataclass
class Findings:
    """What a study's recipe has found so far. ``exhibits`` are shown in the report, in order.

    ``terms`` are defined at the top of the report, before anything uses them.
    """

    measurements: list[Measurement] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    exhibits: list[Section | Table | Figure] = field(default_factory=list)
    terms: dict[str, str] = field(default_factory=dict)

    def define(self, *contexts: str) -> None:
        """Add the notation for contexts, and these contexts, to the terms."""
        self.terms["x"] = "the word that is to be categorised; capitals are its neighbours"
        self.terms |= {name: Context.parse(name).meaning for name in contexts}

    def measure(self, corpus: str, condition: str, category: str = "all", **values: float) -> None:
        """Record numbers that have no published counterpart."""
        self.measurements += [
            Measurement(corpus, condition, category, name, value) for name, value in values.items()
        ]

    def score(
        self,
        corpus: str,
        condition: str,
        measure: str,
        score: Score,
        published: tuple[float | None, float | None] = (None, None),
    ) -> None:
        """Record a score and, as ``<measure>_baseline``, its chance level."""
        where = corpus, condition, score.category
        self.measurements += [
            Measurement(*where, measure, score.value, published[0]),
            Measurement(
                *where, f"{measure}_baseline", score.chance, published[1], score.low, score.high
            ),
        ]


@dataclass(frozen=True, repr=False)
class Study(Result):
    """A result that has a report."""

    title: str
    findings: Findings
    methods: str
    citations: Sequence[str]
    signature: str

    @property
    def figures(self) -> dict[str, Figure]:
        """The report's figures, by name."""
        return {item.name: item for item in self.findings.exhibits if isinstance(item, Figure)}
