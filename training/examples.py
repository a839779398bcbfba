"""Examples for the network: graphs of passages of treebanks, with each word's true tags."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

import wordkind
from training.treebanks import Sentence, Treebank
from training.variants import variant
from wordkind.arrays import Floats
from wordkind.corpus.universal import UPOS
from wordkind.methods.pos.prior.graph import Graph
from wordkind.methods.pos.prior.text import Text

SIZES = {(300, 2500): 0.1, (2500, 14_000): 0.58, (14_000, 80_000): 0.32}
"""The share of passages in each range of sizes, in tokens. The smallest teach when to be unsure."""
AMPLE_TOKENS = 20_000
"""A smaller treebank is drawn less often, or it would be learned by heart."""
KINSHIP_POWER = 0.25
"""A family of n languages weighs n to the power 0.75."""


@dataclass(frozen=True)
class Example:
    """``tags`` is (words, tags): how many of each word's tokens have each tag."""

    graph: Graph
    tags: Floats


def example(sentences: list[Sentence], random: np.random.Generator) -> Example:
    """What the network sees of some sentences, with the tags that it should guess."""
    corpus = wordkind.read(sentences)
    text = Text.of(corpus)
    tags = np.array([UPOS.index(name) for name in corpus.tag_names])[corpus.tags]
    table = text.table(tags, len(UPOS)).toarray().astype(np.float32)
    return Example(Graph.of(text, random), table)


def passage(sentences: list[Sentence], tokens: float, start: int = 0) -> list[Sentence]:
    """About this many tokens in whole sentences, going round from the end to the beginning."""
    rotated = sentences[start:] + sentences[:start]
    return rotated[: np.searchsorted(np.cumsum(list(map(len, rotated))), tokens) + 1]


def draw_examples(treebanks: Sequence[Treebank], random: np.random.Generator) -> Iterator[Example]:
    """Endless examples: passages of random treebanks and sizes, in made-up languages."""
    versions = Counter(treebank.language for treebank in treebanks)
    relatives = Counter({bank.language: bank.family for bank in treebanks}.values())
    chances = np.array(
        [
            min(treebank.tokens / AMPLE_TOKENS, 1) ** 0.5
            / versions[treebank.language] ** 0.5
            / relatives[treebank.family] ** KINSHIP_POWER
            for treebank in treebanks
        ]
    )
    while True:
        sentences = treebanks[random.choice(len(chances), p=chances / chances.sum())].sentences
        tokens = np.exp(random.uniform(*np.log(random.choice(list(SIZES), p=[*SIZES.values()]))))
        chosen = passage(sentences, tokens, random.integers(len(sentences)))
        yield example(variant(chosen, random), random)
