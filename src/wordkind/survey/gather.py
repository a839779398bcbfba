"""Gather what a model's page shows, within bounds that hold for a corpus of any size."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property

import numpy as np
from scipy.sparse import csr_array

from wordkind.arrays import Ints, percent
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.layers import GLOSSES, MORPHEMES
from wordkind.corpus.seeds import Seeds
from wordkind.corpus.universal import UPOS
from wordkind.corpus.vocabulary import match_words
from wordkind.counting.counts import OTHER
from wordkind.counting.windows import top_words
from wordkind.methods.base import Tagging, method_of
from wordkind.methods.model import Model
from wordkind.survey import class_profiles
from wordkind.survey.agreement import agreement_with_tags
from wordkind.survey.command import next_command
from wordkind.survey.contents import (
    Classes,
    Contexts,
    Lexicon,
    Order,
    Suggested,
    Survey,
    Text,
    TokenClasses,
)
from wordkind.survey.evidence import Evidence
from wordkind.survey.excerpts import excerpt, spread
from wordkind.survey.likeness import compare_words, doubtful_words
from wordkind.survey.numbering import Numbering, numbers_by_label
from wordkind.survey.privacy import hidden_words
from wordkind.survey.tagging import tagged_tokens, token_classes

WHOLE_VOCABULARY = 150_000
LISTED_WORDS = 60_000
"""How many words the page holds of a vocabulary that is too large to hold whole."""
TEXT_TOKENS = 1_200_000
CONTEXT_TOKENS = 8_000_000
"""Contexts and the order of classes are counted in one sample, so that their counts agree."""
SHARED_CONTEXT = 3
"""Without sentences a context must be this common, or single pairs could be chained into them."""
CARRIED_TOKENS = 20_000
"""More tagged tokens than this would swell a file of seeds, in which each quotes its sentence."""


def survey(model: Model, evidence: Evidence, *, sentences: bool) -> Survey:
    """The model beside whatever is at hand of its corpus."""
    surveyor = Surveyor(model, model.seeds, evidence, sentences=sentences)
    return surveyor.survey(model, Numbering.of(model))


class Surveyor:
    """Surveys a model, and any that are learned from corrections to it.

    What does not depend on the classes is worked out once. The page shows ``seeds`` as labels that
    were given before it was made. A ``private`` page holds the whole corpus, and hides nothing.
    """

    def __init__(
        self,
        model: Model,
        seeds: Seeds,
        evidence: Evidence,
        *,
        sentences: bool,
        private: bool = False,
    ) -> None:
        self._seeds, self._evidence, self._sentences = seeds, evidence, sentences
        corpus, types = evidence.corpus, len(model.words)
        self._listed = types if private or types <= WHOLE_VOCABULARY else LISTED_WORDS
        self._seed_ids = match_words(list(seeds.words), model.words)
        shown = np.arange(types) < self._listed
        # However rare, seeds must reach the next file of seeds, and each leaf needs a word.
        shown[self._seed_ids[self._seed_ids >= 0]] = True
        shown[np.unique(model.leaves, return_index=True)[1]] = True
        self._part: Corpus | None = None
        self.text: Text | None = None
        self._tagged: Ints = np.empty(0, np.int64)
        if corpus is not None and sentences:
            part, running = excerpt(corpus, self._listed, corpus.tokens if private else TEXT_TOKENS)
            shown[part.ids] = True
            self._part, self._tagged = part, tagged_tokens(part, seeds.sentences)[0]
            self.text = _text(part, running, np.cumsum(shown) - 1, private=private)
        self._words = np.flatnonzero(shown)
        spellings = model.words if private else hidden_words(model.words, corpus)
        self._spellings = [spellings[word] for word in self._words.tolist()]
        self._hidden = np.array(
            [word for word in self._words.tolist() if spellings[word] != model.words[word]], int
        )
        glosses = [model.glosses[word] for word in self._words.tolist()] if model.glosses else []
        self._glosses = glosses if private else _without_private(glosses, self._place(self._hidden))
        self._neighbours, self._places = compare_words(model)

    def survey(self, model: Model, numbering: Numbering) -> Survey:
        """A model with the first one's words, with its classes under these numbers."""
        corpus, words, classes = self._evidence.corpus, self._words, numbering(model.classes)
        tagged = corpus is not None and corpus.tags is not None

        @cache  # The text and the scores are often of the same tokens.
        def tag(part: Corpus) -> Tagging:
            tagging = method_of(model).tag(model, part.without_tags())
            return tagging._replace(classes=numbering(tagging.classes))

        return Survey(
            title=model.describe(),
            signature=model.signature,
            method=model.provenance.method,
            unit=model.unit,
            types=len(model.words),
            tokens=int(model.counts.sum()),
            lexicon=self._lexicon(model, numbering),
            classes=_classes(model, numbering, self._listed),
            suggested=_suggested(model, numbering, words),
            tree=model.tree,
            leaf_classes=numbering(model.leaf_classes),
            leaf_sizes=np.bincount(model.leaves[model.leaves >= 0], minlength=model.tree.leaves),
            weighted=method_of(model).tree_of_words,
            neighbours=self._neighbours,
            places=self._places,
            doubtful=self._place(doubtful_words(model, self._neighbours)),
            contexts=self._contexts(classes),
            order=_order(model, numbering, corpus),
            text=self.text,
            tagging=self._token_classes(model, classes, tag),
            agreement=agreement_with_tags(corpus, tag, classes, numbering.size, words)
            if corpus and tagged
            else None,
            tagged=tagged,
            withheld=not self._sentences
            and (corpus is not None or self._evidence.pairs is not None),
            command=next_command(
                model,
                self._evidence,
                sentences=self.text is not None,
                needs_folder=not self._carries_seeds,
            ),
        )

    def _place(self, ids: Ints) -> Ints:
        """Where some words are on the page, without those that it lacks."""
        return np.searchsorted(self._words, ids[np.isin(ids, self._words)])

    @cached_property
    def _carries_seeds(self) -> bool:
        """Whether the page can write all of the model's seeds into its own file of seeds."""
        seeds, part = self._seeds, self._part
        if (
            seeds.stems
            or seeds.affixes
            or (self._seed_ids < 0).any()
            or np.isin(self._seed_ids, self._hidden).any()
        ):
            return False
        if not seeds.sentences:
            return True
        tokens = sum(tag is not None for sentence in seeds.sentences for tag in sentence.tags)
        if part is None or part.tokens < part.counts.sum():
            return False
        owners = np.searchsorted(part.offsets, self._tagged, "right") - 1
        has_hidden = np.logical_or.reduceat(np.isin(part.ids, self._hidden), part.offsets[:-1])
        return len(self._tagged) == tokens <= CARRIED_TOKENS and not has_hidden[owners].any()

    def _lexicon(self, model: Model, numbering: Numbering) -> Lexicon:
        words, numbers = self._words, numbers_by_label(numbering.names)
        confidence = model.details.get("confidence")
        places = np.searchsorted(words, self._seed_ids).tolist()
        given = zip(self._seed_ids.tolist(), places, self._seeds.words.values(), strict=True)
        has_second = (model.second_classes >= 0).any()
        return Lexicon(
            words=self._spellings,
            glosses=self._glosses,
            hidden=self._place(self._hidden),
            counts=model.counts[words],
            classes=numbering(model.classes[words]),
            leaves=model.leaves[words],
            confidence=None if confidence is None else percent(confidence[words]),
            second_classes=numbering(model.second_classes[words]) if has_second else None,
            second_shares=percent(model.second_confidence[words]) if has_second else None,
            seeds=sorted(
                (place, [numbers[label] for label in labels if label in numbers])
                for word, place, labels in given
                if word >= 0
            ),
        )

    @cached_property
    def _adjacent(self) -> tuple[csr_array, int] | None:
        """The listed words by their contexts, and the tokens that they were counted in."""
        corpus, pairs = self._evidence.corpus, self._evidence.pairs
        if pairs is not None:
            return class_profiles.adjacent_words(pairs, self._listed), int(pairs.counts.sum())
        if corpus is None:
            return None
        parts = spread(corpus, CONTEXT_TOKENS)
        symbols = top_words(len(corpus.words), class_profiles.CONTEXT_WORDS)
        table = class_profiles.count_adjacent(parts, symbols, self._listed)
        return table, sum(part.tokens for part in parts)

    def _contexts(self, classes: Ints) -> Contexts | None:
        if self._adjacent is None:
            return None
        (table, tokens), least = self._adjacent, 1 if self._sentences else SHARED_CONTEXT
        return class_profiles.telling_contexts(table, classes, least=least, tokens=tokens)

    def _token_classes(
        self, model: Model, classes: Ints, tag: Callable[[Corpus], Tagging]
    ) -> TokenClasses | None:
        if self._part is None:
            return None
        of_words = classes[self._part.ids]
        in_context = "confidence" in model.details or (model.second_classes >= 0).any()
        return token_classes(
            of_words, tag(self._part) if in_context else Tagging(of_words), self._tagged
        )


