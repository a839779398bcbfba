"""Fit a linear-chain conditional random field to tokens whose labels may be uncertain."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wordkind.arrays import Floats, Ints
from wordkind.methods.pos.tagging.chain import below_best, forward_backward

TRANSITION_SCALE = 0.5
"""The standard deviation of a transition's weight, before any evidence."""
CURVATURE = 0.02
"""Roughly p(1 - p) near the optimum. It only sets the optimiser's first steps."""
REMEMBERED_STEPS = 5
RETREAT, MOST_RETREATS = 0.3, 10
"""A step that raises the loss is shortened by this factor, up to so many times."""
TOLERANCE = 2e-4
"""Fitting stops when three steps lower the loss by less than this share of it, on average."""


class Weights(NamedTuple):
    """A row for each cue, for each trait and for each preceding label; a column for each label."""

    of_cues: Floats
    of_traits: Floats
    transitions: Floats


@dataclass(frozen=True)
class Examples:
    """Tokens to learn from.

    A token's scores are its ``offsets``, plus ``gather`` times the weighted ``cues``. The first
    rows of ``cues`` are words, which also have dense ``traits``. Its ``targets`` are probabilities,
    and count ``strengths`` times. In ``chains`` of several tokens all are certain, and count once.
    """

    gather: csr_array
    cues: csr_array
    traits: Floats
    offsets: Floats
    targets: Floats
    strengths: Floats
    chains: Ints


def fit(examples: Examples, steps: int, start: Weights | None = None) -> Weights:
    """The weights that maximise the targets' log likelihood, under a standard normal prior."""
    gather, cues, traits, targets = (
        examples.gather,
        examples.cues,
        examples.traits,
        examples.targets,
    )
    scatter, by_cue, strengths = gather.T.tocsr(), cues.T.tocsr(), examples.strengths
    size, words = targets.shape[1], len(traits)
    weighted = targets * strengths[:, None]
    follows = np.setdiff1d(np.arange(len(targets)), examples.chains)
    observed = targets[follows - 1].T @ targets[follows]

    # Common cues are measured in smaller units, so that one length of step suits them all.
    uses = scatter @ strengths
    transitions = TRANSITION_SCALE**2 * observed.sum(axis=1) / size
    curvatures = np.concatenate([by_cue.power(2) @ uses, uses[:words] @ traits**2, transitions])
    units = ((1 + CURVATURE * curvatures) ** -0.5).astype(np.float32)[:, None]
    cuts = np.cumsum([cues.shape[1], traits.shape[1]])

    def loss_and_gradient(point: Floats) -> tuple[float, Floats]:
        weights = point.reshape(-1, size) * units
        of_cues, of_traits, of_pairs = np.split(weights, cuts)
        rows = cues @ of_cues
        rows[:words] += traits @ of_traits
        scores = below_best(gather @ rows + examples.offsets)
        chances, expected, factors = forward_backward(
            np.exp(scores), np.exp(TRANSITION_SCALE * of_pairs), examples.chains, True
        )
        gain = np.vdot(weighted, scores) + TRANSITION_SCALE * np.vdot(observed, of_pairs)
        loss = strengths @ np.log(factors) - gain + np.vdot(weights, weights) / 2
        errors = scatter @ (chances * strengths[:, None] - weighted)
        pairs = TRANSITION_SCALE * (expected - observed)
        gradient = np.vstack([by_cue @ errors, traits.T @ errors[:words], pairs])
        gradient += weights
        gradient *= units
        return float(loss), gradient.ravel()

    first = np.zeros((len(units), size), np.float32)
    if start is not None:
        first = np.vstack([*start[:2], start.transitions / TRANSITION_SCALE]) / units
    best = _minimise(loss_and_gradient, first.ravel(), steps).reshape(-1, size) * units
    of_cues, of_traits, of_pairs = np.split(best, cuts)
    return Weights(of_cues, of_traits, TRANSITION_SCALE * of_pairs)


def _minimise(
    function: Callable[[Floats], tuple[float, Floats]], point: Floats, steps: int
) -> Floats:
    """L-BFGS in single precision. SciPy's takes several times as long as the function does."""
    loss, gradient = function(point)
    history: deque[tuple[Floats, Floats, float]] = deque(maxlen=REMEMBERED_STEPS)
    losses = [loss]
    for _ in range(steps):
        step = _newton_step(gradient, history)
        for _ in range(MOST_RETREATS):
            loss, following = function(point + step)
            if loss <= losses[-1]:
                break
            step *= RETREAT
        else:
            break
        change = following - gradient
        if (curvature := float(step @ change)) > 0:
            history.append((step, change, curvature))
        point, gradient = point + step, following
        losses.append(loss)
        if len(losses) > 3 and losses[-4] - loss <= 3 * TOLERANCE * loss:
            break
    return point


def _newton_step(gradient: Floats, history: deque[tuple[Floats, Floats, float]]) -> Floats:
    """The two-loop recursion of Nocedal and Wright's Numerical Optimization, algorithm 7.4."""
    step, shares = -gradient, []
    if not history:
        return step / max(float(np.linalg.norm(step)), 1)
    for moved, change, curvature in reversed(history):
        shares.append(float(moved @ step) / curvature)
        step -= shares[-1] * change
    step *= history[-1][2] / float(history[-1][1] @ history[-1][1])
    for (moved, change, curvature), share in zip(history, reversed(shares), strict=True):
        step += (share - float(change @ step) / curvature) * moved
    return step
