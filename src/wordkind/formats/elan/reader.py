"""ELAN's annotation format, EAF."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from wordkind.errors import WordkindError
from wordkind.formats.interlinear.tiers import Annotation, Tier, check_number
from wordkind.formats.interlinear.timing import Timeline, rearrange
from wordkind.formats.interlinear.utterances import read_tiers
from wordkind.formats.job import Job
from wordkind.formats.passages import Passage
from wordkind.sources import markup
from wordkind.sources.documents import Document
from wordkind.sources.limits import MAX_TIER_DEPTH

ROOT = "ANNOTATION_DOCUMENT"

_SPEAKER = re.compile(r"@(.+)$|^(\w{1,20})_(?:paragraph|phrase|word|morph)\b")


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
    """Link the annotations of each tier to those of its parent, by reference or by time."""
    times: dict[str, float] = {}
    tiers: dict[str, Tier] = {}
    parents: dict[str, str] = {}
    entries: dict[str, list[_Entry]] = {}
    for element in markup.parse(document, ROOT):
        for slot in element.iterfind("TIME_SLOT"):
            if re.fullmatch(r"[0-9]{1,15}", value := slot.get("TIME_VALUE", "")):
                times[slot.get("TIME_SLOT_ID", "")] = int(value)
        if element.tag == "TIER":
            name = element.get("TIER_ID") or "unnamed"
            tiers[name] = Tier(
                name, None, _speaker(element), element.get("LINGUISTIC_TYPE_REF", "")
            )
            parents[name] = element.get("PARENT_REF", "")
            entries[name] = list(map(_entry, element.iterfind("ANNOTATION/*")))
            check_number(document.name, len(tiers))
    # A tier may have lost the name of its parent, and kept its references.
    owners = {entry.id: name for name in tiers for entry in entries[name]}
    for name in tiers:
        if not parents[name] and entries[name] and entries[name][0].parent:
            parents[name] = owners.get(entries[name][0].parent, "")
    depths = {name: _depth(name, parents, document.name) for name in tiers}
    known: dict[str, Annotation] = {}
    for name in sorted(tiers, key=depths.__getitem__):
        tier = tiers[name]
        tier.parent = tiers.get(parents[name])
        for entry in _fill(tier, entries.pop(name), times, known):
            job.account.omit("annotations without a parent", document.name, entry.line)
    rearrange(list(tiers.values()))
    return read_tiers(document.name, list(tiers.values()), job)


def _speaker(tier: Element) -> str:
    named = _SPEAKER.search(tier.get("TIER_ID", "")[:200])
    speaker = tier.get("PARTICIPANT", "").strip() or (named[1] or named[2] if named else "")
    return "" if speaker.casefold() == "unknown" else speaker


def _entry(element: Element) -> _Entry:
    links = ("TIME_SLOT_REF1", "TIME_SLOT_REF2", "ANNOTATION_REF", "PREVIOUS_ANNOTATION")
    return _Entry(
        element.get("ANNOTATION_ID", ""),
        " ".join(element.findtext("ANNOTATION_VALUE", "").split()),
        markup.line_of(element),
        *(element.get(link, "") for link in links),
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
    tier: Tier, entries: list[_Entry], times: dict[str, float], known: dict[str, Annotation]
) -> list[_Entry]:
    """Add the annotations in their order. Return those that belong nowhere."""
    orphans = []
    above = Timeline(tier.parent.annotations if tier.parent else [])
    step = 100.0 ** -len(tier.lineage[1:])
    start = 0.0
    for entry in _in_order(entries, times):
        if entry.parent:
            parent = known.get(entry.parent)
            start, end = (parent.start, parent.end) if parent else (0, 0)
        else:
            # A slot inside a time subdivision need not have a time. It only has to keep its place.
            start = times.setdefault(entry.first_slot, start + step)
            end = times.setdefault(entry.last_slot, start + step)
            parent = above.around(start, end)
        if (parent.tier if parent else None) is tier.parent:
            annotation = known[entry.id] = tier.add(entry.value, entry.line, parent)
            annotation.start, annotation.end = start, end
        elif entry.value:
            orphans.append(entry)
    return orphans


def _in_order(entries: list[_Entry], times: dict[str, float]) -> Iterator[_Entry]:
    """By time, and along the chains of a subdivision, whatever their order in the file."""
    ending = {entry.last_slot: entry.id for entry in entries if entry.last_slot}
    following, firsts = {}, []
    for entry in entries:
        untimed = entry.first_slot not in times
        if previous := entry.previous or (untimed and ending.get(entry.first_slot)):
            following[previous] = entry
        else:
            firsts.append(entry)
    firsts.sort(key=lambda entry: times.get(entry.first_slot, 0))
    done = set()
    for first in firsts + entries:  # A broken chain loses nothing.
        link: _Entry | None = first
        while link and link not in done:
            done.add(link)
            yield link
            link = following.get(link.id)
