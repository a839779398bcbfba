"""Tiers that are only aligned in time: Praat's TextGrids, and ELAN's tab-delimited export."""

import re
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from wordkind.formats.interlinear.tiers import Tier, check_number
from wordkind.formats.interlinear.timing import rearrange
from wordkind.formats.interlinear.utterances import read_tiers
from wordkind.formats.job import Job
from wordkind.formats.passages import Passage
from wordkind.sources.documents import Document
from wordkind.sources.rows import Row, read_rows, top_rows

_CLOCK = r"\d\d:\d\d:\d\d\.\d+"
_TIME = re.compile(rf"{_CLOCK}|\d+(?:\.\d+)?")
_SILENCES = ("sil", "sp", "spn", "<p:>")


class _Interval(NamedTuple):
    """Times are in seconds."""

    tier: str
    speaker: str
    start: float
    end: float
    value: str
    line: int = 0


def recognise_textgrid(sample: str) -> bool:
    """Whether the text has Praat's header."""
    return bool(
        re.match(r'\s*File type = "ooTextFile[^\n]*\s+(Object class = )?"TextGrid"', sample)
    )


def read_textgrid(document: Document, job: Job) -> Iterator[Passage]:
    """Tiers of intervals are chosen as ELAN's are. An aligner's ``Ana - words`` is Ana's."""
    from praatio import textgrid  # Only these files need it.

    with TemporaryDirectory() as folder:  # praatio opens only paths.
        path = Path(folder, "copy.TextGrid")
        path.write_text(document.text(), encoding="utf-8")
        try:
            grid = textgrid.openTextgrid(str(path), False, "silence", "rename")
        except Exception as error:  # praatio passes on whatever a damaged line happens to raise.
            raise document.damaged("a TextGrid") from error
    intervals = (
        _Interval(tier.name, tier.name.rpartition(" - ")[0], *entry)
        for tier in grid.tiers
        if isinstance(tier, textgrid.IntervalTier)
        for entry in tier.entries
        if entry.label not in _SILENCES
    )
    return _read_intervals(document.name, intervals, job)


def recognise_elan_export(sample: str) -> bool:
    """Whether the rows are a tier's name, a participant, times and a value, with no header."""
    if not re.search(r"\d\.\d", sample):
        return False
    rows = top_rows(sample, 50)
    return 2 * sum(_exported(row) is not None for row in rows) > len(rows)


def read_elan_export(document: Document, job: Job) -> Iterator[Passage]:
    """Its tiers are chosen as those of the ELAN file would be."""
    intervals = []
    for row in read_rows(document):
        if interval := _exported(row):
            intervals.append(interval)
        elif row.cells:
            job.account.omit("rows without times or without text", document.name, row.line)
    return _read_intervals(document.name, intervals, job)


def _exported(row: Row) -> _Interval | None:
    """ELAN writes the start, the end and the duration, each in one or more notations."""
    names = list(takewhile(lambda cell: not _TIME.fullmatch(cell), row.cells))
    times = list(takewhile(_TIME.fullmatch, row.cells[len(names) :]))
    alike = [time for time in times if _notation(time) == _notation(times[0])]
    value = row.cell(len(names) + len(times))
    if len(names) not in (1, 2) or len(alike) < 2 or "." not in "".join(times) or not value:
        return None
    speaker = "".join(names[1:]) or names[0].partition("@")[2]
    return _Interval(names[0], speaker, _seconds(alike[0]), _seconds(alike[1]), value, row.line)


def _notation(time: str) -> tuple[bool, bool]:
    return ":" in time, "." in time


def _seconds(time: str) -> float:
    seconds = reduce(lambda total, part: 60 * total + float(part), time.split(":"), 0.0)
    return seconds if "." in time else seconds / 1000


def _read_intervals(name: str, intervals: Iterable[_Interval], job: Job) -> Iterator[Passage]:
    tiers: dict[str, Tier] = {}
    for tier, speaker, start, end, value, line in sorted(intervals, key=lambda found: found.start):
        if tier not in tiers:
            tiers[tier] = Tier(tier, None, speaker, "interval")
            check_number(name, len(tiers))
        tiers[tier].add_timed(" ".join(value.split()), line, 1000 * start, 1000 * end)
    rearrange(list(tiers.values()))
    return read_tiers(name, list(tiers.values()), job)
