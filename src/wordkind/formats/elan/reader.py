"""Read ELAN's tiers."""

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from wordkind.corpus.account import Account
from wordkind.errors import WordkindError
from wordkind.formats.elan.added import added_tiers, corrections_on, keys_of
from wordkind.formats.elan.linking import Entries, Linker
from wordkind.formats.interlinear.speech import Word
from wordkind.formats.interlinear.tiers import Tier, check_number
from wordkind.formats.interlinear.timing import rearrange
from wordkind.formats.interlinear.utterances import read_tiers
from wordkind.formats.job import Job
from wordkind.formats.passages import Passage
from wordkind.sources import markup
from wordkind.sources.documents import Document
from wordkind.sources.limits import MAX_TIER_DEPTH

ROOT = "ANNOTATION_DOCUMENT"

_MILLISECONDS = re.compile(r"[0-9]{1,15}")
_SPEAKER = re.compile(r"@(.+)$|^(\w{1,20})_(?:paragraph|phrase|word|morph)\b")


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
    entries: dict[str, Entries] = {}
    coded = {e.get("LINGUISTIC_TYPE_ID") for e in elements if e.get("CONTROLLED_VOCABULARY_REF")}
    for element in elements:
        for slot in element.findall("TIME_SLOT"):
            if _MILLISECONDS.fullmatch(value := slot.get("TIME_VALUE", "")):
                times[slot.get("TIME_SLOT_ID", "")] = int(value)
        if element.tag == "TIER":
            name, kind = element.get("TIER_ID") or "unnamed", element.get("LINGUISTIC_TYPE_REF", "")
            tiers[name] = Tier(name, None, _speaker(element), kind, kind in coded)
            parents[name] = element.get("PARENT_REF", "")
            entries[name] = Entries(element)
            check_number(file, len(tiers))
    # A tier may have lost the name of its parent, and kept its references.
    if lost := [name for name in tiers if not parents[name] and any(entries[name].parents[:1])]:
        owners = {annotation: name for name in tiers for annotation in entries[name].ids}
        parents |= {name: owners.get(entries[name].parents[0], "") for name in lost}
    depths = {name: _depth(name, parents, file) for name in tiers}
    linker = Linker(times)
    for name in sorted(tiers, key=depths.__getitem__):
        tier = tiers[name]
        tier.parent = tiers.get(parents[name])
        for line in linker.fill(tier, entries.pop(name)):
            account.omit("annotations without a parent", file, line)
    rearrange(list(tiers.values()))
    return list(tiers.values())


def _speaker(tier: Element) -> str:
    named = _SPEAKER.search(tier.get("TIER_ID", "")[:200])
    names = tier.get("PARTICIPANT", "").strip(), (named[1] or named[2] if named else "")
    return next((name for name in names if name and name.casefold() != "unknown"), "")


def _depth(name: str, parents: dict[str, str], file: str) -> int:
    above = name
    for depth in range(MAX_TIER_DEPTH):
        if not parents[above] or (above := parents[above]) not in parents:
            return depth
    raise WordkindError(
        f"In {file}, the tier {name} is its own ancestor, or has over {MAX_TIER_DEPTH} tiers above "
        "it. The file is probably damaged. Restore it from one of ELAN's backups."
    )
