"""Choose utterances by speaker, child and age."""

import re
import unicodedata
from collections.abc import Mapping

from wordkind.corpus.account import Origin, format_age
from wordkind.errors import WordkindError, counted, listing, option
from wordkind.formats.options import ReadOptions

TARGET_CHILD = "Target_Child"
DAYS_A_MONTH = 365.25 / 12


def chat_age(text: str) -> float | None:
    """The months in an age written ``2;06.15``, or None."""
    if not (parts := re.fullmatch(r"(\d{1,3});(\d{0,2})\.?(\d{0,2})", text.strip())):
        return None
    years, months, days = (int(part or 0) for part in parts.groups())
    # A 31st day must not spill into the next month.
    return 12 * years + months + min(days / DAYS_A_MONTH, 0.999)


def usual_role(speaker: str) -> str:
    """The role of a speaker in a file that gives none: CHI is the target child, as in CHAT."""
    return TARGET_CHILD if speaker.casefold() in ("chi", TARGET_CHILD.casefold()) else ""


def _age_option(text: str | None) -> float | None:
    if text is None:
        return None
    if amount := re.fullmatch(r"(\d+(?:\.\d+)?) ?(m|mo|months?|y|years?)", text.strip()):
        return float(amount[1]) * (12 if amount[2].startswith("y") else 1)
    if (months := chat_age(text)) is None:
        raise WordkindError(
            f"{text!r} is not an age: it could be years or months. Write '2;6' (with the quotes, "
            "since a shell ends the command at a semicolon), 30m or 2y."
        )
    return months


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip()).casefold()


def _names(name: str, label: str) -> set[str]:
    """What the user may call a child whose label is ``Folder/Child``."""
    return set(map(_key, (name, label, label.rpartition("/")[2])))


def _keys(names: str | None) -> set[str]:
    return {_key(name) for name in (names or "").split(",") if name.strip()}


