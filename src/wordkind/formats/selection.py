"""Choose utterances by speaker, child and age."""

import re
import unicodedata

from wordkind.corpus.account import Origin, format_age
from wordkind.errors import WordkindError, listing, option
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
        self.rejected = False

    def rejects(self, origin: Origin, name: str = "") -> str:
        """Why utterances from here are left out, for their recording or their speaker; or ""."""
        if origin not in self._verdicts:
            reason = self.rejects_recording(origin, name) or self.rejects_speaker(origin)
            self._verdicts[origin] = reason
        return self._verdicts[origin]

    def rejects_recording(self, origin: Origin, name: str = "") -> str:
        """Why a recording of this child, whose own ``name`` it may give, is left out; or ""."""
        names = {_key(part) for part in (origin.child, origin.child.rpartition("/")[2], name)}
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
        if not self._speakers:
            return self._reject("by the target child") if origin.role == TARGET_CHILD else ""
        wanted = self._speakers & {"all", _key(origin.speaker), _key(origin.role)}
        return "" if wanted else self._reject("by other speakers")

    def _reject(self, reason: str) -> str:
        self.rejected = True
        return reason

    def check(self) -> list[str]:
        """Refuse a child that does not exist. Return a note on speakers who never speak."""
        if missing := sorted(self._children - self._names_seen):
            raise WordkindError(f"There is no child called {listing(missing)}. {self.choices()}")
        present = {_key(name) for speaker in self._speakers_seen for name in speaker}
        silent = sorted(self._speakers - present - {"all"})
        return [f"No speaker is called {listing(silent).upper()}."] if silent else []

    def choices(self) -> str:
        """The speakers, children and ages that do exist."""
        speakers = [f"{code} ({role})" if role else code for code, role in self._speakers_seen]
        children = [
            f"{child} ({format_age(min(ages))} to {format_age(max(ages))})" if ages else child
            for child, ages in self._ages_seen.items()
        ]
        if not speakers and not children:
            return (
                "These files name no speakers, children or ages, so leave out "
                f"{option('speakers')}, {option('child')}, {option('younger_than')} and "
                f"{option('older_than')}."
            )
        return (
            (f"Children: {listing(children, 20)}. " if children else "")
            + (f"Speakers: {listing(speakers, 20)}. " if speakers else "")
            + f"Choose among them with {option('child')}, {option('younger_than')}, "
            f"{option('older_than')} and {option('speakers')}; {option('speakers', 'all')} "
            "includes the target child."
        )
