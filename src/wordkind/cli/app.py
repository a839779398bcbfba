"""The commands. Each calls the Python function of its name and prints the result."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import App, Group, Parameter

import wordkind
from wordkind.cli.terminal import raw_output, show
from wordkind.data.options import (
    AnyMethod,
    ExportFormat,
    FrameOptions,
    Method,
    NetworkOptions,
    ReadOptions,
)

app = App(
    name="wordkind",
    help="Discover the word classes of a language from how its words are distributed.",
    version=wordkind.__version__,
    default_parameter=Parameter(negative=()),
    help_format="plaintext",
    suppress_keyboard_interrupt=False,
)

Corpora = Annotated[
    list[str],
    Parameter(help="Files, folders, globs or archives; - for standard input."),
]
Folder = Annotated[Path, Parameter(help="The folder that learn wrote.")]
Output = Annotated[Path, Parameter(name=["--output", "-o"], help="The folder to write.")]
Report = Annotated[
    bool, Parameter(negative="--no-report", help="Also write report.html and lexicon.xlsx.")
]
Json = Annotated[bool, Parameter(help="Print the result as JSON.")]
Reading = Annotated[ReadOptions, Parameter(name="*", group=Group("Reading", sort_key=2))]
_SETTINGS = Parameter(name="*", group=Group("Settings", sort_key=1), allow_leading_hyphen=True)
Learning = Annotated[AnyMethod, _SETTINGS, Parameter(negative=None)]
Framing = Annotated[FrameOptions, _SETTINGS]
Training = Annotated[NetworkOptions, _SETTINGS, Parameter(negative=None)]

_READING, _LEARNING = ReadOptions(), AnyMethod()
_FRAMING, _TRAINING = FrameOptions(), NetworkOptions()


@app.command(sort_key=0)
def demo(
    *, output: Output = Path("wordkind-demo"), report: Report = True, json: Json = False
) -> None:
    """Learn classes from the State of the Union addresses."""
    show(wordkind.demo(output, report=report), as_json=json)


@app.command(sort_key=1)
def inspect(
    corpus: Corpora, /, *, everything: bool = False, json: Json = False, reading: Reading = _READING
) -> None:
    """Say what was read, selected and left out, and why.

    Parameters
    ----------
    everything
        List every file and line that something was left out of.
    """
    show(wordkind.inspect(_paths(corpus), everything=everything, **reading.to_dict()), as_json=json)


@app.command(sort_key=2)
def export(
    corpus: Corpora, /, *, format: ExportFormat = "tsv", reading: Reading = _READING
) -> None:
    """Print the corpus as the analyses see it.

    Parameters
    ----------
    format
        tsv is a word and its gold tag on each line; text is an utterance a line.
    """
    text = wordkind.read(_paths(corpus), **reading.to_dict())
    wordkind.export(text, format=format, file=raw_output())


@app.command(sort_key=3)
def learn(
    corpus: Corpora,
    /,
    *,
    output: Output,
    method: Method = "pos",
    report: Report = True,
    json: Json = False,
    settings: Learning = _LEARNING,
    reading: Reading = _READING,
) -> None:
    """Learn word classes and their tree; write the model, the lexicon and the report.

    Parameters
    ----------
    method
        pos finds parts of speech; spearman is Finch and Chater's method; brown is class bigrams.
    """
    options = settings.given() | reading.to_dict()
    model = wordkind.learn(_paths(corpus), method=method, output=output, report=report, **options)
    show(model, as_json=json)


@app.command(sort_key=4)
def cut(
    model: Folder,
    /,
    *,
    output: Output,
    classes: int | None = None,
    height: float | None = None,
    depth: int | None = None,
    report: Report = True,
    json: Json = False,
) -> None:
    """Cut a model's tree again, without its corpus.

    Parameters
    ----------
    classes
        How many classes.
    height
        Or cut at this height.
    depth
        Or cut after so many bits of each path.
    """
    recut = wordkind.cut(
        model, classes=classes, height=height, depth=depth, output=output, report=report
    )
    show(recut, as_json=json)


@app.command(sort_key=5)
def neighbours(
    model: Folder,
    words: list[str],
    /,
    *,
    top: int = 10,
    among: int | None = None,
    json: Json = False,
) -> None:
    """List the most similarly distributed words.

    Parameters
    ----------
    words
        The words to look up. Put -- before any that begins with a hyphen.
    top
        How many neighbours each.
    among
        Seek them among so many of the commonest words. By default, up to 5,000.
    """
    show(wordkind.neighbours(model, words, top=top, among=among), as_json=json)


@app.command(sort_key=6)
def tag(
    model: Folder,
    corpus: Corpora,
    /,
    *,
    format: Literal["tsv", "conllu"] = "tsv",
    reading: Reading = _READING,
) -> None:
    """Give every token a class, unseen words included.

    Parameters
    ----------
    format
        tsv is a word and its class on each line; conllu has the class as XPOS.
    """
    tagged = wordkind.tag(model, _paths(corpus), **reading.to_dict())
    wordkind.export(tagged, format=format, file=raw_output())


@app.command(sort_key=7)
def score(
    model: Path,
    corpus: Corpora,
    /,
    *,
    top: int | None = None,
    seed: int = 0,
    json: Json = False,
    reading: Reading = _READING,
) -> None:
    """Score a model, or another tool's class file, against gold tags.

    Parameters
    ----------
    model
        A model folder, a file of word<TAB>class lines, or brown-cluster's paths file.
    top
        Score only the commonest words, so many of them.
    seed
        Seed of the shuffles that give the chance levels.
    """
    scores = wordkind.score(model, _paths(corpus), top=top, seed=seed, **reading.to_dict())
    show(scores, as_json=json)


@app.command(sort_key=8)
def frames(
    corpus: Corpora,
    /,
    *,
    json: Json = False,
    settings: Framing = _FRAMING,
    reading: Reading = _READING,
) -> None:
    """Group words by frequent frames, and score the groups."""
    show(wordkind.frames(_paths(corpus), **settings.to_dict(), **reading.to_dict()), as_json=json)


@app.command(sort_key=9)
def network(
    corpus: Corpora,
    /,
    *,
    json: Json = False,
    settings: Training = _TRAINING,
    reading: Reading = _READING,
) -> None:
    """Train a network to predict a word's category from its context."""
    show(wordkind.network(_paths(corpus), **settings.to_dict(), **reading.to_dict()), as_json=json)


@app.command(sort_key=10)
def replicate(
    study: str | None = None,
    corpus: Corpora = [],  # noqa: B006 (never changed)
    /,
    *,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    seed: int = 0,
    json: Json = False,
    reading: Reading = _READING,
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
    result = wordkind.replicate(
        study, _paths(corpus), output=output, seed=seed, **reading.to_dict()
    )
    show(result, as_json=json)


@dataclass(frozen=True)
class _Argument:
    """A path that cannot be taken for a sentence, and that unlike ``Path`` leaves a URL whole."""

    text: str

    def __fspath__(self) -> str:
        return self.text


def _paths(arguments: list[str]) -> list[_Argument]:
    return [_Argument(argument) for argument in arguments]
