"""``python -m training TREEBANKS``: train the prior's networks, one on each core."""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Annotated

import cyclopts

from training.fitting import RECIPES
from training.run import train_network
from wordkind.methods.pos.prior.weights import FOLDER

Several = cyclopts.Parameter(consume_multiple=True, negative=())


def main(
    treebanks: Path,
    /,
    *,
    output: Path = FOLDER,
    seeds: Annotated[tuple[int, ...], Several] = tuple(range(len(RECIPES))),
    leave_out: Annotated[tuple[str, ...], Several] = (),
    effort: float = 1,
) -> None:
    """Train the prior.

    Parameters
    ----------
    treebanks
        A folder with a CoNLL-U file for each treebank, such as Wolof-WTB.conllu.
    output
        The folder for the networks. By default, the package's own.
    seeds
        A network is trained from each seed. Seeds take the recipes in turn.
    leave_out
        Families or languages not to train on, as treebanks.tsv spells them.
    effort
        A share of the usual examples and steps. Less gives a rough prior sooner.
    """
    if not any(treebanks.glob("*.conllu*")):
        sys.exit(f"{treebanks} has no .conllu file. docs/prior.md says how to fill the folder.")
    output.mkdir(parents=True, exist_ok=True)
    # Each process keeps to one core, which also fixes the order of every sum.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", POLARS_MAX_THREADS="1")
    # glibc would hand every large array back to the system, and then have to fault it in again.
    os.environ.update(MALLOC_MMAP_THRESHOLD_=str(1 << 30), MALLOC_TRIM_THRESHOLD_=str(1 << 31))
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        list(pool.map(partial(train_network, treebanks, leave_out, effort, output), seeds))


if __name__ == "__main__":
    cyclopts.run(main)
