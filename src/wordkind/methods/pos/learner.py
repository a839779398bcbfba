"""`learn`'s default method, from a corpus to a model."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from wordkind.arrays import Floats, Ints, commonest, indicator, number_by_appearance
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.seeds import Seeds
from wordkind.corpus.universal import UPOS, universal_among
from wordkind.counting.adjacent import class_contexts, renumber
from wordkind.counting.pairs import Pairs
from wordkind.errors import WordkindError, option
from wordkind.methods.checks import require_neighbours, require_tokens, require_types
from wordkind.methods.model import Model
from wordkind.methods.pos.consensus import consensus, tree_over
from wordkind.methods.pos.description import describe, with_chances
from wordkind.methods.pos.features import Vocabulary
from wordkind.methods.pos.labels import Labels
from wordkind.methods.pos.prior.chances import tag_chances
from wordkind.methods.pos.prior.scope import is_in_scope
from wordkind.methods.pos.prior.weights import ensemble
from wordkind.methods.pos.seeds import follow_seeds
from wordkind.methods.pos.settings import MAX_POS_CLASSES, PartsOfSpeech
from wordkind.methods.pos.spelling import PUNCTUATION, fold_capitals
from wordkind.methods.pos.strays import is_rare, without_strays
from wordkind.methods.pos.tokens import second_classes
from wordkind.progress import announce
from wordkind.provenance import Provenance

SPELLED_UNITS = ("word", "morpheme")
FULL_TAG_SET = 6
"""Seeds with so many labels are taken to name every class."""
MOST_CONFIDENCE = 0.999
"""Only a certain seed has 1."""
LABEL_ROOM = 2 * MAX_POS_CLASSES
"""More than any label's number, the user's and the unnamed ones together."""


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
    spelling = settings.spelling and corpus.unit in SPELLED_UNITS
    # The prior knows only words, and reads their spelling.
    prior = settings.prior and spelling and corpus.unit == "word"
    settings = replace(settings, spelling=spelling, prior=prior, seeds=seeds.digest)
    labels = Labels.of(seeds, corpus.words)
    if settings.classes and settings.classes < len(labels.names):
        raise WordkindError(
            f"The seeds have {len(labels.names)} labels, more than {option('classes')}. Leave "
            f"{option('classes')} out."
        )
    named, natural = len(labels.names), suitable_classes(corpus)
    size = settings.classes or (named if named >= FULL_TAG_SET else None)
    # With more threads, BLAS would round differently from one machine to the next.
    with threadpool_limits(1, "blas"):
        words, nodes = _describe(corpus, pairs, settings.spelling, size or max(natural, named))
        details: dict[str, NDArray[Any]] = {}
        if prior:
            announce("Consulting the prior")
            chances = tag_chances(corpus, words, nodes, settings.seed)
            details["tag_chances"] = _with_users_tags(chances[nodes], labels)
            if is_in_scope(words):
                words = with_chances(words, chances, size or max(natural, named))
        announce("Merging into classes")
        random = np.random.default_rng(settings.seed)
        found, sure = _divide(words, labels.folded(nodes), size, natural, random)
        model = _model(corpus, pairs, settings, labels, words, nodes, found[nodes])
        announce("Finding second classes")
        guide = None if words.chances is None else details["tag_chances"]
        second, shares = second_classes(model, corpus, guide)
    second[labels.certain], shares[labels.certain] = -1, 0
    # A leaf stands for the second class, so that it survives another cut.
    leaves = np.append(commonest(model.classes, model.leaves, model.size), np.int32(-1))
    confidence = np.minimum(sure[nodes].astype(np.float32), MOST_CONFIDENCE) * (1 - shares)
    confidence[labels.certain] = 1
    details |= {"confidence": confidence, "second_leaf": leaves[second], "second_share": shares}
    return replace(model, details=details)


def _divide(
    words: Vocabulary, labels: Labels, size: int | None, natural: int, random: np.random.Generator
) -> tuple[Ints, Floats]:
    """Each word's class, and how sure that is."""
    if labels.names:
        return follow_seeds(words, labels, size, natural, random)
    groups = words.groups
    found, sure = consensus(groups.vectors, groups.tokens, size or natural, random)
    found = found[groups.of_word]
    return found, sure[groups.of_word] * np.sqrt(_support(words, found))


