"""Redington, Chater and Finch (1998): the Finch and Chater method on speech to children."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from wordkind.arrays import Ints
from wordkind.corpus.corpus import Corpus
from wordkind.errors import WordkindError
from wordkind.methods.similarity import recall
from wordkind.methods.spearman.learner import cluster
from wordkind.metrics.measures import contingency, informativeness, mean_of_defined, pairwise
from wordkind.metrics.scores import against_chance, beside
from wordkind.models.count import count
from wordkind.progress import announce
from wordkind.replications.setup import Setup
from wordkind.report import citations
from wordkind.report.charts import curve_figure
from wordkind.report.figures import dot_figure
from wordkind.report.study import PAIR_TERMS, Claim, Findings
from wordkind.results import Cell, Table

METHODS = (
    "The 1,000 commonest words were described by the 150 commonest words at two places on each "
    "side, running on across utterance boundaries, compared by Spearman's correlation and "
    "clustered by average link. The tree was cut at every .05 of 1 − similarity. Word types were "
    "scored against their commonest category by pairwise accuracy and completeness, and by "
    "informativeness (mutual information over joint entropy), beside the mean of five shuffles of "
    "the words over the same clusters. Each experiment changed one setting, and is summarised at "
    "the cut where informativeness most exceeds its baseline. The original paper was not at hand, "
    "so none of its numbers is shown as published. The first three claims are as Monaghan and "
    "Christiansen (2004) report them; the other experiments are given without a verdict."
)
CITATIONS = (citations.CHILDES, citations.REDINGTON)

HEIGHTS = np.arange(1, 25) / 20
MEASURES = ("accuracy", "completeness", "informativeness")
SHUFFLES = 5
STANDARD: dict[str, Any] = {"context": "-2,-1,1,2", "context_words": 150, "boundaries": "ignore"}
POSITIONS = ("-4", "-3", "-2", "-1", "1", "2", "3", "4", "-2,-1", "1,2", "-1,1", "-3,-2,-1,1,2,3")
TARGETS = (62, 125, 250, 500, 1000, 2000)
CONTEXT_WORDS = (10, 50, 150, 500, 1000)
THINNINGS, RUN_UTTERANCES = (32, 16, 8, 4, 2, 1), 50
"""A smaller corpus is every n-th run of utterances, so that it samples all children and ages."""
STANDARD_TARGETS = 1000
MIN_TOKENS, MIN_TAGGED_TOKENS, MIN_TAGGED_TYPES = 1000, 500, 10
"""With less, a corpus or a part of it is not analysed."""
CONTENT = {"noun", "proper-noun", "verb", "adjective", "adverb"}
CONTENT |= {"NOUN", "PROPN", "VERB", "ADJ", "ADV"}


class Cut(NamedTuple):
    """The scores at one height, and their baselines."""

    height: float
    clusters: int
    scores: dict[str, float]
    baselines: dict[str, float]

    @property
    def gain(self) -> float:
        """How far informativeness exceeds its baseline."""
        return self.scores["informativeness"] - self.baselines["informativeness"]


def along_the_cuts(
    corpus: Corpus,
    tags: Ints,
    seed: int,
    *,
    targets: int = STANDARD_TARGETS,
    occurrence: bool = False,
    **options: Any,
) -> list[Cut]:
    """Cluster a corpus's commonest words, and score those with a tag in ``tags`` at each height."""
    counts = count(corpus.without_tags(), **(STANDARD | options))
    if occurrence:
        counts = replace(counts, table=counts.table.sign())
    tree = cluster(recall(counts, targets))
    scored = np.flatnonzero(tags[: tree.leaves] >= 0)
    random, cuts = np.random.default_rng(seed), []
    for height in HEIGHTS.tolist():
        classes = tree.cut_at(height)[scored]
        shape = tree.leaves, int(tags.max()) + 1
        labellings = [classes, *(random.permutation(classes) for _ in range(SHUFFLES))]
        tables = (contingency(labels, tags[scored], shape) for labels in labellings)
        scores, *chance = ({**pairwise(t), "informativeness": informativeness(t)} for t in tables)
        baselines = {m: float(mean_of_defined(np.array([c[m] for c in chance]))) for m in MEASURES}
        cuts.append(Cut(height, len(set(classes.tolist())), scores, baselines))
        if cuts[-1].clusters <= 1:
            break
    return cuts


