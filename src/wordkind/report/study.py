"""What a study found: a replication, a comparison or a search for phrases."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wordkind.metrics.scores import Score
from wordkind.results import Result, Table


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
    """A drawn figure, which a notebook shows. ``name`` is its file name, without the suffix."""

    name: str
    caption: str
    svg: bytes = field(repr=False)
    draw_pdf: Callable[[], bytes] = field(repr=False, compare=False)

    def _repr_svg_(self) -> str:
        return self.svg.decode()


class Section(NamedTuple):
    """A heading among the exhibits, with what to know before reading them.

    The tables of a ``folded`` section are closed until the reader opens them.
    """

    heading: str
    lead: str = ""
    folded: bool = False


@dataclass
class Findings:
    """What a study's recipe has found so far. ``exhibits`` are shown in the report, in order."""

    measurements: list[Measurement] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    exhibits: list[Section | Table | Figure] = field(default_factory=list)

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
