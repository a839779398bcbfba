"""`learn --method brown`: start from too many classes, merge down, anneal."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from wordkind._runtime.allocator import release_memory
from wordkind.arrays import Ints
from wordkind.counting.adjacent import class_contexts
from wordkind.counting.pairs import Pairs
from wordkind.errors import counted
from wordkind.methods.brown.exchange import Graph, Partition
from wordkind.methods.brown.information import held_out_perplexity, mutual_information
from wordkind.methods.brown.merging import build_tree, cheapest_merges, merged
from wordkind.methods.brown.settings import BROWN_CLASSES, Brown
from wordkind.methods.checks import require_neighbours, require_tokens, require_types
from wordkind.methods.model import Model
from wordkind.methods.tree import Tree
from wordkind.progress import announce
from wordkind.provenance import Provenance

MERGE_STEP = 0.1
"""The share of the classes that are merged between two passes of exchange."""
FREQUENT_WORDS, WORDS_A_CLASS = 20_000, 16
"""While classes merge, only the commonest words move: so many, or so many for each fine class."""
OPENING_PASSES = 3
"""Over those for each class, before the rare words are placed. They give the classes a meaning."""
TEMPERATURE = 3.0
"""At first, a move may lose so many times its word's noise, on average."""
ANNEALED_EDGES = 5e7
"""The work that annealing is given, in edges visited. It sets the passes, within these bounds."""
ANNEALING_PASSES = (14, 120)
ANNEALED_WORDS = 60_000
"""Rarer words have too little weight to hold the search in a poor optimum."""
LAST_PASSES, SETTLED_BITS = 8, 1e-4
"""The search ends after so many greedy passes, or with one that gains less than this."""

HURRIED_EDGES = ANNEALED_EDGES / ANNEALING_PASSES[0]
"""From this size the search is hurried, which halves its time and costs about 0.001 bits."""
ANNEALING_DRIFT, LEAST_MERGING_DRIFT = 1.0, 2.0
"""A hurried search skips a word if its class leads by more than so many times its noise."""
DRIFTING_CLASSES = 1000
"""Over the number of classes, the drift in merging: the fewer, the more each merge changes."""
FULL_PASS_EVERY = 5
"""Leads go stale, so every fifth pass of hurried annealing skips no word."""


def learn_brown(pairs: Pairs, settings: Brown) -> Model:
    """Cluster every word so that adjacent classes have the most mutual information."""
    nodes = pairs.table.shape[0] - 1
    size = settings.classes or max(min(BROWN_CLASSES, nodes // 4), 2)
    require_tokens(int(pairs.counts.sum()), pairs.unit)
    require_neighbours(_has_word_pairs(pairs), pairs.unit)
    require_types(nodes, size, pairs.unit)
    # The work is already shared among threads, and BLAS's own would only spin beside them.
    with threadpool_limits(1, "blas"):
        return _learn(pairs, settings, size)


def _learn(pairs: Pairs, settings: Brown, size: int) -> Model:
    announce("Clustering")
    nodes = pairs.table.shape[0] - 1
    release_memory()
    graph = Graph.of(pairs.table - pairs.held)
    hurried = graph.edges.nnz >= HURRIED_EDGES
    release_memory()
    partition = merge_down(graph, min(settings.fine_classes, nodes), size, hurried=hurried)
    anneal(partition, np.random.default_rng(settings.seed), hurried=hurried)
    perplexity, known = held_out_perplexity(pairs.held, partition)
    # The held-out sentences have served their purpose, and now help to place the words.
    classes = partition.classes
    leads = partition.leads
    del partition, graph
    release_memory()
    partition = Partition(Graph.of(pairs.table), classes, rough=hurried)
    partition.leads = leads
    for _ in range(LAST_PASSES):
        among = partition.unsettled(_merging_drift(size)) if hurried else None
        if partition.improve(among=among) < SETTLED_BITS:
            break

    announce("Building the tree")
    tree, bits = build_tree(partition.pairs), mutual_information(partition.pairs)
    classes = partition.classes
    del partition
    release_memory()
    tree, classes = _numbered_along(tree, classes)
    measures = {"bits": bits, "held_out_perplexity": perplexity, "held_out_known": known}
    contexts = class_contexts(pairs, classes)
    release_memory()
    return Model(
        words=pairs.words,
        counts=pairs.counts,
        classes=classes[pairs.nodes],
        tree=tree,
        leaves=classes[pairs.nodes],
        leaf_classes=np.arange(size, dtype=np.int32),
        contexts=contexts,
        unit=pairs.unit,
        provenance=Provenance("brown", settings.to_dict(), pairs.text_hash),
        measures={name: value for name, value in measures.items() if np.isfinite(value)},
    )


def merge_down(graph: Graph, fine: int, size: int, *, hurried: bool = False) -> Partition:
    """Give the commonest words a class each, then merge the cheapest classes a tenth at a time."""
    partition = Partition(graph, np.minimum(np.arange(graph.words), fine - 1), rough=hurried)
    for _ in range(OPENING_PASSES):
        partition.improve(WORDS_A_CLASS * fine)
    partition.improve()
    while partition.size > size:
        announce("Clustering", counted(partition.size, "class"))
        number = min(max(int(MERGE_STEP * partition.size), 1), partition.size - size)
        release_memory()
        merges = cheapest_merges(partition.table, number)[0]
        classes, pairs = partition.classes, partition.pairs.copy()
        leads = np.where(np.isin(classes, merges), 0, partition.leads)
        del partition
        pairs, labels = merged(pairs, merges)
        partition = Partition(graph, labels[classes], pairs, rough=hurried)
        partition.leads = leads
        del pairs
        among = partition.unsettled(_merging_drift(size)) if hurried else None
        partition.improve(max(WORDS_A_CLASS * fine, FREQUENT_WORDS), among=among)
    return partition


def anneal(partition: Partition, random: np.random.Generator, *, hurried: bool = False) -> None:
    """Allow moves that lose a little, and less with each pass. Small corpora get more passes."""
    graph = partition.graph
    passes = int(np.clip(ANNEALED_EDGES / max(graph.edges.nnz, 1), *ANNEALING_PASSES))
    for done, temperature in enumerate(np.linspace(TEMPERATURE, 0, passes)):
        announce("Annealing", f"pass {done + 1} of {passes}")
        slack = temperature * graph.noise * random.exponential(size=graph.words)
        skips = hurried and done % FULL_PASS_EVERY
        among = partition.unsettled(ANNEALING_DRIFT, slack) if skips else None
        partition.improve(ANNEALED_WORDS, slack, among)
    partition.improve()


def _merging_drift(size: int) -> float:
    return max(DRIFTING_CLASSES / size, LEAST_MERGING_DRIFT)


def _has_word_pairs(pairs: Pairs) -> bool:
    table: csr_array = pairs.table
    return bool((table.indices[: table.indptr[-2]] < table.shape[0] - 1).any())


def _numbered_along(tree: Tree, classes: Ints) -> tuple[Tree, Ints]:
    """Renumber the leaves from left to right."""
    numbers = np.append(np.argsort(tree.order), np.arange(tree.leaves, 2 * tree.leaves)).astype(
        np.int32
    )
    return replace(tree, merges=numbers[tree.merges]), numbers[classes]
