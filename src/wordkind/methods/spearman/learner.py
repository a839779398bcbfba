"""Finch and Chater (1991): count contexts, correlate their ranks, cluster."""

import numpy as np

from wordkind.arrays import Floats
from wordkind.corpus.corpus import Corpus
from wordkind.counting.context import Context
from wordkind.counting.tally import count_contexts
from wordkind.counting.windows import top_words
from wordkind.errors import WordkindError, option
from wordkind.methods.checks import require_neighbours, require_tokens, require_types
from wordkind.methods.cutting import cut_classes
from wordkind.methods.model import Model
from wordkind.methods.similarity import recall
from wordkind.methods.spearman.settings import Linkage, Spearman
from wordkind.methods.tree import Tree
from wordkind.progress import announce
from wordkind.provenance import Provenance


def learn_spearman(corpus: Corpus, settings: Spearman) -> Model:
    """Cluster the commonest words by their contexts, and place the rest."""
    targets = _number_of_targets(corpus, settings)
    symbols = top_words(len(corpus.words), settings.context_words)
    contexts = count_contexts(corpus, Context.parse(settings.context), settings.boundaries, symbols)
    require_neighbours(contexts.table.nnz > 0 and corpus.tokens > len(corpus), corpus.unit)
    announce("Comparing words")
    similarities = recall(
        contexts,
        targets,
        metric=settings.metric,
        iterations=settings.iterations,
        rule=settings.rule,
    )
    announce("Building the tree")
    tree = cluster(similarities, settings.linkage)
    leaves = np.full(len(corpus.words), -1, np.int32)
    leaves[:targets] = np.arange(targets)
    announce("Placing the rarer words")
    leaf_classes, classes = cut_classes(
        tree,
        leaves,
        corpus.counts,
        contexts.table,
        classes=settings.classes,
        height=settings.height,
    )
    return Model(
        words=corpus.words,
        counts=corpus.counts,
        classes=classes,
        tree=tree,
        leaves=leaves,
        leaf_classes=leaf_classes,
        contexts=contexts,
        unit=corpus.unit,
        provenance=Provenance("spearman", settings.to_dict(), corpus.text_hash),
    )


def cluster(similarities: Floats, method: Linkage = "average") -> Tree:
    """The dendrogram of a square matrix of similarities, at distances of 1 - similarity."""
    # Slow to import, and not needed to use a model.
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    distances = squareform(similarities, checks=False)
    merges = linkage(np.subtract(1, distances, out=distances), method)
    return Tree(merges[:, :2].astype(np.int32), merges[:, 2].astype(np.float64))


def _number_of_targets(corpus: Corpus, settings: Spearman) -> int:
    frequent = int(np.count_nonzero(corpus.counts >= (settings.min_count or 1)))
    needed = settings.classes or 2
    require_tokens(corpus.tokens, corpus.unit)
    require_types(frequent, needed, corpus.unit)
    if settings.targets < needed:
        raise WordkindError(
            f"{settings.targets:,} targets cannot fill {needed:,} classes. Raise "
            f"{option('targets')}, or ask for fewer {option('classes')}."
        )
    return min(frequent, settings.targets)
