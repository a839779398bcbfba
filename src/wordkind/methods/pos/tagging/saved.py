"""A model's tagger: what is kept in `Model.details`, and the `Tagger` that is made from it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from wordkind.arrays import Bools, Floats, Ints, from_words, to_words
from wordkind.corpus.seeds import Seeds
from wordkind.corpus.universal import UPOS
from wordkind.corpus.vocabulary import WordIndex
from wordkind.methods.model import Model, once_a_model
from wordkind.methods.pos.tagging.evidence import located
from wordkind.methods.pos.tagging.sentences import SentenceIndex
from wordkind.methods.pos.tagging.tagger import Lexicon, Tagger

if TYPE_CHECKING:  # Training loads numba, which tagging seldom needs.
    from wordkind.methods.pos.tagging.training import Trained

TAGGER_ARRAYS = tuple(
    f"tagger_{of}"
    for of in ("scores", "frames", "words", "symbols", "keys", "weights", "transitions")
)
FIRST_CLASS_ODDS = 8
"""The head start of a word's first class. Frames are noisy, and without it they switch more
tokens to a wrong class than to a right one."""
LEAST_WEIGHT = 0.005
"""A cue whose weights are all smaller is not worth its room."""
UNIVERSAL_FRAME = 0.2
"""The power on a frame, beside the prior's chances, which already sum up all of a word's."""


@once_a_model
def tagger_of(model: Model) -> Tagger:
    """The tagger of a model's own labels. If none was trained, it has first and second classes."""
    members = np.eye(len(model.labels), dtype=np.float32)[model.classes]
    if "tagger_scores" in model.details:
        return _trained_tagger(model, members)
    shares, second = model.details["second_share"], np.flatnonzero(model.second_classes >= 0)
    scores = np.where(members, np.float32(0), -np.inf)
    scores[second, model.second_classes[second]] = _log_odds(shares[second])
    labelled = located(model.seeds.labelled, model.words)
    for word, labels in labelled.items():
        scores[word] = np.where(np.isin(model.labels, labels), 0, -np.inf)
    sure = model.details.get("confidence", 1 - shares) / (1 - shares)
    is_given = _given_words(labelled, len(model.words))
    lexicon = Lexicon(scores, model.contexts.symbols, np.ones_like(sure), sure, is_given)
    return replace(_tagger(model, members, lexicon), has_confidence="confidence" in model.details)


def _trained_tagger(model: Model, members: Floats) -> Tagger:
    from wordkind.methods.pos.tagging.weights import CueWeights  # Loads numba.

    details = model.details
    added = to_words(details["tagger_words"]) if len(details["tagger_symbols"]) else []
    words = [*model.words, *added]
    lexicon = Lexicon(
        scores=details["tagger_scores"],
        symbols=np.append(model.contexts.symbols, details["tagger_symbols"]),
        frame_weights=details["tagger_frames"].astype(np.float32),
        reliability=np.ones(len(words), np.float32),
        is_given=_given_words(located(model.seeds.labelled, words), len(words)),
    )
    weights = details["tagger_weights"].astype(np.float32, order="C")
    return replace(
        _tagger(model, members, lexicon),
        index=WordIndex(words) if added else model.index,
        learned=CueWeights(details["tagger_keys"], weights, details["tagger_transitions"]),
    )


@once_a_model
def universal_tagger_of(model: Model) -> Tagger:
    """The tagger of the universal tags that the prior suggests."""
    chances = model.details["tag_chances"].astype(np.float32)
    scores, ones = np.log(chances + 1e-9), np.ones(len(chances), np.float32)
    lexicon = Lexicon(scores, model.contexts.symbols, UNIVERSAL_FRAME * ones, ones, ones == 0)
    return replace(
        _tagger(model, chances, lexicon),
        names=UPOS,
        is_named=True,
        seeds=Seeds(),
        sentences=SentenceIndex(()),
    )


@once_a_model
def tagged_sentences_of(model: Model) -> SentenceIndex:
    """Finds the sentences that the user tagged for a model."""
    return SentenceIndex(model.seeds.sentences)


def _tagger(model: Model, members: Floats, lexicon: Lexicon) -> Tagger:
    return Tagger(
        names=model.labels,
        index=model.index,
        lexicon=lexicon,
        words=model.words,
        counts=model.counts,
        members=members,
        contexts=model.contexts,
        unit=model.unit,
        spelling=model.provenance.settings["spelling"],
        is_named=bool(model.names),
        seeds=model.seeds,
        sentences=tagged_sentences_of(model),
    )


def _given_words(labelled: Mapping[int, Sequence[str]], words: int) -> Bools:
    is_given = np.zeros(words, bool)
    for word, labels in labelled.items():
        is_given[word] = len(labels) == 1
    return is_given


def details_of(
    trained: "Trained", order: Ints, added_words: Sequence[str], added_symbols: Ints
) -> dict[str, NDArray[Any]]:
    """The arrays to save, with the labels in this order. Added words are those only seeds have."""
    learned = trained.weights
    keys, weights, transitions = learned.keys, learned.weights, learned.transitions
    kept = np.abs(weights).max(axis=1) >= LEAST_WEIGHT
    return {
        "tagger_scores": trained.scores[:, order].astype(np.float16),
        "tagger_frames": trained.frame_weights.astype(np.float16),
        "tagger_words": from_words(added_words),
        "tagger_symbols": added_symbols,
        "tagger_keys": keys[kept],
        "tagger_weights": weights[kept][:, order].astype(np.float16),
        "tagger_transitions": transitions[order][:, order],
    }


def open_second_classes(
    details: dict[str, NDArray[Any]], words: Ints, first: Ints, second: Ints, shares: Floats
) -> None:
    """Let the frames of some words choose between two labels, as they do without seeds."""
    scores = details["tagger_scores"]
    scores[words, second] = scores[words, first] + _log_odds(shares)
    details["tagger_frames"][words] = 1


def _log_odds(shares: Floats) -> Floats:
    """Of second classes that have these shares, against the first."""
    odds: Floats = np.log(shares / (1 - shares) / FIRST_CLASS_ODDS)
    return odds
