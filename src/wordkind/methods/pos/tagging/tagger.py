"""Each token's probability of each label, from its word and its own sentence."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wordkind.arrays import Bools, Floats, Ints, percent
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.seeds import Seeds
from wordkind.corpus.vocabulary import WordIndex
from wordkind.counting.counts import OTHER, Counts
from wordkind.methods.base import Tagging
from wordkind.methods.pos.fine import softmax
from wordkind.methods.pos.spelling import SpellingJudge, as_first_word, first_words
from wordkind.methods.pos.tagging.cues import Surroundings, word_cues
from wordkind.methods.pos.tagging.frames import frame_scores, frames_of
from wordkind.methods.pos.tagging.punctuation import are_marks, labels_by_kind
from wordkind.methods.pos.tagging.sentences import GivenTags, SentenceIndex

if TYPE_CHECKING:  # It loads numba, which a tagger without seeds does not need.
    from wordkind.methods.pos.tagging.weights import CueWeights

BLOCK_CELLS = 1 << 18
"""Tokens times labels, at once."""
BLOCK_WORDS = 4000
"""New words at once. Each has some dozens of cues."""
NEW_FRAME = 0.8
"""The power on a new word's frame, beside cues that repeat some of what it says."""
MOST_CONFIDENCE = 99
"""In per cent. Only what the user says is certain."""


class Lexicon(NamedTuple):
    """What a tagger makes of some words, before it looks at any context.

    Attributes
    ----------
    scores
        (words, labels) Minus infinity for a label that the word cannot have.
    symbols
        Their fine classes.
    frame_weights
        The power on the likelihood of a token's frame.
    reliability
        The chance that the scores are of any use.
    is_given
        Whether the user gave the word its one label.
    """

    scores: Floats
    symbols: Ints
    frame_weights: Floats
    reliability: Floats
    is_given: Bools


