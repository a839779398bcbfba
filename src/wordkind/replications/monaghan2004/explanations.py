"""What could make the whole-frame network fail, as the paper's did: its step, or its input."""

from typing import Any

import numpy as np

from wordkind.analyses.network.run import network
from wordkind.corpus.corpus import Corpus
from wordkind.counting.context import Boundaries
from wordkind.replications.monaghan2004.published import CATEGORIES
from wordkind.report.study import Findings
from wordkind.results import Cell, Table

STEPS = ((0.01, 5), (0.002, 5), (0.0005, 5), (0.0001, 5), (0.01, 20))
"""Learning rates with their epochs. The first is the paper's."""
THINNINGS = (1, 4, 16, 64)
"""A smaller corpus keeps every n-th utterance."""
MIN_TOKENS = 1000
BOUNDARIES: dict[Boundaries, str] = {"cross": "an item, as in the paper", "stop": "never crossed"}

_SCORES = [f"{key}, {part}" for key in ("Ax", "AxB") for part in ("training", "held out")]
PUBLISHED_AX, PUBLISHED_AXB = (CATEGORIES["all"][f"{key} correct"] for key in ("Ax", "AxB"))
CLOSE = 0.05
"""A share correct this close to the paper's is like it, as those of its other networks are here."""


def step_sizes(found: Findings, name: str, corpus: Corpus, seed: int) -> None:
    """Whether some other size of step gives the paper's pattern: Ax learning, and AxB not."""
    rows: list[list[Cell]] = []
    trials = []
    for rate, epochs in STEPS:
        condition = f"rate {rate:g}, {epochs} epochs"
        trials.append(_scores(found, name, condition, corpus, rate=rate, epochs=epochs, seed=seed))
        rows.append([f"{rate:g}", epochs, *trials[-1]])
    title, columns = "Share correct by the size of the step", ["learning rate", "epochs", *_SCORES]
    found.exhibits.append(Table(title, columns, rows, _outcome(trials)))


def sizes_and_boundaries(found: Findings, name: str, corpus: Corpus, seed: int) -> None:
    """Whether less speech does, or frames that stop at the edge of an utterance."""
    rows: list[list[Cell]] = []
    trials = []
    for boundaries, meaning in BOUNDARIES.items():
        for every in THINNINGS:
            part = corpus.select(np.arange(0, len(corpus), every))
            if every == 1 or part.tokens >= MIN_TOKENS:
                condition = f"boundaries {boundaries}, {part.tokens} tokens"
                scores = _scores(found, name, condition, part, boundaries=boundaries, seed=seed)
                rows.append([meaning, part.tokens, *scores])
                trials.append(scores)
    title = "Share correct by the treatment of boundaries and the amount of speech"
    note = f"{_outcome(trials)} Where boundaries are never crossed, they are no targets either."
    found.exhibits.append(Table(title, ["boundaries", "words", *_SCORES], rows, note))


def _outcome(trials: list[list[float]]) -> str:
    """Whether any trial has the paper's order, and whether any has its figures."""
    ax, _, axb, _ = np.array(trials).T
    alike = (abs(ax - PUBLISHED_AX) < CLOSE) & (abs(axb - PUBLISHED_AXB) < CLOSE)
    return (
        f"Published, on the training data: Ax {PUBLISHED_AX}, AxB {PUBLISHED_AXB}. There Ax is the "
        f"higher in {np.sum(ax > axb)} of these {len(trials)} rows, and both are within {CLOSE} of "
        f"the paper in {alike.sum() or 'none'}. One seed, and a fifth of the transcripts held out."
    )


def _scores(
    found: Findings, name: str, condition: str, corpus: Corpus, **options: Any
) -> list[float]:
    scores = []
    for key in ("Ax", "AxB"):
        net = network(corpus, context=key, runs=1, control=False, **options)
        training, held = (net.scores[part]["correct"] for part in ("training", "held_out"))
        found.measure(name, f"{key}, {condition}", correct=training, held_out_correct=held)
        scores += [training, held]
    return scores
