"""The commands that measure cues and rerun studies."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

import wordkind
from wordkind.cli.parameters import (
    FRAMING,
    READING,
    SETTINGS,
    TRAINING,
    Corpora,
    Folder,
    Framing,
    Json,
    OptionalOutput,
    Reading,
    Training,
    app,
    paths,
)
from wordkind.cli.terminal import raw_output, show
from wordkind.data.analysis_options import CompareOptions, PhraseOptions

_COMPARING, _PHRASING = CompareOptions(), PhraseOptions()


@app.command(sort_key=8)
def frames(
    corpus: Corpora,
    /,
    *,
    json: Json = False,
    settings: Framing = FRAMING,
    reading: Reading = READING,
) -> None:
    """Group words by frequent frames, and score the groups."""
    show(wordkind.frames(paths(corpus), **settings.to_dict(), **reading.to_dict()), as_json=json)


@app.command(sort_key=9)
def network(
    corpus: Corpora,
    /,
    *,
    json: Json = False,
    settings: Training = TRAINING,
    reading: Reading = READING,
) -> None:
    """Train a network to predict a word's category from its context."""
    show(wordkind.network(paths(corpus), **settings.to_dict(), **reading.to_dict()), as_json=json)


@app.command(sort_key=10)
def compare(
    corpus: Corpora,
    /,
    *,
    output: OptionalOutput = None,
    scheduler: str | None = None,
    json: Json = False,
    settings: Annotated[CompareOptions, SETTINGS, Parameter(negative=None)] = _COMPARING,
    reading: Reading = READING,
) -> None:
    """Compare contexts across children, ages and languages.

    Parameters
    ----------
    output
        The folder for the results, the report, and a study.toml that can be given as the corpus.
    scheduler
        Work on the Dask cluster at this address.
    """
    # Defaults are left out, so that a study's file can give the rest.
    options = settings.given() | reading.given()
    result = wordkind.compare(paths(corpus), output=output, scheduler=scheduler, **options)
    show(result, as_json=json)


@app.command(sort_key=11)
def phrases(
    model: Folder,
    corpus: Corpora,
    /,
    *,
    output: OptionalOutput = None,
    bracket: list[str] | None = None,
    chunks: Path | None = None,
    sentences: Annotated[bool, Parameter(negative="--no-sentences")] = True,
    json: Json = False,
    settings: Annotated[PhraseOptions, SETTINGS] = _PHRASING,
    reading: Reading = READING,
) -> None:
    """Find classes of word sequences, level by level.

    Parameters
    ----------
    output
        The folder for patterns.tsv, brackets.txt, results.tsv and report.html.
    bracket
        Print these files with their phrases in brackets, in place of the tables.
    chunks
        Score against these gold chunks. By default, against the corpus's own if it has any.
    sentences
        Quote the corpus in the report, and write brackets.txt.
    """
    options = settings.to_dict() | reading.to_dict()
    found = wordkind.phrases(
        model, paths(corpus), output=output, chunks=chunks, sentences=sentences, **options
    )
    if not bracket:
        show(found, as_json=json)
        return
    # Speakers, ages and the format belong to the corpus, but the new text must be cut up alike.
    alike = {name: options[name] for name in ("tokenized", "punctuation", "case")}
    tagged = wordkind.tag(found.model, paths(bracket), **alike)
    raw_output().writelines(f"{line}\n" for line in found.lines(tagged))


@app.command(sort_key=12)
def replicate(
    study: str | None = None,
    corpus: Corpora = [],  # noqa: B006 (never changed)
    /,
    *,
    output: OptionalOutput = None,
    seed: int = 0,
    json: Json = False,
    reading: Reading = READING,
) -> None:
    """Rerun a published study beside its published numbers.

    Parameters
    ----------
    study
        The study's name. Without one, list the studies and the data that each needs.
    output
        The folder for results.tsv, the figures and report.html.
    seed
        Seed of the study's random draws.
    """
    result = wordkind.replicate(study, paths(corpus), output=output, seed=seed, **reading.to_dict())
    show(result, as_json=json)
