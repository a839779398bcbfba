"""Classes in context: a word's second class, and the class of each token of a text."""

import numpy as np

from wordkind.arrays import Bools, Floats, Ints, indicator, percent, shares_of
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.vocabulary import match_words
from wordkind.counting.context import Context
from wordkind.counting.counts import OTHER
from wordkind.counting.tally import count_contexts
from wordkind.counting.windows import open_windows
from wordkind.methods.base import Tagging
from wordkind.methods.model import Model
from wordkind.methods.pos.fine import label_chances, posterior, profiles, softmax
from wordkind.methods.pos.spelling import Spellings, uncapitalised

SAMPLE_TOKENS = 1_200_000
"""Second classes are found in a sample of about so many tokens."""
BLOCK_CELLS = 1 << 21
STEPS, PRIOR_TOKENS = 5, 5
"""Steps of EM for the share of a second class, and the pseudo-tokens that count against it."""
LEAST_GAIN, LEAST_GAIN_A_TOKEN = 8.0, 0.15
"""The log likelihood that a second class must add: in all, and besides that for each token."""
OPEN_SHARE = 0.03
"""Without the prior, a class with this share of the words is taken to be open."""
LEAST_CHANCE = 0.1
"""With the prior, a word must have this chance of its second class's tag."""
SWITCHING_ODDS = 8
"""How strongly a token's neighbours must favour the second class."""
UNSEEN_CONTEXT = 0.7
"""The power on the likelihood of a new word's contexts, whose tokens are not independent."""


def frame_likelihoods(model: Model) -> Floats:
    """(before, after, classes) How likely each pair of neighbouring symbols is around each class.

    A class is a mixture of the fine classes that its tokens come from.
    """
    fine, table = model.contexts.symbols, model.contexts.table
    before, after = np.hsplit((indicator(fine).T @ table).toarray() + 0.5, 2)
    mixture = (
        indicator(fine).T @ indicator(model.classes).multiply(model.counts[:, None])
    ).toarray()
    # A few stray members would let a class explain any context.
    mixture = shares_of((mixture - 0.1 * mixture.sum(axis=1, keepdims=True)).clip(0).T)
    likelihoods = np.einsum(
        "fb,fa,kf->bak", shares_of(before), shares_of(after), mixture, optimize=True
    )
    return np.asarray(likelihoods + 1e-12, np.float32)


