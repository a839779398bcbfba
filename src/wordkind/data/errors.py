"""The one exception that a user's mistake raises."""

from collections.abc import Iterable


class WordkindError(ValueError):
    """Bad input or options. The message gives the fact, the likely cause and the next step."""


def listing(items: Iterable[object], limit: int = 12) -> str:
    """Join items for a message, and say how many more there are."""
    names = [str(item) for item in items]
    more = f" and {len(names) - limit:,} more" if len(names) > limit else ""
    return ", ".join(names[:limit]) + more


def counted(number: int, noun: str) -> str:
    """A number with its noun: ``1 file``, ``2,000 files``."""
    plural = noun + ("es" if noun.endswith("s") else "s")
    return f"{number:,} {noun if number == 1 else plural}"
