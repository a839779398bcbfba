"""Tell the independent tiers that are speakers from those that are codes, notes or translations."""

from collections import Counter
from collections.abc import Sequence

from wordkind.formats.interlinear.roles import Choice
from wordkind.formats.interlinear.tiers import NONE, Tier
from wordkind.formats.interlinear.timing import Timeline

SHARED_LETTERS = 0.5
"""Two tiers are in one alphabet if the shares of their letters overlap by this much."""
DESCRIBING_SHARE = 0.8
"""Speakers take turns. A tier with this share of its annotations during others' describes them."""


def speakers_among(choices: list[Choice], tiers: Sequence[Tier]) -> list[Choice]:
    """The choices that are speech: one at least for each participant who has any."""
    analysed = [choice for choice in choices if _is_analysed(choice)]
    others = [choice for choice in choices if choice not in analysed]
    if analysed and not any(choice.text for choice in analysed):
        # The words are not spelled as the sentences are, and two spellings must not be mixed.
        others = [choice for choice in others if _in_alphabet_of(choice.base, analysed[0].base)]
    chosen = analysed + [choice for choice in others if choice.base.kind == "text"]
    has_sure, parents = bool(chosen), {tier.parent for tier in tiers}
    for choice in sorted(others, key=lambda c: (c.base.is_coded, not c.base.has_sentences)):
        tier = choice.base
        is_aside = tier.kind == "secondary" or tier.hint in ("translation", "glosses", "other")
        if choice in chosen or is_aside:
            continue
        if _is_another_speaker(tier, chosen, is_parent=tier in parents, has_sure=has_sure):
            chosen.append(choice)
    return chosen or sorted(choices, key=lambda choice: choice.base.kind == "secondary")[:1]


def _is_analysed(choice: Choice) -> bool:
    is_tagged = bool(choice.tags) and not choice.base.is_coded
    return bool(choice.words or choice.morphemes) or is_tagged


def _is_another_speaker(
    tier: Tier, chosen: list[Choice], *, is_parent: bool, has_sure: bool
) -> bool:
    speech = [found for choice in chosen for found in choice.base.lineage]
    is_alike = bool(tier.type_name) and any(tier.type_name == other.type_name for other in speech)
    if tier.speaker and any(other.speaker == tier.speaker for other in speech):
        return False
    if chosen and not is_alike and (tier.is_coded or _describes(tier, chosen)):
        return False
    if tier.speaker or is_parent:
        return True
    takes_turns = is_alike and not tier.is_coded and not _describes(tier, chosen)
    return tier.has_sentences and (takes_turns or not has_sure)


def _describes(tier: Tier, chosen: list[Choice]) -> bool:
    spoken = Timeline(*(choice.sentences for choice in chosen))
    during = sum(around != NONE for around in map(spoken.around, tier.starts, tier.ends))
    return during >= DESCRIBING_SHARE * len(tier.texts)


def _in_alphabet_of(tier: Tier, other: Tier) -> bool:
    ours, theirs = (Counter(filter(str.isalpha, "".join(t.values).lower())) for t in (tier, other))
    ours_total, theirs_total = max(ours.total(), 1), max(theirs.total(), 1)
    overlap = sum(min(ours[letter] / ours_total, theirs[letter] / theirs_total) for letter in ours)
    return overlap >= SHARED_LETTERS


def unheard(choices: list[Choice], tiers: Sequence[Tier]) -> list[Tier]:
    """For each participant of whom nothing is read, a tier that may be their speech."""
    heard = {"", *(choice.base.speaker for choice in choices)}
    left = (tier for tier in tiers if tier.speaker not in heard and tier.kind in ("", "text"))
    return list({t.speaker: t for t in left if t.has_sentences and not t.is_coded}.values())
