"""Fit one network to some examples, with PyTorch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from training.examples import Example
from training.muon import Muon
from wordkind.arrays import Floats, shares_of
from wordkind.corpus.universal import UPOS
from wordkind.methods.pos.prior.graph import Graph
from wordkind.methods.pos.prior.links import Links
from wordkind.methods.pos.prior.network import Network, review

WARM_UP_STEPS, DECAY_SLOPE = 20, 1.4
"""The learning rate rises for these steps. It falls to 0 over the last 1 / slope of them all."""
SMALL_START = 0.4
"""Scales the first weights of messages, guesses and updates, so a new layer changes little."""
STANDARDISING_EXAMPLES = 200
MIN_DEVIATION = 0.1
"""Added to each trait's deviation, so that one that hardly varies is not magnified."""


@dataclass(frozen=True)
class Recipe:
    """The size of a network, and how it is fitted."""

    examples: int = 1600
    """Passages of treebanks, each in a made-up language of its own."""
    steps: int = 4500
    batch: int = 2
    """Examples in a step."""
    width: int = 64
    """Numbers in a word's state."""
    hidden: int = 112
    message: int = 6
    """Numbers that a word sends along each link."""
    layers: int = 7
    guessing: tuple[int, ...] = (2, 4, 5, 6)
    """The layers that start with a guess at the tags."""
    rate: float = 0.015
    decay: float = 0.05
    """Of the weights, as a share of the learning rate."""
    trait_noise: float = 0.15
    """In standard deviations, for each word."""
    trait_shift: float = 0.15
    """The same for all the words of an example, as another script or genre would shift them."""
    trait_dropout: float = 0.05
    link_dropout: float = 0.1
    """The chances that a trait or a link is missing from a whole example."""
    count_power: float = 0.7
    """Accuracy counts tokens, but the commonest words of a language are too few to learn from."""
    guess_weight: float = 0.1
    """Of each earlier guess in the loss, beside the last."""


RECIPES = (
    Recipe(),
    Recipe(examples=1000, steps=2800, width=80, layers=6, guessing=(2, 4, 5), trait_noise=0.2),
)
"""Each network of the prior, by its seed. Unlike networks make unlike mistakes, which cancel."""


class TorchNetwork(Network):
    """The network with gradients, and with the noise that keeps it from overfitting."""

    def __init__(self, weights: dict[str, Any], recipe: Recipe) -> None:
        super().__init__(weights)
        self.recipe = recipe

    def lift(self, values: Floats) -> torch.Tensor:
        return torch.from_numpy(values)

    def lower(self, values: torch.Tensor) -> Floats:
        return values.detach().numpy()

    def perturb(self, traits: torch.Tensor) -> torch.Tensor:
        shift = self.recipe.trait_shift * torch.randn(traits.shape[1])
        kept = functional.dropout(torch.ones(traits.shape[1]), self.recipe.trait_dropout)
        noise = torch.randn_like(traits).mul_(self.recipe.trait_noise)
        return noise.addcmul_(traits, kept).add_(shift)

    def rectify(self, values: torch.Tensor) -> torch.Tensor:
        return values.relu_()

    def normalise(self, state: torch.Tensor) -> torch.Tensor:
        return functional.layer_norm(state, state.shape[1:])

    def carry(self, links: Links, said: torch.Tensor) -> torch.Tensor:
        return _Carry.apply(said, links)

    def drop_links(self) -> dict[str, Any]:
        """Weights under which some links are silent, in every layer."""
        size = self.weights["0.say"].shape[1] // self.recipe.message
        kept = functional.dropout(torch.ones(size), self.recipe.link_dropout)
        mask = kept.repeat_interleave(self.recipe.message)
        return {
            name: of * mask if name.endswith(".say") else of for name, of in self.weights.items()
        }


class _Carry(torch.autograd.Function):
    """SciPy's sparse products, which are faster on a CPU than PyTorch's."""

    @staticmethod
    def forward(context: Any, said: torch.Tensor, links: Links) -> torch.Tensor:
        context.links = links
        return torch.from_numpy(links.carry(said.detach().numpy()))

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None]:
        links = context.links
        reverse = Links(links.direct.T, links.pool.T, links.spread.T)
        return torch.from_numpy(reverse.carry(gradient.contiguous().numpy())), None


