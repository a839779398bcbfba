"""Set each score beside what shuffled tables score."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

import numpy as np

from wordkind.arrays import Floats
from wordkind.metrics.measures import mean_of_defined
from wordkind.metrics.scores import Score
from wordkind.metrics.statistics import interval


def beside_chance(
    basis: str,
    table: Floats,
    shuffled: Iterable[Floats],
    tag_names: Sequence[str],
    whole: Callable[[Floats], Mapping[str, float]],
    parts: Callable[[Floats], Mapping[str, Floats]],
) -> Iterator[Score]:
    """The measures of the ``whole`` table, and the ``parts`` for each category that it has."""
    totals = table.sum(axis=0)

    def measured(counts: Floats) -> dict[tuple[str, int, str], float]:
        values = {("all", int(totals.sum()), name): v for name, v in whole(counts).items()}
        columns = parts(counts)
        for tag in np.flatnonzero(totals).tolist():
            for name, column in columns.items():
                values[tag_names[tag], int(totals[tag]), name] = float(column[tag])
        return values

    samples = np.array([list(measured(counts).values()) for counts in shuffled])
    for (key, value), sample in zip(measured(table).items(), samples.T, strict=True):
        yield Score(basis, *key, value, float(mean_of_defined(sample)), *interval(sample))
