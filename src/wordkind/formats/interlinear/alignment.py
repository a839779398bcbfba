"""Line up morphemes with words, and tags with either, where the file does not link them.

The upper tier's tokens are *hosts*, and the lower tier's are their *guests*.
"""

from collections.abc import Iterator
from heapq import nlargest
from itertools import pairwise

import numpy as np

from wordkind.arrays import Bools, Ints, offsets_of
from wordkind.formats.interlinear.columns import WIDTHS, by_column
from wordkind.formats.interlinear.likeness import likeness
from wordkind.formats.interlinear.tiers import NONE, meeting
from wordkind.formats.interlinear.tokens import BOUNDARIES, Tokens, each_is

MOST_COMPARED = 2500
"""Pairs of a word and a morpheme that are worth comparing by spelling, in one line."""
MOST_STEMS = 4
"""A word is taken to have no more stems, which bounds the search."""
BEAM = 8
"""So many of the likeliest ways to share out the morphemes so far go on to the next word."""
ANY_MORPHEMES = 0.2
"""What a word scores, besides its likeness, for having morphemes at all: most words do."""
LEAST_SCORE = 0.6
"""Below this mean score of a word, the line is taken for the analysis of some other text."""


class Stretches:
    """The tokens of two tiers, in sets that stand under the same annotation and in the same row.

    Attributes
    ----------
    of_host, of_guest
        Each token's stretch.
    host_counts, guest_counts
        Each stretch's number of tokens.
    is_shared
        Whether it has some of both.
    """

    def __init__(self, hosts: Tokens, guests: Tokens) -> None:
        self.hosts, self.guests = hosts, guests
        scope = meeting(hosts.tier, guests.tier)
        above = np.concatenate([hosts.above(scope), guests.above(scope)])
        rows = np.concatenate([hosts.rows, guests.rows])
        # Rows count only where the hosts have several. The last entry is that of NONE.
        some_row, is_wrapped = np.zeros((2, len(scope.texts) + 1), int)
        own = above[: len(hosts)]
        some_row[own] = hosts.rows
        is_wrapped[own[hosts.rows != some_row[own]]] = 1
        keys = above * (rows.max(initial=0) + 1) + rows * is_wrapped[above]
        distinct, stretches = np.unique(keys, return_inverse=True)
        self._size = len(distinct)
        self.of_host, self.of_guest = stretches[: len(hosts)], stretches[len(hosts) :]
        self.host_counts, self.guest_counts = self.count(self.of_host), self.count(self.of_guest)
        self.is_shared = (self.host_counts > 0) & (self.guest_counts > 0)

    def count(self, stretches: Ints) -> Ints:
        """How often each stretch is among some."""
        return np.bincount(stretches, minlength=self._size)

    def matching_hosts(self) -> int:
        """How many hosts stand in stretches that have as many guests."""
        return int(self.host_counts[self.host_counts == self.guest_counts].sum())

    def tokens_in(self, is_chosen: Bools) -> tuple[Ints, Ints]:
        """The hosts and the guests of some stretches, a stretch after a stretch."""

        def pick(stretches: Ints) -> Ints:
            tokens = np.flatnonzero(is_chosen[stretches])
            return tokens[np.argsort(stretches[tokens], kind="stable")]

        return pick(self.of_host), pick(self.of_guest)

    def each(self, is_chosen: Bools) -> Iterator[tuple[Ints, Ints]]:
        """The hosts and the guests of each of some stretches."""
        hosts, guests = self.tokens_in(is_chosen)
        host_spans = pairwise(offsets_of(self.host_counts[is_chosen]).tolist())
        guest_spans = pairwise(offsets_of(self.guest_counts[is_chosen]).tolist())
        for ours, theirs in zip(host_spans, guest_spans, strict=True):
            yield hosts[slice(*ours)], guests[slice(*theirs)]


