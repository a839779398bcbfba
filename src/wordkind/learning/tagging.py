"""Use a model: tag text, and find a word's neighbours."""

from typing import Any

import numpy as np

from wordkind.counting.tally import count_contexts, in_columns_of
from wordkind.data.arrays import Floats, Ints
from wordkind.data.corpus import Corpus, match_words
from wordkind.data.counts import OTHER
from wordkind.data.model import UNPLACED, Model
from wordkind.learning.placement import Placer
from wordkind.learning.pos.tokens import classify_in_context
from wordkind.learning.similarity import MAX_CELLS, recall

CANDIDATES = 5000


def classify(model: Model, corpus: Corpus) -> Ints:
    """(tokens,) A class for every token.

    A word that the model has not placed is placed by its contexts in this corpus, and failing
    those goes to the class with the most words.
    """
    known = match_words(corpus.words, model.words)
    if model.provenance.method == "pos":
        return classify_in_context(model, corpus, known)
    classes = np.append(model.classes, np.int32(UNPLACED))[known]
    if len(unseen := np.flatnonzero(classes < 0)):
        learned = model.contexts
        symbols = np.append(learned.symbols, np.int32(OTHER))[known]
        counts = count_contexts(corpus, learned.context, learned.boundaries, symbols)
        placer = Placer.fit(learned.table, model.tree_classes)
        placed = placer.place(in_columns_of(counts, learned)[unseen])
        classes[unseen] = np.where(placed < 0, placer.log_prior.argmax(), placed)
    return classes[corpus.ids]


def similarities(model: Model, words: Ints, among: int | None) -> Floats:
    """(words, among) How like the commonest words these are, by the model's own measure."""
    # Methods without a measure of their own describe a word by the classes next to it.
    settings = {
        "metric": "hellinger",
        "iterations": 1,
        "rule": "network",
        **model.provenance.settings,
    }
    options: dict[str, Any] = {name: settings[name] for name in ("metric", "iterations", "rule")}
    room = min(MAX_CELLS // (4 * model.contexts.table.shape[1]), CANDIDATES)
    targets = model.targets if "targets" in settings else 1
    among = among or max(targets, min(max(int(np.count_nonzero(model.counts >= 5)), 100), room))
    return recall(
        model.contexts, targets, cues=words, among=min(among, len(model.words)), **options
    )
