"""Monaghan and Christiansen's (2004) network: one hidden layer, logistic units, online updates.

Unlike the other learners it is supervised: its targets are gold categories.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wordkind._runtime.compiled import inlined, kernel, logistic
from wordkind._runtime.threads import stop_if_unwanted
from wordkind.analyses.network.settings import NetworkOptions
from wordkind.arrays import Floats, Ints

# Stands for no error. A velocity that decayed to zero would pass through the denormal numbers,
# on which many processors are a hundred times slower.
_NO_ERROR = 1e-200


class Weights(NamedTuple):
    """``into_hidden`` is (inputs + 1, hidden) and ``into_output`` (hidden + 1, outputs).

    The last row of each is its bias.
    """

    into_hidden: Floats
    into_output: Floats


def first_weights(units: int, outputs: int, options: NetworkOptions, seed: int) -> Weights:
    """Weights drawn from a normal distribution."""
    random = np.random.default_rng(seed)
    shapes = (units + 1, options.hidden), (options.hidden + 1, outputs)
    return Weights(*(random.normal(0, options.deviation, shape) for shape in shapes))


def train(weights: Weights, inputs: Ints, targets: Ints, options: NetworkOptions) -> Iterator[int]:
    """Train the weights in place, pattern by pattern in order, and pause after each epoch.

    ``inputs`` is (patterns, banks): the active unit of each bank, or -1.
    """
    velocities = Weights(*map(np.zeros_like, weights))
    decay, gain = coasting(options.momentum)
    rate, momentum, tolerance = map(float, (options.rate, options.momentum, options.tolerance))
    for epoch in range(1, options.epochs + 1):
        stop_if_unwanted()
        _epoch(inputs, targets, *weights, *velocities, decay, gain, rate, momentum, tolerance)
        yield epoch


def coasting(momentum: float) -> tuple[Floats, Floats]:
    """Tables that catch a weight up after n steps in which only its momentum moved it.

    By then its velocity has shrunk by ``decay[n]``, and it has moved by ``gain[n]`` times that
    first velocity. Past the end of the tables, the change is too small for a float.
    """
    steps = 2 + int(math.log(1e-20) / math.log(max(momentum, 1e-20)))
    decay = float(momentum) ** np.arange(steps)
    return decay, np.cumsum(decay) - 1


def respond(weights: Weights, inputs: Ints) -> Floats:
    """(patterns, outputs) The network's output for each pattern."""
    outputs = np.empty((len(inputs), weights.into_output.shape[1]))
    _respond(inputs, *weights, outputs)
    return outputs


@inlined
def _forward(
    active: Ints, into_hidden: Floats, into_output: Floats, hidden: Floats, output: Floats
) -> None:
    size, outputs = len(hidden) - 1, len(output)
    bias = len(into_hidden) - 1
    for h in range(size):
        hidden[h] = into_hidden[bias, h]
    for unit in active:
        if unit >= 0:
            for h in range(size):
                hidden[h] += into_hidden[unit, h]
    for h in range(size):
        hidden[h] = logistic(hidden[h])
    for o in range(outputs):
        output[o] = into_output[size, o]
    for h in range(size):
        activity = hidden[h]
        for o in range(outputs):
            output[o] += activity * into_output[h, o]
    for o in range(outputs):
        output[o] = logistic(output[o])


@kernel
def _respond(inputs: Ints, into_hidden: Floats, into_output: Floats, outputs: Floats) -> None:
    hidden = np.ones(len(into_output))
    for pattern in range(len(inputs)):
        _forward(inputs[pattern], into_hidden, into_output, hidden, outputs[pattern])


@inlined
def _catch_up(weights: Floats, velocities: Floats, unit: int, decay: float, gain: float) -> None:
    for h in range(weights.shape[1]):
        weights[unit, h] += gain * velocities[unit, h]
        velocities[unit, h] *= decay


@kernel
def _epoch(
    inputs: Ints,
    targets: Ints,
    into_hidden: Floats,
    into_output: Floats,
    hidden_velocity: Floats,
    output_velocity: Floats,
    decay: Floats,
    gain: Floats,
    rate: float,
    momentum: float,
    tolerance: float,
) -> None:
    """An idle input's weights only coast, so they are caught up in closed form when next used."""
    size, outputs, banks = into_hidden.shape[1], into_output.shape[1], inputs.shape[1]
    hidden, hidden_step, step = np.ones(size + 1), np.empty(size + 1), np.empty(outputs)
    updated = np.zeros(len(into_hidden), np.int64)
    bias = len(into_hidden) - 1
    for pattern in range(len(targets)):
        for bank in range(banks):
            unit = inputs[pattern, bank]
            if unit >= 0:
                idle = min(pattern - updated[unit], len(decay) - 1)
                _catch_up(into_hidden, hidden_velocity, unit, decay[idle], gain[idle])
                updated[unit] = pattern + 1
        _forward(inputs[pattern], into_hidden, into_output, hidden, step)
        target = targets[pattern]
        for o in range(outputs):
            value = step[o]
            error = (1.0 if o == target else 0.0) - value
            step[o] = rate * error * value * (1 - value) if abs(error) > tolerance else _NO_ERROR
        for h in range(size + 1):
            activity, blame = hidden[h], 0.0
            for o in range(outputs):
                blame += step[o] * into_output[h, o]
                velocity = momentum * output_velocity[h, o] + activity * step[o]
                output_velocity[h, o] = velocity
                into_output[h, o] += velocity
            hidden_step[h] = blame * activity * (1 - activity)
        for bank in range(banks + 1):
            unit = inputs[pattern, bank] if bank < banks else bias
            if unit >= 0:
                for h in range(size):
                    velocity = momentum * hidden_velocity[unit, h] + hidden_step[h]
                    hidden_velocity[unit, h] = velocity
                    into_hidden[unit, h] += velocity
    for unit in range(bias):
        idle = min(len(targets) - updated[unit], len(decay) - 1)
        _catch_up(into_hidden, hidden_velocity, unit, decay[idle], gain[idle])