class Alignment:
    """The host of each guest, by the first way that fits its stretch: number, columns, spelling.

    Morphemes are ``spelled`` like their words. Labels are not, and come one to a token.
    """

    def __init__(self, stretches: Stretches, *, spelled: bool = False) -> None:
        self._stretches = stretches
        self.hosts, self.guests = stretches.hosts, stretches.guests
        only_host = np.full(len(stretches.is_shared), NONE)
        alone = np.flatnonzero(stretches.host_counts[stretches.of_host] == 1)
        only_host[stretches.of_host[alone]] = alone
        self.host_of: Ints = only_host[stretches.of_guest]
        self._is_open = stretches.is_shared & (stretches.host_counts > 1)
        # Punctuation may have nothing under it, or be repeated or dropped in the lower line.
        for spoken_hosts, spoken_guests in (False, False), (True, False), (True, True):
            for joined in [True] if spelled else [False, True]:
                if self._is_open.any():
                    self._by_number(spoken_hosts, spoken_guests, joined)
        for hosts, guests in stretches.each(self._is_open):
            if not self._by_columns(hosts, guests) and spelled:
                self._by_spelling(hosts[self.hosts.is_spoken[hosts]], guests)

    def misaligned(self) -> list[int]:
        """The line of each stretch that could not be lined up."""
        stretches = self._stretches
        has_failed = stretches.is_shared.copy()
        has_failed[stretches.of_guest[self.host_of != NONE]] = False
        lines, annotations = self.guests.tier.lines, self.guests.annotations
        return [lines[annotations[guests[0]]] for _, guests in stretches.each(has_failed)]

    def by_host(self) -> tuple[Ints, Ints]:
        """The guests that have a host, in the order of the hosts; and where each host's begin."""
        placed = np.flatnonzero(self.host_of != NONE)
        counts = np.bincount(self.host_of[placed], minlength=len(self.hosts))
        return placed[np.argsort(self.host_of[placed], kind="stable")], offsets_of(counts)

    def _by_number(self, spoken_hosts: bool, spoken_guests: bool, joined: bool) -> None:
        """Settle the stretches that have a guest, or a group of ``joined`` ones, for each host."""
        stretches = self._stretches
        hosts, guests = stretches.tokens_in(self._is_open)
        hosts = hosts[self.hosts.is_spoken[hosts]] if spoken_hosts else hosts
        guests = guests[self.guests.is_spoken[guests]] if spoken_guests else guests
        of_host, of_guest = stretches.of_host[hosts], stretches.of_guest[guests]
        begins = self._group_starts(guests) if joined else np.ones(len(guests), bool)
        fits = stretches.count(of_host) == stretches.count(of_guest[begins])
        settled = fits[of_guest]
        self.host_of[guests[settled]] = hosts[fits[of_host]][np.cumsum(begins[settled]) - 1]
        self._is_open &= ~fits

    def _group_starts(self, guests: Ints) -> Bools:
        """Whether each guest begins a group: a stem with the affixes that hyphens join to it."""
        forms, stretches = self.guests.forms[guests], self._stretches.of_guest[guests]
        is_suffix = each_is(lambda form: form[0] in BOUNDARIES, forms[1:])
        follows_prefix = each_is(lambda form: form[-1] in BOUNDARIES, forms[:-1])
        is_joined = is_suffix | follows_prefix | self.guests.after_hyphen[guests[1:]]
        begins = np.ones(len(guests), bool)
        begins[1:] = ~is_joined | (stretches[1:] != stretches[:-1])
        return begins

    def _by_columns(self, hosts: Ints, guests: Ints) -> bool:
        upper, lower = self.hosts.spaced(hosts), self.guests.spaced(guests)
        for width in WIDTHS:
            if places := by_column(upper, lower, width):
                self.host_of[guests] = hosts[places]
                return True
        return False

    def _by_spelling(self, words: Ints, morphemes: Ints) -> None:
        starts = np.flatnonzero(self._group_starts(morphemes))
        groups = np.split(morphemes, starts[1:] if len(starts) > len(words) else len(morphemes))
        forms = ["".join(self.guests.forms[group]) for group in groups]
        ends = _share_out(self.hosts.forms[words].tolist(), forms)
        for word, (start, end) in zip(words, pairwise(ends), strict=False):
            for group in groups[start:end]:
                self.host_of[group] = word


def _share_out(words: list[str], groups: list[str]) -> list[int]:
    """Where each word's groups begin and end, so that it is most like them; or nothing."""
    if len(words) * len(groups) > MOST_COMPARED:
        return []
    # For each number of groups given out: the best total, and where each word's groups end.
    best: dict[int, tuple[float, list[int]]] = {0: (0, [0])}
    for word in words:
        before, best = dict(nlargest(BEAM, best.items(), key=lambda way: way[1][0])), {}
        for start, (total, ends) in before.items():
            for end in range(start, min(start + MOST_STEMS, len(groups)) + 1):
                own = "".join(groups[start:end])
                gain = likeness(word, own) + ANY_MORPHEMES if own else 0
                if end not in best or total + gain > best[end][0]:
                    best[end] = (total + gain, [*ends, end])
    total, ends = best.get(len(groups), (0, []))
    return ends if total >= LEAST_SCORE * min(len(words), len(groups)) else []
