"""Which tiers hold the text, its words, their morphemes and their tags.

Structure and content decide where they can. Names break ties, and rule out translations and notes.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from statistics import fmean
from typing import TypeAlias

from wordkind.errors import WordkindError, option
from wordkind.formats.conventions import is_called, share_of
from wordkind.formats.interlinear.measures import bound_share, ratio, shared, tier_likeness
from wordkind.formats.interlinear.roles import Choice
from wordkind.formats.interlinear.speakers import speakers_among
from wordkind.formats.interlinear.tiers import Tier

SAME_SPELLING = 0.5
"""A text and its words or morphemes are at least so alike. A translation or a gloss is less."""
BOUND_SHARE = 0.1
"""More tokens with a hyphen at their edge than this are morphemes, not words with clitics."""
SEGMENTED_SHARE = 0.05
"""A tier that is called morphemes is believed, however it is spelled, if so many have a hyphen."""
WORDS_PER_TOKEN = 0.7, 1.5
"""A tier of words has about as many as the text, give or take punctuation and clitics."""
UNSPACED_WORDS_PER_TOKEN = 3
"""A text with so many words to each of its tokens is written without spaces."""
LEAST_LABELS_PER_WORD = 0.6
"""A tier with fewer tags or glosses labels whole sentences, or only the odd word."""
LONGEST_PHONE = 1.5
"""A tier whose values have fewer characters on average is of phones, not morphemes."""
TYPES_SHARE = 0.7
"""A tier of morpheme types has mostly usual ones, such as stem and suffix."""
LEAST_FULLNESS = 0.25
"""A tier with under this share of the fullest one's sentences is notes, or barely begun."""
MOST_COMPARED_LINES = 5
"""A tier of words is compared with so many tiers of sentences, which bounds the time."""

Wishes: TypeAlias = Mapping[str, Sequence[str]]
"""The names that the user gave for each role."""

_TEXT_RANKS = {"text": 3, "words": 2, "": 1, "secondary": 0}


def choose_tiers(name: str, tiers: Sequence[Tier], wishes: Wishes) -> list[Choice]:
    """A choice for each speaker."""
    families = defaultdict(list)
    for tier in sorted(tiers, key=lambda tier: len(tier.lineage)):
        if tier.values:
            families[tier.lineage[-1]].append(tier)
    choices = []
    for family in families.values():
        if choice := _wished(family, wishes) if _names_text(wishes) else _proposed(family):
            _add_analysis(choice, family, wishes)
            choices.append(choice)
    if _names_text(wishes):
        return choices
    choices = speakers_among(choices, tiers)
    for choice in choices:
        if choice.rival:
            both = (
                f"{tier.name} ({tier.values[0][:40]!r})" for tier in (choice.base, choice.rival)
            )
            raise WordkindError(
                f"In {name}, two tiers are as likely to be the text: {' and '.join(both)}. "
                f"One may be a translation. Name the right one with {option('tiers', 'text=NAME')}."
            )
    return choices


def _names_text(wishes: Wishes) -> bool:
    return any(any(wishes.get(role, ())) for role in ("text", "words"))


def _called(family: list[Tier], wishes: Wishes, role: str) -> list[Tier]:
    return [tier for tier in family if is_called(tier.name, wishes.get(role, ()))]


def _wished(family: list[Tier], wishes: Wishes) -> Choice | None:
    named = _called(family, wishes, "words") + _called(family, wishes, "text")
    named.sort(key=lambda tier: tier.kind == "id")
    words = next(filter(_is_divided, named), None)
    text = next((tier for tier in named if not _is_divided(tier)), None)
    return Choice(text, words) if named else None


def _is_divided(tier: Tier) -> bool:
    """Whether a tier has an annotation for each word or less."""
    return tier.unit.parent is not None and not tier.has_sentences


def _proposed(family: list[Tier]) -> Choice | None:
    speech = [tier for tier in family if tier.kind in _TEXT_RANKS and not tier.has_tags]
    lines = [tier for tier in speech if not _is_divided(tier)]
    divided = sorted(
        (tier for tier in speech if _is_divided(tier) and not _divides_words(tier)),
        key=lambda tier: (tier.kind != "words", len(tier.unit.lineage), -len(tier.values)),
    )
    words = next(
        (tier for tier in divided if _are_words(tier, lines[:MOST_COMPARED_LINES], family)), None
    )
    if words:
        sentences = Choice(None, words).sentences
        lines = [tier for tier in lines if sentences in tier.lineage]
    text, rival = _best_text(lines, family, words)
    if text and words and not _same_words(text, words):
        # Two spellings must not be mixed, so the one that covers most sentences is read alone.
        covered = 2 * len(shared(text, words)) >= len(text.values)
        text, words = (None, words) if covered else (text, None)
    if not text and not words:
        return _wished(family, {"text": [t.name for t in family if t.kind == "morphemes"][:1]})
    return Choice(text, words, rival=None if words else rival)


def _divides_words(tier: Tier) -> bool:
    """Whether the structure shows a tier to be of morphemes, whatever it is called."""
    above = tier.unit.parent
    if above is None or not _is_divided(above) or above.kind == "id" or not above.values:
        return False
    return tier.unit.hint == "morphemes" or bound_share(tier, edges=True) > BOUND_SHARE


def _same_words(text: Tier, words: Tier) -> bool:
    """Whether nothing shows that the text has another spelling, or no spaces."""
    if not len(shared(text, words)):
        return True
    return (
        tier_likeness(text, words) >= SAME_SPELLING
        and ratio(words, text) < UNSPACED_WORDS_PER_TOKEN
    )


