"""What a format's reader is handed besides the text."""

from dataclasses import dataclass

from wordkind.corpus.account import Account, Origin
from wordkind.formats.options import ReadOptions
from wordkind.formats.selection import Selection


@dataclass(frozen=True)
class Job:
    """One reading: its options, whom it selects, and the account that it keeps."""

    options: ReadOptions
    selection: Selection
    account: Account

    def selects(self, origin: Origin, file: str, line: int, child_name: str = "") -> bool:
        """Whether to read one utterance. If not, the account says why."""
        if reason := self.selection.rejects(origin, child_name):
            self.account.omit(f"utterances {reason}", file, line)
        return not reason


class SkippedError(Exception):
    """The selection leaves out this whole file. The message says why."""
