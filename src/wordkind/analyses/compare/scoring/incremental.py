"""A learner with a child's limits: one pass, a bounded memory, and a few known words.

As in Brusini, Seminck, Amsili and Christophe (2021), it notes the contexts of the nouns and verbs
that it knows, and judges other words by them. Unlike theirs it learns as it listens, and forgets.
Each word is scored before it is learned from.
"""

import re

import numpy as np

from wordkind._runtime.compiled import kernel
from wordkind.analyses.compare.categories import NOUN, VERB
from wordkind.analyses.compare.scoring.material import MIN_CATEGORY_TOKENS, Material
from wordkind.analyses.compare.word_cues import KNOWN
from wordkind.arrays import Bools, Floats, Ints, spans
from wordkind.metrics.measures import contingency

FIRST_WINDOW = 250
"""The words in the first stretch that is scored. Each later one ends at twice the last."""
MIN_WINDOW_TOKENS = 5
"""A stretch with fewer nouns than this, or fewer verbs, gets no score of its own."""
# Auxiliaries, copulas, modals, names and letters, as MOR, UD, Penn and Brown tag them. A broad tag
# set counts them as verbs and nouns, but they are not words for actions and things.
_MINOR = re.compile(
    r"\t(aux|cop|mod|v:(aux|cop)|n:(prop|let)|propn|md|nn?ps?|be[dgmnrz]*|hv[dgnz]?|do[dz]?)\b",
    re.IGNORECASE,
)


def score_incremental(material: Material) -> None:
    """Tell nouns from verbs that the learner does not know. Each kind counts as much."""
    known = known_words(material)
    if not ((known == 0).any() and (known == 1).any()):
        return
    order, heard = _order_heard(material)
    windows = np.log2(np.maximum(2 * heard / FIRST_WINDOW, 1)).astype(np.int64)
    for own in material, material.shuffled():
        labels, kinds = known[own.sample.corpus.ids[order]], _kinds(own)[order]
        scored = np.flatnonzero((labels < 0) & (kinds >= 0))
        tokens, kinds, weights = order[scored], kinds[scored], own.weights[order[scored]]
        if np.bincount(kinds, minlength=2).min() < MIN_CATEGORY_TOKENS:
            return
        shape, window = (int(windows.max()) + 1, 2), windows[scored]
        totals = contingency(window, kinds, shape, weights)
        overall, in_window = weights / totals.sum(axis=0)[kinds], weights / totals[window, kinds]
        enough = np.flatnonzero(contingency(window, kinds, shape).min(axis=1) >= MIN_WINDOW_TOKENS)
        # A window that has only begun would be drawn at far more words than were heard.
        ends = {at: FIRST_WINDOW << at for at in enough.tolist() if _is_filled(at, heard)}
        for context in material.settings.context_names:
            features, size = own.features(context)
            odds = listen(features[order], size, labels, heard == 0, own.settings.memory)[scored]
            # Without a reason for either, it gets what guessing would.
            scores = {
                "incremental_accuracy": (1 + np.sign(odds) * (1 - 2 * kinds)) / 2,
                "incremental_coverage": odds != 0,
            }
            for measure, values in scores.items():
                key = own.key(context, measure)
                own.record(key, tokens, values * overall, overall)
                if not own.condition:
                    keys = {at: key._replace(condition=f"heard={end}") for at, end in ends.items()}
                    own.record_levels(keys, window, tokens, values * in_window, in_window)


def _is_filled(window: int, heard: Ints) -> bool:
    """Whether at least half of a window was heard. It starts halfway to its end."""
    return bool(heard.max() >= 0.75 * (FIRST_WINDOW << window))


def known_words(material: Material) -> Ints:
    """(words,) 0 for a known noun, 1 for a known verb, and -1 for any other word."""
    corpus = material.sample.corpus
    if KNOWN in material.sample.cues:
        return material.sample.cues[KNOWN].parts[0]
    counts = contingency(corpus.ids, _kinds(material) + 1, (len(corpus.words), 3))
    known = np.full(len(corpus.words), -1, np.int32)
    for kind in (0, 1):
        known[np.flatnonzero(counts.argmax(axis=1) == kind + 1)[: material.settings.known]] = kind
    return known


def _kinds(material: Material) -> Ints:
    """(tokens,) 0 for a common noun, 1 for a main verb, and -1 for any other token."""
    corpus, labelling = material.sample.corpus, material.labelling
    is_minor = np.array([bool(_MINOR.search(tag)) for tag in corpus.tag_names], bool)
    kinds = np.full(len(is_minor) + 1, -1)
    for kind, names in enumerate((NOUN, VERB)):
        # Where tags stand unmapped, one corpus may have noun and another n.
        named = [at for at, name in enumerate(labelling.names) if name.lower() in names]
        kinds[:-1][np.isin(labelling.of_tag, named) & ~is_minor] = kind
    return kinds[corpus.tags]


def _order_heard(material: Material) -> tuple[Ints, Ints]:
    """The tokens child by child, in order of age; and the words heard before each."""
    corpus = material.sample.corpus
    utterances = corpus.utterances().with_row_index().sort("child", "age", "index", nulls_last=True)
    lengths = utterances["tokens"].to_numpy()
    order = spans(corpus.offsets[utterances["index"].to_numpy()], lengths)
    children = np.repeat(utterances["child"].rle_id().to_numpy(), lengths)
    return order, np.arange(len(order)) - np.searchsorted(children, children)


def listen(features: Ints, size: int, labels: Ints, is_first: Bools, memory: int) -> Floats:
    """(tokens,) The log odds of a noun against a verb, from the known words before each token.

    ``features`` is (tokens, banks). A new learner starts wherever ``is_first``.
    """
    odds = np.zeros(len(labels))
    starts = np.flatnonzero(is_first)
    for start, stop in zip(starts, [*starts[1:], len(labels)], strict=True):
        own = slice(start, stop)
        _listen(
            features[own].astype(np.int32), size, labels[own].astype(np.int32), memory, odds[own]
        )
    return odds


@kernel
def _listen(features: Ints, size: int, labels: Ints, memory: int, odds: Floats) -> None:
    counts, totals, held = np.zeros((size, 2)), np.zeros(2), 0
    # The remembered contexts form a ring through a head, from the stalest to the freshest.
    head, older, newer = size, np.full(size + 1, size), np.full(size + 1, size)
    for token in range(len(labels)):
        for feature in features[token]:
            if feature >= 0 and counts[feature, 0] + counts[feature, 1] > 0:
                # Naive Bayes, smoothed by one occurrence among all the known words heard.
                floor = 1 / (totals[0] + totals[1])
                noun = counts[feature, 0] / max(totals[0], 1) + floor
                odds[token] += np.log(noun / (counts[feature, 1] / max(totals[1], 1) + floor))
        if labels[token] < 0:
            continue
        totals[labels[token]] += 1
        for feature in features[token]:
            if feature < 0:
                continue
            is_held = counts[feature, 0] + counts[feature, 1] > 0
            if is_held or held == memory:
                leaving = feature if is_held else newer[head]
                newer[older[leaving]], older[newer[leaving]] = newer[leaving], older[leaving]
                if not is_held:
                    counts[leaving, 0] = counts[leaving, 1] = 0
            else:
                held += 1
            older[feature], newer[feature] = older[head], head
            newer[older[head]], older[head] = feature, feature
            counts[feature, labels[token]] += 1
