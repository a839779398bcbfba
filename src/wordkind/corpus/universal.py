"""The parts of speech of Universal Dependencies."""

from collections.abc import Iterable

from wordkind.corpus.seeds import UNNAMED

UPOS = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"),
    *("PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
)


def universal_among(labels: Iterable[str]) -> set[str]:
    """The labels that may stand in CoNLL-U's UPOS column.

    They are all of those that have a name, or none: NOUN is also a tag of other tag sets.
    """
    named = {label for label in labels if not label.startswith(UNNAMED)}
    return named if named <= set(UPOS) else set()
