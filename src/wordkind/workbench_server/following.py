"""Keep the model, its questions and its accuracy up with the journal, in the background."""

import threading
from functools import partial
from typing import Any

from wordkind.methods.model import Model
from wordkind.workbench_server.advice import assessment, questions
from wordkind.workbench_server.decisions import Decisions
from wordkind.workbench_server.jobs import Job, Worker
from wordkind.workbench_server.project import PROGRESS, Project
from wordkind.workbench_server.rounds import Rounds

ASSESSED_EVERY, PAUSE_SECONDS = 10, 4
"""Estimating the accuracy slows the model's following, and one answer hardly changes it. So it
waits for so many answers, or for such a pause."""


class Follower:
    """After each edit the model follows, and then the questions. Edits in a row share one round."""

    def __init__(self, rounds: Rounds, project: Project, worker: Worker) -> None:
        self.rounds, self._project, self._learner = rounds, project, worker
        self._assessor = Worker()
        self._following = self._assessing = Job("", finished=True)
        self._next_edit = threading.Event()
        self._is_stopped = False
        self._followed = self._asked = -1
        self._assessed = -ASSESSED_EVERY
        self._surveys, self._published = 0, rounds.shown
        self._advices = 0
        curve = (project.read(PROGRESS) or {}).get("curve", [])
        self.advice: dict[str, Any] = {
            "questions": [],
            "slips": [],
            "accuracy": None,
            "is_assessed": False,
            "curve": curve,
        }
        self.catch_up()

    @property
    def survey(self) -> bytes:
        """The survey of the model that is shown, as JSON."""
        return self._published.survey

    def status(self) -> dict[str, Any]:
        """The journal's revision that the model has followed, and numbers that change with it."""
        return {
            "followed": self._followed,
            "survey": self._surveys,
            "advice": self._advices,
            "is_asking": self._following.running,
            "is_assessing": self._following.running or self._assessing.running,
            "error": self._following.error or self._assessing.error,
        }

    def catch_up(self) -> None:
        """Follow the journal as it now stands."""
        self._next_edit.set()
        self._following, self._next_edit = Job("Following"), threading.Event()
        self._learner.start(self._following, partial(self._follow, self._next_edit))

    def settle(self) -> Model:
        """The model to export. Call this on the learner's thread."""
        model = self.rounds.settle(self._project.journal.steps)
        self._publish()
        return model

    def stop(self) -> None:
        """Give up following."""
        self._is_stopped = self._following.cancelled = self._assessing.cancelled = True
        self._next_edit.set()
        self._assessor.stop()

    def _follow(self, next_edit: threading.Event) -> None:
        if next_edit.is_set():
            return
        journal, rounds = self._project.journal, self.rounds
        rounds.follow(journal.steps)
        self._publish()
        self._followed = journal.revision
        decisions, shown = rounds.decisions(journal.steps), rounds.shown
        # Answers that agree with the model have not been learned from. They can wait.
        model = shown.model if decisions == shown.decisions else None
        if model or self._asked < 0:
            self._ask(shown.model, shown.decisions, journal.revision)
        job = self._assessing = Job("Assessing")
        work = partial(self._assess, job, model, decisions, journal.revision, next_edit)
        self._assessor.start(job, work)

    def _publish(self) -> None:
        if self._published is not self.rounds.shown:
            self._published = self.rounds.shown
            self._surveys += 1
        if not self._is_stopped:
            shown, curve = self._published, self.advice["curve"]
            self._project.write(
                PROGRESS, {"steps": shown.steps, "settled": shown.settled, "curve": curve}
            )

    def _ask(self, model: Model, decisions: Decisions, revision: int) -> None:
        if revision >= self._asked:
            self._asked = revision
            self._advise(questions(model, self.rounds.corpus, decisions))

    def _assess(
        self,
        job: Job,
        model: Model | None,
        decisions: Decisions,
        revision: int,
        next_edit: threading.Event,
    ) -> None:
        is_due = abs(decisions.answers - self._assessed) >= ASSESSED_EVERY
        if job is not self._assessing or (not is_due and next_edit.wait(PAUSE_SECONDS)):
            return
        self._assessed = decisions.answers
        if model is None:
            model = self.rounds.learn(decisions)
            self._ask(model, decisions, revision)
        found = assessment(model, self.rounds.corpus, decisions, self.advice["curve"])
        self._advise(found | {"is_assessed": True})

    def _advise(self, news: dict[str, Any]) -> None:
        self.advice.update(news)
        self._advices += 1
