"""The jobs that a sample is put through. Each is a unit of work for a thread or a Dask worker."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from wordkind.analyses.compare.categories import UNTAGGED_CORPUS, Labelling
from wordkind.analyses.compare.samples import Sample
from wordkind.analyses.compare.scoring.clustering import score_clustering
from wordkind.analyses.compare.scoring.curves import score_curves
from wordkind.analyses.compare.scoring.frames import score_frames
from wordkind.analyses.compare.scoring.incremental import score_incremental
from wordkind.analyses.compare.scoring.information import (
    score_cues,
    score_information,
    score_search,
)
from wordkind.analyses.compare.scoring.ledger import Ledger
from wordkind.analyses.compare.scoring.material import Material
from wordkind.analyses.compare.scoring.networks import score_networks
from wordkind.analyses.compare.settings import LEARNERS, SENSITIVITY, TRANSFER, CompareOptions
from wordkind.corpus.units import Gold
from wordkind.counting.context import Boundaries

SIZES = (1250, 5000, 20_000, 80_000, 320_000)
"""Each learner is run again at those of these sizes that are at most half of the sample."""
WITHOUT_FIRST_SIZE = 2 * SIZES[2]
"""A sample this large skips the first size, at which little is reliable. It still has two."""
_SCORERS: dict[str, Callable[[Material], None]] = {
    "network": score_networks,
    "clustering": score_clustering,
    "frames": score_frames,
    "information": score_information,
    "incremental": score_incremental,
    "search": score_search,
    "cues": score_cues,
    "curves": score_curves,
}
_WITHOUT_TAGS = ("frames", "information", "search")
_QUICK = ("frames", "information")
"""These are rerun under every other choice. The rest, at other sizes and with mark and stop."""


class Job(NamedTuple):
    """One scorer on one sample, in one or more variants that see the same contexts."""

    scorer: str
    boundaries: Boundaries
    variants: Sequence["Variant"]
    size: int | None = None


@dataclass(frozen=True)
class Variant:
    """A labelling and settings, with the analysis and the condition that label their scores."""

    analysis: str
    condition: str
    labelling: Labelling
    settings: CompareOptions


def run_job(task: tuple[Sample, Job]) -> Ledger:
    """The scores of one job, on the sample and on noise."""
    sample, (scorer, boundaries, variants, size) = task
    sample = sample if size is None else sample.shrunk(size)
    shared = Material(sample, variants[0].labelling, variants[0].settings, boundaries)
    for variant in variants:
        material = replace(shared, **vars(variant))
        # A small part of a corpus that is partly tagged may have no tag at all.
        if not variant.labelling.names or np.any(material.targets >= 0):
            _SCORERS[scorer](material)
    return shared.ledger


def jobs_for(
    sample: Sample, labellings: Sequence[Labelling], settings: CompareOptions
) -> Iterator[Job]:
    """The analyses that were asked for and that the sample allows, and then their variations."""
    fitting = [labelling for labelling in labellings if labelling.fits(sample.corpus)]
    is_tagged = bool(fitting) and fitting[0] is labellings[0]
    own, *others = fitting if is_tagged else [UNTAGGED_CORPUS]
    for scorer in _SCORERS if is_tagged else _WITHOUT_TAGS:
        is_varied = settings.runs(SENSITIVITY) and scorer in LEARNERS
        if settings.runs(scorer) or (is_varied and scorer in _QUICK):
            variant = Variant(scorer, "", own, settings)
            yield Job(scorer, settings.boundaries_for(scorer), [variant])
            if is_varied:
                yield from _variations(
                    scorer, replace(variant, analysis=SENSITIVITY), sample, others
                )


def transfer_jobs(jobs: Sequence[Job], label: str) -> list[Job]:
    """A group's main jobs again, for the sample in which it learns from another group."""
    return [
        job._replace(
            variants=[replace(job.variants[0], analysis=TRANSFER, condition=f"trained_on={label}")]
        )
        for job in jobs
        if job.variants[0].analysis in LEARNERS and job.scorer != "incremental"
    ]


def _variations(
    scorer: str, variant: Variant, sample: Sample, labellings: Sequence[Labelling]
) -> Iterator[Job]:
    """The scorer's job with one choice at a time made differently."""
    settings, usual = variant.settings, variant.settings.boundaries_for(scorer)
    treatments: list[Boundaries] = ["mark", "stop"]
    if scorer in _QUICK:
        treatments.append("ignore")
        basis: Gold = "type" if settings.basis == "token" else "token"
        variants = [
            replace(variant, condition=f"tagset={own.tagset}", labelling=own) for own in labellings
        ]
        variants.append(
            replace(variant, condition=f"basis={basis}", settings=replace(settings, basis=basis))
        )
        yield Job(scorer, usual, variants)
    for boundaries in treatments:
        if boundaries != usual:
            yield Job(scorer, boundaries, [replace(variant, condition=f"boundaries={boundaries}")])
    for size in SIZES:
        if 2 * size <= sample.corpus.tokens and (
            size > SIZES[0] or sample.corpus.tokens < WITHOUT_FIRST_SIZE
        ):
            yield Job(scorer, usual, [replace(variant, condition=f"size={size}")], size)


def with_own_choices(ledger: Ledger, settings: CompareOptions) -> Ledger:
    """The ledger with the main scores among the variations too, so that those are complete."""
    if not settings.runs(SENSITIVITY):
        return ledger
    varied = {}
    for key, score in ledger.items():
        if key.analysis in LEARNERS and key.category == "all":
            own = f"boundaries={settings.boundaries_for(key.analysis)}"
            numbers = [key.condition] if key.condition.startswith("frames=") else []
            for condition in numbers if key.condition else ["", own]:
                varied[key._replace(analysis=SENSITIVITY, condition=condition)] = score
    return varied | ledger
