"""TalkBank XML. It is written back as CHAT's headers and tiers, and read as those are."""

import re
from collections.abc import Iterator
from datetime import date
from xml.etree.ElementTree import Element

from wordkind.formats.chat import reader as chat
from wordkind.formats.chat.headers import Participant, headers_of
from wordkind.formats.chat.records import Records
from wordkind.formats.chat.tiers import PAUSE
from wordkind.formats.job import Job
from wordkind.formats.passages import Passage
from wordkind.formats.selection import chat_age
from wordkind.sources import markup
from wordkind.sources.documents import Document

ROOT = "CHAT"

_AGE = re.compile(r"P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)D)?")
_WORD_PREFIXES = {
    "filler": "&-",
    "fragment": "&+",
    "nonword": "&~",
    "incomplete": "&",
    "omission": "0",
}
_MARKS = {
    "t": {
        "p": ".",
        "q": "?",
        "e": "!",
        "broken for coding": "+.",
        "trail off": "+...",
        "trail off question": "+..?",
        "question exclamation": "+!?",
        "interruption": "+/.",
        "interruption question": "+/?",
        "self interruption": "+//.",
        "self interruption question": "+//?",
        "quotation next line": '+"/.',
        "quotation precedes": '+".',
    },
    "k": {
        "retracing": "[/]",
        "retracing with correction": "[//]",
        "retracing reformulation": "[///]",
        "retracing unclear": "[/?]",
        "false start": "[/-]",
        "mor exclude": "[e]",
    },
    "s": {"comma": ",", "semicolon": ";", "colon": ":"},
    "tagMarker": {"comma": ",", "tag": "„", "vocative": "‡"},
    "quotation": {"begin": "“", "end": "”"},
    "wk": {"cmp": "+", "cli": "~"},
}
_FORMS = {"filled pause": "@fp", "words to be excluded": "@x"}
_AFFIXES = {"sfx": "-", "sfxf": "&", "mc": ":"}


def recognise(sample: str) -> bool:
    """Whether the text is a transcript in XML."""
    return markup.root_name(sample) == ROOT


def read(document: Document, job: Job) -> Iterator[Passage]:
    """Read the selected speakers' utterances."""
    elements = markup.parse(document, ROOT)
    root = next(elements)
    participants: dict[str, Participant] = {}
    records = []
    for element in elements:
        for entry in element.iterfind("participant"):
            participants[entry.get("id", "")] = _participant(entry)
        if element.tag == "u":
            record = f"{element.get('who', '')}:\t{_precode(element)}{_main_tier(element)}"
            if items := [_item(mor) for mor in element.iter("mor") if _is_spoken(mor)]:
                record += f"\n%mor:\t{' '.join(items)}"
            records.append((markup.line_of(element), record))
    headers = headers_of(
        document,
        participants,
        languages=root.get("Lang", ""),
        recorded=_date(root.get("Date", "")),
        cross_sectional=root.get("DesignType") == "cross",
    )
    return chat.read_transcript(document.name, headers, Records.of(records), job)


def _participant(entry: Element) -> Participant:
    age = _AGE.match(entry.get("age", ""))
    months = chat_age("{};{}.{}".format(*age.groups("0"))) if age else None
    name, role = entry.get("name", ""), entry.get("role", "")
    return Participant(name, role, months, _date(entry.get("birthday", "")))


def _date(text: str) -> date | None:
    try:
        return date.fromisoformat(text)
    except ValueError:
        return None


def _main_tier(group: Element) -> str:
    """The words of an utterance or a group. A code applies to all that its group holds."""
    parts, codes = [], []
    for element in group:
        if element.tag == "w":
            parts.append(_word(element))
        elif element.tag in ("g", "pg", "sg"):
            parts.append(_main_tier(element))
        elif element.tag == "e":
            parts.append("0")
        elif element.tag == "pause":
            parts.append(PAUSE)
        elif element.tag == "postcode":
            parts.append(f"[+ {element.text}]")
        elif element.tag == "k":
            codes.append(_mark(element))
        else:
            parts.append(_mark(element))
    return f"<{' '.join(parts)}> {' '.join(codes)}" if any(codes) else " ".join(parts)


def _mark(element: Element) -> str:
    return _MARKS.get(element.tag, {}).get(element.get("type", ""), "")


def _word(word: Element) -> str:
    replacement = word.find("replacement")
    if replacement is not None and replacement.get("real") != "true":
        return _main_tier(replacement)
    text = _WORD_PREFIXES.get(word.get("type", ""), "") + (word.text or "")
    for part in word:
        if part.tag == "shortening":
            text += part.text or ""
        text += "↫" if part.get("label") == "repeated-segment" else _mark(part)
        text += part.tail or ""
    if languages := " ".join(codes.text or "" for codes in word.iterfind("langs/*")).split():
        text += f"@s:{'+'.join(languages)}"
    return "".join(text.split()) + _FORMS.get(word.get("formType", ""), "")


def _precode(utterance: Element) -> str:
    return f"[- {language}] " if (language := utterance.get("xml:lang")) else ""


def _is_spoken(mor: Element) -> bool:
    return mor.get("type", "mor") == "mor" and mor.get("omitted") != "true"


def _item(mor: Element) -> str:
    """An item of %mor, with its clitics."""
    before = "".join(f"{_analysis(clitic)}$" for clitic in mor.iterfind("mor-pre"))
    after = "".join(f"~{_analysis(clitic)}" for clitic in mor.iterfind("mor-post"))
    return "".join(f"{before}{_analysis(mor)}{after}".split())


def _analysis(holder: Element) -> str:
    return "".join(_morphology(word) for word in holder if word.tag in ("mw", "mwc"))


def _morphology(word: Element) -> str:
    prefixes = "".join(f"{prefix.text or ''}#" for prefix in word.iterfind("mpfx"))
    tag = ":".join(part.text or "" for part in word.iterfind("pos/*"))
    members = "".join(f"+{_morphology(member)}" for member in word.iterfind("mw"))
    affixes = (
        _AFFIXES.get(mk.get("type", ""), "-") + (mk.text or "") for mk in word.iterfind("mk")
    )
    return f"{prefixes}{tag}|{members}{word.findtext('stem', '')}{''.join(affixes)}"
