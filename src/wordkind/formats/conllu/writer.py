"""Fill the empty tags of a CoNLL-U file."""

import re
import unicodedata
from collections.abc import Collection

from wordkind.formats.conllu.marks import with_suggestion, without_suggestion
from wordkind.formats.job import Job
from wordkind.formats.spelling import is_punctuation
from wordkind.formats.writing import Original, Suggestion, Suggestions

COLUMNS = 10
DEPS_COLUMN = 8


def write(original: Original, suggestions: Suggestions, job: Job) -> bytes:
    """Only the lines of words change: not comments, multiword ranges or empty nodes."""
    parts = []
    for number, (line, end) in enumerate(original.lines(), 1):
        if re.match(r"\d+\s", line):
            fields = line.split("\t")
            # In CoNLL-X, the last two columns may hold a second tree.
            if len(fields) != COLUMNS or fields[DEPS_COLUMN].isdigit():
                raise original.refusal(
                    f"line {number:,} does not have CoNLL-U's ten columns with tabs between "
                    "them, so it has no MISC. Convert the file to CoNLL-U"
                )
            found = next(iter(suggestions.on(number).get(0, ())), None)
            line = token_line(without_suggestion(fields), found, suggestions.universal)
        parts += [line, end]
    return original.encode("".join(parts))


def token_line(fields: list[str], suggestion: Suggestion | None, universal: Collection[str]) -> str:
    """A token's line. Punctuation that the model did not read is PUNCT, among universal tags."""
    if suggestion:
        label, confidence = suggestion.label, suggestion.confidence
        fields = with_suggestion(
            fields, label, confidence, universal, is_accepted=suggestion.is_accepted
        )
    elif universal and is_punctuation(fields[1]):
        tag = "PUNCT" if unicodedata.category(fields[1][0]).startswith("P") else "SYM"
        fields = with_suggestion(fields, tag, "", [tag])
    return "\t".join(fields)
