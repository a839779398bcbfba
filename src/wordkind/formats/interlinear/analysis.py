"""Give each word its morphemes, its gloss and its tag."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wordkind.arrays import Ints
from wordkind.corpus.layers import join_parts
from wordkind.formats.conventions import listed
from wordkind.formats.interlinear.alignment import Alignment, Stretches
from wordkind.formats.interlinear.roles import Choice
from wordkind.formats.interlinear.tiers import Tier
from wordkind.formats.interlinear.tokens import (
    BOUNDARIES,
    Strings,
    Tokens,
    blanks,
    each_is,
    is_bound,
    strings,
    tokens_of,
)

_BOUNDARY = re.compile(f"[{re.escape(BOUNDARIES)}]")
# Toolbox's *** and FLEx's <Not Sure> stand where the analysis is missing.
_NO_LABEL = re.compile(r"[\W_]*|<.*>|\[.*\]", re.DOTALL)


class Morpheme(NamedTuple):
    """A part of a word. It is written in the word's ``token``-th token on the tier of morphemes."""

    token: int
    form: str
    tag: str
    gloss: str
    type: str


class Analysis:
    """What the other tiers say of one speaker's words.

    Attributes
    ----------
    tags
        Each word's own tag, or else its stem's.
    misaligned
        The lines that could not be lined up.
    """

    def __init__(self, choice: Choice, words: Tokens) -> None:
        self.misaligned: list[int] = []
        tier = choice.morphemes or Tier("no morphemes", choice.base)
        self._morphemes = morphemes = tokens_of(tier, split=tier.unit in choice.base.lineage)
        self._hosts = [morphemes, words] if choice.morphemes else [words]
        self._order, self._offsets = self._align(Stretches(words, morphemes), True).by_host()
        types = blanks(len(morphemes))
        if choice.types:
            alignment = self._align(Stretches(morphemes, tokens_of(choice.types)))
            types = strings(map(cache(str.casefold), _labels(alignment, _one_tag)))

        tags = {hosts: blanks(len(hosts)) for hosts in (words, morphemes)}
        for tier in choice.tags:
            alignment = self._align(self._under_best_hosts(tokens_of(tier)))
            _fill(tags[alignment.hosts], _labels(alignment, _one_tag))
        glosses = {hosts: blanks(len(hosts)) for hosts in (words, morphemes)}
        for tier in choice.glosses:
            # A gloss that has an annotation to itself may be of several words.
            labels = tokens_of(tier, split=tier.unit.parent is None)
            # Nothing is reported, since the account must not depend on which layers are kept.
            alignment = Alignment(self._under_best_hosts(labels))
            _fill(glosses[alignment.hosts], _labels(alignment, _whole_gloss))

        # Most words recur with the same morphemes, so the rest is done once for each such set.
        self._sets, self._set_of = self._distinct(tags[morphemes], glosses[morphemes], types)
        # Some projects write a word's morphemes as one token, such as na-bit.
        if not types.any() and not each_is(is_bound, morphemes.forms).any():
            self._sets = [[part for whole in own for part in _parts(whole)] for own in self._sets]
        self._glosses, self.tags = glosses[words], tags[words]
        untagged = self.tags == ""
        self.tags[untagged] = strings(_stem_tags(self._sets))[self._set_of[untagged]]

    def layers(self) -> tuple[Strings, Strings, Strings]:
        """Each word's morphemes, their glosses and their tags, as the corpus keeps them."""
        joined = np.array(list(map(_joined, self._sets)), object).reshape(-1, 3)
        forms, glosses, tags = joined[self._set_of].T
        unglossed = glosses == ""
        whole = cache(lambda gloss: join_parts([gloss]))
        glosses[unglossed] = strings(map(whole, self._glosses[unglossed]))
        return forms, glosses, tags

    def morphemes_of(self, word: int) -> list[tuple[Morpheme, int]]:
        """A word's morphemes, each with its line."""
        tokens, lines = self._order[self._offsets[word] :], self._morphemes.lines
        return [(part, int(lines[tokens[part.token]])) for part in self._sets[self._set_of[word]]]

    def _align(self, stretches: Stretches, spelled: bool = False) -> Alignment:
        alignment = Alignment(stretches, spelled=spelled)
        self.misaligned += alignment.misaligned()
        return alignment

    def _under_best_hosts(self, labels: Tokens) -> Stretches:
        """Put labels under the morphemes or under the words, whichever they match in number."""
        candidates = (Stretches(hosts, labels) for hosts in self._hosts)
        return max(candidates, key=Stretches.matching_hosts)

    def _distinct(
        self, tags: Strings, glosses: Strings, types: Strings
    ) -> tuple[list[list[Morpheme]], Ints]:
        """The distinct sets of morphemes that words have, and the number of each word's."""
        columns = (column[self._order] for column in (self._morphemes.forms, tags, glosses, types))
        rows = tuple(zip(*columns, strict=True))
        numbers: dict[tuple[tuple[str, ...], ...], int] = {}
        set_of = [
            numbers.setdefault(rows[start:stop], len(numbers))
            for start, stop in pairwise(self._offsets.tolist())
        ]
        sets = [[Morpheme(at, *row) for at, row in enumerate(own)] for own in numbers]
        return sets, np.array(set_of, int)


