"""What a method is: how it learns, what it saves, and how its models tag and compare words."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from wordkind.arrays import Bools, Floats, Ints
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.seeds import Seeds
from wordkind.counting.counts import OTHER
from wordkind.counting.pairs import Pairs
from wordkind.errors import WordkindError, option
from wordkind.methods.model import UNPLACED, Model
from wordkind.methods.placement import token_placer_of
from wordkind.methods.registry import method_named
from wordkind.methods.settings import Learning
from wordkind.methods.similarity import MAX_CELLS, recall

CANDIDATES = 5000
"""By default a word's neighbours are sought among at most so many of the commonest words."""

Settings = TypeVar("Settings", bound=Learning)


class Material(Protocol):
    """All that a learner can ask for. The corpus's gold tags reach it only as the user's seeds."""

    def corpus(self) -> Corpus:
        """The whole corpus, without its tags or anything made from them."""

    def pairs(self) -> Pairs:
        """The counts of adjacent words. Unless `corpus` was asked for, the text is streamed."""

    def seeds(self, given: object) -> Seeds:
        """The labels in a mapping, a file or a corpus that the user gave."""


class Tagging(NamedTuple):
    """(tokens,) Each token's label and, if the method can tell, how sure that is, in per cent.

    ``given`` marks the tokens whose label the user gave. Punctuation for which a model with seeds
    has no label gets the number after its last.
    """

    classes: Ints
    confidence: Ints | None = None
    given: Bools | None = None


class Method(ABC, Generic[Settings]):
    """A way of finding word classes. Only `learn` has to be written; the rest suits any model."""

    state: ClassVar[tuple[str, ...]] = ()
    """The arrays in `Model.details`, which are saved and loaded with the model."""
    streams: ClassVar[bool] = False
    """Whether it needs only `Material.pairs`, and so takes `Resources` and saved counts."""
    tree_of_words: ClassVar[bool] = False
    """Whether each leaf is one word. Such a tree serves any cut, which sets its outliers aside."""
    contexts_are_classes: ClassVar[bool] = False
    """Whether the symbols in `Model.contexts` are the model's own classes, or parts of them."""

    @abstractmethod
    def learn(self, material: Material, settings: Settings) -> Model:
        """Find the classes."""

    def carry_on(self, model: Model, material: Material) -> Model:
        """The model with the words of another text, under the same classes and tree."""
        raise WordkindError(
            f"A model of the method {model.provenance.method} cannot be carried on, since its tree "
            "is of the words of one text. Learn from all of the text, or use "
            f"{option('method', 'brown')}."
        )

    def tag(
        self, model: Model, corpus: Corpus, earlier: Mapping[str, int] | None = None
    ) -> Tagging:
        """A class for every token, which depends on nothing beyond its own utterance.

        A word that the model has not placed is placed by each token's context. For a text that is
        tagged in parts, ``earlier`` counts the user's tagged sentences in the parts before.
        """
        known = model.index.find(corpus.words)
        classes = np.where(known < 0, UNPLACED, model.classes[known])[corpus.ids]
        if (classes < 0).any():
            symbols = np.where(known < 0, OTHER, model.contexts.symbols[known])
            classes[classes < 0] = token_placer_of(model).place(corpus, symbols, classes < 0)
        return Tagging(classes)

    def tag_universally(
        self, model: Model, corpus: Corpus, earlier: Mapping[str, int] | None = None
    ) -> Tagging:
        """A universal tag for every token, as an index into `UPOS`."""
        raise WordkindError(
            "This model has no universal tags: it was learned without the prior, which only the "
            f"default method uses, on words. Learn it again with neither {option('prior', False)} "
            f"nor {option('spelling', False)}, or leave {option('labels')} out."
        )

    def similarities(self, model: Model, words: Ints, among: int | None) -> Floats:
        """(words, among) How like the commonest words these are."""
        measure = self.measure(model)
        room = min(MAX_CELLS // (4 * model.contexts.table.shape[1]), CANDIDATES)
        common = max(int(np.count_nonzero(model.counts >= 5)), 100)
        among = min(among or max(measure["targets"], min(common, room)), len(model.words))
        return recall(model.contexts, cues=words, among=among, **measure)

    def measure(self, model: Model) -> Mapping[str, Any]:
        """The keywords of `recall` by which the model's words are compared."""
        return {"targets": 1, "metric": "hellinger", "iterations": 1}


def method_of(model: Model) -> Method[Any]:
    """The method that made a model."""
    return method_named(model.provenance.method)