def run(setup: Setup) -> Findings:
    """The standard analysis, then one change at a time."""
    found, name, corpus = Findings(), setup.name, setup.read_tagged("monaghan")
    found.terms |= PAIR_TERMS | {
        "informativeness": "the mutual information of cluster and category over their joint entropy"
    }
    tags = corpus.type_tags()
    tagged_types = np.count_nonzero(tags[:STANDARD_TARGETS] >= 0)
    if corpus.tokens < MIN_TOKENS or tagged_types < MIN_TAGGED_TYPES:
        raise WordkindError(
            f"The corpus is too small: this study needs {MIN_TOKENS:,} words, and "
            f"{MIN_TAGGED_TYPES} tagged types. Give more tagged speech."
        )
    best: dict[str, Cut] = {}

    def analyse(
        condition: str, text: Corpus = corpus, gold: Ints = tags, **options: Any
    ) -> list[Cut]:
        announce("Clustering", condition)
        cuts = along_the_cuts(text, gold, setup.seed, **options)
        best[condition] = max(cuts, key=lambda cut: cut.gain)
        _record(found, name, condition, best[condition])
        return cuts

    _standard(found, name, analyse("standard"))
    for position in POSITIONS:
        analyse(f"position {position}", context=position)
    targets = [number for number in TARGETS if number <= len(corpus.words)]
    for number in targets:
        analyse(f"targets {number}", targets=number)
    for number in CONTEXT_WORDS:
        analyse(f"context words {number}", context_words=number)
    sizes = []
    for every in THINNINGS:
        part = corpus.select(np.arange(len(corpus)) // RUN_UTTERANCES % every == 0)
        if part.tagged_tokens >= MIN_TAGGED_TOKENS and part.tokens not in sizes:
            sizes.append(part.tokens)
            analyse(f"tokens {part.tokens}", part, part.type_tags())
    for boundaries in ("stop", "cross", "mark"):
        analyse(f"boundaries {boundaries}", boundaries=boundaries)
    analyse("occurrence only", occurrence=True)
    is_content = np.append([tag in CONTENT for tag in corpus.tag_names], False)[tags]
    if MIN_TAGGED_TYPES <= is_content.sum() < np.count_nonzero(tags >= 0):
        analyse("content words, function words kept", corpus, np.where(is_content, tags, -1))
        stripped = corpus.keep_tokens(is_content[corpus.ids])
        same = max(int(is_content[:STANDARD_TARGETS].sum()), 2)
        analyse(
            "content words, function words removed", stripped, stripped.type_tags(), targets=same
        )

    _claims(found, name, best)
    _experiments(
        found, best, {"targets": targets, "context words": list(CONTEXT_WORDS), "tokens": sizes}
    )
    return found


def _record(found: Findings, name: str, condition: str, cut: Cut) -> None:
    baselines = {f"{measure}_baseline": value for measure, value in cut.baselines.items()}
    found.measure(
        name, condition, "all", **cut.scores, **baselines, height=cut.height, clusters=cut.clusters
    )


def _standard(found: Findings, name: str, cuts: list[Cut]) -> None:
    for cut in cuts:
        _record(found, name, f"standard, cut at {cut.height:.2f}", cut)
    heights = [cut.height for cut in cuts]
    panels = {
        measure.capitalize(): {
            "obtained": (heights, [cut.scores[measure] for cut in cuts]),
            "baseline": (heights, [cut.baselines[measure] for cut in cuts]),
        }
        for measure in MEASURES
    }
    caption = "The standard analysis along the cuts of the tree."
    found.exhibits.append(
        curve_figure("cuts", caption, panels, ("height of the cut, 1 − similarity", "score"))
    )


def _claims(found: Findings, name: str, best: dict[str, Cut]) -> None:
    standard = best["standard"]
    evidence = ", ".join(
        f"{m} {against_chance(standard.scores[m], standard.baselines[m])}" for m in MEASURES
    )
    held = all(standard.scores[m] > standard.baselines[m] for m in MEASURES)
    found.claims.append(
        Claim(name, "The clusters correspond to syntactic categories", held, evidence)
    )
    before, after, one = (best[f"position {position}"].gain for position in ("-2,-1", "1,2", "-1"))
    evidence = f"informativeness over baseline: {before:.3f} before, {after:.3f} after"
    found.claims.append(
        Claim(name, "Two preceding words beat two following ones", before > after, evidence)
    )
    evidence = f"{one:.3f} with one word, {standard.gain:.3f} with four"
    held = standard.gain / 2 < one < standard.gain
    found.claims.append(
        Claim(name, "One preceding word does well, and more context better", held, evidence)
    )


def _experiments(found: Findings, best: dict[str, Cut], amounts: dict[str, list[int]]) -> None:
    rows: list[list[Cell]] = [
        [
            condition,
            cut.height,
            cut.clusters,
            *(beside(cut.scores[m], cut.baselines[m]) for m in MEASURES),
        ]
        for condition, cut in best.items()
    ]
    columns = ["condition", "height of the cut", "clusters", *(f"{m} (baseline)" for m in MEASURES)]
    found.exhibits.append(
        Table(
            "Each condition at its best cut",
            columns,
            rows,
            "A position is an offset from the word: -1 is the word before it.",
        )
    )

    def both(conditions: list[str]) -> dict[str, list[float]]:
        return {
            "obtained": [best[condition].scores["informativeness"] for condition in conditions],
            "baseline": [best[condition].baselines["informativeness"] for condition in conditions],
        }

    series = both([f"position {position}" for position in POSITIONS])
    caption = "Informativeness by the offsets of the context."
    found.exhibits.append(dot_figure("positions", caption, POSITIONS, series, "informativeness"))
    for what, numbers in amounts.items():
        if len(numbers) > 1:
            curves = {
                label: (numbers, values)
                for label, values in both([f"{what} {n}" for n in numbers]).items()
            }
            caption, figure = f"Informativeness by the number of {what}.", what.replace(" ", "-")
            found.exhibits.append(
                curve_figure(figure, caption, {"": curves}, (what, "informativeness"), log=True)
            )
