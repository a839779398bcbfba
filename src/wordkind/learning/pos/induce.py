"""`learn`'s default method, from a corpus to a model."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from wordkind.counting.pairs import class_contexts, renumber
from wordkind.data.arrays import Ints, commonest, indicator, number_by_appearance
from wordkind.data.corpus import Corpus, match_words
from wordkind.data.errors import WordkindError, listing
from wordkind.data.model import Model
from wordkind.data.options import MAX_POS_CLASSES, PartsOfSpeech
from wordkind.data.pairs import Pairs
from wordkind.data.progress import announce
from wordkind.data.provenance import Provenance
from wordkind.learning.checks import require_neighbours, require_tokens, require_types
from wordkind.learning.pos.consensus import consensus, tree_over
from wordkind.learning.pos.fine import fine_classes
from wordkind.learning.pos.groups import make_groups
from wordkind.learning.pos.seeds import follow_seeds
from wordkind.learning.pos.spelling import Spellings, fold_capitals
from wordkind.learning.pos.tokens import second_classes

FINE_CLASSES = (48, 128)
FULL_TAG_SET = 6
MAX_SEEDS = 5000


def suitable_classes(corpus: Corpus) -> int:
    """More text supports more distinctions: 10 for 5,000 words, and 21 for a million."""
    return max(
        min(round(2 * np.log(corpus.tokens) - 7), int(np.count_nonzero(corpus.counts >= 5)) // 4), 2
    )


def learn_parts_of_speech(
    corpus: Corpus, pairs: Pairs, settings: PartsOfSpeech, seeds: Mapping[str, str]
) -> Model:
    """Find fine classes, describe the words by them, and cluster those descriptions."""
    require_tokens(corpus.tokens, corpus.unit)
    require_neighbours(corpus.tokens > len(corpus), corpus.unit)
    # A letter or a phoneme has no spelling to speak of.
    settings = replace(settings, spelling=settings.spelling and corpus.unit in ("word", "morpheme"))
    # With more threads, BLAS would round differently from one machine to the next.
    with threadpool_limits(1, "blas"):
        model = _learn(corpus, pairs, settings, seeds)
        announce("Finding second classes")
        second, shares = second_classes(model, corpus)
    seeded = model.details["confidence"] == 1
    second[seeded], shares[seeded] = -1, 0
    # A leaf stands for the second class, so that it survives another cut.
    leaves = np.append(commonest(model.classes, model.leaves, model.size), np.int32(-1))
    confidence = model.details["confidence"] * (1 - shares)
    return replace(
        model,
        details={"confidence": confidence, "second_leaf": leaves[second], "second_share": shares},
    )


def _learn(
    corpus: Corpus, pairs: Pairs, settings: PartsOfSpeech, seeds: Mapping[str, str]
) -> Model:
    words, counts, nodes = list(corpus.words), corpus.counts, pairs.nodes
    if settings.spelling:
        words, counts, nodes = fold_capitals(corpus)
    table = renumber(pairs.table, np.append(nodes, len(words)), len(words) + 1)
    seed_nodes, seed_labels, names = _locate(seeds, corpus, nodes)
    size = settings.classes or (
        len(names) if len(names) >= FULL_TAG_SET else max(suitable_classes(corpus), len(names))
    )
    require_types(len(words), size, corpus.unit)
    if size < len(names):
        raise WordkindError(
            f"The seeds have {len(names)} labels, more than --classes. Leave --classes out."
        )

    spellings = Spellings.of(words, used=settings.spelling)
    fine = min(
        int(np.clip(size, *FINE_CLASSES)), max(int(corpus.tokens**0.5 / 2), size), len(words)
    )
    shares = fine_classes(table, counts, spellings, fine)
    announce("Merging into classes")
    groups = make_groups(table, counts, shares, spellings.shapes, least=size, apart=seed_nodes)
    random = np.random.default_rng(settings.seed)
    if names:
        labels, sure = follow_seeds(groups, groups.of_word[seed_nodes], seed_labels, size, random)
    else:
        labels, sure = consensus(groups.vectors, groups.tokens, size, random)
    tree = tree_over(groups.vectors, groups.tokens, labels)
    leaf_classes = number_by_appearance(labels, tree.order)
    classes = leaf_classes[groups.of_word]

    # How surely the word's group has its class, times how much of its fine classes that class has.
    reach = indicator(classes).T @ (shares * np.sqrt(counts[:, None], dtype=np.float32))
    support = (shares * (reach / (reach.sum(axis=0) + 1e-9))[classes]).sum(axis=1)
    confidence = np.minimum(sure[groups.of_word] * np.sqrt(support), 0.999).astype(np.float32)
    confidence[seed_nodes] = 1
    name_of = dict(
        zip(classes[seed_nodes].tolist(), (names[label] for label in seed_labels), strict=True)
    )
    digest = (
        hashlib.sha256(repr(sorted(seeds.items())).encode()).hexdigest()[:12] if seeds else None
    )
    return Model(
        words=corpus.words,
        counts=corpus.counts,
        classes=classes[nodes],
        tree=tree,
        leaves=groups.of_word[nodes].astype(np.int32),
        leaf_classes=leaf_classes,
        contexts=class_contexts(
            pairs, np.unique(shares.argmax(axis=1), return_inverse=True)[1][nodes]
        ),
        unit=corpus.unit,
        provenance=Provenance("pos", settings.to_dict() | {"seeds": digest}, corpus.text_hash),
        names=[name_of.get(at, f"unnamed-{at}") for at in range(classes.max() + 1)]
        if names
        else (),
        details={"confidence": confidence[nodes]},
    )


def _locate(seeds: Mapping[str, str], corpus: Corpus, nodes: Ints) -> tuple[Ints, Ints, list[str]]:
    """The node and the label of each seed word that the corpus has, and the labels' names."""
    found = match_words(list(seeds), corpus.words)
    # Where two spellings are one word here, the commoner one's label stands.
    ranked = sorted(zip(found.tolist(), seeds.values(), strict=True), reverse=True)
    label_of = {int(nodes[word]): label for word, label in ranked if word >= 0}
    names = sorted(set(label_of.values()))
    if seeds and not names:
        raise WordkindError(
            f"The corpus has none of the seed words ({listing(seeds, 5)}). "
            "Check that each line has the word before its label."
        )
    if len(label_of) > MAX_SEEDS or len(names) > MAX_POS_CLASSES:
        raise WordkindError(
            f"There are {len(label_of):,} seed words with {len(names):,} labels, and wordkind "
            f"takes at most {MAX_SEEDS:,} and {MAX_POS_CLASSES}. Keep the commonest words, or "
            "those that you checked."
        )
    labels = [names.index(label) for label in label_of.values()]
    return np.array(list(label_of), np.int64), np.array(labels, np.int64), names
