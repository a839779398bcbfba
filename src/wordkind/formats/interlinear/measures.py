"""Measures of a tier's content, and of how it compares with another's."""

from statistics import fmean

import numpy as np

from wordkind.arrays import Ints
from wordkind.formats.conventions import SAMPLE
from wordkind.formats.interlinear.likeness import likeness
from wordkind.formats.interlinear.tiers import Tier, meeting
from wordkind.formats.interlinear.tokens import BOUNDARIES

COMPARED_STRETCHES = 100
"""Two tiers are compared on their first so many, so that a long file takes no longer to judge."""


def shared(first: Tier, second: Tier) -> Ints:
    """The annotations, on the tier where two tiers meet, that both have some text under."""
    scope = meeting(first, second)
    ours, theirs = (tier.above(tier.filled, scope) for tier in (first, second))
    ours = ours[np.isin(ours, theirs)]
    return ours[np.sort(np.unique(ours, return_index=True)[1])]


def _pairs(first: Tier, second: Tier) -> list[tuple[str, str]]:
    """A sample of the texts that two tiers have for the same stretches."""
    scope, sample = meeting(first, second), shared(first, second)[:COMPARED_STRETCHES]
    ours, theirs = first.values_by(scope, sample), second.values_by(scope, sample)
    return [(text, theirs[at]) for at, text in ours.items()]


def tier_likeness(first: Tier, second: Tier) -> float:
    """From 0 to 1, how alike two tiers are spelled."""
    return fmean([likeness(*pair) for pair in _pairs(first, second)] or [0])


def ratio(first: Tier, second: Tier) -> float:
    """How many tokens one tier has for each of another's."""
    both = _pairs(first, second)
    ours, theirs = (sum(len(pair[side].split()) for pair in both) for side in (0, 1))
    return ours / max(theirs, 1)


def bound_share(tier: Tier, *, edges: bool = False) -> float:
    """The share of tokens that have a hyphen or the like, anywhere or only at their ``edges``."""
    tokens = " ".join(tier.values[:SAMPLE]).split()
    marked = (token[0] + token[-1] if edges else token for token in tokens)
    return fmean([not set(BOUNDARIES).isdisjoint(token) for token in marked])
