"""The networks as a textbook writes them: every weight changes after every pattern."""

import itertools

import numpy as np
from scipy.special import expit


def train(weights, inputs, targets, *, rate, momentum, tolerance, epochs):
    first, second = (matrix.copy() for matrix in weights)
    first_velocity, second_velocity = np.zeros_like(first), np.zeros_like(second)
    for _ in range(epochs):
        for active, target in zip(inputs, targets, strict=True):
            pattern = np.zeros(len(first))
            pattern[[*active[active >= 0], -1]] = 1
            hidden = np.append(expit(pattern @ first), 1)
            output = expit(hidden @ second)
            error = (np.arange(len(output)) == target) - output
            delta = np.where(abs(error) > tolerance, error, 0) * output * (1 - output)
            hidden_delta = (second @ delta * hidden * (1 - hidden))[:-1]
            second_velocity = momentum * second_velocity + rate * np.outer(hidden, delta)
            first_velocity = momentum * first_velocity + rate * np.outer(pattern, hidden_delta)
            first += first_velocity
            second += second_velocity
    return first, second


def train_recurrent(stream, words, *, hidden, passes, rate, seed):
    random = np.random.default_rng(seed)
    shapes = (words, hidden), (hidden, hidden + 1), (words, hidden + 1)
    inputs, recurrent, outputs = (random.normal(0, 0.1, shape) for shape in shapes)
    for step in [rate] * passes + [0]:
        context, states = np.append(np.full(hidden, 0.5), 1), []
        for word, following in itertools.pairwise(stream):
            state = np.append(expit(inputs[word] + recurrent @ context), 1)
            output = expit(outputs @ state)
            delta = step * ((np.arange(words) == following) - output) * output * (1 - output)
            blame = (delta @ outputs * state * (1 - state))[:-1]
            outputs += np.outer(delta, state)
            recurrent += np.outer(blame, context)
            inputs[word] += blame
            context = state
            states.append(state[:-1])
    return np.array([np.array(states)[stream[:-1] == word].mean(axis=0) for word in range(words)])
