"""The options with which a model's corpus can be learned from again."""

from typing import Any

from wordkind.corpus.corpus import Corpus
from wordkind.errors import flag
from wordkind.formats.options import ReadOptions
from wordkind.methods.model import Model
from wordkind.methods.pos.settings import PartsOfSpeech
from wordkind.reading.tagsets import BUILT_IN
from wordkind.survey.contents import Command
from wordkind.survey.evidence import Evidence

_SETTINGS = ("prior", "spelling", "seed")


def next_command(
    model: Model, evidence: Evidence, *, sentences: bool, needs_folder: bool
) -> Command:
    """Every option that is not at its default. Those that name a file or a person are withheld."""
    options = evidence.options or ReadOptions()
    reading = {name: getattr(options, name) for name in ReadOptions.names()}
    # A model also remembers that its text showed no marks to be letters, which needs no flag.
    reading |= {"unit": model.unit} | {
        name: value for name, value in model.reading.items() if value
    }
    chosen = {name: value for name, value in reading.items() if value != getattr(ReadOptions, name)}
    settings = model.provenance.settings
    for name in _SETTINGS:
        if settings.get(name, default := getattr(PartsOfSpeech, name)) != default:
            chosen[name] = settings[name]
    if sentences:
        chosen["sentences"] = True
    private = [name for name, value in chosen.items() if _is_private(name, value, evidence.corpus)]
    return Command(
        options=[
            (flag(name, value), None if isinstance(value, bool) else str(value))
            for name, value in chosen.items()
            if name not in private
        ],
        withheld=[flag(name) for name in private],
        needs_folder=needs_folder,
    )


def _is_private(name: str, value: Any, corpus: Corpus | None) -> bool:
    if name == "speakers":
        return bool(value != "all")
    if name == "tagset":
        return not isinstance(value, str) or value not in BUILT_IN
    if name == "tiers":  # A tier is often called after its speaker.
        if corpus is None or "@" in value:
            return True
        speakers = {origin.speaker.casefold() for origin in corpus.origins} - {""}
        return any(speaker in value.casefold() for speaker in speakers)
    return name in ("child", "lexicon")
