"""Seed words that the user gave two labels."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from wordkind.corpus.vocabulary import match_words
from wordkind.errors import listing
from wordkind.methods.model import Model
from wordkind.progress import log

EVEN_SHARE = 0.5
"""A list does not say which of a word's two labels is the commoner."""


def with_other_labels(model: Model, also: Mapping[str, str]) -> Model:
    """The model with each word's other label as its second class, so that context chooses."""
    if not also:
        return model
    details = dict(model.details)
    for name in ("second_leaf", "second_share", "confidence"):
        details[name] = details[name].copy()
    for label, word in zip(also.values(), match_words(list(also), model.words), strict=True):
        if word >= 0 and label in model.names:
            details["second_leaf"][word] = np.argmax(model.leaf_classes == model.names.index(label))
            details["second_share"][word] = details["confidence"][word] = EVEN_SHARE
    if unused := sorted(set(also.values()) - set(model.names)):
        log.warning(
            "These labels are only ever a word's second, so they name no class: %s. Give each to "
            "a word that has no other.",
            listing(unused),
        )
    return replace(model, details=details)
