"""The tree of words: its misfits, its neighbours, and Figures 5 to 7."""

from dataclasses import replace
from typing import Any

import numpy as np

from wordkind.arrays import Ints
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.vocabulary import match_words
from wordkind.methods.model import Model
from wordkind.methods.similarity import recall
from wordkind.methods.spearman.learner import cluster
from wordkind.metrics.measures import contingency
from wordkind.models.cut import cut
from wordkind.models.learn import learn
from wordkind.models.neighbours import neighbours
from wordkind.replications.finch1991.semantic_groups import judge_groups
from wordkind.report.dendrogram import class_tree, word_tree
from wordkind.report.figures import tree_figure
from wordkind.report.study import Claim, Findings, Measurement
from wordkind.results import Cell, Table

PUBLISHED_NEIGHBOURS = {
    "three": "four five six several real black old high local white",
    "I": "we they he she you I've doesn't don't I'm didn't",
    "south": "east west north war public government tv system dead school",
}
PUBLISHED_MISFITS = 0.05
METRICS = ("spearman", "pearson", "cosine", "hellinger")
VARIANTS: dict[str, dict[str, Any]] = {
    **{metric: {"metric": metric} for metric in METRICS[1:]},
    "10 iterations": {"iterations": 10},
    "10 correlations": {"iterations": 10, "rule": "correlate"},
}
"""The other ways of comparing the same counts, as options of `recall`."""
CUTS = (25, 50, 100)
MIN_CLASS_WORDS = 4
"""On average. Smaller classes would have few misfits whatever the tree."""
SUBTREE_WORDS = 50
SAMPLE_RANKS = slice(10, 100, 15)
"""In other languages, the neighbours of these common words are shown."""
ANCHORS = {"ADP": "of from with", "NOUN": "articles women things", "DET": "the your"}
"""Figures 6 and 7 are drawn around a word of each of these tags; in English, one of these."""
_FEW_MISFITS = "Under 5% of the words are misfits"


