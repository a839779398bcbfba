"""The tiers that `annotate` adds to an ELAN file, which are set apart when it is read again."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeAlias
from xml.etree.ElementTree import Element

from wordkind.formats.interlinear.speech import Word
from wordkind.formats.writing import correction_in
from wordkind.sources.markup import line_of

WORDS_TYPE, TAGS_TYPE = "wordkind-words", "wordkind-tags"

Key: TypeAlias = tuple[str, int, str]
"""A word: the id of the user's annotation that holds it, its place there, and its form.

A word that has the annotation to itself is known by the id alone.
"""


def added_tiers(tiers: Sequence[Element]) -> list[Element]:
    """Our tiers. A tier of words becomes the user's once they hang a tier of their own from it."""
    ours = (WORDS_TYPE, TAGS_TYPE)
    built_on = {t.get("PARENT_REF") for t in tiers if t.get("LINGUISTIC_TYPE_REF") not in ours}
    return [
        tier
        for tier in tiers
        if (kind := tier.get("LINGUISTIC_TYPE_REF")) == TAGS_TYPE
        or (kind == WORDS_TYPE and tier.get("TIER_ID") not in built_on)
    ]


def corrections_on(added: Sequence[Element]) -> dict[Key, tuple[str, int]]:
    """Each tag on our tiers that a person has confirmed or changed, with its line."""
    words: dict[str | None, Key] = {}
    sizes: Counter[str] = Counter()
    for word in _annotations(added, WORDS_TYPE):
        host = word.get("ANNOTATION_REF", "")
        words[word.get("ANNOTATION_ID")] = host, sizes[host], value_of(word)
        sizes[host] += 1
    return {
        words.get(host := tag.get("ANNOTATION_REF", ""), (host, 0, "")): (given, line_of(tag))
        for tag in _annotations(added, TAGS_TYPE)
        if (given := correction_in(value_of(tag)))
    }


def keys_of(word: Word) -> tuple[Key, Key]:
    """A word's key on a tier of ours that divides its annotation, and its key if none does."""
    return (word.source, word.index_in_row, word.form), (word.source, 0, "")


def _annotations(tiers: Sequence[Element], kind: str) -> Iterator[Element]:
    for tier in tiers:
        if tier.get("LINGUISTIC_TYPE_REF") == kind:
            yield from tier.iterfind("ANNOTATION/*")


def value_of(annotation: Element) -> str:
    """An annotation's text, on one line."""
    return " ".join(annotation.findtext("ANNOTATION_VALUE", "").split())