def _model(
    corpus: Corpus,
    pairs: Pairs,
    settings: PartsOfSpeech,
    labels: Labels,
    words: Vocabulary,
    nodes: Ints,
    found: Ints,
) -> Model:
    """The classes that were ``found`` for the corpus's words, put in order under a tree."""
    groups = words.groups
    # "Bill" may be certain to differ from "bill", although the two were counted as one.
    found = np.where(labels.certain, labels.given, found)
    fine = np.unique(words.shares.argmax(axis=1), return_inverse=True)[1]
    contexts = class_contexts(pairs, fine[nodes])
    if corpus.unit in SPELLED_UNITS:
        # A rare mark is punctuation all the same, and "Of" goes with "of".
        rare = (is_rare(words.counts) & (words.spellings.shapes != PUNCTUATION))[nodes]
        moved = without_strays(found, corpus.counts, rare, contexts.table)
        found = np.where(labels.given < 0, moved, found)

    # A leaf is the words of one group that are in one class.
    cells, leaves = np.unique(groups.of_word[nodes] * LABEL_ROOM + found, return_inverse=True)
    leaf_groups, leaf_labels = np.divmod(cells, LABEL_ROOM)
    tokens = np.bincount(leaves, corpus.counts).astype(float)
    compact = np.unique(leaf_labels, return_inverse=True)[1]
    tree = tree_over(groups.vectors[leaf_groups], tokens, compact)
    leaf_classes = number_by_appearance(leaf_labels, tree.order)
    class_labels = commonest(leaf_classes, leaf_labels, int(leaf_classes.max()) + 1)
    return Model(
        words=corpus.words,
        counts=corpus.counts,
        classes=leaf_classes[leaves],
        tree=tree,
        leaves=leaves.astype(np.int32),
        leaf_classes=leaf_classes,
        contexts=contexts,
        unit=corpus.unit,
        provenance=_provenance(corpus, settings),
        names=labels.names_of(class_labels) if labels.names else (),
    )


def _describe(corpus: Corpus, pairs: Pairs, spelling: bool, size: int) -> tuple[Vocabulary, Ints]:
    """The words to divide into ``size`` classes, and which of them each of the corpus's is."""
    words, counts, nodes = list(corpus.words), corpus.counts, pairs.nodes
    if spelling:
        words, counts, nodes = fold_capitals(corpus)
    require_types(len(words), size, corpus.unit)
    table = renumber(pairs.table, np.append(nodes, len(words)), len(words) + 1)
    return describe(words, counts, table, spelling=spelling, size=size), nodes


def _provenance(corpus: Corpus, settings: PartsOfSpeech) -> Provenance:
    weights = {"weights": ensemble().digest} if settings.prior else {}
    return Provenance("pos", settings.to_dict() | weights, corpus.text_hash)


def _with_users_tags(chances: Floats, labels: Labels) -> Floats:
    """The prior's chances, but a word that the user gave a universal tag has that for certain."""
    for name in universal_among(labels.names):
        given = labels.certain & (labels.given == labels.names.index(name))
        chances[given] = np.eye(len(UPOS))[UPOS.index(name)]
    return chances.astype(np.float16)


def _support(words: Vocabulary, classes: Ints) -> Floats:
    """(words,) How much of each word's fine classes its class holds."""
    weighted = words.shares * np.sqrt(words.counts[:, None], dtype=np.float32)
    reach = indicator(classes).T @ weighted
    support: Floats = (words.shares * (reach / (reach.sum(axis=0) + 1e-9))[classes]).sum(axis=1)
    return support
