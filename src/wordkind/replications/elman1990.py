"""Elman (1990) and Finch and Chater's reply: a recurrent network against plain bigrams."""

import numpy as np
from scipy.spatial.distance import cdist

from wordkind.arrays import Floats, shares_of
from wordkind.corpus.corpus import Corpus
from wordkind.methods.similarity import recall
from wordkind.methods.spearman.learner import cluster
from wordkind.metrics.scores import Score, against_chance, beside
from wordkind.models.count import count
from wordkind.models.score import score
from wordkind.progress import announce, log
from wordkind.reading.read import read
from wordkind.replications.recurrent import train_recurrent
from wordkind.replications.setup import Setup
from wordkind.report import citations
from wordkind.report.dendrogram import lay_out
from wordkind.report.figures import tree_figure
from wordkind.report.study import Claim, Findings
from wordkind.results import Cell, Table

METHODS = (
    "10,000 sentences of two and three words were drawn from a grammar of 16 templates and 29 "
    "words, and joined without boundaries. A simple recurrent network with 150 logistic hidden "
    "units learned to predict the next word, in six passes (squared error, rate .1, no momentum, "
    "one step of backpropagation). Each word's mean hidden state was clustered by Euclidean "
    "distance and average link. On the same stream, each word's distribution over the next word "
    "was clustered in the same way, and its four-word context by Finch and Chater's method. Trees "
    "were cut into 2 and into 9 classes, and scored by type against noun and verb, and against six "
    "kinds of noun and three of verb. Elman's paper was not at hand: the grammar and the "
    "network's size are second-hand, and no number is shown as published."
)
CITATIONS = (citations.ELMAN, citations.FINCH)

SENTENCES = 10_000
PURE, AS_GOOD = 0.9, 0.05
"""Where the verdicts draw the line: the least purity, and the most V-measure that may be lost."""
NOUNS = {
    "human": "man woman boy girl",
    "animal": "cat dog mouse",
    "thing": "book rock car",
    "aggressor": "dragon monster lion",
    "fragile": "glass plate",
    "food": "cookie bread sandwich",
}
VERBS = {
    "intransitive": "think sleep exist",
    "transitive": "see chase like",
    "either": "move break",
    "perceive": "smell see",
    "destroy": "break smash",
    "eat": "eat",
}
PREDICATES = {
    "human": "eat food, perceive thing, destroy fragile, intransitive, "
    "transitive human, either thing, either",
    "animal": "eat food, transitive animal, either thing, either",
    "thing": "either",
    "aggressor": "destroy fragile, eat human, eat animal, eat food",
}
# A verb can be of several kinds, so verbs are scored by whether they take an object.
KINDS = NOUNS | {
    "no object": "think sleep exist",
    "optional object": "move break",
    "object": "see chase like smell smash eat",
}


def generate(sentences: int, seed: int) -> list[str]:
    """The toy language, as one stream of words."""
    words = {kind: members.split() for kind, members in (NOUNS | VERBS).items()}
    templates = [
        [subject, *predicate.split()]
        for subject, predicates in PREDICATES.items()
        for predicate in predicates.split(",")
    ]
    random = np.random.default_rng(seed)
    drawn = [
        kind for at in random.integers(len(templates), size=sentences) for kind in templates[at]
    ]
    return [words[kind][random.integers(len(words[kind]))] for kind in drawn]