def second_classes(model: Model, corpus: Corpus, chances: Floats | None) -> tuple[Ints, Floats]:
    """(words,) The class that best explains the tokens that a word's own does not, and its share.

    A word has one, and not -1, only if a mixture of the two fits its contexts far better.
    ``chances`` are the prior's, which say what else each word could be.
    """
    every = -(-corpus.tokens // SAMPLE_TOKENS)
    likelihoods = frame_likelihoods(model)
    side = len(likelihoods)
    keys = np.concatenate(
        [
            (shard.ids.astype(np.int64) * side * side + frames)[frames >= 0]
            for shard in list(corpus.shards(SAMPLE_TOKENS // 50))[::every]
            for frames in [frames_of(shard, model.contexts.symbols, side)]
        ]
    )
    cells, counts = np.unique(keys, return_counts=True)
    words, frames = np.divmod(cells, side * side)
    likelihoods = likelihoods.reshape(side * side, -1)
    plausible = _plausible(model, chances)
    second, shares = np.full(len(model.words), -1, np.int32), np.zeros(len(model.words), np.float32)
    cuts = np.unique(np.searchsorted(words, words[:: max(BLOCK_CELLS // model.size, 1)]))
    for part in np.split(np.arange(len(words)), cuts[1:]) if len(words) else []:
        found, rows = np.unique(words[part], return_inverse=True)
        own, seen = model.classes[found], np.bincount(rows, counts[part])[:, None]
        tokens = indicator(rows).multiply(counts[part, None].astype(np.float32)).T.tocsr()
        ratios = likelihoods[frames[part]] / likelihoods[frames[part], own[rows]][:, None]
        mix = np.full((len(found), model.size), 0.2, np.float32)
        for _ in range(STEPS):
            odds = (mix / (1 - mix))[rows] * ratios
            mix = np.minimum(tokens @ (odds / (1 + odds)) / (seen + PRIOR_TOKENS), 0.5).astype(
                np.float32
            )
        gains = tokens @ np.log1p(mix[rows] * (ratios - 1)) - LEAST_GAIN_A_TOKEN * seen - LEAST_GAIN
        gains[~plausible[found]] = 0
        best, clear = gains.argmax(axis=1), gains.max(axis=1) > 0
        second[found[clear]], shares[found[clear]] = best[clear], mix[clear, best[clear]]
    return second, shares


def _plausible(model: Model, chances: Floats | None) -> Bools:
    """(words, classes) Whether a word may have a class as its second."""
    if chances is not None:
        tags = model.mean_by_class(chances).argmax(axis=1)
        plausible: Bools = (chances >= LEAST_CHANCE)[:, tags]
        return plausible
    # The classes with many words take new ones. Their words seldom double as function words.
    is_open = np.bincount(model.classes) > OPEN_SHARE * len(model.words)
    return is_open | ~is_open[model.classes, None]


def classify_in_context(model: Model, corpus: Corpus) -> Tagging:
    """Each word's class, or its second where the neighbours speak clearly for that."""
    known = match_words(corpus.words, model.words)
    classes, symbols = model.classes[known], model.contexts.symbols[known]
    confidence = model.details.get("confidence", np.zeros(len(model.words)))[known]
    if len(unseen := np.flatnonzero(known < 0)):
        members = indicator(model.classes).toarray()
        symbols[unseen], chances = place_unseen(model, corpus, symbols, unseen, members)
        classes[unseen], confidence[unseen] = chances.argmax(axis=1), chances.max(axis=1)
    # Only a word that the user labelled is certain.
    sure = np.minimum(percent(confidence), 99 + (model.certain[known] & (known >= 0))).astype(
        np.int8
    )
    second = np.where(known < 0, -1, model.second_classes[known])
    shares, likelihoods = model.details["second_share"][known], frame_likelihoods(model)
    side = len(likelihoods)
    likelihoods = likelihoods.reshape(side * side, -1)

    labels, sureness = np.empty(corpus.tokens, np.int32), np.empty(corpus.tokens, np.int8)
    start = 0
    for shard in corpus.shards():
        part = slice(start, start := start + shard.tokens)
        labels[part], sureness[part] = classes[shard.ids], sure[shard.ids]
        frames = frames_of(shard, symbols, side)
        at = np.flatnonzero((second[shard.ids] >= 0) & (frames >= 0))
        words = shard.ids[at]
        for_second = shares[words] * likelihoods[frames[at], second[words]]
        for_first = (1 - shares[words]) * likelihoods[frames[at], classes[words]]
        switches = for_second > SWITCHING_ODDS * for_first
        at, words = at[switches], words[switches]
        labels[part][at] = second[words]
        # The word's confidence is divided between its two classes, by their shares of its tokens.
        sureness[part][at] = percent(confidence[words] * shares[words] / (1 - shares[words]))
    return Tagging(labels, sureness if "confidence" in model.details else None)


def frames_of(corpus: Corpus, symbols: Ints, side: int) -> Ints:
    """(tokens,) ``before * side + after``, or -1 next to a gap."""
    windows = open_windows(corpus, Context.parse("A+B"), "mark", symbols)
    before, after = (bank.codes[windows.slots >= 0].astype(np.int64) for bank in windows.banks)
    return np.where((before >= 0) & (after >= 0), before * side + after, -1)


def place_unseen(
    model: Model, corpus: Corpus, symbols: Ints, unseen: Ints, labels: Floats
) -> tuple[Ints, Floats]:
    """New words' fine classes, and their chances of each label, by spelling and contexts here.

    ``labels`` spreads each of the model's words over its classes, or over the universal tags.
    """
    learned, used = model.contexts, model.provenance.settings["spelling"]
    spellings = Spellings.of([*model.words, *uncapitalised(corpus)[unseen]], used=used)
    rows = len(model.words) + np.arange(len(unseen))

    def spelled(members: Floats) -> Floats:
        return spellings.scores(np.pad(members, ((0, len(unseen)), (0, 0))), rows)

    in_fine = indicator(learned.symbols)
    # The first column is for neighbours that have no fine class yet, which say nothing.
    sides = np.hsplit((in_fine.T @ learned.table).toarray(), 2)
    logs = [np.log(profiles(side[:, 1:])) for side in sides]
    fine, fine_spelled = np.full(len(unseen), OTHER), spelled(in_fine.toarray())
    for _ in range(2):  # In the second round, new words next to each other can help each other.
        symbols[unseen] = fine
        here = count_contexts(corpus, learned.context, learned.boundaries, symbols).table[unseen]
        both = zip(np.hsplit(here.toarray(), 2), logs, strict=True)
        fits = sum(new[:, 1:] @ old[:, : new.shape[1] - 1].T for new, old in both)
        fine = posterior(fits, fine_spelled).argmax(axis=1)

    # Contexts speak through the fine classes, but spelling for the classes themselves.
    shares = softmax(UNSEEN_CONTEXT * fits + np.log(in_fine.sum(axis=0)))
    return fine, label_chances(shares, in_fine.T @ labels, spelled(labels))
