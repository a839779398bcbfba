"""Who speaks in a CHAT transcript, and which child it records at what age."""

import re
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from wordkind.corpus.account import Origin
from wordkind.formats.selection import DAYS_A_MONTH, TARGET_CHILD, chat_age
from wordkind.sources.documents import Document

_HEADER = re.compile(r"^@([^:\n]+):[ \t]*(.*(?:\n[ \t].*)*)", re.MULTILINE)
_SPACED_ROLE = re.compile(r"\btarget[ _-]?child\b", re.IGNORECASE)
_MONTHS = ["JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"]


@dataclass(frozen=True)
class Headers:
    """The recording as an origin without a speaker, the child's own name, and everyone's role."""

    recording: Origin
    child_name: str
    roles: dict[str, str]
    languages: tuple[str, ...]
    folder: str
    """What a child without a name would be called here; "" if each file has another child."""


class Participant(NamedTuple):
    """Someone in a transcript, with their age in months."""

    name: str = ""
    role: str = ""
    age: float | None = None
    born: date | None = None


def parse_headers(text: str, document: Document) -> Headers:
    """Read the headers that come before the first utterance."""
    pairs = [(key.strip(), " ".join(value.split())) for key, value in _HEADER.findall(text)]
    headers = dict(pairs)
    roles, names, ages = {}, {}, {}
    for entry in filter(str.strip, headers.get("Participants", "").split(",")):
        code, *rest = _SPACED_ROLE.sub(TARGET_CHILD, entry).split()
        roles[code], names[code] = "".join(rest[-1:]), " ".join(rest[:-1])
    for fields in (value.split("|") for key, value in pairs if key == "ID"):
        if len(fields) > 7:
            ages[fields[2]] = fields[3]
            roles[fields[2]] = (
                TARGET_CHILD
                if _SPACED_ROLE.fullmatch(fields[7])
                else roles.get(fields[2]) or fields[7]
            )
    participants = {
        code: Participant(
            names.get(code, ""),
            role,
            chat_age(ages.get(code) or headers.get(f"Age of {code}", "")),
            _date(headers.get(f"Birth of {code}", "")),
        )
        for code, role in (roles or {"CHI": ""}).items()
    }
    return headers_of(
        document,
        participants,
        languages=headers.get("Languages", ""),
        recorded=_date(headers.get("Date", "")),
        cross_sectional="cross" in headers.get("Types", ""),
    )


def headers_of(
    document: Document,
    participants: dict[str, Participant],
    *,
    languages: str,
    recorded: date | None,
    cross_sectional: bool,
) -> Headers:
    """Find the target child among the participants."""
    roles = {code: participant.role for code, participant in participants.items()}
    # Older transcripts leave the target child's role as Child, or have no participants at all.
    if TARGET_CHILD not in roles.values() and (not roles or "CHI" in roles):
        roles["CHI"] = TARGET_CHILD
    codes = tuple(languages.replace(",", " ").split())
    language, folder = "".join(codes[:1]), document.path.parent
    place = "" if cross_sectional else f"{folder.parent.name}/{folder.name}"
    targets = [code for code, role in roles.items() if role == TARGET_CHILD]
    if not targets:
        return Headers(Origin(document.name, language=language), "", roles, codes, place)
    code = "CHI" if "CHI" in targets else targets[0]
    name, _, age, born = participants.get(code, Participant())
    name = "" if name in (code, TARGET_CHILD) else name
    if age is None and born and recorded:
        age = (recorded - born).days / DAYS_A_MONTH
    child = _identify(document, name, cross_sectional=cross_sectional)
    return Headers(
        Origin(document.name, child=child, age=age, language=language), name, roles, codes, place
    )


def _identify(document: Document, name: str, *, cross_sectional: bool) -> str:
    """``Corpus/Child`` where the child has a folder, and otherwise ``Folder/Name``."""
    folder = document.path.parent
    if cross_sectional and not name:
        return f"{folder.name}/{document.path.stem}"
    shorter, longer = sorted((name.casefold(), folder.name.casefold()), key=len)
    if longer.startswith(shorter) and folder.name:
        return f"{folder.parent.name}/{folder.name}"
    return f"{folder.name}/{name}"


def _date(text: str) -> date | None:
    try:
        day, month, year = text.split("-")
        return date(int(year), _MONTHS.index(month.upper()) + 1, int(day))
    except (ValueError, OverflowError):
        return None
