"""One utterance of CHAT: its main tier, lined up with its %mor tier."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, repeat
from typing import NamedTuple

from wordkind.formats.chat import tiers
from wordkind.formats.chat.tiers import EXCLUDED, NONWORD, SWITCHED, Memo
from wordkind.formats.passages import GAP
from wordkind.formats.spelling import is_punctuation

OTHER_LANGUAGES = "words of other languages"

_MARKS = frozenset({GAP, NONWORD})
_TAGS = Memo(tiers.mor_tag)
_PRECODE = re.compile(r"\[- ([a-z-]+)\]")
_EXCLUDED_UTTERANCE = re.compile(r"\[\+ exc\]")


class Rules(NamedTuple):
    """How one file's utterances are read.

    ``languages`` are those that the file declares, and ``wanted`` those to read, or None for all.
    """

    keeps_punctuation: bool
    by_morpheme: bool
    has_affixes: bool
    languages: tuple[str, ...]
    wanted: frozenset[str] | None
    wants_unmarked: bool
    """Whether the file's first language, in which words have no mark, is wanted."""

    @property
    def reads_plain_words(self) -> bool:
        """Whether an utterance without codes gives just its words."""
        return self.wants_unmarked and not (self.keeps_punctuation or self.by_morpheme)


class Parsed(NamedTuple):
    """An utterance's tokens, their items on %mor, and how much of what was left out."""

    tokens: list[str]
    items: list[str] | None
    tags: list[str] | None
    omitted: list[tuple[str, int]]
    language: str = ""
    """The language that the utterance is marked with, if any."""


@lru_cache(maxsize=1 << 14)
def parse_utterance(rules: Rules, main: str, mor: str | None) -> Parsed:
    """Read a main tier, and its %mor tier if it has one. The cache is for speech that repeats."""
    language = ""
    if "[" in main:
        if _EXCLUDED_UTTERANCE.search(main):
            return Parsed([], None, None, [("utterances marked [+ exc]", 1)])
        language = precode[1] if (precode := _PRECODE.search(main)) else ""
    raw, retraced = tiers.resolve_codes(main)
    omitted = [("retraced words", retraced)] if retraced else []
    clean = _cleaner(rules.keeps_punctuation).__getitem__
    words = tokens = [*chain.from_iterable(map(clean, raw))]
    if rules.keeps_punctuation or not _MARKS.isdisjoint(tokens):
        omitted.append(("fillers, fragments and events", tokens.count(NONWORD)))
        omitted.append(("unintelligible stretches", tokens.count(GAP)))
        tokens = [token for token in tokens if token != NONWORD]
        words = list(filter(is_word, tokens))

    items = _lined_up(tokens, words, mor)
    if items is None and words and mor is not None and not rules.by_morpheme:
        omitted.append(("%mor tiers that do not line up (the words stay)", 1))
    if "@" in main or language or not rules.wants_unmarked:
        tokens, items = _without_unwanted(tokens, items, language, rules, omitted)
        words = list(filter(is_word, tokens))
    if not words:
        return Parsed([], None, None, omitted)
    if not rules.by_morpheme:
        tags = items and list(map(_TAGS.__getitem__, items))
        return Parsed(tokens, items, tags, omitted, language)
    if items is None:
        return Parsed([], None, None, [*omitted, ("utterances without a %mor that lines up", 1)])
    pairs = [
        pair
        for token, item in zip(tokens, items, strict=True)
        for pair in (tiers.morphemes(item, affixes=rules.has_affixes) if item else [(token, "")])
    ]
    return Parsed([form for form, _ in pairs], None, [tag for _, tag in pairs], omitted, language)


def is_word(token: str) -> bool:
    """Whether a token is neither a gap nor punctuation."""
    return token != GAP and not is_punctuation(token)


def scheme_of(mor_tiers: Iterable[str]) -> str:
    """Whether some %mor tiers are in the ``ud`` or the ``mor`` scheme."""
    return tiers.tag_scheme(map(_TAGS.__getitem__, " ".join(mor_tiers).split()))


@cache
def _cleaner(keeps_punctuation: bool) -> Memo[tuple[str, ...]]:
    if keeps_punctuation:
        return Memo(tiers.clean)
    return Memo(lambda raw: tuple(t for t in tiers.clean(raw) if not is_punctuation(t)))


def _lined_up(tokens: list[str], words: list[str], mor: str | None) -> list[str] | None:
    """Each token's item on %mor, with "" for gaps and punctuation; or None."""
    items = list(filter(_TAGS.__getitem__, mor.split())) if mor else []
    if len(items) == len(words) == len(tokens):
        return items
    # Transcripts differ in whether %mor has the words that are marked to be left out.
    for absent in (None, EXCLUDED):
        if items and len(items) == sum(word != absent for word in words):
            remaining = iter(items)
            return [next(remaining) if is_word(t) and t != absent else "" for t in tokens]
    return None


def _without_unwanted(
    tokens: list[str],
    items: list[str] | None,
    language: str,
    rules: Rules,
    omitted: list[tuple[str, int]],
) -> tuple[list[str], list[str] | None]:
    """Excluded words go. A word of a language that is not wanted leaves a gap."""
    first, second, *_ = *rules.languages, "", ""
    usual = language or first
    kept = []
    for token, item in zip(tokens, items or repeat(""), strict=False):
        codes = [usual]
        if token.startswith(SWITCHED):
            written, _, token = token.removeprefix(SWITCHED).partition(" ")
            # Alone, @s means the file's other language.
            codes = re.split("[+&]", written or ((second or "other") if usual == first else first))
        if token == EXCLUDED:
            omitted.append(("filled pauses and words marked @x", 1))
        elif is_word(token) and not _is_wanted(codes, rules):
            omitted.append((OTHER_LANGUAGES, 1))
            kept.append((GAP, ""))
        else:
            kept.append((token, item))
    return [token for token, _ in kept], items and [item for _, item in kept]


def _is_wanted(codes: Sequence[str], rules: Rules) -> bool:
    return rules.wanted is None or not rules.wanted.isdisjoint(codes or [""])
