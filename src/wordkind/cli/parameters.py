"""The application, and the parameters that its commands share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, TypeVar, get_args

from cyclopts import App, Group, Parameter

import wordkind
from wordkind.formats.options import ReadOptions
from wordkind.keywords import Setting, settings_in, signature_with
from wordkind.settings import Options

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

_SETTINGS = Parameter(group=Group("Settings", sort_key=1), allow_leading_hyphen=True)
_READING = Parameter(group=Group("Reading", sort_key=2))

Command = TypeVar("Command", bound=Callable[..., None])


def _flag(setting: Setting, group: Parameter) -> Setting:
    # A mapping cannot be typed, so its flag takes the path of a file.
    kind = str | None if Mapping[str, str] in get_args(setting.type) else setting.type
    own = Parameter(
        help=" ".join(setting.description.split()), negative=None if kind is bool else ()
    )
    return setting._replace(type=Annotated[kind, group, own])


_READING_FLAGS = [_flag(setting, _READING) for setting in settings_in([ReadOptions])]


def with_flags(*groups: type[Options]) -> Callable[[Command], Command]:
    """Give a command a flag for each of the groups' settings, and for each reading option.

    Its ``**options`` get only the flags that were given. That is how a flag at its default
    overrides a study's file, or the way that a model reads.
    """

    def decorate(command: Command) -> Command:
        flags = [_flag(setting, _SETTINGS) for setting in settings_in(groups)] + _READING_FLAGS
        vars(command)["__signature__"] = signature_with(command, flags)
        command.__annotations__ |= {setting.name: setting.type for setting in flags}
        return command

    return decorate


@dataclass(frozen=True)
class _Argument:
    """A path that cannot be taken for a sentence, and that unlike ``Path`` leaves a URL whole."""

    text: str

    def __fspath__(self) -> str:
        return self.text


def paths(arguments: list[str]) -> list[_Argument]:
    """The arguments as paths."""
    return [_Argument(argument) for argument in arguments]
