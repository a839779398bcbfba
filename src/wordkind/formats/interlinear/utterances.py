"""From a file's tiers to its utterances."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from operator import itemgetter
from typing import TypeAlias

from wordkind.corpus.account import Origin
from wordkind.corpus.layers import join_parts
from wordkind.errors import listing, option
from wordkind.formats.interlinear.analysis import Analysis
from wordkind.formats.interlinear.roles import use_of
from wordkind.formats.interlinear.speakers import unheard
from wordkind.formats.interlinear.speech import Speech, Word, find_speech
from wordkind.formats.interlinear.tiers import Tier
from wordkind.formats.interlinear.tokens import BOUNDARIES
from wordkind.formats.interlinear.transcription import PLACEHOLDER, non_words
from wordkind.formats.job import Job
from wordkind.formats.passages import GAP, Detail, Passage, Style, Utterance, gather
from wordkind.formats.selection import usual_role
from wordkind.formats.spelling import peel
from wordkind.formats.text.checks import require_spaces
from wordkind.sources.documents import UnreadableError

STYLE = Style(written=True)
CHECKED_VALUES = 200
"""So many sentences show whether a script has spaces."""

Corrections: TypeAlias = Callable[[Word], str]
"""The tag that a person has given a word among the suggestions of an annotated copy, or ""."""
_Token: TypeAlias = tuple[str, str, Detail]
"""A word, a morpheme or a mark, with its tag."""

_GAP: _Token = GAP, "", Detail()


def read_tiers(
    name: str, tiers: Sequence[Tier], job: Job, corrections: Corrections | None = None
) -> Iterator[Passage]:
    """Read every speaker's utterances, in the order of time."""
    speakers, filled = find_speech(name, tiers, job.options), [t for t in tiers if t.values]
    choices = [speech.choice for speech in speakers]
    if job.options.unit == "morpheme" and not any(choice.morphemes for choice in choices):
        raise UnreadableError(
            "files without morphemes",
            f"{name} has no tier of morphemes among {listing(tier.name for tier in filled)}. "
            f"Name it with {option('tiers', 'morphemes=NAME')}, or use {option('unit', 'word')}.",
        )
    roles = {tier: role for choice in choices for role, tier in reversed(list(choice.roles()))}
    job.account.uses += [
        use_of("tiers", name, tier.name, roles.get(tier, ""), tier.values) for tier in filled
    ]
    for tier in [] if job.options.tiers else unheard(choices, filled):
        job.account.notes.append(
            f"In {name}, nothing of the participant {tier.speaker} is read: {tier.name} seems to "
            f"be notes, or in another alphabet. If it is speech, name it with {option('tiers')}."
        )
    timed = [
        found
        for speech in speakers
        for found in _Speaker(name, speech, job, corrections).utterances(alone=len(speakers) == 1)
    ]
    return gather(STYLE, (utterance for _, utterance in sorted(timed, key=itemgetter(0))))


class _Speaker:
    """Reads one speaker's words, or their morphemes."""

    def __init__(
        self, name: str, speech: Speech, job: Job, corrections: Corrections | None
    ) -> None:
        self._name, self._speech, self._job = name, speech, job
        choice, base, text = speech.choice, speech.base, speech.text
        if not choice.words:
            require_spaces(name, "\n".join(choice.base.values[:CHECKED_VALUES]), job)
        self._analysis = analysis = Analysis(choice, base)
        for line in analysis.misaligned:
            job.account.omit("analyses that do not line up (the words stay)", name, line)
        tags = speech.column(analysis.tags)
        if corrections:
            tags = [tag or corrections(w) for tag, w in zip(tags, speech.words(), strict=True)]
        self._forms = speech.column(base.forms, text.forms)
        self._tags = list(map(cache(lambda tag: tag.strip(BOUNDARIES)), tags))
        lines, layers = speech.column(base.lines, text.lines), map(speech.column, analysis.layers())
        self._details = list(map(Detail, lines, speech.items, *layers))

    def utterances(self, *, alone: bool) -> Iterator[tuple[float, Utterance]]:
        """Each utterance that is selected, after its time."""
        name, job, choice = self._name, self._job, self._speech.choice
        tier = choice.sentences
        codes = choice.speakers.values_by(tier) if choice.speakers else {}
        usual = choice.base.speaker or ("" if alone else choice.base.lineage[-1].name)
        origin_of = cache(lambda code: Origin(name, code, usual_role(code)))
        for sentence, line in enumerate(tier.lines):
            if (words := self._speech.sentences.get(sentence)) is None:
                if tier.texts[sentence] and choice.words:
                    job.account.omit("sentences not yet divided into words", name, line)
            elif job.selects(origin := origin_of(codes.get(sentence, usual)), name, line):
                yield tier.starts[sentence] if tier.starts else 0, self._utterance(origin, words)

    def _utterance(self, origin: Origin, words: slice) -> Utterance:
        forms, tags, details = self._forms[words], self._tags[words], self._details[words]
        marks, by_morpheme = non_words(forms), self._job.options.unit == "morpheme"
        if not marks and not by_morpheme:
            return Utterance(origin, forms, tags, details)
        tokens: list[_Token] = []
        for at, token in enumerate(zip(forms, tags, details, strict=True)):
            if at in marks:
                tokens += self._left_out(marks[at], details[at].line)
            else:
                tokens += self._morphemes(words.start + at) if by_morpheme else [token]
        return Utterance(
            origin, [t[0] for t in tokens], [t[1] for t in tokens], [t[2] for t in tokens]
        )

    def _morphemes(self, word: int) -> Iterator[_Token]:
        """A word's morphemes, between its punctuation."""
        before, form, after = peel(self._forms[word])
        token = self._speech.order[word]
        parts = self._analysis.morphemes_of(token) if token < len(self._speech.base) else []
        marks = non_words([part.form for part, _ in parts])
        yield before, "", Detail()
        for at, (part, line) in enumerate(parts):
            if at in marks:
                yield from self._left_out(marks[at], line)
            else:
                tag = part.tag or (self._tags[word] if len(parts) == 1 else "")
                detail = Detail(line, glosses=join_parts([part.gloss]))
                yield part.form, tag.strip(BOUNDARIES), detail
        if not parts and any(map(str.isalnum, form)):
            line = self._details[word].line
            self._job.account.omit("words not divided into morphemes", self._name, line)
            yield _GAP
        yield after, "", Detail()

    def _left_out(self, mark: str, line: int) -> list[_Token]:
        """Record something that is no word, and return what stands for it."""
        if mark == PLACEHOLDER:
            self._job.account.omit("placeholders and remarks in brackets", self._name, line)
            return []
        self._job.account.omit("unintelligible stretches", self._name, line)
        return [_GAP]
