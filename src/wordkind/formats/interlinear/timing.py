"""What the times and the speakers of tiers show about how they belong together."""

from bisect import bisect_right
from collections import defaultdict

from wordkind.formats.interlinear.tiers import NONE, Tier
from wordkind.sources.limits import MAX_TIER_DEPTH

PAUSE = 500
"""Milliseconds of silence that end an utterance, where a file has words and no sentences."""
MOST_HOSTS = 20
"""A tier is tried under so many of those before it, which bounds the time for a thousand tiers."""
FITTING_SHARE = 0.8
"""A tier belongs to another if this share of its annotations do. A few always stray."""
TIME_TOLERANCE = 0.2
"""Two annotations coincide if their edges differ in all by less than this share of the length."""

_SENTENCES, _WORDS, _MORPHEMES, _TAGS = range(4)


class Timeline:
    """Finds annotations by their time. Those of several tiers are numbered on from one another."""

    def __init__(self, *tiers: Tier) -> None:
        starts = [start for tier in tiers for start in tier.starts]
        self._ends = [end for tier in tiers for end in tier.ends]
        self._order = sorted(range(len(starts)), key=starts.__getitem__)
        self._starts = sorted(starts)

    def around(self, start: float, end: float) -> int:
        """The annotation that holds the middle of a stretch of time, or ``NONE``."""
        middle = (start + end) / 2
        at = bisect_right(self._starts, middle) - 1
        return self._order[at] if at >= 0 and middle <= self._ends[self._order[at]] else NONE


def rearrange(tiers: list[Tier]) -> None:
    """Give each speaker one root, and hang from it the independent tiers that describe it."""
    _part_speakers(tiers)
    placed: list[Tier] = []
    for tier in sorted((tier for tier in tiers if not tier.parent and tier.texts), key=_level):
        hosts = [host for host in placed if tier.speaker in ("", host.speaker)]
        adopted = any(_adopt(tier, host) for host in reversed(hosts[-MOST_HOSTS:]))
        if not adopted and _level(tier) == _WORDS:
            _divide_at_pauses(tier)
        if not adopted or _level(tier) in (_WORDS, _MORPHEMES):
            placed.append(tier)


def _part_speakers(tiers: list[Tier]) -> None:
    """Several speakers may hang from one title, or from one tier of references."""
    speakers = defaultdict(set)
    for tier in tiers:
        if tier.speaker and tier.parent and not tier.parent.speaker:
            speakers[tier.parent].add(tier.speaker)
    for tier in tiers:
        if tier.speaker and tier.parent and len(speakers[tier.parent]) > 1:
            tier.parent = None
    for tier in tiers:
        tier.speaker = next((top.speaker for top in tier.lineage[::-1] if top.speaker), "")


def _level(tier: Tier) -> int:
    if tier.kind in ("words", "text") and tier.values and not tier.has_sentences:
        return _WORDS
    return {"morphemes": _MORPHEMES, "tags": _TAGS}.get(tier.kind, _SENTENCES)


def _adopt(tier: Tier, host: Tier) -> bool:
    """Make a tier the child of one that it divides, or whose times it shares."""
    level = _level(tier)
    if len(host.lineage) >= MAX_TIER_DEPTH or (level and host.kind in ("other", "glosses", "tags")):
        return False
    parents = list(map(Timeline(host).around, tier.starts, tier.ends))
    fitting = sum(
        level != _SENTENCES or _coincide(start, end, host.starts[parent], host.ends[parent])
        for start, end, parent in zip(tier.starts, tier.ends, parents, strict=True)
        if parent != NONE
    )
    # A word outside every sentence would be lost.
    if fitting < (1 if level == _WORDS else FITTING_SHARE) * len(parents):
        return False
    tier.parent, tier.parents = host, parents
    tier.speaker, tier.is_independent = host.speaker, True
    return True


def _coincide(start: float, end: float, other_start: float, other_end: float) -> bool:
    return abs(start - other_start) + abs(end - other_end) < TIME_TOLERANCE * (end - start)


def _divide_at_pauses(words: Tier) -> None:
    """Give a tier of words a parent, whose annotations mark where each utterance begins."""
    words.parent = Tier("pauses", speaker=words.speaker)
    utterance, silent_since = NONE, float("-inf")
    for word, start in enumerate(words.starts):
        if start - silent_since >= PAUSE:
            utterance = words.parent.add_timed("", words.lines[word], start, 0)
        words.parents[word] = utterance
        if words.texts[word]:
            silent_since = words.ends[word]
