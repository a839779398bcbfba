"""Discover the word classes of a language from how its words are distributed.

>>> import wordkind
>>> corpus = wordkind.read(["the dog barks", "the cat sleeps"])
>>> corpus.tokens
6
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wordkind.data.analysis_options import CompareOptions, PhraseOptions
from wordkind.data.context import Context
from wordkind.data.errors import WordkindError
from wordkind.data.options import (
    Brown,
    FrameOptions,
    NetworkOptions,
    PartsOfSpeech,
    ReadOptions,
    Resources,
    Spearman,
)
from wordkind.data.progress import watch
from wordkind.data.provenance import VERSION

if TYPE_CHECKING:
    from wordkind.commands.corpora import export, inspect, read
    from wordkind.commands.estimator import WordClasses
    from wordkind.commands.frames import frames
    from wordkind.commands.models import count, cut, demo, learn, load, save
    from wordkind.commands.networks import network
    from wordkind.commands.pairs import count_pairs
    from wordkind.commands.queries import neighbours, score, tag
    from wordkind.data.corpus import Corpus
    from wordkind.data.counts import Counts
    from wordkind.data.model import Model
    from wordkind.data.tree import Tree
    from wordkind.learning.similarity import recall
    from wordkind.learning.spearman import cluster
    from wordkind.studies import replicate
    from wordkind.studies.compare import compare
    from wordkind.studies.phrases import phrases

__version__ = VERSION

# Imported on first use, so that `wordkind --help` does not wait for NumPy.
_HOMES = {
    "commands.corpora": ("export", "inspect", "read"),
    "commands.estimator": ("WordClasses",),
    "commands.frames": ("frames",),
    "commands.networks": ("network",),
    "commands.models": ("count", "cut", "demo", "learn", "load", "save"),
    "commands.pairs": ("count_pairs",),
    "commands.queries": ("neighbours", "score", "tag"),
    "data.corpus": ("Corpus",),
    "data.counts": ("Counts",),
    "data.model": ("Model",),
    "data.tree": ("Tree",),
    "learning.similarity": ("recall",),
    "learning.spearman": ("cluster",),
    "studies": ("replicate",),
    "studies.compare": ("compare",),
    "studies.phrases": ("phrases",),
}

__all__ = [
    "Brown",
    "CompareOptions",
    "Context",
    "Corpus",
    "Counts",
    "FrameOptions",
    "Model",
    "NetworkOptions",
    "PartsOfSpeech",
    "PhraseOptions",
    "ReadOptions",
    "Resources",
    "Spearman",
    "Tree",
    "WordClasses",
    "WordkindError",
    "cluster",
    "compare",
    "count",
    "count_pairs",
    "cut",
    "demo",
    "export",
    "frames",
    "inspect",
    "learn",
    "load",
    "neighbours",
    "network",
    "phrases",
    "read",
    "recall",
    "replicate",
    "save",
    "score",
    "tag",
    "watch",
]


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"wordkind.{home}"), name)
    raise AttributeError(f"module 'wordkind' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
