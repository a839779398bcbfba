"""CHAT transcripts, with %mor in the MOR or the UD scheme."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress, islice, repeat
from operator import not_

from wordkind.corpus.account import Origin
from wordkind.corpus.layers import join_parts
from wordkind.errors import option
from wordkind.formats.chat import tiers
from wordkind.formats.chat.headers import Headers, parse_headers
from wordkind.formats.chat.plain import no_runs, plain_runs
from wordkind.formats.chat.records import TIER, Records
from wordkind.formats.chat.utterance import (
    Rules,
    is_word,
    parse_utterance,
    scheme_of,
)
from wordkind.formats.job import Job, SkippedError
from wordkind.formats.options import ReadOptions
from wordkind.formats.passages import Detail, Passage, Style
from wordkind.formats.writing import correction_in
from wordkind.sources.documents import Document, UnreadableError

SCHEME_SAMPLE = 100
SUGGESTIONS = "%xwk:"
"""The dependent tier that `annotate` adds. It has ``tag|word`` for each word."""

_SUGGESTED = re.compile(rf"\n{SUGGESTIONS}({TIER})")
_STRAY_LINE = re.compile(r"\n[^\s%@*]")


def recognise(sample: str) -> bool:
    """Whether the text begins with CHAT's headers or with a main tier."""
    start = re.match(r"\s*(@(UTF8|Begin|PID|Font|Window|Languages|Participants)|\*\w+:\t)", sample)
    return start is not None


def read(document: Document, job: Job) -> Iterator[Passage]:
    """Read the selected speakers' utterances."""
    return read_transcript(document.name, *split_transcript(document), job)


def split_transcript(document: Document) -> tuple[Headers, Records]:
    """The headers that come first, and the utterances."""
    opening, records = Records.in_file(document.text())
    if "@Begin" not in opening and not any(records.tiers().codes):
        raise UnreadableError(
            "files that are not what their names say",
            f"{document.name} is not CHAT: it has no @Begin and no line such as "
            f"'*MOT:<TAB>hello .'. If it is plain text, add {option('input_format', 'text')}.",
        )
    return parse_headers(opening, document), records


def read_transcript(name: str, headers: Headers, records: Records, job: Job) -> Iterator[Passage]:
    """Read the utterances of a transcript in CHAT or in XML."""
    selection = job.selection
    selection.meet(headers.recording, headers.roles, headers.child_name, headers.folder)
    if reason := selection.rejects_recording(headers.recording, headers.child_name, headers.folder):
        raise SkippedError(reason)

    codes, mains, mors = records.tiers()
    sample = list(islice((mor for mor in mors if mor is not None), SCHEME_SAMPLE))
    if job.options.unit == "morpheme" and not sample:
        raise UnreadableError(
            "files without %mor",
            f"{name} has no %mor tier, which is where morphemes come from. "
            f"Use {option('unit', 'word')}.",
        )
    scheme = scheme_of(sample)
    rules = rules_for(headers, job.options, scheme)
    job.account.analyses_are_tags |= job.layers and bool(sample)
    voices = _selected_voices(name, headers, codes, records.lines, job)
    selected = [at for at, code in enumerate(codes) if code in voices]
    origins = list(filter(None, map(voices.get, codes)))

    # Few transcripts have either, so the records are cut apart only for those.
    is_marked = _STRAY_LINE.search(records.text) or SUGGESTIONS in records.text
    whole = [record for _, record in records] if is_marked else None
    if whole or job.layers or not rules.reads_plain_words:
        runs = no_runs(len(selected))
    else:
        runs = plain_runs([mains[at] for at in selected], [mors[at] or "" for at in selected])
    passage = Passage(Style(scheme=f"{scheme}:{headers.recording.language}"))
    for run in runs:
        passage.origins += origins[run.start : run.stop]
        passage.tokens += run.tokens
        passage.tags += run.tags
        if run.stop == len(selected):
            break
        at, origin = selected[run.stop], origins[run.stop]
        line, record = records.lines[at], whole[at] if whole else ""
        if stray := _STRAY_LINE.search(record):
            job.account.omit("malformed lines", name, line + record.count("\n", 0, stray.end()))
        tokens, items, tags, omitted, language = parse_utterance(rules, mains[at], mors[at])
        for what, amount in omitted:
            job.account.omit(what, name, line, amount)
        if not tokens:
            continue
        if record and (given := corrections_in(record, tokens)):
            tags = [tag or own for tag, own in zip(tags or repeat(""), given, strict=False)]
        details = _details(line, tokens, items, rules) if job.layers else None
        passage.add(
            origin._replace(language=language) if language else origin, tokens, tags, details
        )
    yield passage


def _selected_voices(
    name: str, headers: Headers, codes: Sequence[str | None], lines: Sequence[int], job: Job
) -> dict[str | None, Origin]:
    """The origin of each speaker who is read. The others go into the account."""
    voices: dict[str | None, Origin] = {}
    left_out: dict[str, list[str]] = {}
    for code in filter(None, dict.fromkeys(codes)):
        origin = headers.recording._replace(speaker=code, role=headers.roles.get(code, ""))
        if reason := job.selection.rejects_speaker(origin):
            left_out.setdefault(reason, []).append(code)
        else:
            voices[code] = origin
    for line in compress(lines, map(not_, codes)):
        job.account.omit("malformed lines", name, line)
    for reason, speakers in left_out.items():
        first, amount = lines[codes.index(speakers[0])], sum(map(codes.count, speakers))
        job.account.omit(f"utterances {reason}", name, first, amount)
    return voices


def rules_for(headers: Headers, options: ReadOptions, scheme: str = "") -> Rules:
    """How the options apply to one file."""
    own = headers.recording.language
    wanted = frozenset((options.language or own).lower().replace(" ", "").split(","))
    if not options.insists_on("language") and wanted.isdisjoint(["all", *headers.languages]):
        wanted = frozenset([own])
    languages = tuple(map(str.lower, headers.languages))
    return Rules(
        keeps_punctuation=options.punctuation in ("keep", "boundary"),
        by_morpheme=options.unit == "morpheme",
        has_affixes=scheme != "ud",
        languages=languages,
        wanted=None if "all" in wanted else wanted,
        wants_unmarked=not wanted.isdisjoint(["all", *(languages[:1] or [""])]),
    )


def corrections_in(record: str, tokens: list[str]) -> list[str] | None:
    """The tag that a person has given each token among our suggestions, or "".

    The list is empty if there is none, and None if the words there are no longer the tokens.
    """
    tier = _SUGGESTED.search(record)
    entries = [entry.partition("|") for entry in tier[1].split()] if tier else []
    if not any(correction_in(tag) for tag, _, _ in entries):
        return []
    if [word for _, _, word in entries] != list(filter(is_word, tokens)):
        return None
    given = (correction_in(tag) for tag, _, _ in entries)
    return [next(given) if is_word(token) else "" for token in tokens]


def _details(line: int, tokens: list[str], items: list[str] | None, rules: Rules) -> list[Detail]:
    return [
        Detail(line, at, *_analysis(item, rules.has_affixes))
        for at, item in enumerate(items or [""] * len(tokens))
    ]


@lru_cache(maxsize=1 << 14)
def _analysis(item: str, has_affixes: bool) -> tuple[str, str, str]:
    parts = tiers.morphemes(item, affixes=has_affixes) if item else []
    forms, tags = [form for form, _ in parts], [tag for _, tag in parts]
    return join_parts(forms), join_parts(tiers.glosses(item, parts)), join_parts(tags)
