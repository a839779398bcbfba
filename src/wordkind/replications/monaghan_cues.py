"""Monaghan, Chater and Christiansen: classify words by 20 preceding words."""

import warnings

import numpy as np
from scipy.special import xlogy
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from wordkind.arrays import Floats, Ints
from wordkind.errors import WordkindError
from wordkind.metrics.scores import beside
from wordkind.models.count import count
from wordkind.replications.setup import Setup
from wordkind.report import citations
from wordkind.report.charts import curve_figure
from wordkind.report.figures import MAX_DOT_ROWS, dot_figure
from wordkind.report.study import Claim, Findings
from wordkind.results import Cell, Table

METHODS = (
    "Each of the 5,000 commonest words was described by its association with each of the 20 "
    "commonest words standing directly before it in an utterance: Dunning's log-likelihood ratio, "
    "signed by whether the pair is commoner than chance, and taken as its square root. A linear "
    "discriminant with equal priors and Ledoit-Wolf shrinkage predicted each word's commonest "
    "category, in five-fold cross-validation over word types. Categories with under five words "
    "were left out. The score is the mean of the categories' recall, beside the same analysis "
    "with shuffled categories, averaged over five shuffles. The study is known here only from the "
    "summary in Monaghan and Christiansen (2004), which names neither the measure of association "
    "nor the classifier, and gives no number to compare with."
)
CITATIONS = (citations.CHILDES, citations.MONAGHAN_2005, citations.MONAGHAN_2004)

CUES, WORDS = 20, 5000
"""The commonest words that are cues, and those that are classified."""
FOLDS, SHUFFLES = 5, 5
BAND = 500
"""The words in each band of frequency."""
WELL_ABOVE = 1.25
"""A score is well above chance if it is this many times chance."""
NOUN_AND_VERB = {"noun", "verb"}


def signed_log_likelihood(together: Floats, words: Floats, cues: Floats, pairs: float) -> Floats:
    """(words, cues) Dunning's G² for each pair, negative where it is rarer than chance."""
    words, cues = words[:, None], cues[None, :]
    cells = together, words - together, cues - together, pairs - words - cues + together
    margins = words, pairs - words, cues, pairs - cues
    half = sum(xlogy(n, n) for n in (*cells, pairs)) - sum(xlogy(n, n) for n in margins)
    ratios: Floats = 2 * np.maximum(half, 0) * np.sign(together * pairs - words * cues)
    return ratios


def run(setup: Setup) -> Findings:
    """All the categories, and nouns against verbs."""
    found, name, corpus = Findings(), setup.name, setup.read_tagged("monaghan")
    found.terms |= {
        "cue": "one of the commonest words, standing just before the word that is classified",
        "mean recall": "the mean, over categories, of the share of their words classified rightly",
    }
    counts = count(corpus, context="Ax", context_words=CUES, boundaries="stop")
    table = counts.table.toarray().astype(np.float64)
    is_cue = counts.features[0][:, 0] >= 0
    together = table[:WORDS, is_cue]
    ratios = signed_log_likelihood(
        together, table[:WORDS].sum(axis=1), table[:, is_cue].sum(axis=0), table.sum()
    )
    cues, tags = np.sign(ratios) * np.sqrt(np.abs(ratios)), corpus.type_tags()[:WORDS]
    common = [at for at in range(len(corpus.tag_names)) if np.count_nonzero(tags == at) >= FOLDS]
    if len(common) < 2 or not cues.any():
        raise WordkindError(
            "The corpus is too small: this study needs two categories of five words. Give more "
            "tagged speech."
        )
    tasks = {
        "all categories": common,
        "nouns and verbs": [at for at in common if corpus.tag_names[at].lower() in NOUN_AND_VERB],
    }

    rows: list[list[Cell]] = []
    curves = {}
    for task, categories in tasks.items():
        if len(categories) < 2:
            continue
        words = np.flatnonzero(np.isin(tags, categories))
        gold, random = tags[words], np.random.default_rng(setup.seed)
        right = _classify(cues[words], gold, setup.seed)
        recalls = [float(right[gold == at].mean()) for at in categories]
        shuffles = [random.permutation(gold) for _ in range(SHUFFLES)]
        chance = float(
            np.mean([_mean_recall(_classify(cues[words], s, setup.seed), s) for s in shuffles])
        )
        score = _mean_recall(right, gold)
        found.measure(
            name,
            task,
            mean_recall=score,
            mean_recall_baseline=chance,
            correct=float(right.mean()),
            types=len(words),
        )
        names = [corpus.tag_names[at] for at in categories]
        for category, recall in zip(names, recalls, strict=True):
            found.measure(name, task, category, recall=recall)
        rows.append([task, len(words), beside(score, chance), float(right.mean())])
        text = f"The cues classify words well above chance: {task}"
        found.claims.append(
            Claim(
                name,
                text,
                score > WELL_ABOVE * chance,
                f"mean recall {score:.3f}, chance {chance:.3f}",
            )
        )
        bands = np.unique(words // BAND)
        by_band = [_mean_recall(right[words // BAND == b], gold[words // BAND == b]) for b in bands]
        curves[task] = ((bands + 1) * BAND).tolist(), by_band
        for rank, value in zip(*curves[task], strict=True):
            found.measure(name, f"{task}, ranks up to {rank}", mean_recall=value)
        if task == "all categories" and len(names) <= MAX_DOT_ROWS:
            caption = "The share of each category's words that are classified rightly."
            found.exhibits.append(
                dot_figure("categories", caption, names, {"recall": recalls}, "recall")
            )

    coverage = float(together.any(axis=1).mean())
    found.measure(name, "cues", type_coverage=coverage)
    evidence = f"{coverage:.1%} of the {len(together):,} commonest words follow a cue at least once"
    found.claims.append(Claim(name, "The cues reach most words", coverage > 0.5, evidence))
    note = f"In brackets: shuffled categories. The cues: {' '.join(corpus.words[:CUES])}."
    found.exhibits.insert(
        0,
        Table(
            "Classification", ["task", "words", "mean recall (chance)", "share correct"], rows, note
        ),
    )
    caption = f"Mean recall in bands of {BAND} words, from the commonest."
    found.exhibits.append(
        curve_figure("frequency", caption, {"": curves}, ("rank by frequency", "mean recall"))
    )
    return found


def _classify(cues: Floats, gold: Ints, seed: int) -> Floats:
    """(words,) 1 where the held-out prediction is right."""
    size = len(np.unique(gold))
    model = LinearDiscriminantAnalysis("lsqr", "auto", priors=np.full(size, 1 / size))
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=seed)
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        right: Floats = (cross_val_predict(model, cues, gold, cv=folds) == gold).astype(float)
    return right


def _mean_recall(right: Floats, gold: Ints) -> float:
    return float(np.mean([right[gold == category].mean() for category in np.unique(gold)]))
