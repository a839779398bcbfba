"""`learn --method brown`: start from too many classes, merge down, anneal."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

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
FREQUENT_WORDS = 20_000
TEMPERATURE = 3.0
ANNEALED_EDGES = 5e7
ANNEALED_WORDS = 60_000
ANNEALING_PASSES = (14, 120)
LAST_PASSES = 8
SETTLED_BITS = 1e-4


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
    partition = merge_down(
        Graph.of(pairs.table - pairs.held), min(settings.fine_classes, nodes), size
    )
    anneal(partition, np.random.default_rng(settings.seed))
    perplexity, known = held_out_perplexity(pairs.held, partition)
    # The held-out sentences have served their purpose, and now help to place the words.
    classes = partition.classes
    del partition
    partition = Partition(Graph.of(pairs.table), classes)
    for _ in range(LAST_PASSES):
        if partition.improve() < SETTLED_BITS:
            break

    announce("Building the tree")
    tree, bits = build_tree(partition.pairs), mutual_information(partition.pairs)
    classes = partition.classes
    del partition
    tree, classes = _numbered_along(tree, classes)
    measures = {"bits": bits, "held_out_perplexity": perplexity, "held_out_known": known}
    return Model(
        words=pairs.words,
        counts=pairs.counts,
        classes=classes[pairs.nodes],
        tree=tree,
        leaves=classes[pairs.nodes],
        leaf_classes=np.arange(size, dtype=np.int32),
        contexts=class_contexts(pairs, classes),
        unit=pairs.unit,
        provenance=Provenance("brown", settings.to_dict(), pairs.text_hash),
        measures={name: value for name, value in measures.items() if np.isfinite(value)},
    )


def merge_down(graph: Graph, fine: int, size: int) -> Partition:
    """Give the commonest words a class each, then merge the cheapest classes a tenth at a time."""
    partition = Partition(graph, np.minimum(np.arange(graph.words), fine - 1))
    for words in (16 * fine, 16 * fine, 16 * fine, None):
        partition.improve(words)
    while partition.size > size:
        announce("Clustering", counted(partition.size, "class"))
        number = min(max(int(MERGE_STEP * partition.size), 1), partition.size - size)
        pairs, labels = merged(partition.pairs, cheapest_merges(partition.table, number)[0])
        classes = labels[partition.classes]
        del partition
        partition = Partition(graph, classes, pairs)
        del pairs
        partition.improve(max(16 * fine, FREQUENT_WORDS))
    return partition


def anneal(partition: Partition, random: np.random.Generator) -> None:
    """Allow moves that lose a little, and less with each pass. Small corpora get more passes."""
    graph = partition.graph
    passes = int(np.clip(ANNEALED_EDGES / max(graph.edges.nnz, 1), *ANNEALING_PASSES))
    # A word's gains are sums over its tokens, so their noise grows as the root of its count.
    scale = np.sqrt(graph.own[:-1, 0])
    for done, temperature in enumerate(np.linspace(TEMPERATURE, 0, passes), 1):
        announce("Annealing", f"pass {done} of {passes}")
        partition.improve(
            ANNEALED_WORDS, slack=temperature * scale * random.exponential(size=graph.words)
        )
    partition.improve()


def _has_word_pairs(pairs: Pairs) -> bool:
    table: csr_array = pairs.table
    return bool((table.indices[: table.indptr[-2]] < table.shape[0] - 1).any())


def _numbered_along(tree: Tree, classes: Ints) -> tuple[Tree, Ints]:
    """Renumber the leaves from left to right."""
    numbers = np.append(np.argsort(tree.order), np.arange(tree.leaves, 2 * tree.leaves)).astype(
        np.int32
    )
    return replace(tree, merges=numbers[tree.merges]), numbers[classes]
