"""`learn`'s default method, from a corpus to a model."""

from dataclasses import replace

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from wordkind.arrays import Floats, Ints, commonest, indicator, number_by_appearance
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.seeds import Seeds
from wordkind.counting.adjacent import class_contexts, renumber
from wordkind.counting.pairs import Pairs
from wordkind.errors import WordkindError, option
from wordkind.methods.checks import require_neighbours, require_tokens, require_types
from wordkind.methods.model import Model
from wordkind.methods.pos.consensus import consensus, tree_over
from wordkind.methods.pos.features import Vocabulary
from wordkind.methods.pos.fine import fine_classes
from wordkind.methods.pos.groups import make_groups
from wordkind.methods.pos.labels import Labels
from wordkind.methods.pos.seeds import follow_seeds
from wordkind.methods.pos.settings import MAX_POS_CLASSES, PartsOfSpeech
from wordkind.methods.pos.spelling import Spellings, fold_capitals
from wordkind.methods.pos.tokens import second_classes
from wordkind.progress import announce
from wordkind.provenance import Provenance

FINE_CLASSES = (48, 128)
FULL_TAG_SET = 6
MOST_CONFIDENCE = 0.999
"""Only a certain seed has 1."""
LABEL_ROOM = 2 * MAX_POS_CLASSES


def suitable_classes(corpus: Corpus) -> int:
    """More text supports more distinctions: 10 for 5,000 words, and 21 for a million."""
    return max(
        min(round(2 * np.log(corpus.tokens) - 7), int(np.count_nonzero(corpus.counts >= 5)) // 4), 2
    )


def learn_parts_of_speech(
    corpus: Corpus, pairs: Pairs, settings: PartsOfSpeech, seeds: Seeds
) -> Model:
    """Find fine classes, describe the words by them, and cluster those descriptions."""
    require_tokens(corpus.tokens, corpus.unit)
    require_neighbours(corpus.tokens > len(corpus), corpus.unit)
    # A letter or a phoneme has no spelling to speak of.
    spelling = settings.spelling and corpus.unit in ("word", "morpheme")
    settings = replace(settings, spelling=spelling, seeds=seeds.digest)
    labels = Labels.of(seeds, corpus.words)
    if settings.classes and settings.classes < len(labels.names):
        raise WordkindError(
            f"The seeds have {len(labels.names)} labels, more than {option('classes')}. Leave "
            f"{option('classes')} out."
        )
    # With more threads, BLAS would round differently from one machine to the next.
    with threadpool_limits(1, "blas"):
        model = _learn(corpus, pairs, settings, labels)
        announce("Finding second classes")
        second, shares = second_classes(model, corpus)
    second[labels.certain], shares[labels.certain] = -1, 0
    # A leaf stands for the second class, so that it survives another cut.
    leaves = np.append(commonest(model.classes, model.leaves, model.size), np.int32(-1))
    confidence = np.minimum(model.details["confidence"], MOST_CONFIDENCE) * (1 - shares)
    confidence[labels.certain] = 1
    return replace(
        model,
        details={"confidence": confidence, "second_leaf": leaves[second], "second_share": shares},
    )


def _learn(corpus: Corpus, pairs: Pairs, settings: PartsOfSpeech, labels: Labels) -> Model:
    named = len(labels.names)
    size = settings.classes or (named if named >= FULL_TAG_SET else None)
    natural = suitable_classes(corpus)
    words, nodes = _describe(corpus, pairs, settings, size or max(natural, named))
    groups, random = words.groups, np.random.default_rng(settings.seed)
    announce("Merging into classes")
    if named:
        found, sure = follow_seeds(words, labels.folded(nodes), size, natural, random)
    else:
        found, sure = consensus(groups.vectors, groups.tokens, size or natural, random)
        found = found[groups.of_word]
        sure = sure[groups.of_word] * np.sqrt(_support(words, found))
    # "Bill" may be certain to differ from "bill", although the two were counted as one.
    found = np.where(labels.certain, labels.given, found[nodes])

    # A leaf is the words of one group that are in one class.
    cells, leaves = np.unique(groups.of_word[nodes] * LABEL_ROOM + found, return_inverse=True)
    leaf_groups, leaf_labels = np.divmod(cells, LABEL_ROOM)
    tokens = np.bincount(leaves, corpus.counts).astype(float)
    compact = np.unique(leaf_labels, return_inverse=True)[1]
    tree = tree_over(groups.vectors[leaf_groups], tokens, compact)
    leaf_classes = number_by_appearance(leaf_labels, tree.order)
    class_labels = commonest(leaf_classes, leaf_labels, int(leaf_classes.max()) + 1)
    fine = np.unique(words.shares.argmax(axis=1), return_inverse=True)[1]
    return Model(
        words=corpus.words,
        counts=corpus.counts,
        classes=leaf_classes[leaves],
        tree=tree,
        leaves=leaves.astype(np.int32),
        leaf_classes=leaf_classes,
        contexts=class_contexts(pairs, fine[nodes]),
        unit=corpus.unit,
        provenance=Provenance("pos", settings.to_dict(), corpus.text_hash),
        names=labels.names_of(class_labels) if named else (),
        details={"confidence": sure[nodes].astype(np.float32)},
    )


def _describe(
    corpus: Corpus, pairs: Pairs, settings: PartsOfSpeech, size: int
) -> tuple[Vocabulary, Ints]:
    """The words to divide into ``size`` classes, and which of them each of the corpus's is."""
    words, counts, nodes = list(corpus.words), corpus.counts, pairs.nodes
    if settings.spelling:
        words, counts, nodes = fold_capitals(corpus)
    require_types(len(words), size, corpus.unit)
    table = renumber(pairs.table, np.append(nodes, len(words)), len(words) + 1)
    spellings = Spellings.of(words, used=settings.spelling)
    fine = min(
        int(np.clip(size, *FINE_CLASSES)), max(int(corpus.tokens**0.5 / 2), size), len(words)
    )
    shares = fine_classes(table, counts, spellings, fine)
    groups = make_groups(table, counts, shares, spellings.shapes, size)
    letters = pl.Series(words if settings.spelling else [""] * len(words)).str.to_lowercase()
    return Vocabulary(letters, counts, table, spellings, shares, groups), nodes


def _support(words: Vocabulary, classes: Ints) -> Floats:
    """(words,) How much of each word's fine classes its class holds."""
    weighted = words.shares * np.sqrt(words.counts[:, None], dtype=np.float32)
    reach = indicator(classes).T @ weighted
    support: Floats = (words.shares * (reach / (reach.sum(axis=0) + 1e-9))[classes]).sum(axis=1)
    return support
