"""`tag`: a class for every token."""

from dataclasses import replace
from typing import Unpack

from wordkind.corpus.corpus import Corpus
from wordkind.corpus.layers import CONFIDENCE, PREDICTED, Layer
from wordkind.formats.options import ReadKeywords, ReadOptions
from wordkind.keywords import takes
from wordkind.methods.base import method_of
from wordkind.methods.model import Model
from wordkind.models.reading import read_for
from wordkind.models.saving import ModelLike, load
from wordkind.reading.read import CorpusLike

_PERCENTAGES = [f"{percentage / 100:.2f}" for percentage in range(101)]


@takes(ReadOptions)
def tag(
    model: ModelLike, corpus: CorpusLike, *, layers: bool = False, **options: Unpack[ReadKeywords]
) -> Corpus:
    """Give every token a class. Words that the model has not seen are placed by their contexts.

    Parameters
    ----------
    model
        A model, or its folder.
    corpus
        Anything that `read` takes. It is read as the model's own corpus was, but for any reading
        options given here.
    layers
        Also keep morphemes, glosses, lemmas and each token's place in its file.
    **options

    Returns
    -------
    Corpus
        With the layer ``predicted`` as its tags, so that `export` writes the classes and
        ``tagged()`` gives (word, class) pairs. Any gold tags stay in the layer ``tags``.
    """
    model = load(model)
    return with_predictions(model, read_for(model, corpus, options, layers=layers))


def with_predictions(model: Model, corpus: Corpus) -> Corpus:
    """The corpus with the model's classes, and its confidence in them, as layers."""
    classes, confidence = method_of(model).tag(model, corpus.without_tags())
    layers = {name: layer for name, layer in corpus.layers.items() if name != CONFIDENCE}
    layers[PREDICTED] = Layer(model.labels, classes)
    if confidence is not None:
        layers[CONFIDENCE] = Layer(_PERCENTAGES, confidence)
    return replace(corpus, layers=layers, tag_layer=PREDICTED)