def run(setup: Setup) -> Findings:
    """Cluster the network's states, the bigrams and Finch and Chater's table, and score each."""
    if isinstance(setup.corpus, Corpus) or setup.corpus:
        log.warning("elman1990 generates its own corpus, and does not read yours.")
    kind_of = {word: kind for kind, members in KINDS.items() for word in members.split()}
    fine = read([[(word, kind_of[word]) for word in generate(SENTENCES, setup.seed)]])
    broad = fine.retag({kind: "noun" if kind in NOUNS else "verb" for kind in KINDS})
    setup.inputs.append(fine.tagged_hash)
    size = len(fine.words)

    announce("Training the recurrent network")
    states, network_error = train_recurrent(fine.ids, size, seed=setup.seed)
    following = count(fine, context="xB", boundaries="stop")
    bigrams = following.table.toarray()[:, following.features[0][:, 0] >= 0]
    bigrams = shares_of(bigrams.astype(np.float64))
    bigram_error = float(
        np.square(np.eye(size)[fine.ids[1:]] - bigrams[fine.ids[:-1]]).sum(axis=1).mean()
    )
    similarities = {
        "network": _closeness(states),
        "bigrams": _closeness(bigrams),
        "spearman": recall(count(fine, boundaries="stop"), size),
    }

    scorings = {
        "noun_verb_first_split": (broad, 2, "many_to_one"),
        "noun_verb": (broad, len(KINDS), "many_to_one"),
        "v_measure": (fine, len(KINDS), "v_measure"),
    }
    found, name = Findings(), "elman"
    found.terms |= {
        "purity": "the share of the words that are, as nouns or verbs, in their class's majority",
        "V-measure": "how well the classes agree with the nine kinds of word, from 0 to 1",
        "prediction error": "the squared error in predicting the next word",
    }
    rows: list[list[Cell]] = []
    panels, results = {}, {}
    for condition, matrix in similarities.items():
        tree = cluster(matrix)
        panels[condition] = lay_out(tree, np.arange(size), fine.words, trim=False)
        rows.append([condition])
        for label, (corpus, cut, measure) in scorings.items():
            classes = dict(zip(fine.words, tree.cut(cut).tolist(), strict=True))
            result = results[condition, label] = score(classes, corpus, seed=setup.seed).get(
                measure, basis="type"
            )
            found.score(name, condition, label, result)
            rows[-1].append(beside(result.value, result.chance))
    for row, error in zip(rows, (network_error, bigram_error, None), strict=True):
        row.append(error)
        if error is not None:
            found.measure(name, str(row[0]), prediction_error=error)
    found.measure(name, "corpus", tokens=fine.tokens)

    columns = [
        "representation",
        "purity, 2 classes",
        "purity, 9 classes",
        "V-measure, 9 classes",
        "prediction error",
    ]
    found.exhibits.append(Table("The three trees", columns, rows, "In brackets: chance."))
    caption = "The 29 words by mean hidden state, by next word, and by Finch and Chater's method."
    found.exhibits.append(tree_figure("trees", caption, panels))
    _claims(found, name, results)
    return found


def _claims(found: Findings, name: str, results: dict[tuple[str, str], Score]) -> None:
    split, kinds = results["network", "noun_verb_first_split"], results["network", "v_measure"]
    found.claims.append(
        Claim(
            name,
            "The hidden states part nouns from verbs first",
            split.value == 1,
            f"purity {against_chance(split.value, split.chance)}",
        )
    )
    pure = results["network", "noun_verb"]
    text = "Their finer clusters keep nouns and verbs apart"
    evidence = f"purity {against_chance(pure.value, pure.chance)}"
    found.claims.append(Claim(name, text, pure.value > max(pure.high, PURE), evidence))
    evidence = f"V-measure {against_chance(kinds.value, kinds.chance)}"
    found.claims.append(
        Claim(name, "They also group the finer kinds", kinds.value > kinds.high, evidence)
    )
    plain, ranked = (results[condition, "v_measure"].value for condition in ("bigrams", "spearman"))
    evidence = f"V-measure {plain:.3f} from the next word, {ranked:.3f} from four"
    held = max(plain, ranked) >= kinds.value - AS_GOOD
    found.claims.append(
        Claim(name, "Raw bigram statistics hold the same structure (within .05)", held, evidence)
    )


def _closeness(vectors: Floats) -> Floats:
    """1 less the Euclidean distance, as a share of the largest."""
    distances = cdist(vectors, vectors)
    closeness: Floats = 1 - distances / distances.max()
    return closeness
