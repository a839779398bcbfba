"""CHAT transcripts, with %mor in the MOR or the UD scheme."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, chain, islice

from wordkind.corpus.account import Origin
from wordkind.errors import option
from wordkind.formats.chat import tiers as chat_tiers
from wordkind.formats.chat.headers import Headers, parse_headers
from wordkind.formats.chat.tiers import NONWORD, Memo
from wordkind.formats.job import Job, SkippedError
from wordkind.formats.passages import GAP, Passage, Style
from wordkind.formats.spelling import is_punctuation
from wordkind.sources.documents import Document, UnreadableError

SCHEME_SAMPLE = 100

_UTTERANCE = re.compile(r"([^\s:]{1,20}):(.*(?:\n[ \t].*)*)")
_MOR = re.compile(r"\n%mor:(.*(?:\n[ \t].*)*)")
_STRAY_LINE = re.compile(r"\n[^\s%@]")
_MARKS = frozenset({GAP, NONWORD})
_TAGS = Memo(chat_tiers.mor_tag)


def recognise(sample: str) -> bool:
    """Whether the text begins with CHAT's headers or with a main tier."""
    start = re.match(r"\s*(@(UTF8|Begin|PID|Font|Window|Languages|Participants)|\*\w+:\t)", sample)
    return start is not None


def read(document: Document, job: Job) -> Iterator[Passage]:
    """Read the selected speakers' utterances."""
    name, text = document.name, document.text()
    opening, *records = f"\n{text}".split("\n*")
    if "@Begin" not in opening and not any(map(_UTTERANCE.match, records)):
        raise UnreadableError(
            "files that are not what their names say",
            f"{name} is not CHAT: it has no @Begin and no line such as '*MOT:<TAB>hello .'. If it "
            f"is plain text, add {option('input_format', 'text')}.",
        )
    sizes = (record.count("\n") + 1 for record in records)
    numbered = zip(accumulate(sizes, initial=opening.count("\n") + 1), records, strict=False)
    return read_records(name, parse_headers(opening, document), list(numbered), job)


def read_records(
    name: str, headers: Headers, records: list[tuple[int, str]], job: Job
) -> Iterator[Passage]:
    """Read numbered utterances, each a main tier without its star and any dependent tiers."""
    account = job.account
    if reason := job.selection.rejects_recording(headers.recording, headers.child_name):
        raise SkippedError(reason)

    @cache
    def voice(code: str) -> tuple[Origin, str]:
        origin = headers.recording._replace(speaker=code, role=headers.roles.get(code, ""))
        return origin, job.selection.rejects_speaker(origin)

    tiers = filter(None, map(_MOR.search, (record for _, record in records)))
    sample = [tier[1] for tier in islice(tiers, SCHEME_SAMPLE)]
    scheme, by_morpheme = (
        chat_tiers.tag_scheme(map(_TAGS.__getitem__, " ".join(sample).split())),
        job.options.unit == "morpheme",
    )
    if by_morpheme and not sample:
        raise UnreadableError(
            "files without %mor",
            f"{name} has no %mor tier, which is where morphemes come from. Use "
            f"{option('unit', 'word')}.",
        )
    how = job.options.punctuation in ("keep", "boundary"), by_morpheme, scheme == "ud"
    passage = Passage(Style(scheme=scheme))
    unselected: dict[str, list[int]] = {}
    for line, record in records:
        if not (utterance := _UTTERANCE.match(record)):
            account.omit("malformed lines", name, line)
            continue
        origin, reason = voice(utterance[1])
        if reason:
            unselected.setdefault(reason, []).append(line)
            continue
        if stray := _STRAY_LINE.search(record):
            account.omit("malformed lines", name, line + record.count("\n", 0, stray.end()))
        mor = _MOR.search(record)
        tokens, tags, omitted = _parse(utterance[2], mor and mor[1], *how)
        for what, amount in omitted:
            account.omit(what, name, line, amount)
        if tokens:
            passage.add(origin, tokens, tags)
    for reason, lines in unselected.items():
        account.omit(f"utterances {reason}", name, lines[0], len(lines))
    yield passage


@lru_cache(maxsize=1 << 14)  # A third of what children hear has just been said.
def _parse(
    main: str, mor: str | None, keeps_punctuation: bool, by_morpheme: bool, ud: bool
) -> tuple[list[str], list[str] | None, list[tuple[str, int]]]:
    """An utterance's tokens, their tags, and how much of what was left out."""
    raw, retraced = chat_tiers.resolve_codes(main)
    omitted = [("retraced words", retraced)] if retraced else []
    words = tokens = list(chain.from_iterable(map(_cleaner(keeps_punctuation).__getitem__, raw)))
    if keeps_punctuation or not _MARKS.isdisjoint(tokens):
        omitted.append(("fillers, fragments and events", tokens.count(NONWORD)))
        omitted.append(("unintelligible stretches", tokens.count(GAP)))
        tokens = [token for token in tokens if token != NONWORD]
        words = list(filter(_is_word, tokens))
    if not words:
        return [], None, omitted
    items = list(filter(_TAGS.__getitem__, mor.split())) if mor else []
    if len(items) == len(words) == len(tokens) and not by_morpheme:
        return tokens, list(map(_TAGS.__getitem__, items)), omitted
    if len(items) == len(words):
        return *_align(tokens, items, by_morpheme=by_morpheme, ud=ud), omitted
    if by_morpheme:
        return [], None, [*omitted, ("utterances without a %mor that lines up", 1)]
    if mor is not None:
        omitted.append(("%mor tiers that do not line up (the words stay)", 1))
    return tokens, None, omitted


def _is_word(token: str) -> bool:
    return token != GAP and not is_punctuation(token)


@cache
def _cleaner(keeps_punctuation: bool) -> Memo[tuple[str, ...]]:
    if keeps_punctuation:
        return Memo(chat_tiers.clean)
    return Memo(lambda raw: tuple(t for t in chat_tiers.clean(raw) if not is_punctuation(t)))


def _align(
    tokens: list[str], items: list[str], *, by_morpheme: bool, ud: bool
) -> tuple[list[str], list[str]]:
    """Give each word its %mor item, passing over gaps and punctuation."""
    remaining = iter(items)
    pairs = []
    for token in tokens:
        if not _is_word(token):
            pairs.append((token, ""))
        elif by_morpheme:
            pairs += chat_tiers.morphemes(next(remaining), affixes=not ud)
        else:
            pairs.append((token, _TAGS[next(remaining)]))
    return [token for token, _ in pairs], [tag for _, tag in pairs]
