"""Finch and Chater's claim that numbers, compass directions and animate nouns group together."""

from dataclasses import replace

import numpy as np

from wordkind.corpus.vocabulary import match_words
from wordkind.methods.model import Model
from wordkind.methods.similarity import recall
from wordkind.report.study import Claim, Findings
from wordkind.results import Cell, Table

# The paper lists no members, so these are common English words of each kind.
GROUPS = {
    "Numbers": "two three four five six seven eight nine ten",
    "Compass directions": "north south east west",
    "Animate nouns": (
        "man men woman women child children boy boys girl girls person people baby babies friend "
        "friends student students doctor doctors dog dogs cat cats horse horses bird birds"
    ),
}
MIN_COUNT, MIN_MEMBERS = 20, 3
"""A group is judged by its words that occur this often, if it has this many of them."""


def judge_groups(found: Findings, name: str, model: Model) -> None:
    """A group holds together if most of its words are nearest to another of its words."""
    rows: list[list[Cell]] = []
    for group, words in GROUPS.items():
        members = match_words(words.split(), model.words)
        members = members[(members >= 0) & (model.counts[members] >= MIN_COUNT)]
        text = f"{group} group together"
        if len(members) < MIN_MEMBERS:
            evidence = f"needs {MIN_MEMBERS} of the English words, each seen {MIN_COUNT} times"
            found.claims.append(Claim(name, text, None, evidence))
            continue
        # A member need not be among the targets, so it is compared with the other members too.
        rivals = np.union1d(np.arange(model.targets), members)
        contexts = replace(model.contexts, table=model.contexts.table[rivals])
        places = np.searchsorted(rivals, members)
        alike = recall(contexts, len(rivals), cues=places)
        alike[np.arange(len(members)), places] = -np.inf
        nearest = rivals[alike.argmax(axis=1)]
        inside = int(np.isin(nearest, members).sum())
        found.measure(name, "semantic groups", group.lower(), nearest_within=inside / len(members))
        chance = len(members) * (len(members) - 1) / (len(rivals) - 1)
        evidence = (
            f"{inside} of {len(members)} are nearest to another of them, of {len(rivals):,} words "
            f"(by chance, {chance:.2g})"
        )
        found.claims.append(Claim(name, text, 2 * inside > len(members), evidence))
        pairs = (
            f"{model.words[a]} → {model.words[b]}" for a, b in zip(members, nearest, strict=True)
        )
        rows.append([group, ", ".join(pairs)])
    if rows:
        columns = ["group", "each word, and the word nearest to it"]
        found.exhibits.append(Table(f"Semantic groups, {name}", columns, rows))