def initial_weights(graphs: Sequence[Graph], recipe: Recipe) -> dict[str, Any]:
    """Random weights, and the means and deviations that standardise the traits."""
    graph, tags, width, hidden = graphs[0], len(UPOS), recipe.width, recipe.hidden
    words, traits = graph.traits.shape
    said = recipe.message * graph.links.direct.shape[0] // words
    of_words, of_text = review(graph, np.full((words, tags), 1 / tags, np.float32))
    shapes = {"traits": (traits, hidden), "embed": (hidden, width), "tags": (width, tags)}
    for layer in range(recipe.layers):
        parts = {"say": (width, said), "hear": (said, hidden), "own": (width, hidden)}
        parts["update"] = (hidden, width)
        if layer in recipe.guessing:
            parts["guess"] = (width, tags)
            parts["review"] = (of_words.shape[1], hidden)
            parts["overview"] = (of_text.shape[1], hidden)
        shapes |= {f"{layer}.{name}": shape for name, shape in parts.items()}
    weights: dict[str, Any] = {}
    for name, (rows, columns) in shapes.items():
        scale = 1 if name.endswith(("traits", "embed", "say", "own")) else SMALL_START
        weights[name] = (scale / rows**0.5 * torch.randn(rows, columns)).requires_grad_()
        if name.endswith(("traits", "embed", "tags", "own", "guess")):
            weights[f"{name}.bias"] = torch.zeros(columns, requires_grad=True)
    # Weighted as the loss is, or the common words would all be outliers.
    sampled = graphs[:STANDARDISING_EXAMPLES]
    sample = np.vstack([graph.traits for graph in sampled])
    weight = np.concatenate([graph.counts**recipe.count_power for graph in sampled])
    mean = np.average(sample, axis=0, weights=weight)
    deviation = np.average((sample - mean) ** 2, axis=0, weights=weight) ** 0.5 + MIN_DEVIATION
    return weights | {"traits.mean": np.float32(mean), "traits.deviation": np.float32(deviation)}


def loss_of(network: TorchNetwork, example: Example) -> torch.Tensor:
    """The cross-entropy of the words' tags, in the last guess and, more lightly, in the others."""
    weights = example.graph.counts[:, None] ** network.recipe.count_power
    targets = torch.from_numpy(np.float32(shares_of(example.tags) * weights / weights.sum()))
    guesses = TorchNetwork(network.drop_links(), network.recipe).scores(example.graph)
    *early, last = (-(targets * guess.log_softmax(1)).sum() for guess in guesses)
    return last + network.recipe.guess_weight * sum(early)


def fit(
    examples: Sequence[Example], recipe: Recipe, seed: int, report: Callable[[int, float], None]
) -> dict[str, Floats]:
    """The weights. ``report`` is told each step's number and loss."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    weights = initial_weights([example.graph for example in examples], recipe)
    network = TorchNetwork(weights, recipe)
    trained = [values for values in weights.values() if isinstance(values, torch.Tensor)]
    optimisers = [
        Muon([values for values in trained if values.ndim == 2], recipe.rate, recipe.decay),
        torch.optim.Adam([values for values in trained if values.ndim == 1], recipe.rate / 2),
    ]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(
            optimiser,
            lambda step: min(
                (step + 1) / WARM_UP_STEPS, 1, DECAY_SLOPE * (1 - step / recipe.steps)
            ),
        )
        for optimiser in optimisers
    ]
    order: list[int] = []
    for step in range(recipe.steps):
        total = 0.0
        for _ in range(recipe.batch):
            order = order or torch.randperm(len(examples)).tolist()
            loss = loss_of(network, examples[order.pop()]) / recipe.batch
            loss.backward()
            total += loss.item()
        torch.nn.utils.clip_grad_norm_(trained, 1)
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        report(step + 1, total)
    return {name: network.lower(torch.as_tensor(values)) for name, values in weights.items()}
