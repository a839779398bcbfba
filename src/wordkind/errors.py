"""The one exception that a user's mistake raises, and the wording of its messages."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from shlex import quote

_on_command_line = False  # Not a context variable, since worker threads raise errors too.


class WordkindError(ValueError):
    """Bad input or options. The message gives the fact, the likely cause and the next step."""


def option(name: str, value: object = None) -> str:
    """An option as this user would write it: ``min_count=5`` in Python, or ``--min-count 5``."""
    if not _on_command_line:
        written = json.dumps(value, ensure_ascii=False) if isinstance(value, str) else value
        return f"`{name}`" if value is None else f"{name}={written}"
    is_bare = value is None or isinstance(value, bool)
    return flag(name, value) if is_bare else f"{flag(name)} {quote(str(value))}"


def flag(name: str, value: object = None) -> str:
    """The command line's name for a keyword, or for turning it off."""
    return ("--no-" if value is False else "--") + name.replace("_", "-")


@contextmanager
def naming_flags() -> Iterator[None]:
    """Within the block, messages name the command line's flags and not Python's keywords."""
    global _on_command_line
    before, _on_command_line = _on_command_line, True
    try:
        yield
    finally:
        _on_command_line = before


def listing(items: Iterable[object], limit: int = 12) -> str:
    """Join items for a message, and say how many more there are."""
    names = [str(item) for item in items]
    more = f" and {len(names) - limit:,} more" if len(names) > limit else ""
    return ", ".join(names[:limit]) + more


def counted(number: int, noun: str) -> str:
    """A number with its noun: ``1 file``, ``2,000 files``."""
    plural = noun + ("es" if noun.endswith("s") else "s")
    return f"{number:,} {noun if number == 1 else plural}"
