"""The default method, as `learn` offers it."""

import numpy as np

from wordkind._runtime.memory import require_memory_to_describe
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.seeds import UNNAMED, Seeds
from wordkind.corpus.universal import UPOS, universal_among
from wordkind.corpus.vocabulary import match_words
from wordkind.errors import counted, listing, option
from wordkind.methods.base import Material, Method, Tagging
from wordkind.methods.model import Model
from wordkind.methods.pos.either import with_other_labels
from wordkind.methods.pos.learner import learn_parts_of_speech
from wordkind.methods.pos.settings import PartsOfSpeech
from wordkind.methods.pos.tokens import classify_in_context
from wordkind.methods.pos.upos import likeliest_tags
from wordkind.methods.suggestions import LEAST_TOKENS
from wordkind.progress import log


class PosMethod(Method[PartsOfSpeech]):
    """Follows the user's seeds, and lets a token take its word's second class."""

    state = ("confidence", "second_leaf", "second_share", "tag_chances")

    def learn(self, material: Material, settings: PartsOfSpeech) -> Model:
        seeds = material.seeds(settings.seeds)
        text, pairs = material.corpus(), material.pairs()
        require_memory_to_describe(pairs=pairs.table.nnz, words=len(text.words))
        model = with_other_labels(learn_parts_of_speech(text, pairs, settings, seeds), seeds.also)
        if text.unit == "word":
            _warn_if_small(text.tokens, "The classes are rough, and no tag is suggested.")
        if seeds:
            _report_seeds(seeds, text)
        elif settings.classes is None:
            log.info(
                "Chose %d classes for this corpus; %s changes that.", model.size, option("classes")
            )
        return model

    def tag(self, model: Model, corpus: Corpus) -> Tagging:
        return classify_in_context(model, corpus)

    def tag_universally(self, model: Model, corpus: Corpus) -> Tagging:
        """Classes that the user named with universal tags keep those; the prior fills the rest."""
        named = universal_among(model.names)
        given = np.array([UPOS.index(of) if of in named else -1 for of in model.labels], np.int32)
        if (given >= 0).all():
            classes, sure = self.tag(model, corpus)
            return Tagging(given[classes], sure)
        if "tag_chances" not in model.details:
            return super().tag_universally(model, corpus)
        _warn_if_small(int(model.counts.sum()), "These tags are little better than guesses.")
        log.info("The universal tags are suggested by the prior, from other languages.")
        tags, sureness = likeliest_tags(model, corpus)
        if named:
            classes, sure = self.tag(model, corpus)
            assert sure is not None  # Only a cut drops confidence, and it drops the names too.
            at = given[classes] >= 0
            tags[at], sureness[at] = given[classes[at]], sure[at]
        return Tagging(tags, sureness)


def _warn_if_small(tokens: int, consequence: str) -> None:
    if tokens < LEAST_TOKENS:
        log.warning(
            "%s are too few to learn parts of speech from. %s Give at least %s, and if you can "
            "several thousand.",
            counted(tokens, "word"),
            consequence,
            f"{LEAST_TOKENS:,}",
        )


def _report_seeds(seeds: Seeds, text: Corpus) -> None:
    labels = {**seeds.soft, **seeds.certain}
    names = sorted({label for label in labels.values() if not label.startswith(UNNAMED)})
    softly = f", and {len(seeds.soft):,} that only stand in a class" if seeds.soft else ""
    log.info("Seeds: %s%s.", counted(len(seeds.certain), f"certain {text.unit}"), softly)
    if names:
        log.info("Labels: %s.", listing(names, 30))
    elif not seeds.certain:
        log.warning("The seeds name no class and move no word. Were the corrections saved?")
    found = match_words(list(labels), text.words)
    if absent := [word for word, at in zip(labels, found, strict=True) if at < 0]:
        log.warning("These seed words are not in the corpus: %s.", listing(absent))


METHOD = PosMethod()
