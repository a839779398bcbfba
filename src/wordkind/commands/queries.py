"""`neighbours`, `tag` and `score`: what a model can be asked."""

import difflib
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from wordkind.commands.corpora import CorpusLike, read
from wordkind.commands.models import ModelLike, load
from wordkind.data.arrays import Ints
from wordkind.data.corpus import Corpus, match_words
from wordkind.data.errors import WordkindError, listing
from wordkind.data.model import Model
from wordkind.data.neighbours import Neighbour, Neighbours
from wordkind.data.provenance import Provenance
from wordkind.data.scores import Scores
from wordkind.learning.tagging import classify, similarities
from wordkind.reading.class_files import read_class_file
from wordkind.scoring.classes import score_classes
from wordkind.store.folder import digest


def neighbours(
    model: ModelLike, *words: str | Iterable[str], top: int = 10, among: int | None = None
) -> Neighbours:
    """The ``top`` words whose distributions are most like each word's, nearest first.

    They are sought ``among`` so many of the commonest words; by default, up to 5,000.
    """
    model = load(model)
    asked = [word for item in words for word in ([item] if isinstance(item, str) else item)]
    if top < 1 or not asked or (among is not None and among < 1):
        raise WordkindError("Name at least one word, and ask for at least one neighbour.")
    ids = match_words(asked, model.words)
    if missing := [word for word, found in zip(asked, ids, strict=True) if found < 0]:
        close = difflib.get_close_matches(missing[0], model.words[:20_000])
        raise WordkindError(
            f"The model's corpus does not have {listing(map(repr, missing))}. "
            + (f"Did you mean {listing(close)}?" if close else "lexicon.tsv lists its words.")
        )
    lists = {}
    for word, own, row in zip(asked, ids, similarities(model, ids, among), strict=True):
        # A word with no contexts is like nothing.
        nearest = [
            at for at in np.argsort(-row, kind="stable")[: top + 1] if at != own and row.any()
        ]
        lists[word] = [Neighbour(model.words[at], round(float(row[at]), 6)) for at in nearest[:top]]
    return Neighbours(lists, model.signature)


def tag(model: ModelLike, corpus: CorpusLike, **options: Any) -> Corpus:
    """The corpus with a class as every token's tag. Unseen words are placed by their contexts.

    `export` writes the result, and its ``tagged()`` gives (word, class) pairs.
    """
    model = load(model)
    text = _read_for(model, corpus, options).without_tags()
    return replace(text, tag_names=model.labels, tags=classify(model, text))


def score(
    model: ModelLike | Mapping[str, Any],
    corpus: CorpusLike,
    *,
    top: int | None = None,
    seed: int = 0,
    **options: Any,
) -> Scores:
    """Score classes against a corpus's gold tags, by token and by type, beside chance.

    Parameters
    ----------
    model
        A model; or another tool's class file, or a mapping from word to class. The words that
        such a list lacks make one more class.
    top
        Score only the corpus's commonest words, so many of them.
    seed
        Seed of the shuffles that give the chance levels.
    """
    if seed < 0 or (top is not None and top < 1):
        raise WordkindError("--top must be at least 1, and --seed at least 0.")
    if isinstance(model, str | os.PathLike) and Path(model).is_file():
        model = read_class_file(os.fspath(model))
    if isinstance(model, Mapping):
        text = read(corpus, **options)
        gold, known = text.gold(), match_words(text.words, list(model))
        classes, source = _listed_classes(model, known)[text.ids], repr(sorted(model.items()))
    else:
        model = load(model)
        text = _read_for(model, corpus, options)
        gold, known = text.gold(), match_words(text.words, model.words)
        classes, source = classify(model, text.without_tags()), model.signature
    scored = (gold >= 0) & (text.ids < (top or len(text.words)))
    if not (known[text.ids[scored]] >= 0).any():
        raise WordkindError(
            "The classes and the corpus's tagged words have no word in common. Check that they "
            "are of one language, and that a class file has the word before its class."
        )
    words = text.ids[scored]
    settings = {"classes": digest(source.encode())[:12], "top": top, "seed": seed}
    return Scores(
        score_classes(words, classes[scored], gold[scored], text.tag_names, seed=seed),
        coverage=float(np.mean(known[words] >= 0)),
        signature=Provenance("score", settings, text.tagged_hash).signature,
    )


def _listed_classes(classes: Mapping[str, Any], known: Ints) -> Ints:
    labels, numbers = np.unique([str(label) for label in classes.values()], return_inverse=True)
    return np.append(numbers, len(labels))[known]


def _read_for(model: Model, corpus: CorpusLike, options: dict[str, Any]) -> Corpus:
    """Read a corpus in the model's own unit."""
    if options.get("unit", "word") == "word" and not isinstance(corpus, Corpus):
        options["unit"] = model.unit
    text = read(corpus, **options)
    if text.unit != model.unit:
        raise WordkindError(
            f"The model's classes are of {model.unit}s, and the corpus is read as {text.unit}s. "
            f"Read it with --unit {model.unit}."
        )
    return text
