"""Add a line of suggestions to each block of a Toolbox text, in the columns of its words."""

import re
from collections.abc import Callable, Mapping
from itertools import groupby, islice

from wordkind.corpus.account import Account
from wordkind.formats.interlinear.alignment import Stretches
from wordkind.formats.interlinear.columns import WIDTHS, by_column
from wordkind.formats.interlinear.roles import Choice
from wordkind.formats.interlinear.speech import Speech, find_speech
from wordkind.formats.interlinear.tokens import tokens_of
from wordkind.formats.job import Job
from wordkind.formats.toolbox.reader import SUGGESTIONS, Corrected, fields_of, tiers_of
from wordkind.formats.writing import (
    NOTHING,
    Original,
    Suggestions,
    accepted_in,
    correction_in,
    guessed,
    label_of,
)

SAMPLE_ROWS = 200
"""So many rows of each tier show how a file counts its columns."""


def write(original: Original, suggestions: Suggestions, job: Job) -> bytes:
    """Replace any lines that we added before, but for the tags that a person has given there."""
    fields = list(fields_of(original.read_again(), Account()))
    earlier = [field for field in fields if field.marker == SUGGESTIONS]
    theirs = [field for field in fields if field.marker != SUGGESTIONS]
    corrected = Corrected(fields)
    unplaced = {field for field in earlier if any(map(correction_in, field.value.split()))}
    added = {}
    for speech in find_speech(original.name, tiers_of(original.name, theirs), job.options):
        width, block_ends = _width(speech), _block_ends(speech.choice)
        for (annotation, row), run in groupby(speech.words(), key=lambda w: (w.annotation, w.row)):
            words = list(run)
            first, found = words[0], suggestions.on(words[0].line)
            given = [corrected.of(word) if earlier else "" for word in words]
            if any(given):
                unplaced.discard(corrected.line_for(first))
            elif not found:
                continue
            tags = {}
            for word, corrected_tag in zip(words, given, strict=True):
                own = found.get(word.item, ())
                tags[word.index_in_row] = (
                    corrected_tag or accepted_in(own) or guessed(label_of(own))
                )
            text = _in_columns(first.row_text, tags, width)
            added[block_ends[first.tier.parents[annotation], row]] = f"\\{SUGGESTIONS} {text}"
    if unplaced:
        raise original.lost_correction(min(field.line for field in unplaced))
    removed = {line for field in earlier for line in range(field.line, field.last_line + 1)}
    return original.with_lines(added, removed)


def _block_ends(choice: Choice) -> dict[tuple[int, int], int]:
    """The last line of each row of each record, among the words and their analysis."""
    ends: dict[tuple[int, int], int] = {}
    for tier in (tier for role, tier in choice.roles() if role != "speaker"):
        for record, rows in zip(tier.parents, tier.rows, strict=True):
            for row, lines in enumerate(rows):
                ends[record, row] = max(ends.get((record, row), 0), lines.stop - 1)
    return ends


def _width(speech: Speech) -> Callable[[str], int]:
    """How the file measures its columns: in bytes, as older Toolbox does, or in characters."""
    choice, words, rows = speech.choice, speech.base, []
    for tier in filter(None, (choice.morphemes, *choice.glosses, *choice.tags)):
        found = Stretches(words, tokens_of(tier))
        for hosts, guests in islice(found.each(found.is_shared), SAMPLE_ROWS):
            rows.append((words.spaced(hosts), found.guests.spaced(guests)))
    return max([len, *WIDTHS], key=lambda width: sum(bool(by_column(a, b, width)) for a, b in rows))


def _in_columns(words: str, tags: Mapping[int, str], width: Callable[[str], int]) -> str:
    """Each tag under its word. A long one pushes the next ones on until there is room."""
    line = ""
    for index, word in enumerate(re.finditer(r"\S+", words)):
        room = max(width(words[: word.start()]) - width(line), bool(line))
        line += " " * room + tags.get(index, NOTHING)
    return line
