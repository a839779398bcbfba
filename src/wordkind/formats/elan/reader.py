"""Read ELAN's tiers."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple
from xml.etree.ElementTree import Element

from wordkind.corpus.account import Account
from wordkind.errors import WordkindError
from wordkind.formats.elan.added import added_tiers, corrections_on, keys_of
from wordkind.formats.interlinear.alignment import Token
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
    """Read the speakers' tiers."""
    elements = list(markup.parse(document, ROOT))
    added = added_tiers([element for element in elements if element.tag == "TIER"])
    given = corrections_on(added)

    def correction(token: Token) -> str:
        return next((given[key][0] for key in keys_of(token) if key in given), "")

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
        for slot in element.iterfind("TIME_SLOT"):
            if re.fullmatch(r"[0-9]{1,15}", value := slot.get("TIME_VALUE", "")):
                times[slot.get("TIME_SLOT_ID", "")] = int(value)
        if element.tag == "TIER":
            name, kind = element.get("TIER_ID") or "unnamed", element.get("LINGUISTIC_TYPE_REF", "")
            tiers[name] = Tier(name, None, _speaker(element), kind, kind in coded)
            parents[name] = element.get("PARENT_REF", "")
            entries[name] = list(map(_entry, element.iterfind("ANNOTATION/*")))
            check_number(file, len(tiers))
    # A tier may have lost the name of its parent, and kept its references.
    owners = {entry.id: name for name in tiers for entry in entries[name]}
    for name in tiers:
        if not parents[name] and entries[name] and entries[name][0].parent:
            parents[name] = owners.get(entries[name][0].parent, "")
    depths = {name: _depth(name, parents, file) for name in tiers}
    known: dict[str, Annotation] = {}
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
    # An annotation without times is given so little that all its parts still fit inside it.
    step = 1000.0 ** -len(tier.lineage)
    end = 0.0
    for entry in _in_order(entries, times):
        if entry.parent:
            parent = known.get(entry.parent)
            start, end = (parent.start, parent.end) if parent else (0, 0)
        else:
            # A slot need not have a time. It only has to keep its place.
            start = times.setdefault(entry.first_slot, end + step)
            end = times.setdefault(entry.last_slot, start + step)
            parent = above.around(start, end)
        if (parent.tier if parent else None) is tier.parent:
            annotation = known[entry.id] = tier.add(entry.value, entry.line, parent)
            annotation.start, annotation.end, annotation.source = start, end, entry.id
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
    # One without a time stays after the one before it in the file.
    starts = accumulate(
        firsts, lambda start, entry: times.get(entry.first_slot, start), initial=0.0
    )
    firsts.sort(key=dict(zip(firsts, islice(starts, 1, None), strict=True)).__getitem__)
    done = set()
    for first in firsts + entries:  # A broken chain loses nothing.
        link: _Entry | None = first
        while link and link not in done:
            done.add(link)
            yield link
            link = following.get(link.id)
