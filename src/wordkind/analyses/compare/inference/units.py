"""The main scores of each transcript, for the user's own models."""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from wordkind.analyses.compare.groups import ALL
from wordkind.analyses.compare.inference.pools import ScoredGroup, key_columns
from wordkind.analyses.compare.settings import LEARNERS, TRANSFER
from wordkind.metrics.measures import ratio

# The incremental learner's score depends on all that came before, so it is no transcript's own.
MEASURES = (
    "frame_accuracy",
    "frame_completeness",
    "frame_coverage",
    "network_accuracy",
    "cluster_accuracy",
    "bits",
    "word_bits",
)


def unit_scores(groups: Sequence[ScoredGroup]) -> pl.DataFrame:
    """A row for each transcript, context and measure. Its ``value`` is ``sum`` over ``n``."""
    return pl.concat(_of_groups(groups)).fill_nan(None).drop_nulls("value")


def _of_groups(groups: Sequence[ScoredGroup]) -> Iterator[pl.DataFrame]:
    for group in groups:
        keys = [
            key
            for key in group.ledger
            if key.measure in MEASURES
            and key.category == ALL
            and (key.analysis == TRANSFER or (key.analysis in LEARNERS and not key.condition))
        ]
        shape = len(keys), 2, len(group.unit_table)
        scores, noise = (
            np.array([group.ledger[key] for key in own], float).reshape(shape).T.swapaxes(0, 1)
            for own in (keys, [key.on_noise for key in keys])
        )
        units = group.unit_table.select(
            *(pl.lit(label).alias(name) for name, label in group.labels.items()),
            *([] if "child" in group.labels else ["child"]),
            "transcript",
            "kind",
            "months",
            fold=pl.int_range(pl.len()) % group.folds + 1,
            tokens="tokens",
        )
        measures = key_columns(keys).select("analysis", "context", "measure")
        yield units.join(measures, how="cross", maintain_order="left_right").with_columns(
            value=ratio(*scores).ravel(),
            baseline=ratio(*noise).ravel(),
            sum=scores[0].ravel(),
            n=scores[1].ravel(),
        )
