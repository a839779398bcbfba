"""The commands that show a corpus."""

import wordkind
from wordkind.cli.parameters import (
    READING,
    Corpora,
    Json,
    Reading,
    app,
    paths,
)
from wordkind.cli.terminal import raw_output, show
from wordkind.data.options import ExportFormat


@app.command(sort_key=1)
def inspect(
    corpus: Corpora, /, *, everything: bool = False, json: Json = False, reading: Reading = READING
) -> None:
    """Say what was read, selected and left out, and why.

    Parameters
    ----------
    everything
        List every file and line that something was left out of.
    """
    show(wordkind.inspect(paths(corpus), everything=everything, **reading.to_dict()), as_json=json)


@app.command(sort_key=2)
def export(corpus: Corpora, /, *, format: ExportFormat = "tsv", reading: Reading = READING) -> None:
    """Print the corpus as the analyses see it.

    Parameters
    ----------
    format
        tsv is a word and its gold tag on each line; text is an utterance a line.
    """
    text = wordkind.read(paths(corpus), **reading.to_dict())
    wordkind.export(text, format=format, file=raw_output())
