"""Results on standard output; progress and notes on standard error."""

import json
import logging
import math
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, TextIO

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from wordkind import watch
from wordkind.results import Result

QUIET_SECONDS = 3
PIPE_WIDTH = 200


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """The reader, such as `head`, has had enough. The work still has to be finished."""
        silence(self.file)


def silence(stream: IO[str]) -> None:
    """Send all that is still written to a stream nowhere. Python would complain again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


_errors = _Console(stderr=True, highlight=False)
# A corpus must not be able to send escape sequences to the terminal.
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def say(message: str, style: str = "") -> None:
    """Print a note."""
    _errors.print(_text(message, style), soft_wrap=True)


def show(result: Result, *, as_json: bool) -> None:
    """Print a result."""
    _status.stop()
    if as_json:
        print(json.dumps(_without_nan(result.to_dict()), ensure_ascii=False, indent=2))
        return
    console = _Console(highlight=False, width=None if sys.stdout.isatty() else PIPE_WIDTH)
    for table in result.tables():
        drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for column, numeric in zip(table.columns, table.numeric(), strict=True):
            side: Any = "right" if numeric else "left"
            drawn.add_column(_text(column), justify=side, overflow="fold", no_wrap=numeric)
        for row in table.cells():
            drawn.add_row(*map(_text, row))
        console.print(_text(f"\n{table.title}", "bold"), drawn)
        if table.note:
            console.print(_text(table.note, "dim"), soft_wrap=True)


class _Status:
    """A spinner on a terminal; in a log, a line now and then."""

    def __init__(self) -> None:
        self._spinner: Any = None
        self.last_line = 0.0

    def update(self, stage: str, detail: str) -> None:
        message = f"{stage}: {detail}" if detail else f"{stage}…"
        if _errors.is_terminal:
            if self._spinner is None:
                self._spinner = _errors.status("")
                self._spinner.start()
            self._spinner.update(_text(message))
        elif time.monotonic() - self.last_line > QUIET_SECONDS:
            self.last_line = time.monotonic()
            say(message)

    def stop(self) -> None:
        if self._spinner is not None:
            self._spinner.stop()
            self._spinner = None


_status = _Status()


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage(), "yellow" if record.levelno > logging.INFO else "")


@contextmanager
def reporting() -> Iterator[None]:
    """Show the library's notes and progress while a command runs."""
    log, notes = logging.getLogger("wordkind"), _Notes()
    log.setLevel(logging.INFO)
    log.addHandler(notes)
    _status.last_line = time.monotonic()
    try:
        with watch(_status.update):
            yield
    finally:
        _status.stop()
        log.removeHandler(notes)


def raw_output() -> TextIO:
    """Standard output itself, which the spinner would otherwise capture and reflow."""
    _status.stop()
    return sys.stdout


def _text(text: str, style: str = "") -> Text:
    return Text(_CONTROLS.sub("\ufffd", text), style)


def _without_nan(value: Any) -> Any:
    """JSON has no NaN, so an undefined number becomes null."""
    if isinstance(value, dict):
        return {key: _without_nan(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_without_nan(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
