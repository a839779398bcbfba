"""`tag`: a class for every token."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal, Unpack, get_args

import numpy as np

from wordkind._runtime.threads import in_threads
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.layers import CONFIDENCE, PREDICTED, Layer
from wordkind.corpus.universal import UPOS
from wordkind.errors import WordkindError, counted, listing, option
from wordkind.formats.options import ReadKeywords, ReadOptions
from wordkind.keywords import takes
from wordkind.methods.base import method_of
from wordkind.methods.model import Model
from wordkind.methods.pos.tagging.punctuation import PUNCTUATION_LABEL
from wordkind.methods.pos.tagging.saved import tagged_sentences_of
from wordkind.methods.settings import TokenLabels
from wordkind.models.reading import options_for, read_for
from wordkind.models.saving import ModelLike, load
from wordkind.reading.arguments import Sources
from wordkind.reading.export import export_corpus
from wordkind.reading.few_sentences import corpus_of, tidy_token
from wordkind.reading.read import CorpusLike, report_reading
from wordkind.reading.reader import Part, Reading, read_parts

TAGGING_THREADS = 2
"""Much of tagging holds the GIL, so more threads would only hold memory."""
_PERCENTAGES = [f"{percentage / 100:.2f}" for percentage in range(101)]


@takes(ReadOptions)
def tag(
    model: ModelLike,
    corpus: CorpusLike,
    *,
    labels: TokenLabels = "classes",
    layers: bool = False,
    **options: Unpack[ReadKeywords],
) -> Corpus:
    """Give every token a class. An unseen word is placed by its own sentence.

    Parameters
    ----------
    model
        A model, or its folder.
    corpus
        Anything that `read` takes. It is read as the model's own corpus was, but for any reading
        options given here.
    labels
        ``upos`` gives each token its likeliest universal tag in place of its class, and that tag's
        probability as its confidence. The model must have been learned with the prior.
    layers
        As in `read`.
    **options

    Returns
    -------
    Corpus
        With the layer ``predicted`` as its tags, so that `export` writes the classes and
        ``tagged()`` gives (word, class) pairs. Any gold tags stay in the layer ``tags``.
    """
    model = load(model)
    return with_predictions(model, read_for(model, corpus, options, layers=layers), labels)


@takes(ReadOptions)
def stream_tags(
    model: ModelLike,
    corpus: Sources,
    *,
    format: Literal["tsv", "conllu"] = "tsv",
    labels: TokenLabels = "classes",
    **options: Unpack[ReadKeywords],
) -> Iterator[str]:
    """`tag` and `export` in one, a piece at a time, in memory that does not grow with the text.

    Parameters
    ----------
    model, labels
        As in `tag`.
    corpus
        Paths or sentences, as `read` takes them. The lines of a pipe are answered as they come.
    format
        As in `export`. In ``tsv``, each blank line of plain text adds an empty line.
    **options

    Yields
    ------
    str
        Whole sentences.
    """
    model = load(model)
    reading = Reading(corpus, options_for(model, options), follows=True)
    tokens = sentences = 0
    for part, blanks in _tagged_parts(model, reading, labels):
        blanks = blanks if format == "tsv" else blanks[:0]
        if part:
            sentences = yield from export_corpus(part, format, sentences, blanks)
            tokens += part.tokens
        if last := int(np.count_nonzero(blanks == (part.tokens if part else 0))):
            yield "\n" * last
    reading.finish(empty=not tokens)
    report_reading(
        f"{counted(tokens, model.unit)} in {counted(sentences, 'sentence')}", reading.account
    )


def _tagged_parts(model: Model, reading: Reading, labels: TokenLabels) -> Iterable[Part]:
    """The parts of a text, in order and with their labels."""

    def with_earlier(parts: Iterable[Part]) -> Iterator[tuple[Part, Counter[str]]]:
        passed: Counter[str] = Counter()
        for part in parts:
            yield part, passed.copy()
            if part.corpus:
                passed.update(
                    text for _, text in tagged_sentences_of(model).candidates(part.corpus)
                )

    def tagged(job: tuple[Part, Counter[str]]) -> Part:
        (corpus, blanks), earlier = job
        return Part(corpus and with_predictions(model, corpus, labels, earlier), blanks)

    jobs = with_earlier(read_parts(reading))
    return in_threads(tagged, jobs, TAGGING_THREADS, may_wait=reading.may_wait)


def label_tokens(
    model: Model, sentences: Sequence[Sequence[str]], labels: TokenLabels = "classes"
) -> list[list[str]]:
    """Exactly one label for each token. That of a token with nothing but white space is ""."""
    tidied = [list(map(tidy_token, tokens)) for tokens in sentences]
    found: Iterator[str] = iter(())
    if filled := [words for tokens in tidied if (words := list(filter(None, tokens)))]:
        layer = with_predictions(model, corpus_of(filled, model.unit), labels).layers[PREDICTED]
        found = map(layer.values.__getitem__, layer.codes.tolist())
    return [[token and next(found) for token in tokens] for tokens in tidied]


def with_predictions(
    model: Model,
    corpus: Corpus,
    labels: TokenLabels = "classes",
    earlier: Mapping[str, int] | None = None,
) -> Corpus:
    """The corpus with the model's classes or universal tags, and its confidence, as layers."""
    method, text = method_of(model), corpus.without_tags()
    if labels == "upos":
        names, (codes, confidence, _) = list(UPOS), method.tag_universally(model, text, earlier)
    elif labels == "classes":
        names, (codes, confidence, _) = model.labels, method.tag(model, text, earlier)
        names += [PUNCTUATION_LABEL] * int(codes.max() == len(names))
    else:
        raise WordkindError(
            f"{option('labels')} cannot be {labels!r}. "
            f"Choose from {listing(get_args(TokenLabels))}."
        )
    layers = {name: layer for name, layer in corpus.layers.items() if name != CONFIDENCE}
    layers[PREDICTED] = Layer(names, codes)
    if confidence is not None:
        layers[CONFIDENCE] = Layer(_PERCENTAGES, confidence)
    return replace(corpus, layers=layers, tag_layer=PREDICTED)