def judge_words(found: Findings, name: str, corpus: Corpus) -> None:
    """Build the tree of a corpus's words, and judge each of the paper's claims about it."""
    model = learn(corpus, method="spearman")
    tags = corpus.type_tags()[: model.targets] if corpus.tagged_tokens else None
    needed = ["10 iterations"] if tags is None else VARIANTS
    models = {"spearman": model} | {variant: _with_tree_of(model, variant) for variant in needed}
    if tags is None:
        found.claims.append(Claim(name, _FEW_MISFITS, None, "needs a tagged corpus or --lexicon"))
    else:
        _misfits(found, name, models, tags)
    _neighbours(found, name, model)
    judge_groups(found, name, model)
    summary = cut(model, classes=min(CUTS[0], max(model.targets // MIN_CLASS_WORDS, 2)))
    _summary_tree(found, name, summary, corpus, tags)
    anchors = _anchors(summary, corpus, tags)
    panels = {
        f"Around “{model.words[word]}”": word_tree(model, model.tree.around(word, SUBTREE_WORDS))
        for word in anchors[:2]
    }
    caption = f"Figure 6, {name}: two subtrees of the tree of words."
    found.exhibits.append(tree_figure(f"{name}-figure6-subtrees", caption, panels))
    _iterations(found, name, summary, models["10 iterations"], anchors[-1])


def _with_tree_of(model: Model, variant: str) -> Model:
    """The model with another tree from the same counts. It must be `cut` to get its classes."""
    similarities = recall(model.contexts, model.targets, **VARIANTS[variant])
    return replace(model, tree=cluster(similarities))


def _majorities(model: Model, tags: Ints) -> tuple[Ints, float]:
    """Each class's commonest tag (-1 if it has none), and the share of words with another tag."""
    tagged = np.flatnonzero((tags >= 0) & (model.classes[: len(tags)] >= 0))
    table = contingency(model.classes[tagged], tags[tagged] + 1, (model.size, int(tags.max()) + 2))
    return table.argmax(axis=1) - 1, 1 - float(table.max(axis=1).sum()) / max(len(tagged), 1)


def _misfits(found: Findings, name: str, models: dict[str, Model], tags: Ints) -> None:
    most = len(tags) // MIN_CLASS_WORDS
    sizes = [size for size in CUTS if size <= most] or [max(most, 2)]
    shares = {
        condition: [_majorities(cut(model, classes=size), tags)[1] for size in sizes]
        for condition, model in models.items()
    }
    for condition, row in shares.items():
        published = PUBLISHED_MISFITS if condition == "spearman" else None
        found.measurements += [
            Measurement(name, f"{condition}, {size} classes", "all", "misfits", share, published)
            for size, share in zip(sizes, row, strict=True)
        ]
    rows: list[list[Cell]] = [[condition, *row] for condition, row in shares.items()]
    note = f"{int((tags >= 0).sum()):,} tagged target words. Published: under 0.05, judged by eye."
    columns = ["similarity", *(f"{size} classes" for size in sizes)]
    found.exhibits.append(Table(f"Share of misfits, {name}", columns, rows, note))

    best = min(shares["spearman"])
    evidence = f"{best:.1%} at best, at {sizes[shares['spearman'].index(best)]} classes"
    found.claims.append(Claim(name, _FEW_MISFITS, best < PUBLISHED_MISFITS, evidence))
    means = {metric: float(np.mean(shares[metric])) for metric in METRICS}
    held = means["spearman"] == min(means.values())
    evidence = "mean misfits: " + ", ".join(f"{key} {mean:.1%}" for key, mean in means.items())
    found.claims.append(Claim(name, "Rank correlation is the best measure", held, evidence))


def _neighbours(found: Findings, name: str, model: Model) -> None:
    known = match_words(list(PUBLISHED_NEIGHBOURS), model.words) >= 0
    english = [word for word, has in zip(PUBLISHED_NEIGHBOURS, known, strict=True) if has]
    # One of these spellings alone, such as Swedish "i", does not make a corpus English.
    published = {word: PUBLISHED_NEIGHBOURS[word] for word in english if len(english) > 1}
    words = list(published) or list(model.words[: model.targets])[SAMPLE_RANKS] or [model.words[0]]
    rows: list[list[Cell]] = []
    for word, nearest in neighbours(model, words, among=model.targets).items():
        here = [neighbour.word for neighbour in nearest]
        rows.append([word, " ".join(here), *([published[word]] if published else [])])
        if published:
            shared = len(set(here) & set(published[word].split())) / 10
            found.measurements.append(Measurement(name, "neighbours", word, "overlap", shared))
    columns = ["word", "here", *(["published"] if published else [])]
    found.exhibits.append(Table(f"Ten nearest neighbours, {name}", columns, rows))


def _summary_tree(
    found: Findings, name: str, model: Model, corpus: Corpus, tags: Ints | None
) -> None:
    sizes = np.bincount(model.classes[: model.targets] + 1, minlength=model.size + 1)[1:]
    labels = [f"{' '.join(model.typical(at, 5))} ({size})" for at, size in enumerate(sizes)]
    if tags is not None:
        names = [*corpus.tag_names, "untagged"]
        majorities = _majorities(model, tags)[0]
        labels = [f"{names[tag]}: {label}" for tag, label in zip(majorities, labels, strict=True)]
    caption = (
        f"Figure 5, {name}: the tree of {model.targets:,} words, summarised as {model.size} "
        "classes, with the commonest words and the size of each."
    )
    panels = {"": class_tree(model, labels)}
    found.exhibits.append(tree_figure(f"{name}-figure5-summary", caption, panels))


def _anchors(model: Model, corpus: Corpus, tags: Ints | None) -> list[int]:
    """A preposition, a plural noun and a determiner, or the nearest that the corpus offers."""
    targets = list(model.words[: model.targets])
    largest = sorted(model.members, key=lambda members: -np.count_nonzero(members < len(targets)))
    anchors, is_english = [], "the" in targets[:20]
    for at, (tag, english) in enumerate(ANCHORS.items()):
        choices = [
            targets.index(word) for word in english.split() if is_english and word in targets
        ]
        if tags is not None and tag in corpus.tag_names:
            choices += np.flatnonzero(tags == corpus.tag_names.index(tag)).tolist()
        anchors.append([*choices, int(largest[at % len(largest)][0])][0])
    return anchors


def _iterations(found: Findings, name: str, once: Model, tenfold: Model, anchor: int) -> None:
    words = once.tree.around(anchor, SUBTREE_WORDS // 2)
    if len(words) < 3:
        nearest = neighbours(once, once.words[anchor], among=once.targets)[once.words[anchor]]
        words = np.array([anchor, *match_words([near.word for near in nearest], once.words)])
    panels = {"1 iteration": word_tree(once, words), "10 iterations": word_tree(tenfold, words)}
    caption = (
        f"Figure 7, {name}: the words around “{once.words[anchor]}” after 1 and 10 iterations."
    )
    found.exhibits.append(tree_figure(f"{name}-figure7-iterations", caption, panels))
    # Relative to the root, or merely shrinking every distance would count.
    heights = [
        float(model.tree.restrict(words).heights.mean() / max(model.tree.heights.max(), 1e-9))
        for model in (once, tenfold)
    ]
    found.measurements += [
        Measurement(name, condition, "all", "relative_height", height)
        for condition, height in zip(panels, heights, strict=True)
    ]
    evidence = (
        f"mean join of Figure 7's words: {heights[0]:.2f} of the root's, then {heights[1]:.2f}"
    )
    found.claims.append(
        Claim(name, "Iterating draws similar words together", heights[1] < heights[0], evidence)
    )
