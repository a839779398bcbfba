"""The application, and the parameters that its commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import App, Group, Parameter

import wordkind
from wordkind.data.options import (
    AnyMethod,
    FrameOptions,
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
OptionalOutput = Annotated[Path | None, Parameter(name=["--output", "-o"])]
Report = Annotated[
    bool, Parameter(negative="--no-report", help="Also write report.html and lexicon.xlsx.")
]
Json = Annotated[bool, Parameter(help="Print the result as JSON.")]
Reading = Annotated[ReadOptions, Parameter(name="*", group=Group("Reading", sort_key=2))]
SETTINGS = Parameter(name="*", group=Group("Settings", sort_key=1), allow_leading_hyphen=True)
Learning = Annotated[AnyMethod, SETTINGS, Parameter(negative=None)]
Framing = Annotated[FrameOptions, SETTINGS]
Training = Annotated[NetworkOptions, SETTINGS, Parameter(negative=None)]

READING, LEARNING = ReadOptions(), AnyMethod()
FRAMING, TRAINING = FrameOptions(), NetworkOptions()


@dataclass(frozen=True)
class _Argument:
    """A path that cannot be taken for a sentence, and that unlike ``Path`` leaves a URL whole."""

    text: str

    def __fspath__(self) -> str:
        return self.text


def paths(arguments: list[str]) -> list[_Argument]:
    """The arguments as paths."""
    return [_Argument(argument) for argument in arguments]
