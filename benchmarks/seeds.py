"""Seeds, corrections and half-tagged text. Each corpus's own tags stand in for a linguist."""

import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from harness import CORPORA, header, row
from pos import PEERS, SET_ASIDE, path_of

import wordkind
from wordkind.arrays import commonest

FIELDWORK = {"vatlongos": "flex", "kakabe": "toolbox", "evenki": "elan"}
SMALL = 5000
SEED_WORDS = (1, 3, 10)
REVIEWED = 300


def accuracy(labels, corpus, scored=True) -> float:
    """The percentage of the scored, tagged tokens whose label is their tag."""
    right = labels == np.array(corpus.tag_names)[corpus.tags]
    return 100 * right[scored & (corpus.tags >= 0)].mean()


def suggested(model, corpus) -> np.ndarray:
    return np.array(model.labels)[wordkind.tag(model, corpus).tags]


def few_seeds(corpus) -> list[float]:
    """Each tag's commonest words as seeds; then three a tag, under names that mean nothing."""
    types, found = corpus.type_tags(), []
    for number, disguise in [*((number, "") for number in SEED_WORDS), (3, "#")]:
        seeds = {
            corpus.words[word]: disguise + tag
            for at, tag in enumerate(corpus.tag_names)
            for word in np.flatnonzero(types == at)[:number]
        }
        model = wordkind.learn(corpus, seeds=seeds)
        found.append(accuracy(np.char.lstrip(suggested(model, corpus), disguise), corpus))
    return found


def corrections(corpus, folder: Path) -> list[float]:
    """Name each class by its commonest tag, and move the wrong words among the first rows."""
    first, tags, types = wordkind.learn(corpus), np.array(corpus.tag_names), corpus.type_tags()
    named = commonest(first.classes[corpus.ids], corpus.tags, first.size)[first.classes]
    moved = (np.arange(len(types)) < REVIEWED) & (types >= 0) & (types != named)
    lexicon = first.correctable_lexicon().with_columns(
        pl.Series("class", tags[np.where(moved, types, named)]), learned=tags[named]
    )
    lexicon.write_csv(folder / "lexicon.csv")
    second = wordkind.learn(corpus, seeds=folder / "lexicon.csv")
    before, after = tags[named][corpus.ids], np.array(second.labels)[second.classes][corpus.ids]
    return [moved.sum()] + [
        accuracy(labels, corpus, scored)
        for scored in (True, ~moved[corpus.ids], corpus.ids >= REVIEWED)
        for labels in (before, after)
    ]


def half_tagged(corpus) -> list[float]:
    """Tags for the second half, beside each word's commonest tag or else the commonest of types."""
    first = corpus.select(corpus.offsets[1:] <= corpus.tokens // 2)
    model = wordkind.learn(corpus, seeds=first)
    labels, known = suggested(model, corpus), model.certain[corpus.ids]
    types = first.type_tags()
    baseline = np.where(known, labels, first.tag_names[np.bincount(types[types >= 0]).argmax()])
    rest = np.arange(corpus.tokens) >= first.tokens
    return [
        accuracy(found, corpus, scored) for scored in (rest, ~known) for found in (baseline, labels)
    ]


def corpora():
    """Each corpus with its group."""
    for name in sorted(PEERS["corpus"].unique()):
        tagset = CORPORA / "treebanks/en-brown.map" if name == "brown" else None
        group = "Set aside" if name in SET_ASIDE else "Development"
        yield group, wordkind.read(path_of(name), tagset=tagset)
    for name, form in FIELDWORK.items():
        corpus = wordkind.read(CORPORA / f"fieldwork/{name}-{form}.zip")
        yield (
            name.title(),
            corpus.select(np.maximum.reduceat(corpus.tags, corpus.offsets[:-1]) >= 0),
        )


def main(folder: Path) -> None:
    results = {}
    for group, whole in corpora():
        small = whole.select(whole.offsets[1:] <= SMALL)
        found = few_seeds(whole), corrections(small, folder), half_tagged(small)
        results.setdefault(group, []).append(found)
    columns = (
        ["Seeds a tag", *map(str, SEED_WORDS), "3, with unfamiliar names"],
        ["Corrections", "Moved", "All", "After", "Not moved", "After", "Not looked at", "After"],
        ["Half tagged", "The rest, baseline", "wordkind", "New words, baseline", "wordkind"],
    )
    for table, names in enumerate(columns):
        header(*names)
        for group, found in results.items():
            row(group, *(f"{mean:.1f}" for mean in np.mean([of[table] for of in found], axis=0)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
