"""What the times and the speakers of tiers show about how they belong together."""

from bisect import bisect_right
from collections import defaultdict

from wordkind.formats.conventions import are_sentences
from wordkind.formats.interlinear.tiers import Annotation, Tier
from wordkind.sources.limits import MAX_TIER_DEPTH

PAUSE = 500
"""Milliseconds of silence that end an utterance, where a file has words and no sentences."""
MOST_HOSTS = 20

_SENTENCES, _WORDS, _MORPHEMES, _TAGS = range(4)


class Timeline:
    """Finds annotations by their time."""

    def __init__(self, annotations: list[Annotation]) -> None:
        self._annotations = sorted(annotations, key=lambda annotation: annotation.start)
        self._starts = [annotation.start for annotation in self._annotations]

    def around(self, start: float, end: float) -> Annotation | None:
        """The annotation that holds the middle of a stretch of time."""
        middle = (start + end) / 2
        at = bisect_right(self._starts, middle) - 1
        return self._annotations[at] if at >= 0 and middle <= self._annotations[at].end else None


def rearrange(tiers: list[Tier]) -> None:
    """Give each speaker one root, and hang from it the independent tiers that describe it."""
    _part_speakers(tiers)
    placed: list[Tier] = []
    for tier in sorted(
        (tier for tier in tiers if not tier.parent and tier.annotations), key=_level
    ):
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
    if tier.kind in ("words", "text") and tier.values and not are_sentences(tier.values):
        return _WORDS
    return {"morphemes": _MORPHEMES, "tags": _TAGS}.get(tier.kind, _SENTENCES)


def _adopt(tier: Tier, host: Tier) -> bool:
    """Make a tier the child of one that it divides, or whose times it shares."""
    level = _level(tier)
    if len(host.lineage) >= MAX_TIER_DEPTH or (level and host.kind in ("other", "glosses", "tags")):
        return False
    timeline = Timeline(host.annotations)
    parents = [timeline.around(own.start, own.end) for own in tier.annotations]
    fitting = sum(
        level != _SENTENCES or _coincide(own, parent)
        for own, parent in zip(tier.annotations, parents, strict=True)
        if parent
    )
    # A word outside every sentence would be lost.
    if fitting < (1 if level == _WORDS else 0.8) * len(parents):
        return False
    tier.parent, tier.speaker, tier.is_independent = host, host.speaker, True
    for own, parent in zip(tier.annotations, parents, strict=True):
        own.parent = parent
    return True


def _coincide(first: Annotation, second: Annotation) -> bool:
    apart = abs(first.start - second.start) + abs(first.end - second.end)
    return apart < 0.2 * (first.end - first.start)


def _divide_at_pauses(tier: Tier) -> None:
    tier.parent = Tier("pauses", speaker=tier.speaker)
    end = float("-inf")
    for word in tier.annotations:
        if word.start - end >= PAUSE:
            tier.parent.add("", word.line).start = word.start
        word.parent = tier.parent.annotations[-1]
        end = word.end if word.value else end