def _are_words(tier: Tier, lines: list[Tier], family: list[Tier]) -> bool:
    if tier.kind == "words":
        return True
    if bound_share(tier, edges=True) > BOUND_SHARE or tier.kind == "secondary":
        return False
    lines = [line for line in lines if line.kind != "secondary"]
    if not lines or tier.kind == "text":
        return True
    analysed = any(other.unit.parent is tier for other in family)
    fewest, most = WORDS_PER_TOKEN
    return any(
        (fewest < ratio(tier, line) < most or not line.has_sentences)
        and (analysed or tier.hint == "words" or tier_likeness(tier, line) >= SAME_SPELLING)
        for line in lines
    )


def _best_text(
    lines: list[Tier], family: list[Tier], words: Tier | None
) -> tuple[Tier | None, Tier | None]:
    """The likeliest tier of text, and another if nothing tells the two apart."""
    if len(lines) < 2:
        return next(iter(lines), None), None
    fullest = max(len(tier.values) for tier in lines)
    analysis = words or next((tier for tier in family if tier.kind == "morphemes"), None)

    @cache
    def merit(tier: Tier) -> tuple[object, ...]:
        spelled_alike = analysis is not None and tier_likeness(tier, analysis) >= SAME_SPELLING
        return (
            len(tier.values) >= LEAST_FULLNESS * fullest,
            tier.kind == "text" or not tier.is_coded,
            tier.kind == "text",
            words is not None and tier in words.lineage,
            spelled_alike,
            _TEXT_RANKS[tier.kind],
            _TEXT_RANKS.get(tier.hint, 0),
            tier.has_sentences,
        )

    best, second, *_ = sorted(lines, key=merit, reverse=True)
    if merit(best) != merit(second):
        return best, None
    # Toolbox has the text first, and ELAN has it above what depends on it.
    is_ordered = not best.type_name or (best in second.lineage and not second.is_independent)
    return best, None if is_ordered or tier_likeness(best, second) >= SAME_SPELLING else second


def _add_analysis(choice: Choice, family: list[Tier], wishes: Wishes) -> None:
    base = choice.base
    rest = [tier for tier in family if tier not in (choice.text, choice.words)]
    if "morphemes" in wishes:
        choice.morphemes = next(iter(_called(family, wishes, "morphemes")), None)
    else:
        ranked = sorted(
            [*rest, base], key=lambda tier: (tier.kind != "morphemes", -len(tier.unit.lineage))
        )
        choice.morphemes = next((tier for tier in ranked if _are_morphemes(tier, base)), None)
    rest = [tier for tier in rest if tier is not choice.morphemes]
    choice.types = next((tier for tier in rest if choice.morphemes and _are_types(tier)), None)
    if "tags" in wishes:
        choice.tags = _called(family, wishes, "tags")
    else:
        tags = [tier for tier in rest if _are_tags(tier, base)]
        tags.sort(key=lambda tier: (tier.kind != "tags", -len(tier.values)))
        # One for the words and one for their morphemes, not the same tags in a second language.
        choice.tags = list({tier.unit: tier for tier in reversed(tags)}.values())
    choice.tags.sort(key=lambda tier: len(tier.unit.lineage))
    glosses = [tier for tier in rest if tier.kind == "glosses" and _labels_words(tier, base)]
    # As with tags: one for the words and one for their morphemes, in the first language.
    choice.glosses = list({tier.unit: tier for tier in reversed(glosses)}.values())
    if "glosses" in wishes:
        choice.glosses = _called(family, wishes, "glosses")
    speakers = [tier for tier in rest if tier.kind == "speaker"]
    if "speaker" in wishes:
        speakers = _called(family, wishes, "speaker")
    choice.speakers = next((tier for tier in speakers if choice.sentences in tier.lineage), None)


def _are_morphemes(tier: Tier, base: Tier) -> bool:
    if not _is_divided(base) and tier.parent and tier.unit is tier and _is_divided(tier.parent):
        base = tier.parent  # The text may be in another spelling than the words above this tier.
    if tier.kind == "morphemes":
        return bound_share(tier) > SEGMENTED_SHARE or tier_likeness(tier, base) >= SAME_SPELLING / 2
    if tier.kind not in ("", "words") or tier_likeness(tier, base) < SAME_SPELLING:
        return False
    finer = _is_divided(base) and len(tier.unit.lineage) > len(base.unit.lineage)
    phones = fmean(map(len, tier.values)) < LONGEST_PHONE
    return (finer and not phones) or bound_share(tier) > bound_share(base) + BOUND_SHARE


def _labels_words(tier: Tier, base: Tier) -> bool:
    return ratio(tier, base) > LEAST_LABELS_PER_WORD


def _are_types(tier: Tier) -> bool:
    stems = share_of("stems", tier.values)
    return stems > 0 and stems + share_of("affixes", tier.values) > TYPES_SHARE


def _are_tags(tier: Tier, base: Tier) -> bool:
    named = tier.kind == "tags" or (not tier.kind and tier.hint == "tags")
    shown = tier.kind in ("", "morphemes", "types", "words") and tier.has_tags
    # A marker such as \tag may label the whole sentence, and \p may be its pronunciation.
    return (
        (named or shown) and _labels_words(tier, base) and tier_likeness(tier, base) < SAME_SPELLING
    )
