"""The commands that show a corpus."""

from typing import Any

import wordkind
from wordkind.cli.parameters import Corpora, Json, app, paths, with_flags
from wordkind.cli.terminal import raw_output, show
from wordkind.formats.options import ExportFormat


@app.command(sort_key=1)
@with_flags()
def inspect(
    corpus: Corpora, /, *, everything: bool = False, json: Json = False, **options: Any
) -> None:
    """Say what was read, selected and left out, and why.

    Parameters
    ----------
    everything
        List every file and line that something was left out of.
    """
    show(wordkind.inspect(paths(corpus), everything=everything, **options), as_json=json)


@app.command(sort_key=2)
@with_flags()
def export(corpus: Corpora, /, *, format: ExportFormat = "tsv", **options: Any) -> None:
    """Print the corpus as the analyses see it.

    Parameters
    ----------
    format
        tsv is a word and its tag on each line; text is an utterance a line; table has every layer.
    """
    text = wordkind.read(paths(corpus), layers=format == "table", **options)
    wordkind.export(text, format=format, file=raw_output())
