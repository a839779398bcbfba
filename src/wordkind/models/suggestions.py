"""A model's tags as the formats' writers want them: by file and line."""

import numpy as np

from wordkind.arrays import Bools, Ints, offsets_of
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.layers import CONFIDENCE, NO_VALUE, PREDICTED, TAGS, Layer
from wordkind.corpus.seeds import UNNAMED, Seeds
from wordkind.corpus.universal import universal_among
from wordkind.corpus.vocabulary import match_words
from wordkind.formats.spelling import is_punctuation
from wordkind.formats.writing import Suggestion, Suggestions
from wordkind.survey.tagging import tagged_tokens


def accepted_tokens(tagged: Corpus, seeds: Seeds, *, by_word: bool) -> Bools:
    """(tokens,) Whether the user gave a token its predicted label or, ``by_word``, its word."""
    predicted = tagged.layers[PREDICTED]
    # To put something in a class without a name is not to give it a tag.
    codes = {name: at for at, name in enumerate(predicted.values) if not name.startswith(UNNAMED)}
    given = np.full(tagged.tokens, NO_VALUE)
    if by_word and seeds.words:
        only = [
            codes.get(of[0], NO_VALUE) if len(of) == 1 else NO_VALUE for of in seeds.words.values()
        ]
        given = np.array([*only, NO_VALUE])[match_words(tagged.words, list(seeds.words))][
            tagged.ids
        ]
    tokens, labels = tagged_tokens(tagged, seeds.sentences)
    given[tokens] = [codes.get(label, NO_VALUE) for label in labels]
    is_accepted: Bools = given == predicted.codes
    return is_accepted


class SuggestionTable:
    """The predictions of a corpus that was read with its places."""

    def __init__(self, tagged: Corpus, is_accepted: Bools) -> None:
        assert tagged.places is not None
        self._places, self._universal = tagged.places, universal_among(tagged.tag_names)
        self._numbers: dict[str, int] = {}
        documents = map(tagged.account.document_of, tagged.origins)
        numbers = [self._numbers.setdefault(name, len(self._numbers)) for name in documents]
        files = np.repeat(np.array(numbers, np.int32)[tagged.origin_ids], np.diff(tagged.offsets))
        self._order = np.lexsort((self._places[:, 0], files))
        self._starts = offsets_of(np.bincount(files, minlength=len(self._numbers)))
        self._distinct, self._kinds = _distinct_suggestions(tagged, is_accepted)

    def of(self, document: str) -> Suggestions:
        """The suggestions for one file. It has none if nothing in it was read."""
        number = self._numbers.get(document)
        start, stop = (0, 0) if number is None else self._starts[number : number + 2]
        tokens = self._order[start:stop]
        lines, items = self._places[tokens].T.tolist()
        own = list(map(self._distinct.__getitem__, self._kinds[tokens].tolist()))
        return Suggestions(lines, items, own, self._universal)


def _distinct_suggestions(tagged: Corpus, is_accepted: Bools) -> tuple[list[Suggestion], Ints]:
    """The few suggestions that differ, and the number of each token's."""
    absent = Layer([], np.full(tagged.tokens, NO_VALUE))
    labels, confidence, gold = (
        tagged.layers.get(of, absent) for of in (PREDICTED, CONFIDENCE, TAGS)
    )
    is_word = np.array([not is_punctuation(word) for word in tagged.words])[tagged.ids]
    begins = np.zeros(tagged.tokens, bool)
    begins[tagged.offsets[:-1]] = True
    flags = [is_word, begins, gold.codes != NO_VALUE, is_accepted]
    # NO_VALUE wraps round to the last number of its column.
    sizes = len(labels.values) + 1, len(confidence.values) + 1, *[2] * len(flags)
    keys = np.ravel_multi_index([labels.codes, confidence.codes, *flags], sizes, "wrap")
    _, examples, kinds = np.unique(keys, return_index=True, return_inverse=True)
    distinct = [
        Suggestion(labels[at] or "", confidence[at] or "", *(bool(flag[at]) for flag in flags))
        for at in examples.tolist()
    ]
    return distinct, kinds
