"""What a study found: a replication, a comparison or a search for phrases."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import polars as pl

from wordkind.data.display import Result, Table
from wordkind.data.scores import Score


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


@dataclass(frozen=True, repr=False)
class Replication(Study):
    """A published study, rerun."""

    def __repr__(self) -> str:
        return f"<Replication of {self.title}>"

    def frame(self) -> pl.DataFrame:
        """The results, one number a row."""
        schema = {
            name: pl.String if kind is str else pl.Float64
            for name, kind in Measurement.__annotations__.items()
        }
        return pl.DataFrame(self.findings.measurements, schema=schema, orient="row").fill_nan(None)

    def to_dict(self) -> dict[str, Any]:
        return {
            "signature": self.signature,
            "claims": [claim._asdict() for claim in self.findings.claims],
            "results": self.frame().to_dicts(),
        }

    def tables(self) -> list[Table]:
        rows = [(c.corpus, c.text, c.verdict, c.evidence) for c in self.findings.claims]
        return [Table(self.title, ["corpus", "claim", "here", "evidence"], rows, self.signature)]
