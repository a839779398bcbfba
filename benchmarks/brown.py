"""`learn --method brown` beside the peers that are on PATH, and beside the yardstick.

Usage: brown.py [large] [treebanks] [tenfold] [--peers-at-1000]
"""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from harness import CORPORA, Run, english_33m, header, row, run, wordkind, yardstick

import wordkind as library
from wordkind.methods.brown.exchange import Graph, Partition
from wordkind.methods.brown.information import mutual_information
from wordkind.reading.class_files import read_class_file


def ours(text: Path, classes: int, folder: Path, **options) -> tuple[Run, Path]:
    arguments = "--method", "brown", "--tokenized", "--no-report", "--classes", classes
    return wordkind(
        "learn", text, *arguments, "-o", folder / "out", **options
    ), folder / "out/paths"


def peers(
    text: Path, classes: int, folder: Path, only: str = ""
) -> Iterator[tuple[str, Run, Path]]:
    out, words, pairs = folder / "paths", folder / "words", folder / "bigrams"
    files = "--words", words, "--bigrams", pairs
    commands = {
        "MarLiN": [
            ("marlin_count", "--text", text, *files),
            (
                "marlin_cluster",
                *files,
                "--output",
                out,
                "--c",
                classes,
                "--alpha",
                0,
                "--steps",
                10,
            ),
        ],
        "mkcls": [("mkcls", f"-c{classes}", "-n1", "-r1", f"-p{text}", f"-V{out}", "opt")],
        "ClusterCat": [
            ("clustercat", "--in", text, "--out", out, "-c", classes, "--min-count", 1, "-j", 1)
        ],
        # It empties its output folder, so that must be one of its own.
        "brown-cluster": [
            (
                "wcluster",
                "--text",
                text,
                "--c",
                classes,
                "--paths",
                out,
                "--output_dir",
                folder / "wcluster",
            )
        ],
    }
    for name, steps in commands.items():
        if only in name and all(shutil.which(step[0]) for step in steps):
            runs = [run(*step) for step in steps]
            yield name, Run(sum(r.seconds for r in runs), max(r.megabytes for r in runs), ""), out


def bits(pairs, class_file: Path) -> float:
    """The same measure for every tool, from its class file. Words that it omits share a class."""
    listed = read_class_file(str(class_file))
    classes = np.unique([listed.get(word, "") for word in pairs.words], return_inverse=True)[1]
    return mutual_information(Partition(Graph.of(pairs.table), classes).pairs)


def large(folder: Path) -> None:
    text = english_33m(folder)
    unit = yardstick(text)
    print(f"Yardstick: {unit:.1f} s")
    results = [
        (
            "wordkind, cold",
            100,
            *ours(text, 100, folder / "cold", env={"NUMBA_CACHE_DIR": str(folder)}),
        )
    ]
    results += [("wordkind", k, *ours(text, k, folder / str(k), repeats=3)) for k in (100, 1000)]
    for classes in (100, 1000) if "--peers-at-1000" in sys.argv else (100,):
        for name, timed, file in peers(text, classes, folder, only="MarLiN"):
            results.append((name, classes, timed, file.rename(folder / f"{name}{classes}")))
    pairs = library.count_pairs(text, tokenized=True)
    header("english-33m", "Classes", "Seconds", "Yardsticks", "Bits", "Peak MB")
    for name, classes, (seconds, megabytes, *_), file in results:
        row(
            name,
            classes,
            f"{seconds:.1f}",
            f"{seconds / unit:.1f}",
            f"{bits(pairs, file):.4f}",
            f"{megabytes:.0f}",
        )


def treebanks(folder: Path) -> None:
    text = folder / "text"
    for number, path in enumerate(
        [CORPORA / "treebanks/brown.zip", *sorted(CORPORA.glob("treebanks/*.xz"))]
    ):
        text.write_text(library.export(path, format="text"))
        pairs = library.count_pairs(text, tokenized=True)
        cells = {"wordkind": f"{bits(pairs, ours(text, 100, folder)[1]):.3f}"}
        cells |= {name: f"{bits(pairs, out):.3f}" for name, _, out in peers(text, 100, folder)}
        if not number:
            header("Bits, 100 classes", *cells)
        row(path.name.partition(".")[0], *cells.values())


def grow(text: Path) -> None:
    """Append nine copies, in each of which rare words are respelled and some tokens replaced."""
    corpus, random = library.read(text, tokenized=True), np.random.default_rng(0)
    with text.open("a") as file:
        for copy in range(9):
            new = (np.arange(len(corpus.words)) > 20_000) & (random.random(len(corpus.words)) < 0.5)
            words = [
                f"{word}~{copy}" if is_new else word
                for word, is_new in zip(corpus.words, new, strict=True)
            ]
            ids, changed = (
                corpus.ids.copy(),
                random.integers(corpus.tokens, size=corpus.tokens // 15),
            )
            ids[changed] = corpus.ids[random.integers(corpus.tokens, size=len(changed))]
            library.export(replace(corpus, words=words, ids=ids), format="text", file=file)


def tenfold(folder: Path) -> None:
    text = english_33m(folder)
    header("Tokens", "Seconds", "Peak MB", "Words")
    for times in (1, 10):
        if times == 10:
            # In a process of its own: a child's peak memory starts from its parent's.
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                pool.submit(grow, text).result()
        (seconds, megabytes, *_), file = ours(text, 100, folder)
        row(
            f"{33 * times} million",
            f"{seconds:.1f}",
            f"{megabytes:.0f}",
            f"{file.read_bytes().count(10):,}",
        )


if __name__ == "__main__":
    parts = tenfold, large, treebanks
    for part in [part for part in parts if part.__name__ in sys.argv] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            part(Path(scratch))
