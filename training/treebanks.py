"""The treebanks that the prior learns from."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import polars as pl

import wordkind
from wordkind.corpus.universal import UPOS
from wordkind.methods.pos.prior.weights import FOLDER

Sentence = list[tuple[str, str]]

CREDITS = FOLDER / "treebanks.tsv"
"""Each treebank's family and licence. It ships beside the weights."""


@dataclass(frozen=True)
class Treebank:
    """A treebank's sentences, as words with universal tags."""

    name: str
    family: str
    sentences: list[Sentence]

    @property
    def language(self) -> str:
        return self.name.partition("-")[0]

    @property
    def groups(self) -> set[str]:
        """The names by which it can be left out."""
        return {self.family, self.language}

    @property
    def tokens(self) -> int:
        return sum(map(len, self.sentences))


def read_treebanks(folder: Path, left_out: Collection[str] = ()) -> list[Treebank]:
    """Each ``Language-Name.conllu``, compressed or not. An unlisted one is its own family."""
    credits = pl.read_csv(CREDITS, separator="\t", infer_schema=False)
    families = dict(credits.select("treebank", "family").iter_rows())
    treebanks = []
    for path in sorted(folder.glob("*.conllu*")):
        name = path.name.partition(".")[0]
        sentences = [
            [(word, tag if tag in UPOS else "X") for word, tag in sentence]
            for sentence in wordkind.read(path).tagged()
        ]
        treebanks.append(Treebank(name, families.get(f"UD_{name}", name), sentences))
    if unknown := set(left_out) - {name for bank in treebanks for name in bank.groups}:
        raise SystemExit(f"No treebank is of {', '.join(sorted(unknown))}. See {CREDITS}.")
    return [bank for bank in treebanks if bank.groups.isdisjoint(left_out)]
