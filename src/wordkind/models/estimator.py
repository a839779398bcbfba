"""wordkind as a scikit-learn estimator."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from wordkind.arrays import Floats
from wordkind.corpus.vocabulary import match_words
from wordkind.methods.similarity import unit_vectors
from wordkind.models.learn import learn
from wordkind.models.tag import tag
from wordkind.reading.read import CorpusLike, read


class WordClasses(BaseEstimator):  # type: ignore[misc]
    """The default method behind ``fit``, ``predict`` and ``transform``.

    The parameters are those of `PartsOfSpeech`. After ``fit``, ``model_`` is the `Model`.
    """

    def __init__(
        self,
        classes: int | None = None,
        *,
        spelling: bool = True,
        prior: bool = True,
        seeds: str | Mapping[str, str] | None = None,
        random_state: int = 0,
    ) -> None:
        self.classes = classes
        self.spelling = spelling
        self.prior = prior
        self.seeds = seeds
        self.random_state = random_state

    def fit(self, X: CorpusLike, y: Any = None) -> Self:
        """Learn from sentences, or from anything else that `read` takes. ``y`` is ignored."""
        self.model_ = learn(
            X,
            classes=self.classes,
            spelling=self.spelling,
            prior=self.prior,
            seeds=self.seeds,
            seed=self.random_state,
        )
        return self

    def predict(self, X: Iterable[Sequence[str]]) -> list[list[str]]:
        """For each sentence, a list of words or a string to split at spaces, each token's class."""
        check_is_fitted(self)
        sentences = _tokenised(X)
        tagged = tag(self.model_, read(sentences)).tagged() if any(sentences) else iter([])
        return [[str(label) for _, label in next(tagged)] if words else [] for words in sentences]

    def transform(self, X: Iterable[Sequence[str]]) -> Floats:
        """(tokens, features) A unit vector for each word, or each token of each sentence, in order.

        It holds the roots of the word's distribution over neighbouring fine classes, and zeros for
        a word that was never seen.
        """
        check_is_fitted(self)
        known = match_words([word for words in _tokenised(X) for word in words], self.model_.words)
        rows = self.model_.contexts.table[known.clip(0)].toarray() * (known >= 0)[:, None]
        return unit_vectors(rows.astype(np.float64), "hellinger")


def _tokenised(sentences: Iterable[Sequence[str]]) -> list[list[str]]:
    return [words.split() if isinstance(words, str) else list(words) for words in sentences]
