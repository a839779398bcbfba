"""Read ELAN's tiers."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple, TypeAlias
from xml.etree.ElementTree import Element

from wordkind.corpus.account import Account
from wordkind.errors import WordkindError
from wordkind.formats.elan.added import added_tiers, corrections_on, keys_of, value_of
from wordkind.formats.interlinear.speech import Word
from wordkind.formats.interlinear.tiers import NONE, Tier, check_number
from wordkind.formats.interlinear.timing import Timeline, rearrange
from wordkind.formats.interlinear.utterances import read_tiers
from wordkind.formats.job import Job
from wordkind.formats.passages import Passage
from wordkind.sources import markup
from wordkind.sources.documents import Document
from wordkind.sources.limits import MAX_TIER_DEPTH

ROOT = "ANNOTATION_DOCUMENT"

_MILLISECONDS = re.compile(r"[0-9]{1,15}")
_SPEAKER = re.compile(r"@(.+)$|^(\w{1,20})_(?:paragraph|phrase|word|morph)\b")

_Known: TypeAlias = dict[str, tuple[Tier, int]]
"""The tier and the number of each annotation so far, by its id."""


class _Entry(NamedTuple):
    """An annotation as it is written: with time slots, or with a reference to its parent."""

    id: str
    value: str
    line: int
    first_slot: str
    last_slot: str
    parent: str
    previous: str


def recognise(sample: str) -> bool:
    """Whether the text is an annotation document."""
    return markup.root_name(sample) == ROOT


def read(document: Document, job: Job) -> Iterator[Passage]:
    """Read the speakers' tiers."""
    elements = list(markup.parse(document, ROOT))
    added = added_tiers([element for element in elements if element.tag == "TIER"])
    given = corrections_on(added)

    def correction(word: Word) -> str:
        return next((given[key][0] for key in keys_of(word) if key in given), "")

    tiers = link_tiers(document.name, [e for e in elements if e not in added], job.account)
    return read_tiers(document.name, tiers, job, correction if given else None)


def link_tiers(file: str, elements: Sequence[Element], account: Account) -> list[Tier]:
    """Link the annotations of each tier to those of its parent, by reference or by time."""
    times: dict[str, float] = {}
    tiers: dict[str, Tier] = {}
    parents: dict[str, str] = {}
    entries: dict[str, list[_Entry]] = {}
    coded = {e.get("LINGUISTIC_TYPE_ID") for e in elements if e.get("CONTROLLED_VOCABULARY_REF")}
    for element in elements:
        for slot in element.findall("TIME_SLOT"):
            if _MILLISECONDS.fullmatch(value := slot.get("TIME_VALUE", "")):
                times[slot.get("TIME_SLOT_ID", "")] = int(value)
        if element.tag == "TIER":
            name, kind = element.get("TIER_ID") or "unnamed", element.get("LINGUISTIC_TYPE_REF", "")
            tiers[name] = Tier(name, None, _speaker(element), kind, kind in coded)
            parents[name] = element.get("PARENT_REF", "")
            entries[name] = list(map(_entry, chain.from_iterable(element.findall("ANNOTATION"))))
            check_number(file, len(tiers))
    # A tier may have lost the name of its parent, and kept its references.
    if lost := [
        name for name, own in entries.items() if not parents[name] and own and own[0].parent
    ]:
        owners = {entry.id: name for name in tiers for entry in entries[name]}
        parents |= {name: owners.get(entries[name][0].parent, "") for name in lost}
    depths = {name: _depth(name, parents, file) for name in tiers}
    known: _Known = {}
    for name in sorted(tiers, key=depths.__getitem__):
        tier = tiers[name]
        tier.parent = tiers.get(parents[name])
        for entry in _fill(tier, entries.pop(name), times, known):
            account.omit("annotations without a parent", file, entry.line)
    rearrange(list(tiers.values()))
    return list(tiers.values())


def _speaker(tier: Element) -> str:
    named = _SPEAKER.search(tier.get("TIER_ID", "")[:200])
    names = tier.get("PARTICIPANT", "").strip(), (named[1] or named[2] if named else "")
    return next((name for name in names if name and name.casefold() != "unknown"), "")


def _entry(element: Element) -> _Entry:
    get = element.get
    return _Entry(
        get("ANNOTATION_ID", ""),
        value_of(element),
        markup.line_of(element),
        get("TIME_SLOT_REF1", ""),
        get("TIME_SLOT_REF2", ""),
        get("ANNOTATION_REF", ""),
        get("PREVIOUS_ANNOTATION", ""),
    )


def _depth(name: str, parents: dict[str, str], file: str) -> int:
    above = name
    for depth in range(MAX_TIER_DEPTH):
        if not parents[above] or (above := parents[above]) not in parents:
            return depth
    raise WordkindError(
        f"In {file}, the tier {name} is its own ancestor, or has over {MAX_TIER_DEPTH} tiers above "
        "it. The file is probably damaged. Restore it from one of ELAN's backups."
    )


def _fill(
    tier: Tier, entries: list[_Entry], times: dict[str, float], known: _Known
) -> list[_Entry]:
    """Add the annotations in their order. Return those that belong nowhere."""
    orphans = []
    timeline = Timeline(tier.parent) if tier.parent else Timeline()
    # An annotation without times is given so little that all its parts still fit inside it.
    step = 1000.0 ** -len(tier.lineage)
    end = 0.0
    for entry in _in_order(entries, times):
        if entry.parent:
            above, parent = known.get(entry.parent, (None, NONE))
            start, end = (above.starts[parent], above.ends[parent]) if above else (0, 0)
        else:
            # A slot need not have a time. It only has to keep its place.
            start = times.setdefault(entry.first_slot, end + step)
            end = times.setdefault(entry.last_slot, start + step)
            parent = timeline.around(start, end)
            above = None if parent == NONE else tier.parent
        if above is tier.parent:
            known[entry.id] = tier, tier.add_timed(entry.value, entry.line, start, end, parent)
            tier.sources.append(entry.id)
        elif entry.value:
            orphans.append(entry)
    return orphans


def _in_order(entries: list[_Entry], times: dict[str, float]) -> Iterator[_Entry]:
    """By time, and along the chains of a subdivision, whatever their order in the file."""
    ending = {entry.last_slot: entry.id for entry in entries if entry.last_slot}
    following: dict[str, int] = {}
    starts: dict[int, float] = {}
    start = 0.0
    for at, entry in enumerate(entries):
        untimed = entry.first_slot not in times
        if previous := entry.previous or (untimed and ending.get(entry.first_slot)):
            following[previous] = at
        else:
            # One without a time stays after the one before it in the file.
            starts[at] = start = start if untimed else times[entry.first_slot]
    is_done = [False] * len(entries)
    # Every entry is tried once more at the end, so that a broken chain loses nothing.
    for first in chain(sorted(starts, key=starts.__getitem__), range(len(entries))):
        link = first
        while link != NONE and not is_done[link]:
            is_done[link] = True
            yield entries[link]
            link = following.get(entries[link].id, NONE)
