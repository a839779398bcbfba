"""The project folder, which keeps all that the user has chosen and decided."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any, Literal, TypeAlias

from filelock import FileLock, Timeout

from wordkind.errors import WordkindError, option
from wordkind.sources.manifest import MANIFEST, parse_manifest
from wordkind.store.folder import check_folder
from wordkind.workbench_server.decisions import Step, are_steps

KIND = "workbench project"
FORMAT = 1
DEFAULT_NAME = "wordkind-project"
JOURNAL, ORIGIN, PROGRESS = "journal.json", "classes.json", "progress.json"

Shelf: TypeAlias = Literal["corpus", "seeds"]
"""A subfolder for the copies of files that were chosen in the page."""
SHELVES: tuple[Shelf, ...] = ("corpus", "seeds")


@dataclass(frozen=True)
class Choices:
    """What to learn from, and how.

    Attributes
    ----------
    corpus, seeds
        The paths that were given on the command line. They are read where they lie.
    options
        The keywords of `learn`.
    own_tags
        Whether the corpus's own tags are seeds.
    confirmed
        Whether the user has asked to learn, so that the project opens at its classes.
    """

    corpus: Sequence[str] = ()
    seeds: Sequence[str] = ()
    options: Mapping[str, Any] = field(default_factory=dict)
    own_tags: bool = False
    confirmed: bool = False


@dataclass(frozen=True)
class Journal:
    """The steps that stand, those that can be redone, and how often either has changed."""

    revision: int = 0
    steps: Sequence[Step] = ()
    undone: Sequence[Step] = ()


def is_project(folder: Path) -> bool:
    """Whether a folder is a workbench's."""
    return (parse_manifest(folder) or {}).get("kind") == KIND


def default_folders() -> Iterator[Path]:
    """wordkind-project, wordkind-project-2 and so on, in the working folder."""
    yield Path(DEFAULT_NAME)
    yield from (Path(f"{DEFAULT_NAME}-{number}") for number in count(2))


def projects_here() -> list[Path]:
    """The projects in the working folder, the one that was last edited first."""
    found = [path.parent for path in Path().glob(f"*/{MANIFEST}") if os.access(path, os.R_OK)]
    return sorted(filter(is_project, found), key=lambda folder: -folder.stat().st_mtime)


class Project:
    """A project, which need not be on the disk yet. Every change is written before it counts."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self._lock = FileLock(self.folder / ".lock", thread_local=False)
        self.choices, self.journal = Choices(), Journal()
        if is_project(self.folder):
            self._load()
        else:
            check_folder(folder, KIND, [JOURNAL, ORIGIN, PROGRESS, *SHELVES])

    def _load(self) -> None:
        manifest = self.read(MANIFEST)
        if manifest.get("format") != FORMAT:
            raise WordkindError(
                f"The project in {self.folder} was made by a newer wordkind. Upgrade to open it."
            )
        try:
            self.choices = Choices(**manifest["choices"])
        except (KeyError, TypeError) as error:
            raise self._damaged(MANIFEST) from error
        match self.read(JOURNAL):
            case None:
                pass
            case {"revision": int(revision), "steps": list(steps), "undone": list(undone)}:
                if not are_steps(steps + undone):
                    raise self._damaged(JOURNAL)
                self.journal = Journal(revision, steps, undone)
            case _:
                raise self._damaged(JOURNAL)

    def claim(self) -> None:
        """Make the folder, and keep other workbenches out of it: they would overwrite edits."""
        if self._lock.is_locked:
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise WordkindError(
                f"Another workbench has {self.folder} open. Use its page or stop it, or choose "
                f"another folder with {option('output')}."
            ) from None
        if is_project(self.folder):
            self._load()  # It may have changed since it was first read.
        else:
            self.choose()

    def release(self) -> None:
        """Let another workbench open the project."""
        self._lock.release()

    def choose(self, **changes: Any) -> None:
        """Change some of the `Choices`."""
        self.claim()
        choices = replace(self.choices, **changes)
        if choices.options.get("classes") != self.choices.options.get("classes"):
            self._give_up_classes()
        copies = (path for shelf in SHELVES for path in (self.folder / shelf).rglob("*"))
        # A reader passes over the files that a manifest lists, should this lie inside a corpus.
        names = [
            JOURNAL,
            ORIGIN,
            PROGRESS,
            *(p.relative_to(self.folder).as_posix() for p in copies),
        ]
        files = dict.fromkeys(sorted(names), "")
        self.write(
            MANIFEST, {"kind": KIND, "format": FORMAT, "choices": asdict(choices), "files": files}
        )
        self.choices = choices

    def _give_up_classes(self) -> None:
        if self.journal.steps:
            raise WordkindError(
                f"{option('classes')} cannot change, as your edits refer to the present classes. "
                "Give two classes one name to merge them, or move a word to a new class to divide "
                "one. To start afresh, undo every edit or make a new project."
            )
        if self.journal.undone:
            self.keep([], [])

    def keep(self, steps: Sequence[Step], undone: Sequence[Step]) -> None:
        """Replace the journal."""
        self.claim()
        journal = Journal(self.journal.revision + 1, steps, undone)
        self.write(JOURNAL, vars(journal))
        self.journal = journal

    def paths(self, shelf: Shelf) -> list[str]:
        """The corpus or the seeds: what was given by its path, then the copies."""
        copies = sorted((self.folder / shelf).glob("[!.]*"))
        return [*getattr(self.choices, shelf), *map(str, copies)]

    def read(self, name: str) -> Any:
        """One of the project's own files, or None if it has not been written yet."""
        try:
            return json.loads((self.folder / name).read_bytes())
        except FileNotFoundError:
            return None
        except ValueError as error:
            raise self._damaged(name) from error

    def write(self, name: str, contents: object) -> None:
        """Replace a file whole, so that neither a kill nor a power cut can leave half of it."""
        draft = self.folder / f".{name}.new"
        with draft.open("wb") as file:
            file.write(json.dumps(contents, ensure_ascii=False).encode(errors="backslashreplace"))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.folder / name)

    def _damaged(self, name: str) -> WordkindError:
        return WordkindError(
            f"{self.folder / name} is damaged, most likely by another program. Restore it from a "
            f"backup, or start a new project in another folder with {option('output')}."
        )
