"""FLEx's interlinear exports: flextext, and the generic XML, in which a phrase is a <word>."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from wordkind.formats.interlinear.alignment import BOUNDARIES
from wordkind.formats.interlinear.tiers import Annotation, Tier, check_number
from wordkind.formats.interlinear.utterances import read_tiers
from wordkind.formats.job import Job
from wordkind.formats.passages import Passage
from wordkind.sources import markup
from wordkind.sources.documents import Document

ROOT = "document"

# Each level, and the path to the level below it.
_BELOW = {"phrase": ("word", "words/word"), "word": ("morph", "morphemes/morph")}
_ATTRIBUTES = {"phrase": "speaker", "morph": "type"}
_TEXT = ("txt", "punct")


def recognise(sample: str) -> bool:
    """Whether the text is XML of interlinear texts."""
    return markup.root_name(sample) == ROOT and "<interlinear-text" in sample


def read(document: Document, job: Job) -> Iterator[Passage]:
    """The tiers phrase, word and morph have the text. Other items are named as word-pos-en is."""
    tiers: dict[str, Tier] = {}

    def annotate(name: str, value: str, element: Element, parent: Annotation | None) -> Annotation:
        if name not in tiers:
            tiers[name] = Tier(name, parent.tier if parent else None)
            check_number(document.name, len(tiers))
        return tiers[name].add(value, markup.line_of(element), parent)

    def add(level: str, element: Element, parent: Annotation | None) -> None:
        items = element.findall("item")
        text = next((item for item in items if item.get("type") in _TEXT and item.text), None)
        own = annotate(level, "" if text is None else text.text or "", element, parent)
        values = {}
        for item in items:
            if item is not text and item.text:
                values["-".join([level, item.get("type", ""), item.get("lang", "")])] = item.text
        if value := element.get(attribute := _ATTRIBUTES.get(level, "")):
            values[f"{level}-{attribute}"] = value
        for name, value in values.items():
            annotate(name.rstrip("-"), value, element, own)
        if level in _BELOW:
            below, path = _BELOW[level]
            for child in element.iterfind(path):
                add(below, child, own)
        if level == "word" and not own.value:
            # An export has only the lines that were on show, which may leave out the words.
            forms = (morph.findtext("item[@type='txt']", "") for morph in element.iter("morph"))
            own.value = "".join(form.strip().strip(BOUNDARIES) for form in forms)

    for text in markup.parse(document, ROOT):
        for phrase in text.iterfind(".//phrases/*"):
            add("phrase", phrase, None)
    return read_tiers(document.name, list(tiers.values()), job)
