"""Measures of a tier's content, and of how it compares with another's."""

from itertools import islice
from statistics import fmean

from wordkind.formats.conventions import SAMPLE
from wordkind.formats.interlinear.alignment import BOUNDARIES, likeness
from wordkind.formats.interlinear.tiers import Tier, meeting


def pairs(first: Tier, second: Tier, most: int | None = 100) -> list[tuple[str, str]]:
    """The texts that two tiers have for the same stretches."""
    scope = meeting(first, second)
    ours, theirs = first.values_by(scope), second.values_by(scope)
    return list(islice(((text, theirs[at]) for at, text in ours.items() if at in theirs), most))


def tier_likeness(first: Tier, second: Tier) -> float:
    """From 0 to 1, how alike two tiers are spelled."""
    return fmean([likeness(*pair) for pair in pairs(first, second)] or [0])


def ratio(first: Tier, second: Tier) -> float:
    """How many tokens one tier has for each of another's."""
    both = pairs(first, second)
    ours, theirs = (sum(len(pair[side].split()) for pair in both) for side in (0, 1))
    return ours / max(theirs, 1)


def bound_share(tier: Tier, *, edges: bool = False) -> float:
    """The share of tokens that have a hyphen or the like, anywhere or only at their ``edges``."""
    tokens = " ".join(tier.values[:SAMPLE]).split()
    marked = (token[0] + token[-1] if edges else token for token in tokens)
    return fmean([not set(BOUNDARIES).isdisjoint(token) for token in marked])
