"""Mintz (2003): frequent frames, child by child."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

import numpy as np

from wordkind.analyses.frames.result import Frames
from wordkind.analyses.frames.run import frames
from wordkind.analyses.frames.settings import FrameOptions
from wordkind.corpus.account import Origin
from wordkind.corpus.corpus import Corpus
from wordkind.metrics.scores import against_chance, beside
from wordkind.progress import log
from wordkind.replications.setup import Setup
from wordkind.report import citations
from wordkind.report.figures import dot_figure
from wordkind.report.study import PAIR_TERMS, Claim, Findings, Measurement
from wordkind.results import Cell, Table

METHODS = (
    "Each child's transcripts were analysed separately. Unless ages were given, these were the "
    "files that Mintz used for his six children, and for others those before 2;6, if any. The 45 "
    "commonest frames were taken, none across an utterance boundary or a gap. Each token had its "
    "own tag; by type, a word counted once in a frame, under its commonest tag there. Accuracy and "
    "completeness are over pairs, pooled over frames, beside the mean of 200 shuffles of the words "
    "over the frames. Standard labels put pronouns with nouns, and auxiliaries and the copula with "
    "verbs; expanded labels part them. Two frames were merged when each had at least a fifth of "
    "its word types in the other; that share is this program's setting, unchecked against the "
    "paper."
)
CITATIONS = (citations.CHILDES, citations.MINTZ, citations.MONAGHAN_2004, citations.YATBAZ)

# The stem of each child's file names, and the number of the last file that Mintz used.
LAST_FILE = {"anne": 23, "aran": 20, "eve": 20, "n": 58, "nina": 23, "peter": 12}
STANDARD = {"pronoun": "noun", "auxiliary": "verb", "copula": "verb"}
PUBLISHED_ANNE = {"accuracy": (0.94, 0.41), "completeness": (0.09, 0.04)}
PUBLISHED_ANNE_TYPES = 405
# Accuracy in a draft of Yatbaz and others (2016): AxB by token and by type, then Ax.
RERUN = {
    "Anne": (0.969, 0.887, 0.635, 0.567),
    "Aran": (0.953, 0.858, 0.594, 0.547),
    "Eve": (0.973, 0.897, 0.678, 0.595),
    "Naomi": (0.950, 0.891, 0.651, 0.600),
    "Nina": (0.962, 0.886, 0.681, 0.629),
    "Peter": (0.947, 0.862, 0.653, 0.504),
}
OVERLAP = 0.2
"""Two frames are merged if each has this share of its words in the other."""
MIN_TOKENS = 2000
OLDEST_MONTHS = 30
"""Mintz used speech to children under 2;6."""
ACCURATE, LOW_COMPLETENESS, TOLERATED_LOSS = 0.75, 0.25, 0.1
"""Where the verdicts draw the line, since the claims themselves are in words."""


def run(setup: Setup) -> Findings:
    """Both label sets and the merged frames, for every child."""
    found = Findings()
    found.define("AxB", "Ax")
    found.terms |= PAIR_TERMS | {
        "standard labels": "Mintz's categories, with pronouns as nouns and auxiliaries as verbs",
        "expanded labels": "the same, but pronouns, auxiliaries and the copula have their own",
        "published": "Mintz's figures, as Monaghan and Christiansen (2004) quote them",
    }
    results: dict[str, dict[str, Frames]] = {}
    used: list[list[Cell]] = []
    for name, corpus in _children(setup, setup.read_tagged("mintz-expanded")):
        used.append([name, len(np.unique(corpus.file_ids())), corpus.tokens, corpus.tagged_tokens])
        standard = corpus if setup.reading.tagset else corpus.retag(STANDARD)
        results[name] = {
            "AxB": frames(standard, seed=setup.seed),
            "Ax": frames(standard, context="Ax", seed=setup.seed),
            "AxB expanded": frames(corpus, seed=setup.seed),
            "AxB merged": frames(standard, merge=OVERLAP, seed=setup.seed),
        }
        for condition, result in results[name].items():
            _record(found, name, condition, result)
    _claims(found, results)
    columns = ["child", "transcripts", "words", "of which with a category"]
    found.exhibits.append(Table("The speech that was analysed", columns, used))
    _exhibits(found, results)
    return found


def _children(setup: Setup, corpus: Corpus) -> Iterator[tuple[str, Corpus]]:
    """Each child who has enough tagged speech or, if none has, the corpus as a whole."""
    labels = list(dict.fromkeys(origin.child for origin in corpus.origins if origin.child))
    names = [label.rpartition("/")[2] for label in labels]
    aged = setup.reading.younger_than or setup.reading.older_than
    small = []
    for label, name in zip(labels, names, strict=True):
        own = np.array([origin.child == label for origin in corpus.origins])
        early = own & np.array([_in_mintz_range(origin) for origin in corpus.origins])
        speech = corpus.select((own if aged or not early.any() else early)[corpus.origin_ids])
        if speech.tagged_tokens < MIN_TOKENS:
            small.append(name)
        else:
            yield (name if names.count(name) == 1 else label), speech
    if len(small) == len(labels):
        yield setup.name, corpus
    elif small:
        log.warning("Not scored, with under %d tagged words: %s.", MIN_TOKENS, ", ".join(small))


def _in_mintz_range(origin: Origin) -> bool:
    file = re.fullmatch(r"([a-z]+)(\d\d)[ab]?", PurePosixPath(origin.file).stem.lower())
    if file and file[1] in LAST_FILE and origin.child.rpartition("/")[2] in RERUN:
        return int(file[2]) <= LAST_FILE[file[1]]
    return origin.age is not None and origin.age < OLDEST_MONTHS


def _record(found: Findings, name: str, condition: str, result: Frames) -> None:
    is_published = (name, condition) == ("Anne", "AxB")
    for measure, published in PUBLISHED_ANNE.items():
        score = result.scores.get(measure, basis="type")
        found.score(name, condition, measure, score, published if is_published else (None, None))
        found.score(name, condition, f"token_{measure}", result.scores.get(measure))
    types = PUBLISHED_ANNE_TYPES if is_published else None
    found.measurements.append(Measurement(name, condition, "all", "types", result.types, types))
    found.measure(
        name,
        condition,
        groups=len(result.frames),
        token_coverage=result.coverage["tokens"],
        median_diversity=float(np.median([frame.diversity for frame in result.frames])),
    )


def _claims(found: Findings, results: dict[str, dict[str, Frames]]) -> None:
    for name, result in results.items():
        accuracy, expanded, merged = (
            result[key].scores.get("accuracy", basis="type")
            for key in ("AxB", "AxB expanded", "AxB merged")
        )
        before, after = (
            result[key].scores.get("completeness", basis="type") for key in ("AxB", "AxB merged")
        )
        evidence = f"by type {against_chance(accuracy.value, accuracy.chance)}"
        evidence += f"; expanded {against_chance(expanded.value, expanded.chance)}"
        held = accuracy.value > max(accuracy.high, ACCURATE) and expanded.value > expanded.high
        found.claims.append(
            Claim(name, "Frames are accurate: over .75, and above chance", held, evidence)
        )
        held = before.high < before.value < LOW_COMPLETENESS
        evidence = f"by type {against_chance(before.value, before.chance)}"
        found.claims.append(
            Claim(name, "Completeness is low (under .25), yet above chance", held, evidence)
        )
        held = after.value > before.value and merged.value > accuracy.value - TOLERATED_LOSS
        evidence = f"completeness {after.value:.3f} and accuracy {merged.value:.3f}"
        found.claims.append(
            Claim(
                name,
                "Merging frames raises completeness and keeps accuracy (within .1)",
                held,
                evidence,
            )
        )


def _exhibits(found: Findings, results: dict[str, dict[str, Frames]]) -> None:
    measures = [(m, basis) for m in ("accuracy", "completeness") for basis in ("token", "type")]
    columns = ["child", "groups", "word types", *(f"{m} by {basis}" for m, basis in measures)]
    for condition, title in [
        ("AxB", "Standard labels"),
        ("AxB expanded", "Expanded labels"),
        ("AxB merged", "Merged frames"),
    ]:
        rows: list[list[Cell]] = []
        for name, result in results.items():
            scores = (result[condition].scores.get(m, basis=basis) for m, basis in measures)
            sizes = len(result[condition].frames), result[condition].types
            rows.append([name, *sizes, *(beside(score.value, score.chance) for score in scores)])
        if condition == "AxB":
            accuracy, completeness = (beside(*pair) for pair in PUBLISHED_ANNE.values())
            sizes = FrameOptions.top, PUBLISHED_ANNE_TYPES
            rows.append(["Anne, published", *sizes, "", accuracy, "", completeness])
        found.exhibits.append(Table(title, columns, rows, "In brackets: chance."))

    series = {
        f"{key} by {basis}": [
            r[key].scores.get("accuracy", basis=basis).value for r in results.values()
        ]
        for key in ("AxB", "Ax")
        for basis in ("token", "type")
    }
    rerun = [
        [
            name,
            *(
                beside(values[at], theirs)
                for values, theirs in zip(series.values(), RERUN[name], strict=True)
            ),
        ]
        for at, name in enumerate(results)
        if name in RERUN
    ]
    if rerun:
        note = "In brackets: the rerun in a draft of Yatbaz and others (2016)."
        found.exhibits.append(
            Table("Accuracy beside an independent rerun", ["child", *series], rerun, note)
        )
    caption = "Accuracy of the 45 commonest frames, with standard labels."
    found.exhibits.append(dot_figure("accuracy", caption, list(results), series, "accuracy"))
