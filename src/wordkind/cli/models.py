"""The commands that make and use a model."""

from pathlib import Path
from typing import Annotated, Any, Literal

from cyclopts import Parameter

import wordkind
from wordkind.cli.parameters import (
    Corpora,
    Folder,
    Json,
    OptionalOutput,
    Output,
    Report,
    app,
    paths,
    with_flags,
)
from wordkind.cli.terminal import raw_output, show
from wordkind.methods.registry import METHODS
from wordkind.methods.settings import Resources, TokenLabels

_START_FROM = "A model to carry on to this text. Its method, classes, names and tree stay."
_METHODS = "\n\n".join(f"{name}: {settings.__doc__}" for name, settings in METHODS.items())
Sentences = Annotated[
    bool, Parameter(negative="--no-sentences", help="Let report.html quote the corpus.")
]
Labels = Annotated[
    TokenLabels, Parameter(help="upos gives the universal tags that the prior suggests.")
]


@app.command(sort_key=0)
def demo(
    *,
    output: Output = Path("wordkind-demo"),
    report: Report = True,
    sentences: Sentences = True,
    json: Json = False,
) -> None:
    """Learn classes from the State of the Union addresses."""
    show(wordkind.demo(output, report=report, sentences=sentences), as_json=json)


@app.command(sort_key=3)
@with_flags(*METHODS.values(), Resources)
def learn(
    corpus: Corpora,
    /,
    *,
    output: Output,
    method: Annotated[str, Parameter(help=_METHODS)] = "pos",
    start_from: Annotated[Path | None, Parameter(help=_START_FROM)] = None,
    report: Report = True,
    sentences: Sentences = False,
    json: Json = False,
    **options: Any,
) -> None:
    """Learn word classes and their tree; write the model, the lexicon and the report."""
    model = wordkind.learn(
        paths(corpus),
        method=method,
        start_from=start_from,
        output=output,
        report=report,
        sentences=sentences,
        **options,
    )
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
@with_flags()
def tag(
    model: Folder,
    corpus: Corpora,
    /,
    *,
    format: Literal["tsv", "conllu", "table"] = "tsv",
    labels: Labels = "classes",
    **options: Any,
) -> None:
    """Give every token a class, unseen words included.

    Parameters
    ----------
    format
        tsv is a word and its class on each line; conllu has it as XPOS; table has every layer.
    """
    if format == "table":  # Its columns depend on all of the files.
        tagged = wordkind.tag(model, paths(corpus), labels=labels, layers=True, **options)
        wordkind.export(tagged, format=format, file=raw_output())
        return
    pieces = wordkind.stream_tags(model, paths(corpus), format=format, labels=labels, **options)
    for piece in pieces:
        print(piece, end="", file=raw_output(), flush=True)


@app.command(sort_key=6.5)
@with_flags()
def annotate(
    model: Folder,
    corpus: Corpora,
    /,
    *,
    output: Output,
    labels: Labels = "classes",
    accept_words: bool = False,
    json: Json = False,
    **options: Any,
) -> None:
    """Write copies of your files with tags added, and everything else as it was.

    Parameters
    ----------
    accept_words
        Write the labels that you gave to whole words as tags, and not as suggestions.
    """
    copies = wordkind.annotate(
        model, paths(corpus), output=output, labels=labels, accept_words=accept_words, **options
    )
    show(copies, as_json=json)


@app.command(sort_key=6.7)
@with_flags()
def ask(
    model: Folder,
    corpus: Corpora,
    /,
    *,
    number: int = 20,
    output: OptionalOutput = None,
    json: Json = False,
    **options: Any,
) -> None:
    """List what is most worth labelling, the accuracy so far, and answers that look like slips.

    Parameters
    ----------
    number
        How many questions.
    output
        A new .xlsx file in which to answer them, for learn --seeds.
    """
    show(wordkind.ask(model, paths(corpus), number=number, output=output, **options), as_json=json)


@app.command(sort_key=7)
@with_flags()
def score(
    model: Path,
    corpus: Corpora,
    /,
    *,
    top: int | None = None,
    seed: int = 0,
    json: Json = False,
    **options: Any,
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
    scores = wordkind.score(model, paths(corpus), top=top, seed=seed, **options)
    show(scores, as_json=json)
