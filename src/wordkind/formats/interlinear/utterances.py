"""From a file's tiers to its utterances."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from wordkind.corpus.account import Origin, Use
from wordkind.errors import listing, option
from wordkind.formats.interlinear.alignment import BOUNDARIES, Token, tokens_of
from wordkind.formats.interlinear.analysis import Analysis
from wordkind.formats.interlinear.choice import Choice, choose
from wordkind.formats.interlinear.tiers import Annotation, Tier
from wordkind.formats.interlinear.transcription import PLACEHOLDER, Transcription
from wordkind.formats.job import Job
from wordkind.formats.passages import GAP, Passage, Style, Utterance, gather
from wordkind.formats.selection import usual_role
from wordkind.formats.text.reader import require_spaces
from wordkind.sources.documents import UnreadableError

STYLE = Style(written=True)


def read_tiers(name: str, tiers: Sequence[Tier], job: Job) -> Iterator[Passage]:
    """Choose among a file's tiers, and read every speaker's utterances in the order of time."""
    filled = [tier for tier in tiers if tier.values]
    names = listing(tier.name for tier in filled) or "none"
    choices = choose(tiers, job.options.roles("tiers"))
    if not choices:
        wanted = f"{option('tiers')} names" if job.options.tiers else "is clearly text"
        raise UnreadableError(
            "files without a tier of text",
            f"{name} has no tier that {wanted}. The tiers with something in them: {names}. "
            f"Name one with {option('tiers', 'text=NAME')}.",
        )
    if job.options.unit == "morpheme" and not any(choice.morphemes for choice in choices):
        raise UnreadableError(
            "files without morphemes",
            f"{name} has no tier of morphemes among {names}. Name it with "
            f"{option('tiers', 'morphemes=NAME')}, or use {option('unit', 'word')}.",
        )
    roles = {tier: role for choice in choices for role, tier in reversed(list(choice.roles()))}
    job.account.uses += [
        Use("tiers", name, tier.name, roles.get(tier, ""), " ".join(tier.values[:8])[:200])
        for tier in filled
    ]
    timed = [
        found
        for choice in choices
        for found in _utterances(name, choice, job, alone=len(choices) == 1)
    ]
    timed.sort(key=lambda found: found[0])
    return gather(STYLE, (utterance for _, utterance in timed))


def _utterances(
    name: str, choice: Choice, job: Job, *, alone: bool
) -> Iterator[tuple[float, Utterance]]:
    if not choice.words:
        require_spaces(name, "\n".join(choice.base.values[:200]), job)
    analysis, sentences = Analysis(choice), choice.sentences
    for line in analysis.misaligned:
        job.account.omit("analyses that do not line up (the words stay)", name, line)
    words = _by_sentence(analysis.words, sentences)
    if choice.words and choice.text:
        words = _by_sentence(tokens_of(choice.text), sentences) | words
    transcription = Transcription(analysis.words)
    speakers = choice.speakers.values_by(sentences) if choice.speakers else {}
    speaker = choice.base.speaker or ("" if alone else choice.base.lineage[-1].name)
    for sentence in sentences.annotations:
        if sentence not in words:
            if sentence.value and choice.words:
                job.account.omit("sentences not yet divided into words", name, sentence.line)
            continue
        code = speakers.get(sentence, speaker)
        origin = Origin(name, code, usual_role(code))
        if job.selects(origin, name, sentence.line):
            pairs = list(_tagged(words[sentence], transcription, name, job))
            tags = [tag.strip(BOUNDARIES) for _, tag in pairs]
            yield sentence.start, (origin, [form for form, _ in pairs], tags)


def _by_sentence(tokens: list[Token], sentences: Tier) -> dict[Annotation | None, list[Token]]:
    found = defaultdict(list)
    for token in tokens:
        found[token.annotation.above(sentences)].append(token)
    return dict(found)


def _tagged(
    tokens: list[Token], transcription: Transcription, name: str, job: Job, *, whole: bool = True
) -> Iterator[tuple[str, str]]:
    """The words or morphemes of an utterance, and its punctuation, each with its tag."""
    for token, before, word, after in transcription.read(tokens):
        line = token.annotation.line
        yield from ((mark, "") for mark in before)
        if word == PLACEHOLDER:
            job.account.omit("placeholders and remarks in brackets", name, line)
        elif word == GAP:
            job.account.omit("unintelligible stretches", name, line)
            yield GAP, ""
        elif not whole or job.options.unit != "morpheme":
            yield word, token.tag
        elif token.morphemes:
            if len(token.morphemes) == 1:
                token.morphemes[0].tag = token.morphemes[0].tag or token.tag
            yield from _tagged(token.morphemes, transcription, name, job, whole=False)
        elif any(map(str.isalnum, word)):
            job.account.omit("words not divided into morphemes", name, line)
            yield GAP, ""
        yield from ((mark, "") for mark in after)
