"""What the name or the content of a tier or a column says about it."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from pathlib import Path

SAMPLE = 500

# ELAN's export to Toolbox runs its names together, as in ELANBegin.
_NAME_PARTS = re.compile(r"ELAN|[^\W\d_](?:[^\W\d_A-Z]+|[A-Z]*)")
_DIGITS = re.compile(r"\d+")


@cache
def _lists() -> list[tuple[str, dict[str, None]]]:
    text = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
    entries = re.findall(r"(?m)^(\w[\w ]*):(.*(?:\n .*)*)", text)
    return [(kind, dict.fromkeys(names.split())) for kind, names in entries]


@cache
def listed(kind: str) -> Collection[str]:
    """One of the lists in conventions.txt."""
    return dict(_lists())[kind]


@lru_cache(maxsize=1 << 12)
def kind_of(name: str) -> str:
    """What a name such as ``A_word-txt-en`` or ``ft`` is by convention; or ""."""
    name = fold(re.sub(r"(?i)part.of.speech|word.class", "pos", name), lower=False)
    name = name.replace("phrase-gls", "translation")  # FLEx's name for it.
    parts = [part.casefold() for part in _NAME_PARTS.findall(name)]
    if name == "MOT":
        return ""  # The mother, not French for a word.
    groups = ("name", "whole") if len(parts) == 1 else ("name",)
    for title, names in _lists():
        if title.startswith(groups) and not names.keys().isdisjoint(parts):
            return title.partition(" ")[2]
    return ""


def fold(name: str, *, lower: bool = True) -> str:
    """A name in one spelling."""
    name = unicodedata.normalize("NFC", name.strip())
    return name.casefold() if lower else name


def is_called(name: str, wishes: Sequence[str]) -> bool:
    """Whether the user means this name. ``*`` is any text, and ``@speaker`` can be left off."""
    names = (fold(name), fold(name.partition("@")[0]))
    patterns = [fold(wish).removeprefix("\\").replace("[", "[[]") for wish in wishes]
    return any(fnmatchcase(name, pattern) for name in names for pattern in patterns)


def share_of(kind: str, values: Sequence[str]) -> float:
    """The share of the tokens in some values that are in one of the lists."""
    tokens = " ".join(values[:SAMPLE]).casefold().split()
    names = listed(kind)
    return sum(token.strip("-=.") in names for token in tokens) / max(len(tokens), 1)


def are_tags(values: Sequence[str]) -> bool:
    """Whether the values are names of parts of speech."""
    # In a tiny sample, English "a" or "art" could pass for them.
    return share_of("parts of speech", values) >= 0.4 and len(set(values[:SAMPLE]) - {"a"}) > 1


def are_numbers(values: Sequence[str]) -> bool:
    """Whether the values are numbers, times or labels such as ``story_012``."""
    sample = values[:SAMPLE]
    numbered = [_DIGITS.sub("", value) for value in sample if _DIGITS.search(value)]
    alike = len(set(numbered)) <= max(len(sample) / 5, 1)
    lettered = any(map(str.isalpha, "".join(numbered)))
    one_sentence = len(sample) == 1 and " " in sample[0]
    return len(numbered) >= 0.8 * len(sample) > 0 and (not lettered or (alike and not one_sentence))


def are_sentences(values: Sequence[str]) -> bool:
    """Whether the values are often of several words."""
    sample = values[:SAMPLE]
    return sum(len(value.split(maxsplit=1)) > 1 for value in sample) > 0.3 * len(sample)
