"""The default method, as `learn` offers it."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from wordkind.corpus.corpus import Corpus
from wordkind.corpus.layers import GLOSSES
from wordkind.corpus.seeds import UNNAMED, Seeds
from wordkind.corpus.universal import UPOS, universal_among
from wordkind.corpus.vocabulary import match_words
from wordkind.counting.pairs import Pairs
from wordkind.errors import counted, listing, option
from wordkind.methods.base import Material, Method, Tagging
from wordkind.methods.checks import require_neighbours, require_tokens
from wordkind.methods.model import Model, once_a_model
from wordkind.methods.pos.carrying import carry_parts_of_speech
from wordkind.methods.pos.description import describe
from wordkind.methods.pos.learner import discover_classes, suitable_classes
from wordkind.methods.pos.prior.weights import ensemble
from wordkind.methods.pos.settings import PartsOfSpeech
from wordkind.methods.pos.spelling import SPELLED_UNITS
from wordkind.methods.pos.tagging.saved import TAGGER_ARRAYS, tagger_of, universal_tagger_of
from wordkind.methods.suggestions import LEAST_TOKENS
from wordkind.progress import log
from wordkind.provenance import Provenance


class PosMethod(Method[PartsOfSpeech]):
    """Follows the user's seeds, and tags each token in its context."""

    state = ("confidence", "second_leaf", "second_share", "tag_chances", *TAGGER_ARRAYS)

    def learn(self, material: Material, settings: PartsOfSpeech) -> Model:
        seeds, text = material.seeds(settings.seeds), material.corpus()
        model = learn_parts_of_speech(text, material.pairs, settings, seeds)
        if text.unit == "word":
            _warn_if_small(text.tokens, "The classes are rough, and no tag is suggested.")
        if seeds:
            _report_seeds(seeds, model)
        elif settings.classes is None:
            log.info(
                "Chose %d classes for this corpus; %s changes that.", model.size, option("classes")
            )
        return model

    def carry_on(self, model: Model, material: Material) -> Model:
        return carry_parts_of_speech(model, material.corpus(), material.pairs)

    def tag(
        self, model: Model, corpus: Corpus, earlier: Mapping[str, int] | None = None
    ) -> Tagging:
        return tagger_of(model).tag(corpus, earlier)

    def tag_universally(
        self, model: Model, corpus: Corpus, earlier: Mapping[str, int] | None = None
    ) -> Tagging:
        """Classes that the user named with universal tags keep those; the prior fills the rest."""
        named = universal_among(model.labels)
        tags = np.array([UPOS.index(of) if of in named else -1 for of in model.labels], np.int32)
        tags = np.append(tags, np.int32(UPOS.index("PUNCT")))
        if (tags >= 0).all():
            own = self.tag(model, corpus, earlier)
            return own._replace(classes=tags[own.classes])
        if "tag_chances" not in model.details:
            return super().tag_universally(model, corpus)
        _introduce_universal_tags(model)
        suggested = universal_tagger_of(model).tag(corpus)
        suggested.classes[suggested.classes == len(UPOS)] = UPOS.index("PUNCT")
        if named:
            own = self.tag(model, corpus, earlier)
            # Only a cut drops confidence, and it drops the names too.
            assert own.confidence is not None
            assert suggested.confidence is not None
            at = tags[own.classes] >= 0
            suggested.classes[at], suggested.confidence[at] = (
                tags[own.classes[at]],
                own.confidence[at],
            )
        return suggested


def learn_parts_of_speech(
    corpus: Corpus, count_pairs: Callable[[], Pairs], settings: PartsOfSpeech, seeds: Seeds
) -> Model:
    """Describe the words. Then cluster them or, if there are seeds, learn from those."""
    require_tokens(corpus.tokens, corpus.unit)
    require_neighbours(corpus.tokens > len(corpus), corpus.unit)
    # A letter or a phoneme has no spelling to speak of.
    spelling = settings.spelling and corpus.unit in SPELLED_UNITS
    # The prior knows only words, and reads their spelling.
    prior = settings.prior and spelling and corpus.unit == "word"
    settings = replace(settings, spelling=spelling, prior=prior, seeds=None)
    signed = settings.to_dict() | {"seeds": seeds.digest}
    signed |= {"weights": ensemble().digest} if prior else {}
    signed |= {"analyses": corpus.layers_hash} if corpus.layers else {}
    provenance = Provenance("pos", signed, corpus.text_hash)
    # With more threads, BLAS would round differently from one machine to the next.
    with threadpool_limits(1, "blas"):
        if seeds:
            from wordkind.methods.pos import seeded  # Loads numba, which tagging seldom needs.

            description, evidence = seeded.prepare(corpus, count_pairs, settings, seeds)
            model = seeded.follow_seeds(corpus, description, evidence, seeds, provenance)
        else:
            size = settings.classes or suitable_classes(corpus)
            description = describe(corpus, count_pairs, settings, size)
            model = discover_classes(corpus, description, size, provenance)
    return replace(model, glosses=corpus.commonest(GLOSSES) if GLOSSES in corpus.layers else ())


@once_a_model
def _introduce_universal_tags(model: Model) -> None:
    _warn_if_small(int(model.counts.sum()), "These tags are little better than guesses.")
    log.info("The universal tags are suggested by the prior, from other languages.")


def _warn_if_small(tokens: int, consequence: str) -> None:
    if tokens < LEAST_TOKENS:
        log.warning(
            "%s are too few to learn parts of speech from. %s Give at least %s, and if you can "
            "several thousand.",
            counted(tokens, "word"),
            consequence,
            f"{LEAST_TOKENS:,}",
        )


def _report_seeds(seeds: Seeds, model: Model) -> None:
    tagged = sum(tag is not None for sentence in seeds.sentences for tag in sentence.tags)
    kinds = {
        f"labelled {model.unit}": len(seeds.words),
        "tagged token": tagged,
        "stem": len(seeds.stems),
    }
    parts = [counted(number, kind) for kind, number in kinds.items() if number]
    parts += [f"the earlier classes of {counted(len(seeds.classes), model.unit)}"] * bool(
        seeds.classes
    )
    log.info("Seeds: %s.", listing(parts))
    if names := sorted(label for label in model.labels if not label.startswith(UNNAMED)):
        log.info("Labels: %s.", listing(names, 30))
    elif not seeds.words and not tagged:
        log.warning("The seeds name no class and move no word. Were the corrections saved?")
    found = match_words(list(seeds.words), model.words)
    if absent := [word for word, at in zip(seeds.words, found, strict=True) if at < 0]:
        log.warning("These seed words are not in the corpus: %s.", listing(absent))


METHOD = PosMethod()
