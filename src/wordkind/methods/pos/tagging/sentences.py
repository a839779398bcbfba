"""Find the user's tagged sentences in a corpus, or add them to it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple
from zlib import crc32

import numpy as np

from wordkind.arrays import Bools, Ints
from wordkind.corpus.account import Origin
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.layers import GLOSSES, MORPHEMES, NO_VALUE, Layer
from wordkind.corpus.seeds import TaggedSentence

HASHES = 1 << 32
_SPACE = ord(" ")


class GivenTags(NamedTuple):
    """The tokens that have a person's tag, in order, and their labels.

    Those that are not ``own`` only stand in a repetition of a tagged sentence.
    """

    tokens: Ints
    labels: Ints
    own: Bools

    def take(self, kept: Bools) -> "GivenTags":
        """Some of the tokens."""
        return GivenTags(self.tokens[kept], self.labels[kept], self.own[kept])

    def within(self, start: int, stop: int) -> "GivenTags":
        """Those in a stretch of the text, counted from its start."""
        part = slice(*self.tokens.searchsorted([start, stop]))
        return GivenTags(self.tokens[part] - start, self.labels[part], self.own[part])


def given_tags(
    corpus: Corpus, sentences: Sequence[TaggedSentence], names: Sequence[str]
) -> GivenTags:
    """The sentences' tags, on the corpus's tokens."""
    return SentenceIndex(sentences).tags_in(corpus, names)


class SentenceIndex:
    """Finds tagged sentences in a text. Capitals may differ, as each reading decides them anew."""

    def __init__(self, sentences: Sequence[TaggedSentence]) -> None:
        self._exact = {(" ".join(of.words), of.occurrence): of for of in sentences}
        self._alike: defaultdict[str, list[TaggedSentence]] = defaultdict(list)
        for (text, _), sentence in self._exact.items():
            self._alike[text.casefold()].append(sentence)
        self._sums = np.sort(_sums(list(self._alike)))

    def tags_in(
        self, corpus: Corpus, names: Sequence[str], earlier: Mapping[str, int] | None = None
    ) -> GivenTags:
        """The sentences' tags, on the corpus's tokens. `matches` explains ``earlier``."""
        numbers = {name: number for number, name in enumerate(names)}
        found = [
            (token, numbers[tag], own)
            for utterance, sentence, own in self.matches(corpus, earlier)
            for token, tag in zip(
                range(*corpus.offsets[utterance : utterance + 2]), sentence.tags, strict=False
            )
            if tag
        ]
        tokens, labels, own = np.array(found, np.int64).reshape(-1, 3).T
        return GivenTags(tokens, labels, own.astype(bool))

    def matches(
        self, corpus: Corpus, earlier: Mapping[str, int] | None = None
    ) -> Iterator[tuple[int, TaggedSentence, bool]]:
        """Each utterance that reads like a tagged sentence, that sentence, and if it is the one.

        ``earlier`` counts such utterances in the text before this part.
        """
        seen, candidates = Counter(earlier), []
        for utterance, text in self.candidates(corpus):
            candidates.append((utterance, text, self._exact.get((text, seen[text]))))
            seen[text] += 1
        taken = {id(sentence) for _, _, sentence in candidates}
        for utterance, text, very in candidates:
            if very:
                yield utterance, very, True
            else:
                others = self._alike[text.casefold()]
                free = next((other for other in others if id(other) not in taken), None)
                taken.add(id(free))
                yield utterance, free or others[0], free is not None

    def candidates(self, corpus: Corpus) -> Iterator[tuple[int, str]]:
        """Each utterance that reads like a tagged sentence, with its text."""
        if not self._exact:
            return
        # A sum over the words rules out nearly all other utterances at little cost.
        sums = np.add.reduceat(_sums(corpus.words)[corpus.ids], corpus.offsets[:-1]) % HASHES
        nearest = self._sums.take(np.searchsorted(self._sums, sums), mode="clip")
        for utterance in np.flatnonzero(nearest == sums).tolist():
            ids = corpus.ids[slice(*corpus.offsets[utterance : utterance + 2])]
            text = " ".join(corpus.words[word] for word in ids.tolist())
            if text.casefold() in self._alike:
                yield utterance, text


def _sums(texts: Sequence[str]) -> Ints:
    """The sum of the checksums of each text's words, whatever their case."""
    encoded = list(map(str.encode, map(str.casefold, texts)))
    sums = (sum(map(crc32, of.split(b" "))) if _SPACE in of else crc32(of) for of in encoded)
    return np.fromiter(sums, np.int64, len(texts)) % HASHES


def with_sentences(corpus: Corpus, sentences: Sequence[TaggedSentence]) -> Corpus:
    """The corpus, followed by the sentences that it lacks. Its words keep their ids."""
    matches = SentenceIndex(sentences).matches(corpus)
    present = {id(sentence) for _, sentence, own in matches if own}
    if not (added := [sentence for sentence in sentences if id(sentence) not in present]):
        return corpus
    words = _numbering(corpus.words)
    new = [words.setdefault(word, len(words)) for sentence in added for word in sentence.words]
    ids = np.append(corpus.ids, np.array(new, corpus.ids.dtype))
    lengths = [len(sentence.words) for sentence in added]
    layers = {
        name: _extended(corpus, name, added)
        for name in (MORPHEMES, GLOSSES)
        if name in corpus.layers or any(getattr(sentence, name) for sentence in added)
    }
    return replace(
        corpus,
        words=list(words),
        counts=np.bincount(ids),
        ids=ids,
        offsets=np.append(corpus.offsets, corpus.tokens + np.cumsum(lengths)),
        origins=[*corpus.origins, Origin("seeds")],
        origin_ids=np.append(corpus.origin_ids, [len(corpus.origins)] * len(added)),
        layers=layers,
    )


def _extended(corpus: Corpus, name: str, added: Sequence[TaggedSentence]) -> Layer:
    layer = corpus.layers.get(name, Layer([], np.full(corpus.tokens, NO_VALUE, np.int32)))
    values = _numbering(layer.values)
    codes = [
        values.setdefault(value, len(values)) if value else NO_VALUE
        for sentence in added
        for value in getattr(sentence, name) or [""] * len(sentence.words)
    ]
    return Layer(list(values), np.append(layer.codes, codes))


def _numbering(strings: Sequence[str]) -> dict[str, int]:
    return {string: number for number, string in enumerate(strings)}
