"""One running workbench: its project, the work in hand, and what the page can ask of it."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from wordkind.corpus.corpus import Corpus
from wordkind.errors import WordkindError
from wordkind.formats.options import ReadOptions
from wordkind.models.seeds import read_seeds
from wordkind.progress import announce
from wordkind.reading.read import read_as
from wordkind.survey.evidence import Evidence
from wordkind.workbench_server import uploads
from wordkind.workbench_server.colleague import step_from
from wordkind.workbench_server.decisions import Step
from wordkind.workbench_server.exports import EXPORTS, Download, Result
from wordkind.workbench_server.following import Follower
from wordkind.workbench_server.jobs import Job, Worker
from wordkind.workbench_server.origin import as_spelled_in, by_spelling
from wordkind.workbench_server.preview import changed_options, option_fields, preview
from wordkind.workbench_server.project import SHELVES, Project, Shelf, projects_here
from wordkind.workbench_server.rounds import Rounds

Value = TypeVar("Value")


class Workbench:
    """Requests call these methods from one thread, and none of them waits for slow work.

    Until there is a `Follower` the page shows the files, and after that the classes.
    """

    def __init__(self, project: Project) -> None:
        self.project = project
        self.follower: Follower | None = None
        self._worker, self._lock = Worker(), threading.Lock()
        self._job = Job("", finished=True)
        self._corpus: Corpus | None = None
        self._preview: dict[str, Any] | None = None
        self._warnings: list[str] = []
        self._changes = self._openings = 0

    def resume(self) -> None:
        """Go as far as the project's choices allow."""
        if self.project.paths("corpus"):
            self.project.claim()
            if self.project.choices.confirmed:
                self.learn()
            else:
                self.read()

    def close(self) -> None:
        """Stop all work, and let go of the project."""
        self._forget()
        self._worker.stop()
        self.project.release()

    def status(self) -> dict[str, Any]:
        """The work in hand, and a number for each thing that the page may have to fetch again."""
        job, follower = self._job, self.follower
        return {
            "job": {"name": job.name, "progress": job.progress} if job.running else None,
            "error": job.error and self.shortened(job.error),
            "files": self._changes,
            "opening": self._openings if follower else None,
            "journal": self.project.journal.revision,
            "model": follower and follower.status(),
        }

    def files(self) -> dict[str, Any]:
        """What has been chosen, and what was read from it."""
        project = self.project
        others = [] if project.paths("corpus") else projects_here()
        return {
            "version": self._changes,
            "folder": str(project.folder),
            **{shelf: list(map(self.shortened, project.paths(shelf))) for shelf in SHELVES},
            "options": project.choices.options,
            "fields": option_fields(),
            "own_tags": project.choices.own_tags,
            "edits": len(project.journal.steps),
            "read": self._preview,
            "warnings": self._warnings,
            "most_bytes": uploads.MOST_BYTES,
            "projects": [_summary(path) for path in others if path.absolute() != project.folder],
        }

    def shortened(self, text: str) -> str:
        """A path or a message in which the copy of a file goes by the name of the original."""
        for shelf in SHELVES:
            folder = self.project.folder / shelf
            text = text.replace(f"{folder.as_posix()}/", "").replace(f"{folder}{os.sep}", "")
        return text

    def open(self, name: str) -> None:
        """Turn to one of the projects that `files` offers."""
        if name not in [project["name"] for project in self.files()["projects"]]:
            raise WordkindError(f"There is no project {name} to open. Reload the page.")
        project = Project(Path(name))
        project.claim()
        self._forget()
        self.project.release()
        self.project = project
        self.resume()

    def shelf_for_upload(self, shelf: Shelf) -> Path:
        """The folder for a copy. What was read or learned no longer holds."""
        self.project.claim()
        self._forget(corpus=shelf == "corpus")
        return self.project.folder / shelf

    def remove(self, shelf: Shelf, name: str) -> None:
        """Take a file out of the project. Only a copy is ever deleted."""
        given = getattr(self.project.choices, shelf)
        self._forget(corpus=shelf == "corpus")
        for path in self.project.paths(shelf):
            if self.shortened(path) == name and path not in given:
                uploads.discard(Path(path))
        self.project.choose(**{shelf: [path for path in given if path != name]})
        self.read()

    def read(self, changes: object = None) -> None:
        """Go back to the files, and read them with these changes to the options."""
        self._choose(changes, confirmed=False)
        if self.project.paths("corpus"):
            self._start("Reading", self._read)

    def learn(self, changes: object = None, *, own_tags: bool | None = None) -> None:
        """Learn the classes, and go on to them."""
        if not self.project.paths("corpus"):
            raise WordkindError("There is nothing to learn from yet. Choose your files first.")
        own_tags = self.project.choices.own_tags if own_tags is None else own_tags
        self._choose(changes, own_tags=own_tags, confirmed=True)
        self._start("Learning", self._learn)

    def cancel(self) -> None:
        """Give up the work in hand. Its thread stops at its next report of progress."""
        with self._lock:
            self._job.cancelled = True

    def keep(self, steps: Sequence[Step], undone: Sequence[Step]) -> None:
        """Save the journal, and let the model follow it."""
        self.project.keep(steps, undone)
        if self.follower:
            self.follower.catch_up()

    def export(self, kind: str) -> Future[Download]:
        """One of `EXPORTS`, from the model as the page shows it."""
        follower, sources = self.learned(), self.project.paths("corpus")
        rounds, options = follower.rounds, ReadOptions.given_in(self.project.choices.options)

        def work(_: Job) -> Download:
            evidence = Evidence(rounds.corpus, options=rounds.reading)
            return EXPORTS[kind](
                Result(follower.settle(), evidence, sources, options, self.shortened)
            )

        return self._start("Exporting", work)

    def bring_in(self, file: Path) -> Future[tuple[dict[str, Any], list[str]]]:
        """The step that would add a file's corrections, and notes on what it leaves out."""
        rounds = self.learned().rounds

        def work(_: Job) -> tuple[dict[str, Any], list[str]]:
            words = rounds.corpus.words
            theirs = as_spelled_in(words, read_seeds(file, ReadOptions()))
            ours = rounds.decisions(self.project.journal.steps)
            given = rounds.origin.as_decisions(rounds.brought)
            classes = by_spelling(words, rounds.shown.classes)
            return step_from(file.name, theirs, ours, given, classes)

        return self._start("Bringing in", work)

    def learned(self) -> Follower:
        """The follower, for a request that needs the classes."""
        if self.follower is None:
            raise WordkindError("The classes are not learned yet. Reload the page.")
        return self.follower

    def _choose(self, changes: object, **choices: bool) -> None:
        """Change the options, and drop whatever depended on them."""
        before = dict(self.project.choices.options)
        options = changed_options(before, changes or {})
        self.project.choose(options=options, **choices)
        self._forget(corpus=ReadOptions.among(options) != ReadOptions.among(before))

    def _start(self, name: str, work: Callable[[Job], Value]) -> Future[Value]:
        self._job = Job(name)
        return self._worker.start(self._job, partial(work, self._job))

    def _forget(self, *, corpus: bool = True) -> None:
        """Cancel all work, and drop the classes and perhaps what was read."""
        with self._lock:
            self._job.cancelled, self._job.error = True, None
            if self.follower:
                self.follower.stop()
            self.follower, self._warnings = None, []
            if corpus:
                self._corpus = self._preview = None
            self._changes += 1

    def _read(self, job: Job) -> Corpus:
        if (corpus := self._corpus) is None:
            options = ReadOptions.among(self.project.choices.options)
            corpus = read_as(list(map(Path, self.project.paths("corpus"))), options, layers=True)
            found = preview(corpus)
            found["notes"] = list(map(self.shortened, found["notes"]))
            with self._lock:
                announce("Reading")  # A job that has been cancelled stops here.
                self._corpus, self._preview = corpus, found
                self._changes += 1
            job.notes.clear()
        return corpus

    def _learn(self, job: Job) -> None:
        rounds = Rounds(self._read(job), self.project)
        with self._lock:
            announce("Opening")  # A job that has been cancelled stops here.
            self._warnings = list(dict.fromkeys(note for note, warns in job.notes if warns))
            self.follower = Follower(rounds, self.project, self._worker)
            self._openings += 1
            self._changes += 1


def _summary(folder: Path) -> dict[str, Any]:
    summary: dict[str, Any] = {"name": folder.name, "corpus": [], "edits": 0}
    with suppress(WordkindError):  # To open it will explain what is wrong.
        project = Project(folder)
        summary["corpus"] = [Path(path).name for path in project.paths("corpus")]
        summary["edits"] = len(project.journal.steps)
    return summary