class Selection:
    """Decides what is read, and remembers what there was to choose from."""

    def __init__(self, options: ReadOptions) -> None:
        self._speakers = _keys(options.speakers)
        self._children = _keys(options.child)
        self._below = _age_option(options.younger_than)
        self._from = _age_option(options.older_than)
        self._speakers_seen: dict[tuple[str, str], None] = {}
        self._ages_seen: dict[str, list[float]] = {}
        self._names_seen: set[str] = set()
        self._verdicts: dict[Origin, str] = {}
        self._insists = options.insists_on("speakers")
        self._named: dict[str, dict[str, str]] = {}
        self._unnamed: dict[str, list[str]] = {}
        self._childless: list[str] = []
        self.rejected = False

    def meet(self, recording: Origin, roles: Mapping[str, str], name: str, folder: str) -> None:
        """Take note of a transcript's participants, and of its child's ``name`` and ``folder``."""
        self._speakers_seen |= dict.fromkeys(roles.items())
        if not recording.child:
            self._childless.append(recording.file)
        elif name:
            self._named.setdefault(folder, {})[name] = recording.child
        elif folder:
            self._unnamed.setdefault(folder, []).append(recording.file)

    def namesakes(self) -> dict[str, tuple[str, str]]:
        """The name and label of each folder's one named child, who is also its unnamed one."""
        return {
            folder: next(iter(named.items()))
            for folder, named in self._named.items()
            if len(named) == 1 and folder in self._unnamed
        }

    def recognised_late(self) -> set[str]:
        """The files that were left out before others showed that their child is a wanted one."""
        late: set[str] = set()
        for folder, (name, label) in self.namesakes().items():
            if self._children & _names(name, label) and not self._children & _names("", folder):
                self._children.add(_key(folder))
                late.update(self._unnamed[folder])
        return late

    def rejects(self, origin: Origin, name: str = "") -> str:
        """Why utterances from here are left out, for their recording or their speaker; or ""."""
        if origin not in self._verdicts:
            reason = self.rejects_recording(origin, name) or self.rejects_speaker(origin)
            self._verdicts[origin] = reason
        return self._verdicts[origin]

    def rejects_recording(self, origin: Origin, name: str = "", folder: str = "") -> str:
        """Why a recording of this child, whose own ``name`` it may give, is left out; or ""."""
        names = _names(name, origin.child) | (_names("", folder) if origin.child else set())
        self._names_seen |= names
        if origin.child:
            ages = self._ages_seen.setdefault(origin.child, [])
            ages += [] if origin.age is None else [origin.age]
        if self._children and self._children.isdisjoint(names):
            return self._reject("of other children")
        if self._below is None and self._from is None:
            return ""
        if origin.age is None:
            return self._reject("that give no age")
        too_old = self._below is not None and origin.age >= self._below
        too_young = self._from is not None and origin.age < self._from
        return self._reject("outside the ages asked for") if too_old or too_young else ""

    def rejects_speaker(self, origin: Origin) -> str:
        """Why this speaker's utterances are left out; or ""."""
        if origin.speaker:
            self._speakers_seen[origin.speaker, origin.role] = None
        if not self._speakers or not (self._insists or origin.speaker):
            return self._reject("by the target child") if origin.role == TARGET_CHILD else ""
        wanted = self._speakers & {"all", _key(origin.speaker), _key(origin.role)}
        return "" if wanted else self._reject("by other speakers")

    def _reject(self, reason: str) -> str:
        self.rejected = True
        return reason

    def check(self) -> list[str]:
        """Refuse a child that does not exist. Return notes on who else is missing."""
        if missing := sorted(self._children - self._names_seen):
            raise WordkindError(f"There is no child called {listing(missing)}. {self.choices()}")
        silent = sorted(self._speakers - self._voices())
        notes = [f"No speaker is called {listing(silent).upper()}."] * bool(
            silent and self._insists
        )
        targets = {_key(code) for code, role in self._speakers_seen if role == TARGET_CHILD}
        if (
            "child" in self._speakers
            and targets
            and self._speakers.isdisjoint({*targets, "all", _key(TARGET_CHILD)})
        ):
            notes.append(
                "In CHAT the role Child is any other child. For the target child, use "
                f"{option('speakers', 'CHI')}."
            )
        if self._childless and (self._named or self._unnamed):
            notes.append(
                f"No target child is named in {counted(len(self._childless), 'file')}, though in "
                f"the others: {listing(self._childless, 3)}. There, every speaker counts as input. "
                "If one is the child, give that speaker the role Target_Child in @Participants."
            )
        return notes

    def _voices(self) -> set[str]:
        """All that the speakers seen so far can be called."""
        return {"all", *(_key(name) for speaker in self._speakers_seen for name in speaker)}

    def choices(self) -> str:
        """The speakers, children and ages that do exist."""
        speakers = [f"{code} ({role})" if role else code for code, role in self._speakers_seen]
        children = [
            f"{child} ({format_age(min(ages))} to {format_age(max(ages))})" if ages else child
            for child, ages in self._ages_seen.items()
        ]
        if speakers and self._speakers and self._speakers.isdisjoint(self._voices()):
            return (
                f"No speaker has such a code or role. Choose with {option('speakers')} among "
                f"{listing(speakers, 20)}."
            )
        if not speakers and not children:
            return (
                "These files name no speakers, children or ages, so leave out "
                f"{option('speakers')}, {option('child')}, {option('younger_than')} and "
                f"{option('older_than')}."
            )
        if self._childless and not children:
            return (
                f"These transcripts have no target child, whom {option('child')} and the ages "
                f"refer to. Give one the role Target_Child in @Participants, or choose with "
                f"{option('speakers')} among {listing(speakers, 20)}."
            )
        return (
            (f"Children: {listing(children, 20)}. " if children else "")
            + (f"Speakers: {listing(speakers, 20)}. " if speakers else "")
            + f"Choose among them with {option('child')}, {option('younger_than')}, "
            f"{option('older_than')} and {option('speakers')}; {option('speakers', 'all')} "
            "includes the target child."
        )
