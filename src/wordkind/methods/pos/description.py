"""All that is learned of a text without labels. The last is kept, for learning again quickly."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from wordkind._runtime.allocator import release_memory
from wordkind._runtime.memory import require_memory_to_describe
from wordkind._runtime.threads import in_background
from wordkind.arrays import Floats, Ints
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.vocabulary import rank_words
from wordkind.counting.adjacent import class_contexts, renumber
from wordkind.counting.counts import Counts
from wordkind.counting.pairs import Pairs
from wordkind.methods.checks import require_types
from wordkind.methods.pos.consensus import consensus
from wordkind.methods.pos.prior.chances import PriorView, ask_networks, prior_view
from wordkind.methods.pos.prior.scope import is_in_scope
from wordkind.methods.pos.prior.weights import ensemble
from wordkind.methods.pos.settings import PartsOfSpeech
from wordkind.methods.pos.spelling import fold_capitals
from wordkind.methods.pos.vocabulary import Grain, Vocabulary
from wordkind.progress import announce

KEPT_TOKENS = 2_000_000
"""The description of a longer text would hold too much memory to keep."""


@dataclass(frozen=True)
class Description:
    """The text's word ``w`` is ``nodes[w]`` of ``words``, where capitals have been folded.

    ``contexts`` counts the fine classes next to each of the text's own words.
    """

    words: Vocabulary
    nodes: Ints
    contexts: Counts
    prior: PriorView | None
    spelling: bool
    seed: int
    _clusterings: dict[int, tuple[Ints, Floats]] = field(default_factory=dict)

    @property
    def symbols(self) -> Ints:
        """(text's words,) Each one's fine class."""
        return self.contexts.symbols

    def clustering(self, size: int) -> tuple[Ints, Floats]:
        """(groups,) Each one's class without any seeds, and how sure that is."""
        if size not in self._clusterings:
            groups, random = self.words.groups, np.random.default_rng(self.seed)
            self._clusterings[size] = consensus(groups.vectors, groups.tokens, size, random)
        return self._clusterings[size]


_last: dict[object, Description] = {}


def describe(
    text: Corpus, count_pairs: Callable[[], Pairs], settings: PartsOfSpeech, size: int
) -> Description:
    """The text's words, in enough detail to divide them into ``size`` classes."""
    if settings.spelling:
        forms, counts, nodes = fold_capitals(text)
    else:
        forms, counts, nodes = rank_words(pl.Series(text.words, dtype=pl.String), text.counts)
    require_types(len(forms), size, text.unit)
    grain = Grain.of(counts, size)
    key = (
        text.text_hash,
        settings.spelling,
        settings.prior and ensemble().digest,
        settings.seed,
        grain,
    )
    if kept := _last.get(key):
        return kept
    _last.clear()

    # The networks need only the text, so they read it while the words are described.
    with in_background(
        lambda: ask_networks(text, settings.seed) if settings.prior else None
    ) as asked:
        pairs = count_pairs()
        require_memory_to_describe(pairs=pairs.table.nnz, words=len(text.words))
        table = renumber(pairs.table, np.append(nodes, len(forms)), len(forms) + 1)
        words = Vocabulary.of(forms, counts, table, grain, spelling=settings.spelling)
        if settings.prior:
            announce("Consulting the prior")
        answers = asked.result()
    release_memory()
    prior = None
    if answers:
        prior = prior_view(answers, words, nodes)
        if is_in_scope(words):
            words = words.with_chances(prior.chances, grain)
    release_memory()
    fine = np.unique(words.shares.argmax(axis=1), return_inverse=True)[1]
    contexts = class_contexts(pairs, fine[nodes])
    description = Description(words, nodes, contexts, prior, settings.spelling, settings.seed)
    if text.tokens <= KEPT_TOKENS:
        _last[key] = description
    return description
