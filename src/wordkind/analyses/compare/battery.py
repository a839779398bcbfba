"""Every analysis of one sample: the unit of work for a thread or a Dask worker."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from wordkind.analyses.compare.categories import Labelling
from wordkind.analyses.compare.cues import ENDING, SUBSTITUTES, WITH, every_context
from wordkind.analyses.compare.information import score_bits, score_curves
from wordkind.analyses.compare.learners import (
    FRAME_NUMBERS,
    score_clustering,
    score_frames,
    score_network,
)
from wordkind.analyses.compare.material import Ledger, Material
from wordkind.analyses.compare.samples import Sample
from wordkind.analyses.compare.settings import CompareOptions
from wordkind.corpus.units import Gold
from wordkind.counting.context import Boundaries

VARIED_BOUNDARIES: tuple[Boundaries, ...] = ("stop", "mark", "ignore")


def run_analysis(
    task: tuple[Sample, str], labellings: Sequence[Labelling], settings: CompareOptions
) -> Ledger:
    """The scores of one analysis of one sample."""
    sample, analysis = task
    material = _material(sample, labellings[0], settings, {}, frames=analysis == "frames")
    contexts, tagged = settings.context_names, material.is_tagged
    # A letter has no ending, and an ending would give away the word that is to be predicted.
    endings = [ENDING] if sample.corpus.unit in ("word", "morpheme") else []
    tops = {"": settings.top} | {f"frames={top}": top for top in FRAME_NUMBERS}
    if analysis == "frames":
        for context in contexts:
            score_frames(material, context, analysis, tops)
    elif analysis == "information":
        score_bits(material, contexts, analysis)
    elif analysis in ("network", "clustering") and tagged:
        for context in contexts:
            (score_network if analysis == "network" else score_clustering)(material, context)
    elif analysis == "search":
        combined = [cue + WITH + ending for ending in endings for cue in (*contexts, SUBSTITUTES)]
        others = [SUBSTITUTES, *endings, *combined] if tagged else []
        score_bits(material, dict.fromkeys([*every_context(), *contexts, *others]), analysis)
    elif analysis == "curves" and tagged:
        score_curves(material, [*contexts, SUBSTITUTES, *endings])
    elif analysis == "sensitivity":
        _score_variants(material, labellings, tops)
    return material.ledger


def _score_variants(
    material: Material, labellings: Sequence[Labelling], tops: Mapping[str, int]
) -> None:
    """Bits and frames again, with each of the study's choices made differently."""
    sample, settings, analysis = material.sample, material.settings, "sensitivity"
    for condition, labelling, changed in _variants(labellings, settings):
        for_bits = _material(sample, labelling, changed, material.ledger, frames=False)
        if for_bits.is_tagged != material.is_tagged:
            continue
        score_bits(for_bits, settings.context_names, analysis, condition)
        for_frames = _material(sample, labelling, changed, material.ledger, frames=True)
        numbers = {condition: settings.top} if condition else tops
        for context in settings.context_names if material.is_tagged else []:
            score_frames(for_frames, context, analysis, numbers)


def _material(
    sample: Sample, labelling: Labelling, settings: CompareOptions, ledger: Ledger, *, frames: bool
) -> Material:
    # As a frame, the boundary would hold a quarter of all tokens, and most of the pairs.
    usual: Boundaries = "stop" if frames else "mark"
    boundaries = usual if settings.boundaries == "auto" else settings.boundaries
    return Material(sample, labelling, settings, boundaries, ledger)


def _variants(
    labellings: Sequence[Labelling], settings: CompareOptions
) -> Iterator[tuple[str, Labelling, CompareOptions]]:
    """The study's own choices, and then each with one of them made differently."""
    own, *others = labellings
    yield "", own, settings
    for labelling in others:
        yield f"tagset={labelling.tagset}", labelling, settings
    for boundaries in VARIED_BOUNDARIES:
        yield f"boundaries={boundaries}", own, replace(settings, boundaries=boundaries)
    basis: Gold = "type" if settings.basis == "token" else "token"
    yield f"basis={basis}", own, replace(settings, basis=basis)