def _without_private(glosses: Sequence[str], hidden: Ints) -> list[str]:
    """Glosses, but for addresses and phone numbers, and for those at the ``hidden`` places."""
    shown = hidden_words(glosses, None)
    for place in hidden.tolist() if shown else ():
        shown[place] = ""
    return shown


def _text(part: Corpus, running: int, places: Ints, *, private: bool) -> Text:
    layers = {name: part.layers[name] for name in (MORPHEMES, GLOSSES) if name in part.layers}
    if not private:
        layers = {
            name: replace(layer, values=hidden_words(layer.values, None))
            for name, layer in layers.items()
        }
    return Text(places[part.ids], np.diff(part.offsets), part.gaps, running, layers)


def _classes(model: Model, numbering: Numbering, listed: int) -> Classes:
    spelled = listed if model.unit in ("word", "morpheme") else 0
    classes, size = numbering(model.classes), numbering.size
    placed = classes >= 0
    return Classes(
        names=numbering.names,
        learned=np.unique(numbering.numbers),
        types=np.bincount(classes[placed], minlength=size),
        tokens=np.bincount(classes[placed], model.counts[placed], size).astype(np.int64),
        affixes=class_profiles.telling_affixes(model.words[:spelled], classes[:spelled], size),
    )


def _suggested(model: Model, numbering: Numbering, words: Ints) -> Suggested | None:
    of_words, of_classes = model.word_suggestions, model.class_suggestions
    if of_words is None or of_classes is None:
        return None
    tags, percentages = np.full(numbering.size, -1), np.zeros(numbering.size, np.int32)
    numbers = numbering.numbers[: len(of_classes.tags)]
    tags[numbers], percentages[numbers] = of_classes.tags, of_classes.percentages
    return Suggested(
        tags=UPOS,
        of_words=of_words.tags[words],
        word_percentages=of_words.percentages[words],
        of_classes=tags,
        class_percentages=percentages,
    )


def _order(model: Model, numbering: Numbering, corpus: Corpus | None) -> Order | None:
    classes = numbering(model.classes)
    if method_of(model).contexts_are_classes:
        table = class_profiles.summed_by_class(model.contexts.table, classes)
        by_class, tokens = class_profiles.as_contexts(table), int(model.counts.sum())
        return class_profiles.class_order(by_class, classes, model.contexts.symbols, tokens)
    if corpus is None:
        return None
    parts, symbols = spread(corpus, CONTEXT_TOKENS), np.where(classes < 0, OTHER, classes)
    table = class_profiles.count_adjacent(parts, symbols, len(model.words))
    by_class = class_profiles.summed_by_class(table, classes)
    return class_profiles.class_order(
        by_class, classes, symbols, sum(part.tokens for part in parts)
    )
