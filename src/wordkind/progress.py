"""How long work tells whoever is listening how far it has come, and what it has noticed."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

log = logging.getLogger("wordkind")

Listener = Callable[[str, str], None]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def announce(stage: str, detail: str = "") -> None:
    """Say which stage is running, and how far it has come."""
    if listener := _listener.get():
        listener(stage, detail)


@contextmanager
def watch(listener: Listener) -> Iterator[None]:
    """Call ``listener(stage, detail)`` as work inside the ``with`` block advances."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
