"""Add a tier of suggestions for each speaker, under a tier of words where there was none."""

from collections import defaultdict
from functools import lru_cache
from itertools import chain, count, groupby
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape

from wordkind.corpus.account import Account
from wordkind.formats.elan.added import (
    TAGS_TYPE,
    WORDS_TYPE,
    Key,
    added_tiers,
    corrections_on,
    keys_of,
)
from wordkind.formats.elan.reader import link_tiers
from wordkind.formats.interlinear.speech import Word, find_speech
from wordkind.formats.interlinear.tiers import Tier
from wordkind.formats.job import Job
from wordkind.formats.writing import Original, Suggestions, accepted_in, guessed, label_of
from wordkind.sources.splicing import Splicer, xml_element

_CONSTRAINTS = {WORDS_TYPE: "Symbolic_Subdivision", TAGS_TYPE: "Symbolic_Association"}
# The schema's order of the root's children, as far as the constraints.
_ORDER = ("TIER", "LINGUISTIC_TYPE", "LOCALE", "LANGUAGE", "CONSTRAINT")
_ID = "wordkind"  # ELAN numbers its own annotations a1, a2 and so on, so these never clash.


def write(original: Original, suggestions: Suggestions, job: Job) -> bytes:
    """Replace any tiers that we added before, but for the tags that a person has given there."""
    xml = Splicer(original.name, original.text)
    earlier = added_tiers(xml.root.findall("TIER"))
    kept = [element for element in xml.root if element not in earlier]
    own = {tier.get("TIER_ID"): tier for tier in kept if tier.tag == "TIER"}
    names = {tier.get("TIER_ID") for tier in earlier}
    if child := next((name for name, t in own.items() if t.get("PARENT_REF") in names), None):
        raise original.refusal(
            f"the tier {child} hangs from our earlier suggestions, which would be replaced. In "
            "ELAN, change its parent to the tier of words"
        )

    hosts: dict[Tier, list[Word]] = defaultdict(list)
    divided = set()
    tiers = link_tiers(original.name, kept, Account())
    for speech in find_speech(original.name, tiers, job.options):
        divided.add(speech.choice.words)
        for word in speech.words():
            hosts[word.tier].append(word)
    added = _NewTiers(kept, corrections_on(earlier), suggestions)
    for tier, words in hosts.items():
        added.add(own[tier.name], tier, words, has_words=tier in divided)
    if added.corrections:
        raise original.lost_correction(min(line for _, line in added.corrections.values()))

    for tier_element in earlier:
        xml.remove(tier_element)
    for tag, texts in added.elements(original.line_end).items():
        before = [element for element in kept if element.tag in _ORDER[: _ORDER.index(tag) + 1]]
        for text in texts:
            xml.insert_after(before[-1], text)
    return original.encode(xml.text(), "xmlcharrefreplace")


class _NewTiers:
    """The tiers to add to one file. ``corrections`` have not yet found their words."""

    def __init__(
        self, kept: list[Element], corrections: dict[Key, tuple[str, int]], suggestions: Suggestions
    ) -> None:
        self.corrections, self._kept = corrections, kept
        self._on = lru_cache(maxsize=1)(suggestions.on)
        self._tiers: list[tuple[dict[str, str | None], list[str]]] = []
        self._names = {element.get("TIER_ID") for element in kept}
        taken = {found.get("ANNOTATION_ID") for tier in kept for found in tier.iter()}
        self._ids = (name for number in count(1) if (name := f"{_ID}{number}") not in taken)

    def add(self, host: Element, tier: Tier, words: list[Word], *, has_words: bool) -> None:
        """The tags for one of the user's tiers, and its words if it has sentences."""
        parts: list[str] = []
        tags: list[str] = []
        for annotation, run in groupby(words, key=lambda word: word.annotation):
            by_index = {word.index_in_row: word for word in run}
            text, source = tier.texts[annotation], tier.sources[annotation]
            parent, previous = source, None
            for index, form in enumerate([text] if has_words else text.split()):
                if not has_words:
                    parent = next(self._ids)
                    parts.append(_annotation(parent, source, form, previous))
                    previous = parent
                if index in by_index and (tag := self._tag(by_index[index], has_words=has_words)):
                    tags.append(_annotation(next(self._ids), parent, tag))
        if tags:
            above = host.attrib["TIER_ID"]
            if not has_words:
                above = self._add_tier(WORDS_TYPE, above, host, tier.speaker, parts)
            self._add_tier(TAGS_TYPE, above, host, tier.speaker, tags)

    def _tag(self, word: Word, *, has_words: bool) -> str:
        if given := self.corrections.pop(keys_of(word)[has_words], None):
            return given[0]
        found = self._on(word.line).get(word.item, ())
        return (accepted_in(found) or guessed(label_of(found))) if found else ""

    def _add_tier(
        self, kind: str, parent: str, host: Element, speaker: str, annotations: list[str]
    ) -> str:
        stem = f"{kind}@{speaker or host.attrib['TIER_ID']}"
        names = chain([stem], (f"{stem}-{number}" for number in count(2)))
        self._names.add(name := next(name for name in names if name not in self._names))
        attributes = {
            "ANNOTATOR": "wordkind",
            "LINGUISTIC_TYPE_REF": kind,
            "PARENT_REF": parent,
            "PARTICIPANT": host.get("PARTICIPANT"),
            "TIER_ID": name,
        }
        self._tiers.append((attributes, annotations))
        return name

    def elements(self, line_end: str) -> dict[str, list[str]]:
        """The tiers as XML, with the types and constraints that the file lacks for them."""
        declared = {e.get("LINGUISTIC_TYPE_ID") or e.get("STEREOTYPE") for e in self._kept}
        kinds = sorted({str(attributes["LINGUISTIC_TYPE_REF"]) for attributes, _ in self._tiers})
        types = (
            {
                "CONSTRAINTS": _CONSTRAINTS[kind],
                "LINGUISTIC_TYPE_ID": kind,
                "TIME_ALIGNABLE": "false",
            }
            for kind in kinds
            if kind not in declared
        )
        constraints = (_CONSTRAINTS[kind] for kind in kinds if _CONSTRAINTS[kind] not in declared)
        indent = f"{line_end}    "
        return {
            "TIER": [
                xml_element("TIER", attributes, f"{indent}    ".join(["", *own]) + indent)
                for attributes, own in self._tiers
            ],
            "LINGUISTIC_TYPE": [xml_element("LINGUISTIC_TYPE", attributes) for attributes in types],
            "CONSTRAINT": [
                xml_element(
                    "CONSTRAINT", {"DESCRIPTION": name.replace("_", " "), "STEREOTYPE": name}
                )
                for name in constraints
            ],
        }


def _annotation(identifier: str, parent: str, value: str, previous: str | None = None) -> str:
    links = {"ANNOTATION_ID": identifier, "ANNOTATION_REF": parent, "PREVIOUS_ANNOTATION": previous}
    content = f"<ANNOTATION_VALUE>{escape(value)}</ANNOTATION_VALUE>"
    return f"<ANNOTATION>{xml_element('REF_ANNOTATION', links, content)}</ANNOTATION>"
