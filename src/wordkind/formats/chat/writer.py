"""Add a dependent tier of suggestions to a CHAT transcript."""

from collections.abc import Sequence
from itertools import repeat

from wordkind.formats.chat.reader import (
    SUGGESTIONS,
    corrections_in,
    rules_for,
    split_transcript,
)
from wordkind.formats.chat.utterance import is_word, parse_utterance
from wordkind.formats.job import Job
from wordkind.formats.writing import (
    Original,
    Suggestion,
    Suggestions,
    accepted_in,
    guessed,
    label_of,
)


def write(original: Original, suggestions: Suggestions, job: Job) -> bytes:
    """Each utterance that was read gains a last tier, such as ``%xwk: det?|the noun?|dog``."""
    headers, records = split_transcript(original.read_again())
    rules = rules_for(headers, job.options)
    added: dict[int, str] = {}
    removed: set[int] = set()
    for (line, record), main in zip(records, records.tiers().mains, strict=True):
        if not (found := suggestions.on(line)):
            continue
        tokens = parse_utterance(rules, main, None).tokens
        if (given := corrections_in(record, tokens)) is None:
            raise original.lost_correction(line)
        entries = (
            f"{own or _tag(found.get(at, ()))}|{token}"
            for at, (token, own) in enumerate(zip(tokens, given or repeat(""), strict=False))
            if is_word(token)
        )
        last, earlier = _tiers(line, record)
        added[last] = f"{SUGGESTIONS}\t{' '.join(entries)}"
        removed.update(earlier)
    return original.with_lines(added, removed)


def _tag(found: Sequence[Suggestion]) -> str:
    return (accepted_in(found) or guessed(label_of(found))).replace("|", "/")


def _tiers(first: int, record: str) -> tuple[int, list[int]]:
    """The last line of an utterance's tiers, and the lines of our earlier suggestions."""
    last, ours, tier = first, [], "*"
    for number, line in enumerate(record.split("\n")[1:], first + 1):
        tier = tier if line[:1] in " \t" else line
        if line.strip() and tier.startswith(("*", "%")):
            last = number
            ours += [number] if tier.startswith(SUGGESTIONS) else []
    return last, ours
