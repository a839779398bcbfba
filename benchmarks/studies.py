"""The network kernel against plain NumPy, and every study as a whole command."""

import statistics
import sys
import tempfile
import timeit
from pathlib import Path

from harness import CORPORA, ROOT, header, row, wordkind

import wordkind as library
from wordkind.analyses.network.feedforward import first_weights
from wordkind.analyses.network.patterns import make_patterns

sys.path.append(str(ROOT / "tests"))
import dense

MANCHESTER = CORPORA / "childes/Manchester.zip"
SLICE = 2000


def networks() -> None:
    anne = library.read(
        MANCHESTER, child="Anne", younger_than="2;6", tagset="monaghan", punctuation="boundary"
    )
    header("Network on Anne", "`wordkind.network`, s", "Plain NumPy training, s", "Ratio")
    for context in ("Ax", "ABx", "A+B", "AxB"):
        ours, plain = _time_network(anne, context)
        row(context, f"{ours:.2f}", f"{plain:.0f}", f"{plain / ours:.0f}")


def _time_network(corpus: library.Corpus, context: str) -> tuple[float, float]:
    one = {"context": context, "runs": 1, "folds": 0, "control": False}
    times = timeit.repeat(lambda: library.network(corpus, **one), number=1, repeat=6)
    options = library.NetworkOptions(**one)
    patterns = make_patterns(corpus, options)
    weights = first_weights(patterns.units, len(patterns.categories), options, 0)
    steps = {name: getattr(options, name) for name in ("rate", "momentum", "tolerance")}
    part = patterns.inputs[:SLICE], patterns.targets[:SLICE]
    plain = timeit.timeit(lambda: dense.train(weights, *part, epochs=1, **steps), number=1)
    return statistics.median(times[1:]), plain * options.epochs * len(patterns.targets) / SLICE


def commands(folder: Path) -> None:
    others = [CORPORA / f"childes/{name}.zip" for name in ("Brown", "Sachs", "Suppes", "Bloom")]
    studies = {
        "monaghan2004": [MANCHESTER],
        "mintz2003": [MANCHESTER, *others],
        "redington1998": [MANCHESTER],
        "monaghan-cues": [MANCHESTER],
        "elman1990": [],
        "finch1991": [CORPORA / "text/20-newsgroups.tar.xz"],
    }
    anne = MANCHESTER, "--child", "Anne", "--younger-than", "2;6"
    runs = {f"`{name}` on Anne": (name, *anne) for name in ("frames", "network")}
    runs |= {
        f"`replicate {s}`": ("replicate", s, *paths, "-o", folder / s)
        for s, paths in studies.items()
    }
    header("Command", "Seconds", "Peak MB")
    for name, arguments in runs.items():
        seconds, megabytes, *_ = wordkind(*arguments)
        row(name, f"{seconds:.1f}", f"{megabytes:.0f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        networks()
        commands(Path(scratch))