def _labels(alignment: Alignment, combine: Callable[[list[str], list[int]], str]) -> Strings:
    """The label under each host. Several tokens are combined, by their forms and annotations."""
    order, offsets = alignment.by_host()
    forms, annotations = alignment.guests.forms[order], alignment.guests.annotations[order]
    counts, labels = np.diff(offsets), blanks(len(alignment.hosts))
    labels[counts == 1] = forms[offsets[:-1][counts == 1]]
    for host in np.flatnonzero(counts > 1).tolist():
        own = slice(offsets[host], offsets[host + 1])
        labels[host] = combine(forms[own].tolist(), annotations[own].tolist())
    return labels


def _one_tag(forms: list[str], annotations: list[int]) -> str:
    """The first tag that is not an affix's. Its annotation may give it in several words."""
    tokens = list(zip(forms, annotations, strict=True))
    free = [token for token in tokens if not is_bound(token[0])] or tokens
    return " ".join(form for form, annotation in free if annotation == free[0][1])


def _whole_gloss(forms: list[str], _: list[int]) -> str:
    return " ".join(forms)


def _fill(known: Strings, labels: Strings) -> None:
    """Take the labels that are real, for the tokens that have none yet."""
    is_new = (known == "") & ~each_is(_NO_LABEL.fullmatch, labels)
    known[is_new] = labels[is_new]


def _stem_tags(sets: Sequence[list[Morpheme]]) -> Iterator[str]:
    """For each set of morphemes, the tag of the one that is likeliest to be the stem."""
    pairs = {(part.tag, part.form) for parts in sets for part in parts}
    class_sizes = Counter(tag for tag, _ in pairs if tag)
    affixes = listed("affixes")

    @cache
    def unlike_a_stem(morpheme: Morpheme) -> tuple[bool, bool, int]:
        tag = morpheme.tag
        bound = morpheme.type in affixes if morpheme.type else is_bound(morpheme.form)
        # FLEx tags an inflection v:Any, and a derivation v>n.
        affixal = is_bound(tag) or tag.casefold() in affixes or ":" in tag or ">" in tag
        return bound, affixal, -class_sizes[tag]  # Stems come from the larger classes.

    return (min(parts, key=unlike_a_stem).tag if parts else "" for parts in sets)


def _joined(morphemes: list[Morpheme]) -> list[str]:
    parts = [part for m in morphemes for part in ([m] if is_bound(m.form) else _parts(m))]
    forms, tags = [part.form for part in parts], [part.tag for part in parts]
    return [join_parts(forms), join_parts([part.gloss for part in parts]), join_parts(tags)]


def _parts(whole: Morpheme) -> list[Morpheme]:
    """The morphemes of a token such as na-bit, each with its own part of the tag and the gloss."""
    if not _BOUNDARY.search(whole.form):
        return [whole]
    forms, tags, glosses = map(_BOUNDARY.split, (whole.form, whole.tag, whole.gloss))
    if len(tags) != len(forms):
        tags = [whole.tag] * len(forms)
    if len(glosses) != len(forms):
        glosses = [whole.gloss, *[""] * (len(forms) - 1)]
    parts = zip(forms, tags, glosses, strict=True)
    return [Morpheme(whole.token, *part, whole.type) for part in parts if part[0]]