@dataclass(frozen=True)
class Tagger:
    """A token's scores are its word's, plus its frame's, plus the weights of the cues around it.

    Attributes
    ----------
    index, lexicon
        The known words, and what is known of them.
    words, counts, members
        Those of them that are the corpus's, with (words, labels) their labels. New words are
        likened to them, and frames are counted from them.
    is_named
        Whether the labels mean something, so that punctuation must not borrow one from words.
    learned
        The weights of the cues. Without seeds there are none.
    """

    names: Sequence[str]
    index: WordIndex
    lexicon: Lexicon
    words: Sequence[str]
    counts: Ints
    members: Floats
    contexts: Counts
    unit: str
    spelling: bool
    is_named: bool
    has_confidence: bool = True
    learned: "CueWeights | None" = None
    seeds: Seeds = field(default_factory=Seeds)
    sentences: SentenceIndex = field(default_factory=lambda: SentenceIndex(()))

    def tag(self, corpus: Corpus, earlier: Mapping[str, int] | None = None) -> Tagging:
        """Each token's likeliest label. It is ``len(names)`` for punctuation that none suits."""
        given = self.sentences.tags_in(corpus, self.names, earlier)
        known = self.index.find(corpus.words)
        if (known < 0).any() and self.spelling:
            corpus = _with_first_words_lowered(corpus, known < 0)
            known = np.append(known, np.full(len(corpus.words) - len(known), -1))
        lexicon, unsuited = self.lexicon_of(corpus.words, known)
        # A repetition of a tagged sentence does not overrule the label of a word.
        given = given.take(given.own | ~lexicon.is_given[corpus.ids[given.tokens]])
        labels = lexicon.scores.argmax(axis=1).astype(np.int32)[corpus.ids]
        sure = percent(lexicon.reliability).astype(np.int8)[corpus.ids]
        for tokens, chances in (
            self._by_chains(corpus, lexicon, given, self.learned)
            if self.learned
            else self._by_frames(corpus, lexicon)
        ):
            labels[tokens] = best = chances.argmax(axis=1)
            reliability = lexicon.reliability[corpus.ids[tokens]]
            sure[tokens] = percent(chances[np.arange(len(best)), best] * reliability)
        if unsuited.any():
            labels[unsuited[corpus.ids]], sure[unsuited[corpus.ids]] = len(self.names), 100
        np.minimum(sure, MOST_CONFIDENCE, out=sure)
        is_given = lexicon.is_given[corpus.ids] if self.seeds else None
        if is_given is not None:
            labels[given.tokens], is_given[given.tokens[given.own]] = given.labels, True
            sure[is_given] = 100
        return Tagging(labels, sure if self.has_confidence else None, is_given)

    def _by_frames(self, corpus: Corpus, lexicon: Lexicon) -> Iterator[tuple[Ints, Floats]]:
        """The tokens that have a choice, some at a time, with (tokens, labels) their chances."""
        has_choice = np.isfinite(lexicon.scores).sum(axis=1) > 1
        for start, shard in self._shards(corpus):
            at = np.flatnonzero(has_choice[shard.ids])
            yield start + at, softmax(self._scores(shard, at, lexicon))

    def _by_chains(
        self, corpus: Corpus, lexicon: Lexicon, given: GivenTags, learned: "CueWeights"
    ) -> Iterator[tuple[slice, Floats]]:
        """The same for every token, with the learned cues and its neighbours' labels."""
        # These load numba.
        from wordkind.methods.pos.tagging.chain import probabilities
        from wordkind.methods.pos.tagging.weights import ContextScorer

        surroundings = Surroundings(corpus.words, lexicon.symbols, spelling=self.spelling)
        context = ContextScorer(learned, surroundings)
        for start, shard in self._shards(corpus):
            stop, scores = start + shard.tokens, self._scores(shard, slice(None), lexicon)
            context.add(shard, scores)
            chances = probabilities(shard, scores, given.within(start, stop), learned.transitions)
            yield slice(start, stop), chances

    def _shards(self, corpus: Corpus) -> Iterator[tuple[int, Corpus]]:
        """Parts whose scores stay in the cache, each after the number of its first token."""
        start = 0
        for shard in corpus.shards(BLOCK_CELLS // len(self.names)):
            yield start, shard
            start += shard.tokens

    def _scores(self, text: Corpus, at: Ints | slice, lexicon: Lexicon) -> Floats:
        """(at, labels) What some tokens' words and frames say."""
        (before, after), words = frames_of(text, lexicon.symbols), text.ids[at]
        frames = before[at] * len(self._by_frame) + after[at]
        scores: Floats = self._by_frame.reshape(-1, len(self.names)).take(frames, axis=0)
        scores *= lexicon.frame_weights[words, None]
        scores += lexicon.scores.take(words, axis=0)
        return scores

    def lexicon_of(self, words: Sequence[str], known: Ints | None = None) -> tuple[Lexicon, Bools]:
        """The lexicon of any words, and which of them are marks that no label suits.

        ``known`` is their places in the index, if those have been looked up.
        """
        known = self.index.find(words) if known is None else known
        lexicon = Lexicon._make(column[known] for column in self.lexicon)
        lexicon = lexicon._replace(scores=lexicon.scores.astype(np.float32, copy=False))
        unsuited = np.zeros(len(known), bool)
        unknown = np.flatnonzero(known < 0)
        for start in range(0, len(unknown), BLOCK_WORDS):
            new = unknown[start : start + BLOCK_WORDS]
            guessed = self._guess([words[word] for word in new.tolist()])
            lexicon.scores[new], lexicon.is_given[new], unsuited[new] = guessed
            lexicon.symbols[new], lexicon.reliability[new] = OTHER, 1
            lexicon.frame_weights[new] = NEW_FRAME if self.learned else 1
        return lexicon, unsuited

    def _guess(self, words: Sequence[str]) -> tuple[Floats, Bools, Bools]:
        """New words' scores, whether the user gave their label, and whether no label suits them."""
        scores = self._judge.scores(words)
        if self.learned:
            scores += self.learned.scores(word_cues(words, spelling=self.spelling), len(words))
        marks = are_marks(words, self.unit)
        possible, is_given = self._labels_by_kind[marks.astype(int)], np.zeros(len(words), bool)
        index, listed = self._listed
        for at, entry in enumerate(index.find(words).tolist() if len(listed) else ()):
            if entry >= 0 and listed[entry].any():
                possible[at], is_given[at] = listed[entry], listed[entry].sum() == 1
        is_lost = ~possible.any(axis=1)
        scores[~(possible | is_lost[:, None])] = -np.inf
        return scores, is_given, is_lost & marks & self.is_named

    @cached_property
    def _by_frame(self) -> Floats:
        return np.ascontiguousarray(frame_scores(self.contexts, self._tokens()))

    @cached_property
    def _labels_by_kind(self) -> Bools:
        return labels_by_kind(are_marks(self.words, self.unit), self._tokens())

    @cached_property
    def _judge(self) -> SpellingJudge:
        return SpellingJudge(self.words, self.members, used=self.spelling)

    @cached_property
    def _listed(self) -> tuple[WordIndex, Bools]:
        """The words that the user labelled, and (words, labels) the labels that each may have."""
        entries = self.seeds.labelled
        labels = [[name in own for name in self.names] for own in entries.values()]
        return WordIndex(list(entries)), np.array(labels, bool)

    def _tokens(self) -> Floats:
        return self.members * self.counts[:, None].astype(np.float32)


def _with_first_words_lowered(corpus: Corpus, is_new: Bools) -> Corpus:
    """Where a new word begins a sentence, its capital says nothing. It gets another id there."""
    first = first_words(corpus, are_marks(corpus.words, corpus.unit))
    first = first[is_new[corpus.ids[first]]]
    if not len(first):
        return corpus
    words, numbers = np.unique(corpus.ids[first], return_inverse=True)
    ids = corpus.ids.copy()
    ids[first] = len(is_new) + numbers
    lower = (as_first_word(corpus.words[word]) for word in words.tolist())
    return replace(corpus, words=[*corpus.words, *lower], ids=ids)
