"""Add a line of suggestions to each block of a Toolbox text, in the columns of its words."""

import re
from collections.abc import Callable, Mapping
from itertools import chain, groupby, islice

from wordkind.corpus.account import Account
from wordkind.formats.interlinear.alignment import WIDTHS, Groups, by_column, stretches, tokens_of
from wordkind.formats.interlinear.roles import Choice
from wordkind.formats.interlinear.tiers import Annotation, meeting
from wordkind.formats.interlinear.utterances import Speech, find_speech
from wordkind.formats.job import Job
from wordkind.formats.toolbox.reader import SUGGESTIONS, Corrected, fields_of, tiers_of
from wordkind.formats.writing import (
    NOTHING,
    Original,
    Suggestions,
    correction_in,
    guessed,
    label_of,
)

SAMPLE_ROWS = 200


def write(original: Original, suggestions: Suggestions, job: Job) -> bytes:
    """Replace any lines that we added before, but for the tags that a person has given there."""
    fields = list(fields_of(original.read_again(), Account()))
    earlier = [field for field in fields if field.marker == SUGGESTIONS]
    own = [field for field in fields if field.marker != SUGGESTIONS]
    corrected = Corrected(fields)
    unplaced = {field for field in earlier if any(map(correction_in, field.value.split()))}
    added = {}
    for speech in find_speech(original.name, tiers_of(original.name, own), job.options):
        width, block_ends = _width(speech), _block_ends(speech.choice)
        tokens = chain.from_iterable(speech.sentences.values())
        for (annotation, row), run in groupby(tokens, key=lambda t: (t.annotation, t.row)):
            words = list(run)
            found = suggestions.on(words[0].line)
            given = {word.index: corrected.of(word) for word in words}
            if any(given.values()):
                unplaced.discard(corrected.line_for(words[0]))
            elif not found:
                continue
            tags = {
                word.index: given[word.index] or guessed(label_of(found.get(word.item, ())))
                for word in words
            }
            text = _in_columns(annotation.value.split("\n")[row], tags, width)
            added[block_ends[annotation.parent, row]] = f"\\{SUGGESTIONS} {text}"
    if unplaced:
        raise original.lost_correction(min(field.line for field in unplaced))
    removed = {line for field in earlier for line in range(field.line, field.last_line + 1)}
    return original.with_lines(added, removed)


def _block_ends(choice: Choice) -> dict[tuple[Annotation | None, int], int]:
    """The last line of each row of each record, among the words and their analysis."""
    ends: dict[tuple[Annotation | None, int], int] = {}
    for role, tier in choice.roles():
        for annotation in tier.annotations if role != "speaker" else ():
            for row, lines in enumerate(annotation.rows):
                key = annotation.parent, row
                ends[key] = max(ends.get(key, 0), lines.stop - 1)
    return ends


def _width(speech: Speech) -> Callable[[str], int]:
    """How the file measures its columns: in bytes, as older Toolbox does, or in characters."""
    choice = speech.choice
    rows: list[Groups] = []
    for tier in filter(None, (choice.morphemes, *choice.glosses, *choice.tags)):
        found = stretches(speech.words, tokens_of(tier), meeting(choice.base, tier))
        rows += islice(found, SAMPLE_ROWS)
    return max([len, *WIDTHS], key=lambda width: sum(bool(by_column(a, b, width)) for a, b in rows))


def _in_columns(words: str, tags: Mapping[int, str], width: Callable[[str], int]) -> str:
    """Each tag under its word. A long one pushes the next ones on until there is room."""
    line = ""
    for index, word in enumerate(re.finditer(r"\S+", words)):
        room = max(width(words[: word.start()]) - width(line), bool(line))
        line += " " * room + tags.get(index, NOTHING)
    return line
