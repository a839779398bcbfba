"""From a folder of treebanks and a seed to a network's file."""

import sys
import time
from collections.abc import Collection
from dataclasses import replace
from itertools import islice
from math import ceil
from pathlib import Path

import numpy as np

from training.examples import draw_examples
from training.fitting import RECIPES, fit
from training.treebanks import read_treebanks
from wordkind.store import array_files

REPORTED_STEPS = 250


def train_network(
    folder: Path, left_out: Collection[str], effort: float, output: Path, seed: int
) -> None:
    """Write ``output/SEED.npz``, in half precision."""
    start, losses, full = time.monotonic(), [], RECIPES[seed % len(RECIPES)]
    recipe = replace(full, examples=ceil(effort * full.examples), steps=ceil(effort * full.steps))

    def say(message: str) -> None:
        print(f"seed {seed}, {(time.monotonic() - start) / 60:.1f} min: {message}", file=sys.stderr)

    def report(step: int, loss: float) -> None:
        losses.append(loss)
        if step % REPORTED_STEPS == 0:
            say(f"step {step} of {recipe.steps}, loss {np.mean(losses[-REPORTED_STEPS:]):.3f}")

    treebanks = read_treebanks(folder, left_out)
    say(f"{len(treebanks)} treebanks")
    examples = list(islice(draw_examples(treebanks, np.random.default_rng(seed)), recipe.examples))
    say(f"{len(examples)} examples")
    weights = fit(examples, recipe, seed, report)
    halved = {name: values.astype(np.float16) for name, values in weights.items()}
    (output / f"{seed}.npz").write_bytes(array_files.pack(**halved))
    say("done")
