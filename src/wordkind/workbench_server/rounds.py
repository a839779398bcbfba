"""The model that the page shows, and how it follows the user's edits."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from wordkind.arrays import Ints
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.seeds import Seeds
from wordkind.formats.options import ReadOptions
from wordkind.methods.model import Model
from wordkind.methods.pos.settings import PartsOfSpeech
from wordkind.models.learn import learn
from wordkind.progress import announce
from wordkind.report.pages import as_json
from wordkind.survey.evidence import Evidence
from wordkind.survey.gather import Surveyor
from wordkind.survey.numbering import Numbering
from wordkind.survey.tagging import tagged_tokens
from wordkind.workbench_server.decisions import Decisions, Step
from wordkind.workbench_server.origin import (
    Origin,
    as_sentences,
    as_spelled_in,
    by_spelling,
    seeds_for,
)
from wordkind.workbench_server.project import ORIGIN, PROGRESS, Project

KEPT_ROUNDS = 8
"""So many moves can be undone without learning again, which restores exactly what was shown."""


@dataclass(frozen=True, eq=False)
class Round:
    """A model, the decisions that it was learned from, and what the page shows of it.

    ``classes`` and ``token_classes`` hold the page's numbers. To make it again, follow the
    ``steps``, and then settle any steps that are ``settled``.
    """

    model: Model
    decisions: Decisions
    steps: Sequence[Step]
    classes: Ints
    token_classes: Ints
    survey: bytes
    settled: Sequence[Step] | None = None


class Rounds:
    """Learns from a corpus, and again whenever an edit moves something."""

    def __init__(self, corpus: Corpus, project: Project) -> None:
        choices = project.choices
        self.corpus, self._project = corpus, project
        self.reading = ReadOptions.among(choices.options)
        self._settings: Mapping[str, Any] = PartsOfSpeech.given_in(choices.options)
        given: list[Path | Corpus] = [
            *map(Path, project.paths("seeds")),
            *[corpus] * choices.own_tags,
        ]
        first = learn(corpus, seeds=given or None, **self._settings)
        announce("Drawing the classes")
        self.brought = as_spelled_in(corpus.words, first.seeds)
        self._find_origin(first)
        evidence = Evidence(corpus, options=self.reading)
        self._surveyor = Surveyor(first, self.brought, evidence, sentences=True, private=True)
        self.text = as_json(self._surveyor.text).encode()
        self._word_ids = {word: at for at, word in enumerate(corpus.words)}
        self._earlier: deque[Round] = deque(maxlen=KEPT_ROUNDS)
        self._first: list[Round] = []
        if first.signature == self.origin.signature:
            self._first.append(self._round(first, [], Numbering.of(first)))
        progress = (project.journal.steps and project.read(PROGRESS)) or {}
        self.shown = self._round_for(progress.get("steps", []))
        if settled := progress.get("settled"):
            self.settle(settled)

    def _find_origin(self, first: Model) -> None:
        """Once there are edits the origin stays, even if the files or the options change."""
        journal, kept = self._project.journal, self._project.read(ORIGIN)
        steps = [*journal.steps, *journal.undone]
        self.origin = Origin(**kept) if kept and steps else Origin.of(first)
        if self.origin.signature != first.signature:
            unedited = self.learn(self.decisions([]))
            self.origin = self.origin.extended_by(unedited, len(self.decisions(steps).names))
        self._project.write(ORIGIN, vars(self.origin))

    def decisions(self, steps: Sequence[Step]) -> Decisions:
        """What some steps amount to in this project."""
        return Decisions.of(self.origin.names, steps)

    def follow(self, steps: Sequence[Step]) -> None:
        """Show a model that these steps only name or agree with. It may have to be learned."""
        self.shown = self._round_for(steps)

    def settle(self, steps: Sequence[Step]) -> Model:
        """A model with the classes that are shown, and with every name and every answer."""
        self.follow(steps)
        shown, decisions = self.shown, self.decisions(steps)
        if decisions != shown.decisions:
            seeds = replace(
                seeds_for(decisions, self.origin, self.brought),
                classes=decisions.labelled(by_spelling(self.corpus.words, shown.classes)),
                answered=shown.model.seeds.answered,
                guessed=(),
            )
            model = self._learn_from(seeds)
            self.shown = replace(self._round(model, steps), steps=shown.steps, settled=steps)
            self._earlier.appendleft(self.shown)
        return self.shown.model

    def learn(self, decisions: Decisions) -> Model:
        """The model that some decisions give, starting from the origin's classes."""
        return self._learn_from(seeds_for(decisions, self.origin, self.brought))

    def _learn_from(self, seeds: Seeds) -> Model:
        settings = {name: value for name, value in self._settings.items() if name != "classes"}
        return learn(self.corpus, seeds=seeds, **settings)

    def _round_for(self, steps: Sequence[Step]) -> Round:
        decisions = self.decisions(steps)
        at_hand = [*self._earlier, *self._first]
        found = next((known for known in at_hand if self._agree(decisions, known)), None)
        found = found or self._round(self.learn(decisions), steps)
        if found in self._earlier:
            self._earlier.remove(found)
        self._earlier.appendleft(found)
        return found

    def _round(
        self, model: Model, steps: Sequence[Step], numbering: Numbering | None = None
    ) -> Round:
        decisions = self.decisions(steps)
        numbering = numbering or Numbering.by_names(model, decisions.names)
        # The page takes the steps itself, starting from the first names.
        unnamed = [""] * (len(decisions.names) - len(self.origin.names))
        names = [*self.origin.names, *unnamed, *numbering.names[len(decisions.names) :]]
        survey = self._surveyor.survey(model, replace(numbering, names=names))
        assert survey.tagging
        classes = survey.lexicon.classes
        token_classes = classes.astype(np.int16)[self.corpus.ids]
        token_classes[survey.tagging.switched] = survey.tagging.classes
        without_text = as_json(replace(survey, text=None)).encode()
        return Round(model, decisions, steps, classes, token_classes, without_text)

    def _agree(self, now: Decisions, known: Round) -> bool:
        """Whether all that has been decided since a round only names, merges or confirms."""
        before = known.decisions
        renamings = {(label, now.label(number)) for number, label in enumerate(before.labels)}
        is_parted = len(renamings) > len(set(before.labels))
        is_undone = (
            before.words.keys() - now.words.keys() or before.tokens.keys() - now.tokens.keys()
        )
        if is_parted or is_undone:
            return False
        return self._words_agree(now, known) and self._tokens_agree(now, known)

    def _words_agree(self, now: Decisions, known: Round) -> bool:
        before = known.decisions.words

        def agrees(word: str, classes: tuple[int, ...]) -> bool:
            if classes == before.get(word) or word not in self._word_ids:
                return True
            if not classes:
                # It was unchecked, which matters only if the model had learned from it.
                return not (before.get(word) or word in self.brought.words)
            allowed = before.get(word) or (int(known.classes[self._word_ids[word]]),)
            return set(map(now.label, classes)) == set(map(now.label, allowed))

        return all(map(agrees, now.words, now.words.values()))

    def _tokens_agree(self, now: Decisions, known: Round) -> bool:
        before, corpus = known.decisions.tokens, self.corpus

        def shown(token: int) -> str:
            """The page shows a token in its word's class, if that is checked."""
            allowed = now.words.get(corpus.words[corpus.ids[token]], ())
            return now.label(allowed[0] if len(allowed) == 1 else int(known.token_classes[token]))

        new = {address: n for address, n in now.tokens.items() if n != before.get(address)}
        tokens, labels = tagged_tokens(corpus, as_sentences(new, now))
        return list(map(shown, tokens.tolist())) == labels
