"""Put the annotations of an ELAN tier in order, and hang each from one of the parent tier's."""

from collections.abc import Iterator
from itertools import chain
from xml.etree.ElementTree import Element

from wordkind.formats.elan.added import value_of
from wordkind.formats.interlinear.tiers import NONE, Tier
from wordkind.formats.interlinear.timing import Timeline
from wordkind.sources.markup import line_of


class Entries:
    """A tier's annotations as they are written: with time slots, or with references to parents."""

    def __init__(self, tier: Element) -> None:
        elements = list(chain.from_iterable(tier.findall("ANNOTATION")))

        def column(attribute: str) -> list[str]:
            return [element.get(attribute, "") for element in elements]

        self.values, self.lines = list(map(value_of, elements)), list(map(line_of, elements))
        self.ids, self.parents = column("ANNOTATION_ID"), column("ANNOTATION_REF")
        self.first_slots, self.last_slots = column("TIME_SLOT_REF1"), column("TIME_SLOT_REF2")
        self.previous = column("PREVIOUS_ANNOTATION")


class Linker:
    """Fills a file's tiers, each after its parent. ``times`` are those of the time slots."""

    def __init__(self, times: dict[str, float]) -> None:
        self._times = times
        self._numbers: dict[Tier | None, dict[str, int]] = {None: {}}
        self._known: set[str] = set()

    def fill(self, tier: Tier, entries: Entries) -> list[int]:
        """Add the annotations in their order. Return the lines of those that belong nowhere."""
        parents = [self._numbers[tier.parent].get(name, NONE) for name in entries.parents]
        orphans = []
        if tier.parent and NONE not in parents and _are_in_order(entries):
            # Most tiers are so, and can be taken whole.
            tier.texts, tier.lines, tier.sources = entries.values, entries.lines, entries.ids
            tier.parents = parents
            tier.starts = [tier.parent.starts[parent] for parent in parents]
            tier.ends = [tier.parent.ends[parent] for parent in parents]
        else:
            orphans = self._fill_each(tier, entries, parents)
        self._numbers[tier] = {name: number for number, name in enumerate(tier.sources)}
        self._known.update(tier.sources)
        return orphans

    def _fill_each(self, tier: Tier, entries: Entries, parents: list[int]) -> list[int]:
        above, times, orphans = tier.parent, self._times, []
        timeline = Timeline(above) if above else Timeline()
        # An annotation without times is given so little that all its parts still fit inside it.
        step = 1000.0 ** -len(tier.lineage)
        end = 0.0
        for at in self._in_order(entries):
            if not (reference := entries.parents[at]):
                # A slot need not have a time. It only has to keep its place.
                start = times.setdefault(entries.first_slots[at], end + step)
                end = times.setdefault(entries.last_slots[at], start + step)
                parent = timeline.around(start, end)
            elif above and (parent := parents[at]) != NONE:
                start, end = above.starts[parent], above.ends[parent]
            else:
                parent, start, end = NONE, 0, 0
            # A tier without a parent keeps all but what belongs under some other tier.
            if parent != NONE or not (above or (reference and reference in self._known)):
                tier.add_timed(entries.values[at], entries.lines[at], start, end, parent)
                tier.sources.append(entries.ids[at])
            elif entries.values[at]:
                orphans.append(entries.lines[at])
        return orphans

    def _in_order(self, entries: Entries) -> Iterator[int]:
        """By time, and along the chains of a subdivision, whatever their order in the file."""
        ending = {
            slot: name for slot, name in zip(entries.last_slots, entries.ids, strict=True) if slot
        }
        following: dict[str, int] = {}
        starts: dict[int, float] = {}
        start = 0.0
        for at, slot in enumerate(entries.first_slots):
            untimed = slot not in self._times
            if previous := entries.previous[at] or (untimed and ending.get(slot)):
                following[previous] = at
            else:
                # One without a time stays after the one before it in the file.
                starts[at] = start = start if untimed else self._times[slot]
        is_done = [False] * len(entries.ids)
        # Every entry is tried once more at the end, so that a broken chain loses nothing.
        for first in chain(sorted(starts, key=starts.__getitem__), range(len(is_done))):
            link = first
            while link != NONE and not is_done[link]:
                is_done[link] = True
                yield link
                link = following.get(entries.ids[link], NONE)


def _are_in_order(entries: Entries) -> bool:
    """Whether no annotation has a time, and each that follows another also stands after it."""
    links = zip(entries.previous, ["", *entries.ids], strict=False)
    return not any(entries.first_slots) and all(own in ("", before) for own, before in links)
