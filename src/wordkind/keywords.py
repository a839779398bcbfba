"""Show the fields of settings as a function's own keywords, in ``help()`` and in ``--help``.

A public function ends in ``**options: Unpack[SomeKeywords]``, which editors and type checkers
understand. The defaults and the descriptions stand once, in the dataclasses of settings.
"""

import inspect
import re
import sys
import textwrap
from collections.abc import Callable, Iterable
from dataclasses import fields
from difflib import get_close_matches
from functools import cache, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar, get_args

from wordkind.settings import Options

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")
_DESCRIBED_FIELD = re.compile(r'^    (\w+): .*\n    """((?s:.)*?)"""', re.MULTILINE)


class Setting(NamedTuple):
    """A field of some settings, with the docstring that follows it."""

    name: str
    type: Any
    default: object
    description: str


def settings_in(groups: Iterable[type[Options]]) -> list[Setting]:
    """Every field of the groups. One that several of them share stands once."""
    found: dict[str, Setting] = {}
    for group in groups:
        described = {name: text for base in group.__mro__[::-1] for name, text in _docstrings(base)}
        for field in fields(group):
            setting = Setting(field.name, field.type, field.default, described.get(field.name, ""))
            found.setdefault(field.name, setting)
    return list(found.values())


def signature_with(function: Callable[..., Any], settings: Iterable[Setting]) -> inspect.Signature:
    """A function's signature, with the settings in place of its ``**options``."""
    signature, keyword = inspect.signature(function), inspect.Parameter.KEYWORD_ONLY
    *own, _options = signature.parameters.values()
    added = [
        inspect.Parameter(setting.name, keyword, default=setting.default, annotation=setting.type)
        for setting in settings
        if setting.name not in signature.parameters
    ]
    return signature.replace(parameters=own + added)


def takes(
    *groups: type[Options],
) -> Callable[[Callable[Arguments, Returned]], Callable[Arguments, Returned]]:
    """Spell out a function's ``**options`` as these groups' fields, and refuse any other keyword.

    The function still receives only the keywords that were given. In its docstring, the line
    ``**options`` becomes their descriptions.
    """

    def decorate(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
        # Python takes paths, lists and mappings where the command line has only strings.
        (keywords,) = get_args(function.__annotations__["options"])
        settings = [
            setting._replace(type=keywords.__annotations__.get(setting.name, setting.type))
            for setting in settings_in(groups)
        ]
        signature = signature_with(function, settings)

        @wraps(function)
        def checked(*arguments: Arguments.args, **given: Arguments.kwargs) -> Returned:
            for name in given.keys() - signature.parameters.keys():
                close = get_close_matches(name, signature.parameters, 1)
                raise TypeError(
                    f"{function.__name__}() got an unexpected keyword argument {name!r}"
                    + (f". Did you mean {close[0]!r}?" if close else "")
                )
            return function(*arguments, **given)

        entries = (f"{s.name}\n{textwrap.indent(s.description, '    ')}" for s in settings)
        checked.__doc__ = (inspect.getdoc(function) or "").replace("**options", "\n".join(entries))
        vars(checked)["__signature__"] = signature
        return checked

    return decorate


@cache
def _docstrings(group: type) -> list[tuple[str, str]]:
    """Python keeps no docstrings of fields, so they are read from the source."""
    try:
        source = inspect.getsource(sys.modules[group.__module__])
    except (OSError, TypeError):  # A built-in class, or a program shipped without its source.
        return []
    # Parsing the modules would add a tenth to the time that --help takes.
    body = re.search(rf"^class {group.__name__}\b.*\n((?:(?: .*)?\n)*)", source, re.MULTILINE)
    return _DESCRIBED_FIELD.findall(body[1]) if body else []
