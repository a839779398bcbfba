"""The default method of `learn`, with the user's seed words if there are any."""

import os
from collections.abc import Mapping
from typing import Any

from wordkind.commands.corpora import log
from wordkind.commands.pairs import count_pairs
from wordkind.data.corpus import Corpus, match_words
from wordkind.data.errors import listing
from wordkind.data.model import Model
from wordkind.data.options import PartsOfSpeech
from wordkind.learning.pos.induce import learn_parts_of_speech
from wordkind.reading.class_files import read_class_file


def read_seeds(settings: PartsOfSpeech, reading: Mapping[str, Any]) -> Mapping[str, str]:
    """Each seed word's label. ``reading`` holds the options with which the corpus is read."""
    given: Any = settings.seeds or {}
    return given if isinstance(given, Mapping) else read_class_file(os.fspath(given))


def learn_with_seeds(text: Corpus, settings: PartsOfSpeech, seeds: Mapping[str, str]) -> Model:
    """Learn parts of speech from a corpus without its gold tags."""
    model = learn_parts_of_speech(text, count_pairs(text), settings, seeds)
    if absent := [
        word for word, at in zip(seeds, match_words(list(seeds), text.words), strict=True) if at < 0
    ]:
        log.warning("These seed words are not in the corpus: %s.", listing(absent))
    if settings.classes is None:
        log.info("Chose %d classes for this corpus; --classes changes that.", model.size)
    return model
