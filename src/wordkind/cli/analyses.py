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
    Framing,
    Json,
    Reading,
    Training,
    app,
    paths,
)
from wordkind.cli.terminal import show
from wordkind.data.analysis_options import CompareOptions
from wordkind.data.options import Options

_COMPARING = CompareOptions()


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
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    scheduler: str | None = None,
    json: Json = False,
    settings: Annotated[CompareOptions, SETTINGS, Parameter(negative=None)] = _COMPARING,
    reading: Reading = READING,
) -> None:
    """Compare contexts across children, ages and languages.

    Parameters
    ----------
    output
        The folder for results.tsv, the figures, the tables, report.html and study.toml, which
        can be given as the corpus to run the study again.
    scheduler
        Work on the Dask cluster at this address.
    """
    options = _given(settings) | _given(reading)
    result = wordkind.compare(paths(corpus), output=output, scheduler=scheduler, **options)
    show(result, as_json=json)


@app.command(sort_key=12)
def replicate(
    study: str | None = None,
    corpus: Corpora = [],  # noqa: B006 (never changed)
    /,
    *,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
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


def _given(options: Options) -> dict[str, object]:
    """The settings that are not at their defaults, so that a study's file can give the rest."""
    defaults = type(options)().to_dict()
    return {name: value for name, value in options.to_dict().items() if value != defaults[name]}
