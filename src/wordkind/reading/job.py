"""What a format's reader is handed besides the text."""

from dataclasses import dataclass

from wordkind.data.account import Account
from wordkind.data.options import ReadOptions
from wordkind.reading.selection import Selection


@dataclass(frozen=True)
class Job:
    """One reading: its options, whom it selects, and the account that it keeps."""

    options: ReadOptions
    selection: Selection
    account: Account


class SkippedError(Exception):
    """The selection leaves out this whole file. The message says why."""
