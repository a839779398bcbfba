"""Lines that begin with a label: a number, a reference, a time, or the speaker's name."""

import re
from collections.abc import Iterator

from wordkind.corpus.account import Origin
from wordkind.formats.job import Job
from wordkind.formats.passages import Detail, Passage, Utterance, chunks, gather
from wordkind.formats.selection import usual_role
from wordkind.formats.text.checks import require_spaces
from wordkind.formats.text.reader import PROSE
from wordkind.sources.documents import Document

LABELLED_SHARE = 0.8
"""The other lines may be titles, or carry on the line before."""
LEAST_LINES = 2
LEAST_TURNS = 1.5
"""Speakers speak again, so each has so many lines on average. A glossary's headwords have one."""
SAMPLE = 1 << 13
COMMENT = "#"
"""Among numbered lines, it begins one that describes the file."""

_BOOK = r"(?:(?:\d\s?)?[^\W\d]+\.?(?:\s[^\W\d]+){0,2}[\s._]?)"
_FIGURES = r"\d+(?:[:.,/_-]\d+)+(?:\s?[AP]M)?"  # 1:1, a date or a time
_REFERENCE = rf"{_BOOK}?{_FIGURES}(?:[\s,–>-]+{_FIGURES})?"  # GEN 1:1, or from a time to another
_IDENTIFIER = r"[A-Za-z][\w.-]*\d{3}[\w.-]*"  # utt_001
_NUMBER = rf"[\[(]?(?:{_REFERENCE}|\d+|{_IDENTIFIER})[a-z]?[\]).:]?(?:\s*[|–-])?(?:\s+|$|(?<=\]))"
_SPEAKER = r"([^\W\d][\w.]{0,19}(?: \w{1,20})?):\s+"
_NUMBERED, _SPOKEN = re.compile(rf"\s*+{_NUMBER}"), re.compile(rf"\s*+{_SPEAKER}")


def recognise(sample: str) -> bool:
    """Whether nearly every line is numbered, or names one of a few speakers."""
    return any(_kinds(sample))


def _kinds(sample: str) -> tuple[bool, bool]:
    """Whether the lines have numbers, and whether they have speakers."""
    lines = [line for line in sample[:SAMPLE].split("\n") if line.strip() and line[0] != COMMENT]
    least = max(LABELLED_SHARE * len(lines), LEAST_LINES)
    numbered = sum(map(bool, map(_NUMBERED.match, lines))) >= least
    rests = (line[_label(line, numbered, False)[0] :] for line in lines)
    speakers = [found[1] for found in map(_SPOKEN.match, rests) if found]
    return numbered, len(speakers) >= max(least, LEAST_TURNS * len(set(speakers)))


def _label(line: str, numbered: bool, spoken: bool) -> tuple[int, str]:
    """Where a line's label ends, and the speaker that it names."""
    if numbered and line.startswith(COMMENT):
        return len(line), ""
    number = _NUMBERED.match(line) if numbered else None
    end = number.end() if number else 0
    speaker = _SPOKEN.match(line, end) if spoken else None
    return (speaker.end(), speaker[1]) if speaker else (end, "")


def without_labels(text: str) -> str:
    """The text that is read, line for line."""
    kinds = _kinds(text)
    return "\n".join(line[_label(line, *kinds)[0] :] for line in text.split("\n"))


def read(document: Document, job: Job) -> Iterator[Passage]:
    """Each line ends an utterance. One without a speaker is the last speaker's."""
    require_spaces(document.name, document.head, job)
    return gather(PROSE, _utterances(document, job))


def _utterances(document: Document, job: Job) -> Iterator[Utterance]:
    name, kinds = document.name, _kinds(document.head)
    origin, items, labels = Origin(name), 0, 0
    for number, line in document.lines():
        end, speaker = _label(line, *kinds)
        origin = Origin(name, speaker, usual_role(speaker)) if speaker else origin
        tokens, labels = chunks(line[end:]), labels + bool(end)
        if tokens and job.selects(origin, name, number):
            places = (Detail(number, items + at) for at in range(len(tokens)))
            yield Utterance(origin, tokens, None, list(places) if job.layers else None)
        items += len(tokens)
    job.account.omit("numbers and names that begin lines", name, 0, labels)
